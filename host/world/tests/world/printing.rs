//! Canonical JSON, and the trace's lines.

use proptest::prelude::*;
use vitrine_format::Hash;
use vitrine_world::*;

use crate::{config, cube, events, seeded, tick};

fn canonical(json: &str) -> Result<String, String> {
    let mut world = World::new(config(""));
    world
        .write_save("s", json)
        .map_err(|error| error.to_string())?;
    Ok(world.saves().read("s").unwrap().unwrap().to_owned())
}

/// How the trace prints an f32.
fn printed(value: f32) -> String {
    let mut world = World::new(config(""));
    let id = world.spawn(&Template::of_kind("static")).unwrap();
    world.set_position(id, [value, 0.0, 0.0]).unwrap();
    world.settle();
    let line = TraceWriter::default()
        .record(&world, [])
        .unwrap()
        .to_owned();
    line.split_once("\"position\":[")
        .unwrap()
        .1
        .split_once(',')
        .unwrap()
        .0
        .to_owned()
}

#[test]
fn json_takes_one_form() {
    let cases = [
        (
            r#" { "b" : [ ], "a":{"é":1,"z":null,"\u0041":true}, "":{} } "#,
            r#"{"":{},"a":{"A":true,"z":null,"é":1},"b":[]}"#,
        ),
        (r#"{"<":1,"=":2,";":3}"#, r#"{";":3,"\u003c":1,"=":2}"#),
        (
            r#"["<>&\u2028\/\"\\\b\f\n\u0001é"]"#,
            r#"["\u003c\u003e\u0026\u2028/\"\\\b\f\n\u0001é"]"#,
        ),
        (
            "[-0,-0.0,1.0,1E2,0.10,1e999,-1e999]",
            r#"[-0,-0,1,100,0.1,"+Inf","-Inf"]"#,
        ),
        (
            "[0.000001,0.00000099,1e20,25e20,-1.5e-6]",
            "[0.000001,9.9e-7,100000000000000000000,2.5e+21,-0.0000015]",
        ),
        (
            "[18446744073709551615,-9223372036854775807,18446744073709551617]",
            "[18446744073709551615,-9223372036854775807,18446744073709552000]",
        ),
    ];
    for (given, expected) in cases {
        assert_eq!(canonical(given).as_deref(), Ok(expected));
    }
}

#[test]
fn bad_json_is_refused() {
    let cases = [
        (r#"{"a":1,"\u0061":2}"#, r#"the key "a" is given twice"#),
        ("7", "it must be an object or an array"),
        ("[NaN]", "expected a value at byte 1"),
        ("[] []", "unexpected text after the value at byte 3"),
    ];
    for (given, expected) in cases {
        assert_eq!(
            canonical(given),
            Err(format!("bad JSON in the save \"s\": {expected}"))
        );
    }
}

#[test]
fn entity_floats_are_printed_at_their_own_width() {
    let values = [
        0.1,
        -0.0,
        1e-6,
        1e-7,
        16_777_216.0,
        3e15,
        1e21,
        -f32::NAN,
        f32::NEG_INFINITY,
    ];
    let expected = [
        "0.1",
        "-0",
        "0.000001",
        "1e-7",
        "16777216",
        "3000000000000000",
        "1e+21",
        "\"NaN\"",
        "\"-Inf\"",
    ];
    assert_eq!(values.map(printed), expected);
}

#[test]
fn game_events_and_saves_are_traced() {
    let mut world = World::new(config(""));
    world.preload_save("old", "[1]").unwrap();
    world.emit("Hi <", r#"{"z":1,"event":[2],"a":3}"#).unwrap();
    world.emit("bare", "").unwrap();
    assert!(
        world
            .emit("list", "[]")
            .unwrap_err()
            .to_string()
            .ends_with("it must be an object")
    );
    world.write_save("new", r#"{ "a": 1.0 }"#).unwrap();
    assert_eq!(
        (world.remove_save("old"), world.remove_save("old")),
        (Ok(true), Ok(false))
    );
    assert!(
        world
            .write_save("../x", "[]")
            .unwrap_err()
            .to_string()
            .starts_with("bad save name \"../x\"; use")
    );
    assert_eq!(
        events(&world),
        [
            r#"{"a":3,"event":"Hi \u003c","z":1}"#,
            r#"{"event":"bare"}"#,
            r#"{"bytes":7,"event":"save_write","name":"new"}"#,
            r#"{"event":"save_remove","name":"old"}"#,
        ]
    );
    assert_eq!(
        world.save_changes().collect::<Vec<_>>(),
        [("new", Some(r#"{"a":1}"#)), ("old", None)]
    );
    world.begin_tick();
    assert_eq!(
        (world.save_changes().count(), world.saves().names().len()),
        (0, 1)
    );
}

#[test]
fn a_line_has_every_key_in_order_and_a_bad_state_leaves_the_hash() {
    let (mut world, mut trace) = (World::new(config("")), TraceWriter::default());
    let tags = ["b".into(), "a".into(), "b".into()];
    let parent = world.spawn(&Template::of_kind("light")).unwrap();
    let child = Template {
        parent: Some(parent),
        anim: Some("run"),
        tags: &tags,
        properties: vitrine_world::Properties {
            frame: 3,
            visible: false,
            ..Default::default()
        },
        ..cube("hero", [1.0, 0.0, 0.0])
    };
    let child = world.spawn(&child).unwrap();
    tick(&mut world, |world| {
        world.set_scale(parent, [2.0; 3]).unwrap()
    });
    let line = concat!(
        r#"{"entities":[{"id":1,"kind":"light","material":"","model":"","name":"light_1","parent":"","#,
        r#""position":[0,0,0],"rotation_deg":[-0,0,0],"scale":[2,2,2],"tags":[],"visible":true},"#,
        r#"{"aabb":{"max":[3,1,1],"min":[1,-1,-1]},"anim":"run","frame":3,"id":2,"kind":"hero","#,
        r#""material":"","model":"cube","name":"hero_2","parent":"light_1","position":[2,0,0],"#,
        r#""rotation_deg":[-0,0,0],"scale":[1,1,1],"state":{},"tags":["b","a"],"visible":false}],"#,
        "\"events\":[],\"tick\":1}\n"
    );
    assert_eq!(trace.record(&world, [(child, "{ }"), (99, "1")]), Ok(line));
    let error = trace
        .record(&world, [(child, "oops")])
        .unwrap_err()
        .to_string();
    assert_eq!(
        error,
        "bad JSON in the state of entity \"hero_2\": expected a value at byte 0"
    );
    assert_eq!(trace.hash(), Hash::of(line.as_bytes()));
    assert_eq!(trace.record(&world, [(child, "{ }")]), Ok(line));
    assert!(!trace.record(&world, []).unwrap().contains("state"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

    #[test]
    fn floats_read_back_and_are_as_short_as_the_standard_librarys(bits: u32) {
        let value = f32::from_bits(bits);
        prop_assume!(value.is_finite());
        let (text, plain) = (printed(value), value == 0.0 || (1e-6..1e21).contains(&value.abs()));
        prop_assert_eq!(text.parse::<f32>().unwrap().to_bits(), bits);
        let shortest = if plain { format!("{value}") } else { format!("{value:e}") };
        prop_assert_eq!(text.replace('+', "").len(), shortest.len(), "{}", text);
    }

    #[test]
    fn canonical_text_means_the_same(map: std::collections::HashMap<String, (String, i64)>) {
        let value = serde_json::to_value(&map).unwrap();
        let text = canonical(&serde_json::to_string_pretty(&map).unwrap()).unwrap();
        prop_assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), value);
        prop_assert_eq!(canonical(&text), Ok(text));
    }
}
