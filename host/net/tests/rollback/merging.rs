//! How the seats' input becomes a game's.

use vitrine_host::format::{Buttons, Controls, Input, PlayerInput, Pointer};
use vitrine_host::{Playthrough, Scenario};
use vitrine_net::rollback::{LocalSeat, SeatInput, Seats, merge};
use vitrine_testing::{Seeded, cases};

use crate::machines::game_with_controls;

/// Anything that can be written.
pub fn wild(dice: &mut Seeded) -> SeatInput {
    let mut player = PlayerInput::from(Buttons {
        pressed: dice.bits() as u8,
        held: dice.bits() as u8,
        released: dice.bits() as u8,
    });
    let values = &mut player.controls;
    values.actions.pressed = dice.bits() as u32;
    values.actions.held = dice.bits() as u32;
    values.actions.released = dice.bits() as u32;
    values.axes = values.axes.map(|_| (dice.below(201) as i32 - 100) as i8);
    values.motion = values.motion.map(|_| dice.bits() as i16);
    values.text.add(dice.pick(&["", "é\n", "\"\\"]));
    let pointer = Pointer {
        x: dice.pick(&[0, 5, i32::MIN, i32::MAX]),
        y: dice.bits() as i32,
        wheel: dice.pick(&[0, -1, i32::MAX]),
        pressed: dice.bits() as u8,
        held: dice.bits() as u8,
        released: dice.bits() as u8,
    };
    let pointer = dice.pick(&[None, Some(pointer)]);
    SeatInput { player, pointer }
}

#[test]
fn whatever_the_seats_send_the_recording_gives_the_game_the_same() {
    for (actions, axes) in [(0, 0), (3, 1), (32, 8)] {
        let game = game_with_controls(actions, axes);
        let mut dice = Seeded(actions as u64);
        let mut play = Playthrough::start(&game, game.default_start()).unwrap();
        let mut seen = Vec::new();
        for _ in 0..cases(200) {
            let seats: Seats = std::array::from_fn(|_| wild(&mut dice));
            play.step(&merge(game.controls(), &seats, play.run().input().pointer))
                .unwrap();
            seen.push(play.run().input());
        }
        let file = play.recording().to_json().unwrap();
        let mut recording = Scenario::parse_for("", file.as_bytes(), game.controls()).unwrap();
        let mut replay = game.start(&game.default_start()).unwrap();
        for (tick, input) in (1..).zip(seen) {
            replay.step(&recording.inputs.input(tick)).unwrap();
            assert_eq!(replay.input(), input, "tick {tick} with {actions} actions");
        }
    }
}

#[test]
fn the_pointer_goes_to_a_drag_then_to_a_click_then_to_a_move() {
    let at = |x, pressed, held| {
        Some(Pointer {
            x,
            pressed,
            held,
            ..Pointer::default()
        })
    };
    let before = at(100, 0, 1).unwrap();
    let winner = |pointers: [Option<Pointer>; 4]| {
        let seats = pointers.map(|pointer| SeatInput {
            pointer,
            ..SeatInput::default()
        });
        merge(&Controls::default(), &seats, before).pointer
    };
    assert_eq!(
        winner([at(100, 0, 0), at(99, 1, 1), at(7, 0, 1), None]).x,
        7
    );
    assert_eq!(winner([at(100, 0, 0), at(9, 1, 1), None, None]).x, 9);
    assert_eq!(winner([at(7, 0, 1), at(103, 0, 1), None, None]).x, 103);
    assert_eq!(winner([None, at(98, 0, 0), at(102, 0, 0), None]).x, 98);
    assert_eq!(winner([None; 4]), at(100, 0, 0).unwrap());
}

#[test]
fn a_resting_mouse_makes_no_claim() {
    let mut seat = LocalSeat::default();
    let mut input = Input::default();
    input.pointer.x = 40;
    assert_eq!(seat.next(input, 0).pointer, Some(input.pointer));
    assert_eq!(seat.next(input, 0).pointer, None);
    input.pointer.held = Pointer::LEFT;
    seat.next(input, 0);
    assert_eq!(seat.next(input, 0).pointer, Some(input.pointer));
}
