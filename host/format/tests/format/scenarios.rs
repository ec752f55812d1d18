//! Scenarios, input files and invariant lists.

use proptest::prelude::*;
use vitrine_format::*;

use crate::{messages, seeded};

fn scenario(fields: &str) -> Result<Scenario, FileErrors> {
    let text = format!(r#"{{"vitrine":"scenario/1","scene":"main","ticks":9,{fields}}}"#);
    Scenario::parse("tests/run.scenario.json", text.as_bytes())
}

fn script(text: &str) -> Result<InputScript, FileErrors> {
    InputScript::parse("f", text.as_bytes())
}

const EVENTS: &str = r#"[{"press":["a"]},{"tick":1,"press":["up"],"player":3},
    {"tick":3,"press":["b"]},{"tick":3,"release":["b"],"pointer":{"x":5,"wheel":2,"press":["right"]}},
    {"tick":3,"pointer":{"wheel":-3}},{"tick":6,"release":["a"],"pointer":{"y":-1}}]"#;

#[test]
fn events_become_each_ticks_input() {
    let mut script = script(&format!(r#"{{"anything":1,"inputs":{EVENTS}}}"#)).unwrap();
    let inputs = [0, 1, 2, 3, 4, 5, 6, 7].map(|tick| script.input(tick));
    let first = inputs
        .map(|input| input.players[0])
        .map(|b| [b.pressed, b.held, b.released]);
    let held = [0, 16, 0];
    assert_eq!(
        first,
        [
            [0; 3],
            [16, 16, 0],
            held,
            [32, 16, 32],
            held,
            held,
            [0, 0, 16],
            [0; 3]
        ]
    );
    assert_eq!(inputs[7].players[3].held, 1);
    assert_eq!(
        inputs[3].pointer,
        Pointer {
            x: 5,
            y: 0,
            wheel: -1,
            pressed: 2,
            held: 2,
            released: 0
        }
    );
    assert_eq!(
        inputs[7].pointer,
        Pointer {
            x: 5,
            y: -1,
            held: 2,
            ..Pointer::default()
        }
    );
}

#[test]
fn bad_events_are_refused() {
    let events = r#"[{"tick":2},{"tick":1,"press":["a","a"]},{"tick":2,"press":["a"],"release":["b"]},
        {"tick":2,"press":["KeyW"],"player":4}]"#;
    assert_eq!(
        messages(script(events)),
        [
            "[0]: needs press, release, axes, text, motion or pointer",
            "[1].tick: tick 1 comes after tick 2; sort the events",
            r#"[1].press[1]: "a" is named twice in this event; a tap takes two events on one tick"#,
            r#"[2].press[0]: "a" is already held"#,
            r#"[2].release[0]: "b" is not held"#,
            r#"[3].press[0]: must be one of up, down, left, right, a, b, select, cancel, not "KeyW""#,
            "[3].player: must be a whole number from 0 to 3, not 4",
        ]
    );
}

#[test]
fn a_scenario_has_defaults_saves_and_hashes() {
    let hash = Hash::of(b"");
    let read = scenario(&format!(
        r#""saves":{{"slot":[1, 2]}},"trace_hash":"{hash}""#
    ))
    .unwrap();
    assert_eq!(
        (&*read.name, read.seed, &read.screenshots[..]),
        ("run", 0, &[0, 9][..])
    );
    assert_eq!(
        (&*read.saves["slot"], read.trace_hash, read.game_hash),
        ("[1, 2]", Some(hash), None)
    );
    assert_eq!(
        messages(scenario(
            r#""screenshots":[2,2,10],"saves":{"s":1},"game_hash":"ab","world":"w""#
        )),
        [
            "scene: cannot go with world; remove one",
            "screenshots[1]: must be later than the tick before it",
            "screenshots[2]: must be a whole number from 0 to 9, not 10",
            "saves.s: must be an object or a list, not 1",
            r#"game_hash: "ab" is not a SHA-256 hash; write its 64 hex digits"#,
        ]
    );
}

#[test]
fn paths_operators_and_values_must_fit() {
    let cases = [
        ("aabb.min.z", "<=", "-1.5", None),
        ("tags", "==", "[]", None),
        ("parent", "==", r#""""#, None),
        ("state.a.b_2", "contains", "true", None),
        (
            "position",
            "<",
            "1",
            Some(r#"op: must be == or != for position, not "<""#),
        ),
        (
            "scale",
            "==",
            "[1,2]",
            Some(r#"value: must be a list of 3 numbers for == on "scale", not a list of 2"#),
        ),
        (
            "state.a",
            ">",
            "true",
            Some(r#"value: must be a number for > on "state.a", not true"#),
        ),
        (
            "postion.x",
            "==",
            "1",
            Some(r#"path: unknown path "postion.x"; did you mean "position"?"#),
        ),
        (
            "state.a",
            "==",
            "[[1]]",
            Some(
                "value[0]: must be a number, string or bool, or a flat list of those, not a list of 1",
            ),
        ),
    ];
    for (path, op, value, expected) in cases {
        let read = scenario(&format!(
            r#""expect":[{{"entity":"e#4","path":"{path}","op":"{op}","value":{value}}}]"#
        ));
        let found = read.err().map(|errors| errors.errors[0].msg.clone());
        assert_eq!(found, expected.map(|msg| format!("expect[0].{msg}")));
    }
    assert_eq!(
        messages(scenario(
            r#""expect":[{"trace":"t"},{"trace":"t","count_min":1,"entity":"e"}]"#
        )),
        [
            "expect[0]: needs count_min or count_max",
            "expect[1]: needs either trace with count_min or count_max, or path, op and value",
        ]
    );
}

#[test]
fn an_invariant_list_keeps_a_pair_of_tags_together() {
    let specs =
        InvariantSpec::parse_list("within_bounds,no_overlap:a,b, entity_count_max:007,mine")
            .unwrap();
    let printed: Vec<_> = specs.iter().map(ToString::to_string).collect();
    assert_eq!(
        printed,
        [
            "within_bounds",
            "no_overlap:a,b",
            "entity_count_max:7",
            "mine"
        ]
    );
    let refusal = |list| InvariantSpec::parse_list(list).unwrap_err().to_string();
    assert_eq!(refusal("a,a"), r#"bad invariant "a": list it only once"#);
    assert!(refusal("no_overlap:a").ends_with("write no_overlap:A,B with two tags and no spaces"));
    assert!(refusal("entity_count_max:2147483648").ends_with("with N from 1 to 2147483647"));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_script_can_be_read_in_any_order(ticks in prop::collection::vec(0..9_usize, 20)) {
        let mut script = script(EVENTS).unwrap();
        let in_order: Vec<_> = (0..9).map(|tick| script.input(tick)).collect();
        for tick in ticks {
            prop_assert_eq!(script.input(tick as u64), in_order[tick]);
        }
    }
}

#[test]
fn a_start_in_a_world_and_the_text_of_saves_survive_writing() {
    let save = r#"{"z": 2.0, "a": [1e+06, 3]}"#;
    let text = format!(
        r#"{{"vitrine":"scenario/1","world":"isle","at":[-3,9],"ticks":1,"saves":{{"s":{save}}}}}"#
    );
    assert!(Scenario::is_meant(text.as_bytes()));
    let written = Scenario::parse("a", text.as_bytes())
        .unwrap()
        .to_json()
        .unwrap();
    let read = Scenario::parse("a", written.as_bytes()).unwrap();
    assert_eq!(
        (read.world.as_deref(), read.at, &*read.scene),
        (Some("isle"), [-3, 9], "")
    );
    assert_eq!(read.saves["s"], save);
    let error = "at: is the start cell of a world, and needs world";
    assert_eq!(messages(scenario(r#""at":[0,0]"#)), [error]);
}
