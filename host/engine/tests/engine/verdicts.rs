//! A verification at the edges of what `docs/verify.md` allows, and the values of a live run.

use std::time::Duration;

use serde_json::{Value, json};
use vitrine_host::{
    Game, Input, MAX_RECORDING_BYTES, Playthrough, RejectionKind, Replay, Rules, Scenario, Tally,
    Verification,
};

use crate::fuel::{IDLE, OPENING};
use crate::support::guest;

fn rules_file(mut fields: Value) -> String {
    fields["vitrine"] = "rules/1".into();
    fields.to_string()
}

fn rules(fields: Value) -> Rules {
    Rules::parse("rules.json", rules_file(fields).as_bytes()).unwrap()
}

/// A recording of two ticks.
fn record(game: &Game, expect: Vec<Value>) -> String {
    let mut playthrough = Playthrough::start(game, game.default_start()).unwrap();
    (0..2).for_each(|_| playthrough.step(&Input::default()).unwrap());
    let text = playthrough.recording().to_json().unwrap();
    let mut recording: Value = serde_json::from_str(&text).unwrap();
    recording["expect"] = expect.into();
    recording.to_string()
}

fn verify(game: &Game, recording: &str) -> Verification {
    game.verify(recording.as_bytes(), &Rules::default())
}

fn kind(found: Verification) -> Option<RejectionKind> {
    found.rejection.map(|rejection| rejection.kind)
}

/// A game that gives `state` as its own, and as that of its entity `hero`.
fn with_state(state: &Value, update: &str) -> Game {
    let text = state.to_string().replace('"', "\\\"");
    let source = format!(
        r#"(func $behaviour.states (param i32 i32) (result i32) (ref-str "{text}")) {update}"#
    );
    let hero = json!({"name": "hero", "kind": "hero"});
    guest(json!({"kinds": ["hero"], "entities": [hero]}), &source)
}

#[test]
fn the_fuel_of_a_verification_is_the_published_sum() {
    let source = "(table 7 funcref) (start $fill)
        (func $fill (table.fill (i32.const 0) (ref.null func) (i32.const 5)))";
    let game = guest(json!({}), source);
    let recording = record(&game, vec![]);
    let scenario = Scenario::parse("", recording.as_bytes()).unwrap();
    let mut replay = Replay::start(&game, &scenario).unwrap();
    let mut lines = 0;
    while let Some(line) = replay.next_line().unwrap() {
        lines += 2000 + 10 * line.len() as u64;
    }
    let facts = game.facts();
    assert_eq!((facts.modules, facts.table_elements), (1, 7));
    let (filling, memory_and_global) = (3 + 20 + 5, 32 * 1000 + 2 + 2);
    let start = 20_000 + facts.code_bytes + 7 + filling + memory_and_global;
    assert_eq!(
        verify(&game, &recording).fuel,
        50 * recording.len() as u64 + start + OPENING + 3 * IDLE + lines
    );
}

#[test]
fn a_recording_may_have_8_mib_and_256_expectations() {
    let game = guest(json!({}), "");
    let claim = json!({"tick": 1, "trace": "scene_load", "count_min": 1});
    let claiming = |count| kind(verify(&game, &record(&game, vec![claim.clone(); count])));
    assert_eq!(claiming(256), None);
    assert_eq!(claiming(257), Some(RejectionKind::Forbidden));
    assert_eq!(claiming(300), Some(RejectionKind::Forbidden));

    let recording = record(&game, vec![]);
    let with_more = |bytes| {
        let spaces = MAX_RECORDING_BYTES as usize + bytes - recording.len();
        kind(verify(&game, &(" ".repeat(spaces) + &recording)))
    };
    assert_eq!(with_more(0), None);
    assert_eq!(with_more(1), Some(RejectionKind::Unreadable));
}

#[test]
fn rules_may_have_8_mib_and_64_values() {
    let accepts = |text: String| Rules::parse("rules.json", text.as_bytes()).is_ok();
    let empty = rules_file(json!({}));
    let of_size = |bytes: usize| accepts(" ".repeat(bytes - empty.len()) + &empty);
    assert_eq!([8 << 20, (8 << 20) + 1].map(of_size), [true, false]);

    let naming = |count| {
        let value = |index| (format!("v{index}"), json!({"trace": "hit"}));
        let values: Value = (0..count).map(value).collect();
        accepts(rules_file(json!({"values": values})))
    };
    assert_eq!([64, 65].map(naming), [true, false]);
}

#[test]
fn a_value_without_an_entity_must_be_the_games_own() {
    let text = rules_file(json!({"values": {"score": {"path": "state.score"}}}));
    let error = Rules::parse("rules.json", text.as_bytes()).unwrap_err();
    assert!(error.to_string().contains("begins with game"), "{error}");
}

#[test]
fn expectations_pay_for_the_state_that_they_read_and_read_at_most_4_mib() {
    const BYTES: usize = 32 << 10;
    let padding = "x".repeat(BYTES - r#"{"n":1,"pad":""}"#.len());
    let game = with_state(&json!({"n": 1, "pad": padding}), "");
    let reading = |path: &str, value: u32, count| {
        let claim = json!({"tick": 1, "entity": "hero", "path": path, "op": "==", "value": value});
        let recording = record(&game, vec![claim; count]);
        let found = verify(&game, &recording);
        (found.fuel - 50 * recording.len() as u64, kind(found))
    };
    let (without, _) = reading("position.x", 0, 3);
    assert_eq!(
        reading("state.n", 1, 3),
        (without + 3 * 50 * BYTES as u64, None)
    );
    assert_eq!(reading("state.n", 1, 128).1, None);
    assert_eq!(reading("state.n", 1, 129).1, Some(RejectionKind::Forbidden));
}

#[test]
fn a_replay_gives_up_between_ticks_when_its_time_has_passed() {
    let game = guest(json!({}), "");
    let recording = record(&game, vec![]);
    let found = game.verify_for(recording.as_bytes(), &Rules::default(), Duration::ZERO);
    assert_eq!((found.ticks, kind(found)), (0, Some(RejectionKind::System)));
}

#[test]
fn a_tally_of_a_live_run_finds_the_values_that_verifying_does() {
    let update = r#"(func $game.update
        (call $trace.emit (str "hit") (str "")) (call $trace.emit (str "hit") (str "")))"#;
    let game = with_state(&json!({"lives": 3}), update);
    let rules = rules(json!({"values": {
        "hits": {"trace": "hit"},
        "own": {"path": "game.lives"},
        "hero": {"entity": "hero", "path": "state.lives"},
    }}));
    let mut run = game.start(&game.default_start()).unwrap();
    let mut tally = Tally::new(rules.clone());
    tally.count(&run);
    for _ in 0..2 {
        run.step(&Input::default()).unwrap();
        tally.count(&run);
    }
    let expected = json!({"hits": 4, "own": 3, "hero": 3});
    assert_eq!(json!(tally.values(&mut run)), expected);
    let found = game.verify(record(&game, vec![]).as_bytes(), &rules);
    assert_eq!(json!(found.values), expected);
}

#[test]
fn a_value_that_cannot_be_reported_is_rejected_with_its_cause() {
    let game = with_state(&json!({"none": null, "long": "x".repeat(1023)}), "");
    let recording = record(&game, vec![]);
    for (path, cause) in [
        ("state.absent", "not found"),
        ("state.none", "cannot be compared"),
        ("state.long", "over 1 KiB"),
    ] {
        let rules = rules(json!({"values": {"score": {"entity": "hero", "path": path}}}));
        let rejection = game.verify(recording.as_bytes(), &rules).rejection.unwrap();
        assert!(
            rejection.kind == RejectionKind::Value && rejection.reason.contains(cause),
            "{rejection}"
        );
    }
}
