//! A manifest's controls, and the events that name them.

use proptest::prelude::*;
use serde_json::{Value, json};
use vitrine_format::binary::{Reader, Writer};
use vitrine_format::*;

use crate::messages;

fn declared(controls: Value) -> Result<Controls, FileErrors> {
    let text = format!(r#"{{"vitrine": "project/1", "name": "a", "controls": {controls}}}"#);
    Ok(Manifest::parse("vitrine.json", text.as_bytes())?.controls)
}

fn platformer() -> Controls {
    let controls = json!({
        "actions": {
            "jump": {"keys": ["space"], "pad": ["south"], "mouse": ["left"], "console": "a"},
            "use_item": {"pad": ["left_y+"]},
        },
        "axes": {
            "move": {"keys": [["a", "d"]], "pad": ["left_x", "right_trigger"], "console": ["left", "right"]},
        },
    });
    declared(controls).unwrap()
}

fn script(events: Value) -> Result<InputScript, FileErrors> {
    InputScript::parse_for("f", events.to_string().as_bytes(), &platformer())
}

#[test]
fn a_manifest_gives_each_control_its_bindings() {
    let Controls { actions, axes } = platformer();
    let jump = [
        Binding::Key(Key::Space),
        Binding::Mouse(1),
        Binding::Pad(PadButton::South),
    ];
    assert_eq!(actions[0].bindings, jump);
    assert_eq!(actions[1].label, "Use item");
    let left = [Binding::Key(Key::A), Binding::Lean(PadAxis::LeftX, -1)];
    let right = [
        Binding::Key(Key::D),
        Binding::Lean(PadAxis::LeftX, 1),
        Binding::Lean(PadAxis::RightTrigger, 1),
    ];
    assert_eq!(axes[0].bindings, [left.to_vec(), right.to_vec()]);
    assert_eq!(axes[0].console, Some([Button::Left, Button::Right]));
}

#[test]
fn a_bad_control_is_named_with_its_cause() {
    let many: serde_json::Map<_, _> = (0..33).map(|n| (format!("a{n}"), json!({}))).collect();
    for (controls, place, cause) in [
        (
            json!({"actions": {"a": {"keys": ["spcae"]}}}),
            "a.keys[0]",
            "did you mean \"space\"",
        ),
        (
            json!({"actions": {"a": {"keys": ["f11"]}}}),
            "a.keys[0]",
            "not \"f11\"",
        ),
        (
            json!({"actions": {"Jump": {}}}),
            "actions.Jump",
            "is not a name",
        ),
        (json!({"actions": many}), "actions", "at most 32"),
        (
            json!({"axes": {"a": {"keys": ["left", "right"]}}}),
            "a.keys[0]",
            "a list of 2",
        ),
        (
            json!({"axes": {"a": {"keys": [["a", "a"]]}}}),
            "a.keys[0]",
            "both ends",
        ),
        (
            json!({"axes": {"a": {"pad": ["south"]}}}),
            "a.pad[0]",
            "left_x",
        ),
    ] {
        let message = &messages(declared(controls))[0];
        assert!(
            message.contains(&format!("{place}: ")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn axes_and_actions_last_and_text_and_motion_do_not() {
    let mut script = script(json!([
        {"tick": 2, "press": ["use_item"], "axes": {"move": -0.8}, "text": "An", "motion": [3, -1]},
        {"tick": 2, "text": "n\u{8}\n", "motion": [1, 0]},
        {"tick": 4, "player": 1, "press": ["jump"]},
    ]))
    .unwrap();
    let first = script.input(2).controls[0];
    assert_eq!((first.actions.pressed, first.axes[0]), (2, -80));
    assert_eq!((first.text.as_str(), first.motion), ("Ann\u{8}\n", [4, -1]));
    let [later, second, ..] = script.input(4).controls;
    assert_eq!((later.actions.pressed, later.actions.held), (0, 2));
    assert_eq!(
        (later.axes[0], later.text.as_str(), later.motion),
        (-80, "", [0, 0])
    );
    assert_eq!((second.actions.pressed, second.axes[0]), (1, 0));
}

#[test]
fn a_console_button_works_what_is_mapped_to_it() {
    let mut script = script(json!([
        {"tick": 1, "press": ["a", "left"]},
        {"tick": 2, "press": ["right"]},
        {"tick": 3, "release": ["a", "left"]},
    ]))
    .unwrap();
    let values = [1, 2, 3].map(|tick| script.input(tick).controls[0]);
    assert_eq!(
        values.map(|it| (it.actions.held, it.axes[0])),
        [(1, -100), (1, 0), (0, 100)]
    );
}

#[test]
fn a_bad_event_is_named_with_its_cause() {
    for (event, cause) in [
        (
            json!({"press": ["jmup"]}),
            "not \"jmup\"; did you mean \"jump\"",
        ),
        (
            json!({"press": ["b"]}),
            "one of jump, use_item, left, right, a, not \"b\"",
        ),
        (json!({"release": ["jump"]}), "\"jump\" is not held"),
        (json!({"axes": {"mvoe": 1}}), "there is no axis \"mvoe\""),
        (json!({"axes": {"move": 1.5}}), "from -1 to 1"),
        (json!({"text": "\t"}), "cannot be typed"),
        (json!({"text": "é".repeat(17)}), "type \"é\" in a later one"),
    ] {
        let message = &messages(script(json!([event])))[0];
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn input_follows_its_names_into_a_build_with_other_controls() {
    let events = json!([{"press": ["use_item"], "axes": {"move": 0.5}}]);
    let input = script(events).unwrap().input(1);
    let new = json!({"actions": {"use_item": {}}, "axes": {"aim": {}, "move": {}}});
    let values = declared(new)
        .unwrap()
        .taking_over(&platformer(), input)
        .controls[0];
    assert_eq!((values.actions.held, &values.axes[..2]), (1, &[0, 50][..]));
}

#[test]
fn every_binding_is_kept_in_a_file() {
    let all = Binding::all().map(|(_, binding)| binding).collect();
    let rebound = Rebound([("move -".to_owned(), all)].into());
    assert_eq!(
        Rebound::parse("f", rebound.to_json().as_bytes()),
        Ok(rebound)
    );
    let bad = br#"{"vitrine": "bindings/1", "controls": {"jump": ["key south"]}}"#;
    assert!(messages(Rebound::parse("f", bad))[0].contains("\"key south\""));
}

fn any_values() -> impl Strategy<Value = ControlValues> {
    any::<([u32; 3], [i8; 8], [i16; 2], Vec<char>)>().prop_map(|(sets, axes, motion, letters)| {
        let [pressed, held, released] = sets;
        let mut text = Typed::default();
        text.add(&String::from_iter(letters));
        let actions = Actions {
            pressed,
            held,
            released,
        };
        ControlValues {
            actions,
            axes,
            motion,
            text,
        }
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_values_read_back(given in prop::collection::vec((0..4usize, any_values()), 1..6)) {
        let named = |count| (0..count).map(|n| (format!("n{n}"), json!({}))).collect::<Value>();
        let controls = declared(json!({"actions": named(32), "axes": named(8)})).unwrap();
        let (mut log, mut played) = (InputLog::default(), vec![Input::default()]);
        for (player, values) in given {
            let mut input = played[played.len() - 1].carried_over();
            input.controls[player] = values;
            played.push(log.push(&input).unwrap());
        }
        let start = Scenario { controls: controls.clone(), ..Scenario::new("main".into(), 1, 1) };
        let text = start.played(&log, None).to_json().unwrap();
        let mut binary = Writer::default();
        log.write(&mut binary);
        for mut script in [
            Scenario::parse_for("s", text.as_bytes(), &controls).unwrap().inputs,
            InputLog::read(&mut Reader(&binary.0)).unwrap().script(),
        ] {
            let read: Vec<_> = (0..=log.ticks()).map(|tick| script.input(tick)).collect();
            prop_assert_eq!(&read, &played);
        }
    }
}
