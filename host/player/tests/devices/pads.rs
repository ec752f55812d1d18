//! The logic of pads, against scripted events.

use proptest::prelude::*;
use vitrine_player::pads::PadAxis::{LeftX, LeftY};
use vitrine_player::pads::PadButton::{self, *};
use vitrine_player::pads::PadEvent::{self, Disconnected, Lean};
use vitrine_player::pads::Seats;

use crate::{assert_paired, said, seeded};

const PLUGGED: PadEvent = plugged(0);
const PLUGGED_STICK: PadEvent = PadEvent::Connected {
    has_dpad: false,
    identity: 0,
};

const fn plugged(identity: u64) -> PadEvent {
    PadEvent::Connected {
        has_dpad: true,
        identity,
    }
}

fn down(button: PadButton) -> PadEvent {
    PadEvent::Button(button, true)
}

fn up(button: PadButton) -> PadEvent {
    PadEvent::Button(button, false)
}

/// Each step is a pad, its event, and what must come of that.
#[track_caller]
fn play(script: &[(usize, PadEvent, &str)]) {
    let (mut seats, mut events) = (Seats::default(), Vec::new());
    for (step, &(pad, event, expected)) in script.iter().enumerate() {
        seats.handle(pad, event, &mut events);
        assert_eq!(said(&mut events), expected, "step {step}: {event:?}");
    }
}

#[test]
fn buttons_have_their_meanings() {
    play(&[
        (7, down(South), ""),
        (7, PLUGGED, ""),
        (7, down(South), "+A"),
        (7, down(South), ""),
        (7, down(East), "+B"),
        (7, down(Up), "+Up"),
        (7, down(Down), "+Down"),
        (7, down(Left), "+Left"),
        (7, down(Right), "+Right"),
        (7, down(Mode), "+Home"),
        (7, up(South), "-A"),
        (7, up(Start), ""),
        (7, down(Start), ""),
        (7, up(Start), "+Select -Select"),
        (7, down(Select), ""),
        (7, up(Select), "+Cancel -Cancel"),
        (7, down(Back), "+Cancel"),
        (7, up(Back), "-Cancel"),
    ]);
}

#[test]
fn select_with_start_is_home_and_the_game_sees_neither() {
    for [first, second] in [[Start, Select], [Select, Start]] {
        for [early, late] in [[Start, Select], [Select, Start]] {
            play(&[
                (0, PLUGGED, ""),
                (0, down(first), ""),
                (0, down(second), "+Home"),
                (0, up(early), "-Home"),
                (0, down(early), "+Home"),
                (0, up(early), "-Home"),
                (0, up(late), ""),
                (0, down(Start), ""),
                (0, up(Start), "+Select -Select"),
            ]);
        }
    }
    play(&[
        (0, PLUGGED, ""),
        (1, PLUGGED, ""),
        (0, down(Start), ""),
        (1, down(Select), ""),
    ]);
}

#[test]
fn a_stick_counts_only_without_a_dpad_and_does_not_chatter() {
    play(&[
        (0, PLUGGED_STICK, ""),
        (0, Lean(LeftX, 0.45), ""),
        (0, Lean(LeftX, 0.55), "+Right"),
        (0, Lean(LeftX, 0.45), ""),
        (0, Lean(LeftX, 0.3), "-Right"),
        (0, Lean(LeftX, -1.0), "+Left"),
        (0, Lean(LeftY, 1.0), "+Up"),
        (0, Lean(LeftY, -1.0), "-Up +Down"),
        (0, Lean(LeftY, f32::NAN), "-Down"),
        (1, PLUGGED, ""),
        (1, Lean(LeftX, 1.0), ""),
        (1, Lean(LeftY, 1.0), ""),
    ]);
}

#[test]
fn unplugging_releases_the_buttons_and_frees_the_seat() {
    play(&[
        (10, plugged(10), ""),
        (11, plugged(11), ""),
        (11, plugged(11), ""),
        (12, plugged(12), ""),
        (13, plugged(13), ""),
        (14, plugged(14), ""),
        (10, down(Up), "+Up"),
        (11, down(Left), "+Left@1"),
        (12, down(Down), "+Down@2"),
        (13, down(East), "+B@3"),
        (14, down(South), ""),
        (11, down(Select), ""),
        (11, Disconnected, "-Left@1 +A@1"),
        (10, Disconnected, "-Up"),
        (13, up(East), "-B@3"),
        (11, plugged(11), ""),
        (11, up(Select), ""),
        (11, down(Left), "+Left"),
    ]);
}

#[test]
fn a_pad_is_seated_at_its_first_press_and_returns_to_its_seat() {
    play(&[
        // A keyboard that poses as a joystick.
        (0, PLUGGED_STICK, ""),
        (0, Lean(LeftX, 0.1), ""),
        (1, plugged(100), ""),
        (2, plugged(200), ""),
        (2, down(South), "+A"),
        (1, down(South), "+A@1"),
        (1, Disconnected, "-A@1"),
        (2, Disconnected, "-A"),
        (3, plugged(100), ""),
        (3, down(East), "+B@1"),
        (4, plugged(200), ""),
        (4, down(East), "+B"),
    ]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_script_leaves_a_button_stuck(script in prop::collection::vec((0..6usize, 0..10, any::<bool>()), 0..200)) {
        let (mut seats, mut events) = (Seats::default(), Vec::new());
        for (pad, what, flag) in script {
            let event = match what {
                0 | 1 => PadEvent::Connected { has_dpad: flag, identity: pad as u64 % 3 },
                2 => Disconnected,
                3 => Lean(LeftX, if flag { 1.0 } else { -1.0 }),
                _ => PadEvent::Button([Left, South, Start, Select, Mode, Back][what as usize - 4], flag),
            };
            seats.handle(pad, event, &mut events);
        }
        (0..6).for_each(|pad| seats.handle(pad, Disconnected, &mut events));
        assert_paired(&events);
        assert!(events.iter().all(|event| event.player < 4));
    }
}
