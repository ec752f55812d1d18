//! What all files share: encodings, syntax, positions, and the small helpers.

use proptest::prelude::*;
use vitrine_format::*;

use crate::{messages, seeded};

const CLEAN: &str =
    "{\n  \"vitrine\": \"project/1\",\n  \"name\": \"cafe\",\n  \"title\": \"Café 🎮\"\n}\n";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Manifest, FileErrors> {
    Manifest::parse("f", bytes.as_ref())
}

#[test]
fn files_as_editors_save_them_give_the_clean_result() {
    let marked = format!("\u{feff}{CLEAN}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let saved: [Vec<u8>; 5] = [
        marked.clone().into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace("é 🎮", r"\u00E9 \ud83c\udfae").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
    ];
    assert_eq!(parse(CLEAN).unwrap().title, "Café 🎮");
    for bytes in saved {
        assert_eq!(parse(bytes), parse(CLEAN));
    }
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        for text in [CLEAN, "{}"] {
            let error = parse(utf16(text, order)).unwrap_err().to_string();
            assert!(error.contains("without its byte order mark"), "{error}");
        }
    }
}

#[test]
fn what_stops_a_file_is_named_with_its_place() {
    let deep = "[".repeat(100_000);
    let cases: [(&[u8], &str); 13] = [
        (b"", "1:1: bad JSON: the text is empty"),
        (b"{\"a\": [1,,]}", "1:10: bad JSON: expected a value"),
        (
            b"{\n /* hi\n}",
            "2:2: bad JSON: a comment is not closed, or is in text that allows none",
        ),
        (
            b"{'a': 1}",
            "1:2: bad JSON: strings need straight double quotes (\")",
        ),
        (
            b"{\"a\": 1 \"b\": 2}",
            "1:9: bad JSON: expected a comma or }",
        ),
        (
            b"{\"a\": 01}",
            "1:7: bad JSON: bad number; write it like 7, -0.5 or 1e3",
        ),
        (b"{} x", "1:4: bad JSON: unexpected text after the value"),
        (
            deep.as_bytes(),
            "1:101: bad JSON: nested more than 100 levels deep",
        ),
        (
            b"{\n\"a\": \"caf\xe9\"}",
            "2:10: the file is not UTF-8 (it may be Latin-1, Windows-1252, UTF-32, or UTF-16 without its byte order mark); save it as UTF-8",
        ),
        (b"[]", "1:1: the file must be an object, not a list of 0"),
        (
            b"{\"x\": 1}",
            "1:1: vitrine: is required; add \"vitrine\": \"project/1\"",
        ),
        (
            b"{\"veduta\": \"scene/1\"}",
            "1:12: veduta: must be \"project/1\", not \"scene/1\"",
        ),
        (
            b"{\"veduta\": \"map/1\"}",
            "1:12: veduta: must be \"project/1\", not \"map/1\"",
        ),
    ];
    for (bytes, expected) in cases {
        assert_eq!(
            parse(bytes).unwrap_err().to_string(),
            format!("f:{expected}")
        );
    }
}

#[test]
fn all_other_errors_come_at_once_in_file_order() {
    let text = r#"{"vitrine": "project/1",
"tick_rat": 60, "players": 2.5,
"title": "é", "title": "x", "resolution": [320, "tall"],
"default_world": 7}"#;
    assert_eq!(
        parse(text).unwrap_err().to_string(),
        r#"f:1:1: name: is required
f:2:1: tick_rat: unknown field; did you mean "tick_rate"?
f:2:28: players: must be a whole number from 1 to 4, not 2.5
f:3:16: title: is given twice; remove one
f:3:50: resolution[1]: must be a whole number from 0 to 8192, not "tall"
f:4:18: default_world: must be a string, not 7"#
    );
}

#[test]
fn a_flood_of_errors_is_capped() {
    let keys: String = (0..50_000).map(|n| format!(",\"k{n}\":0")).collect();
    let errors = parse(format!(r#"{{"vitrine":"project/1","name":"a"{keys}}}"#)).unwrap_err();
    assert_eq!((errors.errors.len(), errors.omitted), (100, 49_900));
    assert!(errors.to_string().ends_with("\nand 49900 more"));
}

#[test]
fn a_manifest_takes_defaults_for_zero_and_empty() {
    let with = |fields| parse(format!(r#"{{"veduta":"project/1","name":"a",{fields}}}"#));
    let plain = with(r#""$schema":"s","tick_rate":0,"default_seed":0,"title":"","script":"m.lua""#)
        .unwrap();
    assert_eq!(
        (plain.tick_rate, plain.default_seed, plain.players),
        (20.0, 1, 1)
    );
    assert_eq!(
        (plain.resolution, &*plain.title, &*plain.default_scene),
        ([320, 240], "a", "main")
    );
    let full =
        with(r#""tick_rate":62.5,"default_seed":18446744073709551615,"engine":"v2.0.0-rc.1+b""#)
            .unwrap();
    assert_eq!((full.dt(), full.default_seed), (0.016, u64::MAX));
    assert_eq!(
        messages(with(
            r#""engine":"2.0","tick_rate":0.5,"bounds":[[0,0,0],[1,0,1]],"icon":"assets/i.png""#
        )),
        [
            r#"engine: must be a version like v1.2.3, not "2.0""#,
            "tick_rate: must be from 1 to 1000, not 0.5",
            "bounds: max must be greater than min on each axis",
            r#"icon: must be a .png file outside the assets folder, not "assets/i.png""#,
        ]
    );
}

#[test]
fn a_float_is_rounded_once() {
    // Just above the midpoint of two f32s, but exactly on it as an f64.
    let text = r#"{"vitrine":"project/1","name":"a","tick_rate":1.00000005960464477539062500001}"#;
    assert_eq!(parse(text).unwrap().tick_rate, 1.0 + f32::EPSILON);
}

#[test]
fn small_helpers() {
    assert!(is_name("0a_b-c") && is_name(&"a".repeat(64)));
    assert!(
        !["", "_a", "A", "a b", "..", &"a".repeat(65)]
            .into_iter()
            .any(is_name)
    );
    assert_eq!(nearest("Heor", ["coin", "hero"]), Some("hero"));
    assert_eq!(nearest("dragon", ["coin", "hero"]), None);
    assert_eq!(escape("é\x1b[2J\n\u{202e}"), r"é\u{1b}[2J\n\u{202e}");
    assert_eq!(
        "#A0b1C280".parse::<Color>().unwrap().to_string(),
        "#a0b1c280"
    );
    assert!(
        ["#+12345", "123456", "#fff"]
            .iter()
            .all(|text| text.parse::<Color>().is_err())
    );
    let abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(abc.parse(), Ok(Hash::of(b"abc")));
    assert_eq!(serde_json::to_value(Hash::of(b"abc")).unwrap(), abc);
}

#[test]
fn whole_files_are_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("nouveau dossier/é.bin");
    write_atomic(&path, b"old").unwrap();
    write_atomic(&path, b"newer").unwrap();
    assert_eq!(read_file(&path, 5).unwrap(), b"newer");
    assert!(
        read_file(&path, 4)
            .unwrap_err()
            .to_string()
            .ends_with("is larger than the 4 bytes allowed")
    );
    assert_eq!(
        std::fs::read_dir(path.parent().unwrap()).unwrap().count(),
        1
    );
    let ordinary = folder.path().join("ordinary");
    std::fs::write(&ordinary, "").unwrap();
    assert_eq!(
        path.metadata().unwrap().permissions(),
        ordinary.metadata().unwrap().permissions()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 5000, ..seeded() })]

    #[test]
    fn what_is_json_agrees_with_serde_json(at in 0..70_usize, cut in 0..3_usize, put in r#"[\[\]{}",:\\ 0-9eu.+-]{0,2}"#) {
        let mut text = r#"{"inputs": [{"tick": 10, "press": ["a"]}], "b": [-1.5, "\u00e9\n", {}, true]}"#.to_owned();
        text.replace_range(at..at + cut, &put);
        let refused = InputScript::parse("f", text.as_bytes()).is_err_and(|e| e.errors[0].msg.starts_with("bad JSON"));
        prop_assert_eq!(refused, serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err(), "{}", text);
    }
}
