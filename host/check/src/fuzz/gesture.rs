//! Input as a person makes it. Any gesture can be dropped, and the rest is still valid input.

use std::ops::RangeInclusive;

use vitrine_format::{Input, InputLog, InputScript, Manifest};
use vitrine_world::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    /// When it begins. Lists of gestures are sorted by it.
    pub tick: u64,
    /// How many ticks later a button comes up; 0 is a tap within the tick.
    pub hold: u64,
    action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Action {
    Press { player: usize, bit: u8 },
    Click { bit: u8 },
    Move { x: i32, y: i32 },
    Wheel(i32),
}

/// From 0 to `bound - 1`.
pub fn below(rng: &mut Rng, bound: u64) -> u64 {
    rng.below(bound).unwrap_or(0)
}

/// Makes up the gestures of some ticks, in one style. A style leaves some buttons alone, or else
/// those that undo progress, such as "back", would be pressed in every stretch.
pub fn improvise(rng: &mut Rng, manifest: &Manifest, ticks: RangeInclusive<u64>) -> Vec<Gesture> {
    let allowed = 1 + below(rng, 255) as u8;
    let bits: Vec<u8> = (0..8)
        .map(|n| 1 << n)
        .filter(|bit| allowed & bit != 0)
        .collect();
    let pause = 2 << below(rng, 5);
    let pointer_quarters = below(rng, 4);
    let mut gestures = Vec::new();
    for tick in ticks {
        for player in 0..usize::from(manifest.players) {
            if below(rng, pause) != 0 {
                continue;
            }
            let action = if below(rng, 4) < pointer_quarters {
                point(rng, manifest)
            } else {
                let bit = bits[below(rng, bits.len() as u64) as usize];
                Action::Press { player, bit }
            };
            let hold = match (action, below(rng, 8)) {
                (Action::Move { .. } | Action::Wheel(_), _) | (_, 0) => 0,
                (_, 1..=4) => 1 + below(rng, 8),
                (_, 5..=6) => 8 + below(rng, 40),
                _ => 48 + below(rng, 200),
            };
            gestures.push(Gesture { tick, hold, action });
        }
    }
    gestures
}

fn point(rng: &mut Rng, manifest: &Manifest) -> Action {
    match below(rng, 8) {
        0..=3 => {
            let [x, y] = manifest.resolution.map(|side| match below(rng, 16) {
                0 => 0,
                1 => side as i32 - 1,
                _ => below(rng, side.into()) as i32,
            });
            Action::Move { x, y }
        }
        4..=5 => Action::Click { bit: 1 },
        6 => Action::Click {
            bit: 2 << below(rng, 2),
        },
        _ => Action::Wheel([-3, -1, 1, 3][below(rng, 4) as usize]),
    }
}

/// Turns gestures into the input of one tick after another.
pub struct Hands<'a> {
    coming: &'a [Gesture],
    begun: Vec<Gesture>,
    tick: u64,
    input: Input,
}

impl<'a> Hands<'a> {
    /// At the end of `tick`, whose input was `input`.
    pub fn at(gestures: &'a [Gesture], tick: u64, input: Input) -> Self {
        let (begun, coming) = gestures.split_at(gestures.partition_point(|g| g.tick <= tick));
        Self {
            coming,
            begun: begun.to_vec(),
            tick,
            input,
        }
    }

    pub fn advance(&mut self) -> Input {
        self.tick += 1;
        let tick = self.tick;
        self.begun
            .retain(|gesture| gesture.tick + gesture.hold > tick);
        let (due, coming) = self
            .coming
            .split_at(self.coming.partition_point(|g| g.tick <= tick));
        self.begun.extend(due);
        self.coming = coming;

        let mut input = Input::default();
        let Input { players, pointer } = &mut input;
        (pointer.x, pointer.y) = (self.input.pointer.x, self.input.pointer.y);
        for gesture in &self.begun {
            let pressed = u8::from(gesture.tick == tick);
            let held = u8::from(gesture.hold > 0);
            match gesture.action {
                Action::Press { player, bit } => {
                    players[player].pressed |= bit * pressed;
                    players[player].held |= bit * held;
                }
                Action::Click { bit } => {
                    pointer.pressed |= bit * pressed;
                    pointer.held |= bit * held;
                }
                Action::Move { x, y } => (pointer.x, pointer.y) = (x, y),
                Action::Wheel(steps) => pointer.wheel += steps,
            }
        }
        self.input = input.following(&self.input);
        self.input
    }
}

pub fn script(gestures: &[Gesture], ticks: u64) -> InputScript {
    let (mut hands, mut log) = (
        Hands::at(gestures, 0, Input::default()),
        InputLog::default(),
    );
    for _ in 0..ticks {
        log.push(&hands.advance());
    }
    log.script()
}
