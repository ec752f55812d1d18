//! Scenes `lock*`: bugs for the fuzzer, each behind a combination. A wrong press starts it over.

use Button::{A, B, Down, Left, Right, Select, Up};
use vitrine_sdk::prelude::*;

const SHORT: &[Button] = &[Up, B, Left];
/// Too long for luck: a search must go on from the events that tell of progress.
const LONG: &[Button] = &[Up, B, Left, A, Down, Right];

#[derive(Default)]
pub struct Lock {
    correct: usize,
}

impl Lock {
    pub fn update(&mut self, scene: &str) {
        let combination = if scene == "lock-long" { LONG } else { SHORT };
        let all = [Up, Down, Left, Right, A, B, Select, Button::Cancel];
        let pressed: Vec<_> = all
            .into_iter()
            .filter(|&button| input::just_pressed(button))
            .collect();
        if pressed.is_empty() || self.correct == combination.len() {
            return;
        }
        self.correct = if pressed == [combination[self.correct]] {
            self.correct + 1
        } else {
            0
        };
        event!(&format!("tumbler_{}", self.correct));
        match scene {
            _ if self.correct < combination.len() => {}
            "lock-draw" => {}
            "lock-spawn" => _ = [(); 2].map(|()| Spawn::new("static").spawn()),
            _ => panic!("the lock opened at tick {}", tick()),
        }
    }

    pub fn draw(&self) {
        assert!(self.correct < SHORT.len(), "an open lock cannot be drawn");
    }
}

/// Fails on a click away from the left edge while the second player holds A.
pub fn click() {
    let pointer = input::pointer();
    let clicked = pointer.just_pressed(PointerButton::Left) && pointer.position().x > 100;
    assert!(!(clicked && input::player(1).down(A)), "a forbidden click");
}
