//! Writing scenarios and input.

use proptest::prelude::*;
use vitrine_format::binary::{Reader, Writer};
use vitrine_format::{Buttons, Input, InputLog, InputScript, MAX_TICKS, Scenario, WriteError};

fn buttons([pressed, held, released]: [u8; 3]) -> Buttons {
    Buttons {
        pressed,
        held,
        released,
    }
}

pub fn any_input() -> impl Strategy<Value = Input> {
    any::<([[u8; 3]; 4], [u8; 3], [i32; 3])>().prop_map(|(players, clicks, motion)| {
        let mut input = Input {
            players: players.map(buttons),
            ..Input::default()
        };
        let pointer = &mut input.pointer;
        [pointer.pressed, pointer.held, pointer.released] = clicks;
        [pointer.x, pointer.y, pointer.wheel] = motion;
        input
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_input_reads_back(given in prop::collection::vec(prop::option::of(any_input()), 1..30)) {
        let (mut log, mut last) = (InputLog::default(), Input::default());
        let mut played = Vec::new();
        for input in given {
            last = log.push(&input.unwrap_or(last.carried_over())).unwrap();
            played.push(last);
        }
        let scenario = Scenario { inputs: log.script(), ..Scenario::new("main".into(), 1, log.ticks()) };
        let mut binary = Writer::default();
        log.write(&mut binary);
        for mut script in [
            Scenario::parse("s", scenario.to_json().unwrap().as_bytes()).unwrap().inputs,
            InputScript::parse("i", scenario.to_json().unwrap().as_bytes()).unwrap(),
            InputLog::read(&mut Reader(&binary.0)).unwrap().script(),
        ] {
            let read: Vec<_> = (1..=log.ticks()).map(|tick| script.input(tick)).collect();
            prop_assert_eq!(&read, &played);
        }
    }
}

#[test]
fn input_that_events_can_give_is_kept_and_other_input_is_mended() {
    let follow = |held_before, given| {
        let (mut before, mut input) = (Input::default(), Input::default());
        (before.players[2].held, input.players[2]) = (held_before, buttons(given));
        input.following(&before).players[2]
    };
    for held_before in [0, 1] {
        // Up to four flips of one button reach every state that events can.
        let mut state = [0, held_before, 0];
        for _ in 0..5 {
            assert_eq!(follow(held_before, state), buttons(state));
            state[if state[1] == 0 { 0 } else { 2 }] = 1;
            state[1] ^= 1;
        }
    }
    assert_eq!(follow(0, [0, 1, 0]), buttons([1, 1, 0]));
    assert_eq!(follow(1, [0, 0, 0]), buttons([0, 0, 1]));
    assert_eq!(follow(0, [0, 0, 1]), buttons([0, 0, 0]));
    assert_eq!(follow(1, [1, 1, 0]), buttons([1, 1, 1]));
}

#[test]
fn every_field_of_a_scenario_is_written() {
    let text = r#"{
  "vitrine": "scenario/1",
  "scene": "cave",
  "seed": 18446744073709551615,
  "ticks": 9,
  "game_hash": "HASH",
  "trace_hash": "HASH",
  "invariants": ["no_overlap:a,b","calm"],
  "screenshots": [3],
  "saves": {
    "best": {"by": "é\n", "score": 1.50}
  },
  "expect": [
    {"tick":9,"trace":"won","count_min":1},
    {"tick":2,"entity":"hero","path":"position.x","op":"<","value":0.1}
  ],
  "inputs": [
    {"tick":2,"press":["left","a"]},
    {"tick":2,"release":["a"]},
    {"tick":4,"player":3,"press":["b"]},
    {"tick":4,"pointer":{"x":-5,"wheel":2}},
    {"tick":4,"pointer":{"press":["middle"]}}
  ]
}
"#
    .replace("HASH", &"0f".repeat(32));
    let mut scenario = Scenario::parse("s", text.as_bytes()).unwrap();
    assert_eq!(scenario.to_json().unwrap(), text);
    scenario.ticks = MAX_TICKS + 1;
    assert!(matches!(scenario.to_json(), Err(WriteError::Invalid(_))));
}

#[test]
fn a_file_too_large_to_read_is_not_written() {
    let mut scenario = Scenario::new("main".into(), 1, 1);
    let save = format!("[{}]", " ".repeat((1 << 20) - 2));
    scenario.saves = (0..65)
        .map(|index| (format!("s{index}"), save.clone()))
        .collect();
    assert!(matches!(scenario.to_json(), Err(WriteError::TooLarge)));
}
