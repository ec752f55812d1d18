//! `vitrine verify`, and the library beneath it, on honest and on doctored recordings.

use std::sync::LazyLock;

use serde_json::{Value, json};
use vitrine_format::Button;
use vitrine_host::{Game, Input, Options, Playthrough, RejectionKind, Rules, Start, Verification};

use crate::support::*;

static RUNNER: LazyLock<Game> = LazyLock::new(|| load("lane-runner"));

fn load(name: &str) -> Game {
    Game::load(&sample(name), &Options::default()).unwrap()
}

/// In the scene `planted` the craft has two gems by tick 85. It then steers right.
fn record(game: &Game, change: impl FnOnce(&mut Start)) -> Value {
    let mut start = Start {
        scene: "planted".into(),
        ..game.default_start()
    };
    change(&mut start);
    let mut playthrough = Playthrough::start(game, start).unwrap();
    for tick in 1..=90 {
        let mut input = Input::default();
        input.players[0].held = if tick >= 87 { Button::Right.bit() } else { 0 };
        playthrough.step(&input).unwrap();
    }
    serde_json::from_str(&playthrough.recording().to_json().unwrap()).unwrap()
}

fn with(base: &Value, changes: Value) -> Value {
    let mut fields = base.as_object().unwrap().clone();
    fields.extend(changes.as_object().unwrap().clone());
    fields.retain(|_, value| !value.is_null());
    fields.into()
}

fn rules_file(changes: Value) -> String {
    let base = json!({
        "vitrine": "rules/1", "scenes": ["planted"], "seeds": [7], "max_ticks": 90,
        "values": {
            "score": {"entity": "craft", "path": "state.score"},
            "loads": {"trace": "scene_load"},
        },
    });
    with(&base, changes).to_string()
}

fn verify(game: &Game, recording: &Value, changes: Value) -> Verification {
    let rules = Rules::parse("rules.json", rules_file(changes).as_bytes()).unwrap();
    game.verify(recording.to_string().as_bytes(), &rules)
}

fn score(value: u64) -> Value {
    json!({"tick": 90, "entity": "craft", "path": "state.score", "op": "==", "value": value})
}

#[test]
fn scoring_finds_what_verifying_does_without_a_trace_hash() {
    let honest = record(&RUNNER, |_| {});
    let scored = |recording: &Value, seed| {
        let rules =
            Rules::parse("rules.json", rules_file(json!({"seeds": [1]})).as_bytes()).unwrap();
        RUNNER.score(
            recording.to_string().as_bytes(),
            &rules,
            seed,
            Game::TIME_TO_VERIFY,
        )
    };
    let early =
        json!({"tick": 1, "entity": "craft", "path": "state.score", "op": "==", "value": 0});
    let bare = with(
        &honest,
        json!({"trace_hash": null, "game_hash": null, "expect": [early, score(2)]}),
    );
    let found = scored(&bare, 7);
    let verified = verify(&RUNNER, &honest, json!({}));
    assert_eq!(
        (&found.rejection, &found.values["score"]),
        (&None, &json!(2))
    );
    assert_eq!(
        (&found.values, &found.final_state),
        (&verified.values, &verified.final_state)
    );
    assert!(found.trace_hash.is_none() && found.fuel < verified.fuel);

    let second_player = json!([{"tick": 9, "player": 1, "press": ["a"]}]);
    for (changes, seed, kind) in [
        (json!({}), 8, RejectionKind::Forbidden),
        (
            json!({"inputs": second_player}),
            7,
            RejectionKind::Forbidden,
        ),
        (json!({"expect": [score(3)]}), 7, RejectionKind::Expectation),
        (
            json!({"game_hash": vitrine_format::Hash::of(b"")}),
            7,
            RejectionKind::OtherGame,
        ),
    ] {
        assert_eq!(
            scored(&with(&honest, changes), seed)
                .rejection
                .unwrap()
                .kind,
            kind
        );
    }
}

#[test]
fn rules_name_a_score_and_a_start_that_they_allow() {
    let rules = |changes| Rules::parse("rules.json", rules_file(changes).as_bytes());
    let scoring = |changes| {
        rules(changes)
            .unwrap()
            .scoring()
            .map(|it| (it.value.clone(), it.lowest_wins))
    };
    assert_eq!(scoring(json!({})), Some(("score".into(), false)));
    assert_eq!(
        scoring(json!({"score": "loads", "best": "lowest"})),
        Some(("loads".into(), true))
    );
    assert_eq!(scoring(json!({"values": null})), None);
    let missing = rules(json!({"score": "gems"})).unwrap_err().to_string();
    assert!(missing.contains("`values` has no \"gems\""), "{missing}");
    assert!(rules(json!({"values": null, "best": "lowest"})).is_err());

    let start = |changes| rules(changes).unwrap().start(RUNNER.default_start());
    assert_eq!(start(json!({})).scene, "planted");
    assert_eq!(start(json!({"scenes": ["planted", "main"]})).scene, "main");
    assert_eq!(start(json!({"saves": {"best": [1]}})).saves["best"], "[1]");
    let in_world = start(json!({"scenes": [], "worlds": ["isle"], "at": [[3, 4]]}));
    assert_eq!(
        (in_world.world.as_deref(), in_world.at),
        (Some("isle"), [3, 4])
    );
    let own = RUNNER.default_start().in_world("cove", [0, 0]);
    let either = rules(json!({"scenes": [], "worlds": ["isle", "cove"]}));
    assert_eq!(either.unwrap().start(own).world.as_deref(), Some("cove"));
}

#[test]
fn each_doctored_recording_fails_alone_with_its_reason() {
    let honest = with(&record(&RUNNER, |_| {}), json!({"expect": [score(2)]}));
    let changed = |changes| with(&honest, changes).to_string();
    let remade = |change: fn(&mut Start)| record(&RUNNER, change).to_string();
    assert_eq!(honest["inputs"], json!([{"tick": 87, "press": ["right"]}]));
    let cases = [
        (
            changed(json!({"inputs": [{"tick": 88, "press": ["right"]}]})),
            "hash",
            "trace hash",
        ),
        (
            changed(json!({"expect": [score(2), score(99)]})),
            "expectation",
            "expected == 99",
        ),
        (
            remade(|start| start.scene = "main".into()),
            "forbidden",
            "`scenes`",
        ),
        (remade(|start| start.seed = 8), "forbidden", "`seeds`"),
        (
            remade(|start| start.saves = [("best".into(), "[1]".into())].into()),
            "forbidden",
            "`saves`",
        ),
        (changed(json!({"ticks": 91})), "forbidden", "`max_ticks`"),
        (
            remade(|start| start.invariants.truncate(1)),
            "forbidden",
            "`invariants`",
        ),
        (
            changed(json!({"expect": vec![score(2); 257]})),
            "forbidden",
            "256 expectations",
        ),
        (
            changed(json!({"trace_hash": null})),
            "unreadable",
            "trace_hash",
        ),
        (
            changed(json!({"game_hash": null})),
            "unreadable",
            "game_hash",
        ),
        (
            changed(json!({"game_hash": "0".repeat(64)})),
            "other_game",
            "0000",
        ),
        (honest.to_string()[..100].into(), "unreadable", "bad JSON"),
        (
            " ".repeat(8 << 20) + &honest.to_string(),
            "unreadable",
            "larger than",
        ),
    ];
    let folder = Folder::new().with("lane-runner");
    for (index, (recording, ..)) in cases.iter().enumerate() {
        folder.write(&format!("uploads/{index:02}.json"), recording);
    }
    folder
        .write("uploads/honest.JSON", honest.to_string())
        .write("uploads/notes.txt", "no recording")
        .write("rules.json", rules_file(json!({})));
    let outcome = folder.run("verify lane-runner.wasm uploads absent.json --rules rules.json");
    let report = &outcome.report;
    assert_eq!(outcome.code, 3, "{}", outcome.stderr);
    assert_eq!(
        json!([report["ok"], report["passed"], report["failed"]]),
        json!([false, 1, cases.len() + 1])
    );
    let entries = report["recordings"].as_array().unwrap();
    for ((_, kind, words), entry) in cases.iter().zip(entries) {
        let reason = entry["rejection"]["reason"]
            .as_str()
            .unwrap_or_else(|| panic!("{words} passed"));
        assert!(
            entry["ok"] == false && entry["rejection"]["kind"] == *kind,
            "{words}: {}",
            entry["rejection"]
        );
        assert!(
            reason.contains(words) && outcome.stderr.contains(reason),
            "{reason}"
        );
    }
    assert_eq!(
        [&entries[0]["hash_holds"], &entries[1]["hash_holds"]],
        [false, true]
    );
    let claims = json!([{"actual": 2, "holds": true}, {"actual": 2, "holds": false}]);
    assert_eq!(entries[1]["expectations"], claims);
    assert_eq!(entries[cases.len() + 1]["rejection"]["kind"], "unreadable");

    let good = &entries[cases.len()];
    assert_eq!(good["values"], json!({"score": 2, "loads": 1}));
    assert_eq!(good["trace_hash"], honest["trace_hash"]);
    let read_back: Verification = serde_json::from_value(good.clone()).unwrap();
    assert!(read_back.ok && read_back == verify(&RUNNER, &honest, json!({})));
    folder
        .run("simulate lane-runner.wasm --scenario uploads/honest.JSON --out out")
        .passed();
    assert_eq!(
        lines(&folder.read("out/trace.jsonl")).last(),
        Some(&good["final_state"])
    );
}

#[test]
fn without_rules_only_the_default_scene_passes_and_a_folder_is_no_game() {
    let folder = Folder::new().with("lane-runner");
    let main = record(&RUNNER, |start| {
        (start.scene, start.seed) = ("main".into(), 99)
    });
    folder
        .write("main.json", main.to_string())
        .write("planted.json", record(&RUNNER, |_| {}).to_string());
    folder.run("verify lane-runner.wasm main.json").passed();
    assert_eq!(folder.run("verify lane-runner.wasm planted.json").code, 3);
    folder.run("verify . main.json").refused(&["is a folder"]);
    folder
        .write("empty/notes.txt", "")
        .run("verify lane-runner.wasm empty")
        .refused(&["no .json"]);
}

#[test]
fn a_server_reads_a_score_from_a_live_run() {
    let start = Start {
        scene: "planted".into(),
        ..RUNNER.default_start()
    };
    let mut run = RUNNER.start(&start).unwrap();
    (0..35).for_each(|_| run.step(&Input::default()).unwrap());
    assert_eq!(run.state_of("craft").unwrap().unwrap()["score"], 1);
    assert_eq!(run.state_of("nobody"), Ok(None));
}

#[test]
fn the_rules_fix_the_starting_saves() {
    let saved = record(&RUNNER, |start| {
        start.saves = [("best".into(), r#"{"b": 2, "a": 1}"#.into())].into()
    });
    let passes = |recording, saves| verify(&RUNNER, recording, json!({"saves": saves})).ok;
    assert!(passes(&saved, json!("any")));
    assert!(passes(&saved, json!({"best": {"a": 1, "b": 2}})));
    assert!(!passes(&saved, json!({"best": {"a": 1, "b": 3}})));
    assert!(!passes(
        &saved,
        json!({"best": {"a": 1, "b": 2}, "level": [1]})
    ));
}

#[test]
fn the_fuel_counts_the_trace_and_observations_and_is_exact() {
    let honest = record(&RUNNER, |_| {});
    let fuel = verify(&RUNNER, &honest, json!({})).fuel;
    assert!(verify(&RUNNER, &honest, json!({"max_fuel": fuel})).ok);
    for (most, ticks) in [(fuel - 1, 90..91), (fuel / 2, 1..60), (1, 0..1)] {
        let cut = verify(&RUNNER, &honest, json!({"max_fuel": most}));
        assert_eq!(cut.rejection.unwrap().kind, RejectionKind::Fuel);
        assert!(
            ticks.contains(&cut.ticks) && cut.values.is_empty(),
            "{}",
            cut.ticks
        );
    }

    let scenario = vitrine_host::Scenario::parse("", honest.to_string().as_bytes()).unwrap();
    let mut replay = vitrine_host::Replay::start(&RUNNER, &scenario).unwrap();
    let mut published = 50 * honest.to_string().len() as u64;
    while let Some(line) = replay.next_line().unwrap() {
        published += 2000 + 10 * line.len() as u64;
    }
    let observed =
        verify(&RUNNER, &honest, json!({"values": {}})).fuel - published - replay.run().fuel_used();
    let usage = replay.run().usage();
    let peak = usage
        .iter()
        .find(|usage| usage.name == "observation_fuel")
        .unwrap()
        .used;
    // Each of the 91 lines has the states and one invariant of the game's own.
    assert!(
        (45 * peak..=2 * 91 * peak).contains(&observed),
        "{observed} {peak}"
    );
}

#[test]
fn an_endless_game_and_a_broken_invariant_are_rejections() {
    let mut options = Options::default();
    options.limits.fuel = 10_000_000;
    let game = Game::load(&sample("testbed"), &options).unwrap();
    let endless = json!({
        "vitrine": "scenario/1", "scene": "stuck-tick", "seed": 7, "ticks": 90,
        "game_hash": game.hash(), "trace_hash": game.hash(),
    });
    let found = verify(&game, &endless, json!({"scenes": "any"}));
    let rejection = found.rejection.unwrap();
    assert_eq!(rejection.kind, RejectionKind::GameFailed);
    assert!(
        rejection.reason.contains("limit `fuel`") && found.ticks < 90,
        "{rejection}"
    );

    let folder = Folder::new().with("lane-runner");
    folder.copy(&sample_folder("lane-runner").join("assets"), "strict/assets").write(
        "strict/vitrine.json",
        r#"{"vitrine": "project/1", "name": "strict", "default_seed": 7, "invariants": ["entity_count_max:1"]}"#,
    );
    let runner = sample("lane-runner");
    let (code, _) = vitrine_format::unpack(&runner).unwrap();
    let file = vitrine_format::pack(
        &code,
        &vitrine_format::Files::read(folder.path("strict")).unwrap(),
    );
    let strict = Game::load(&file, &Options::default()).unwrap();
    let found = verify(&strict, &record(&strict, |_| {}), json!({}));
    assert!(found.hash_holds);
    assert_eq!(found.rejection.unwrap().kind, RejectionKind::Invariant);
}

#[test]
fn rules_are_read_as_editors_save_them_and_slips_are_refused() {
    let text = rules_file(json!({})).replace(',', ",\r\n");
    let clean = Rules::parse("r", text.as_bytes()).unwrap();
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [marked.as_bytes(), &utf16] {
        assert_eq!(Rules::parse("r", bytes).unwrap(), clean);
    }
    assert_eq!(
        Rules::parse("r", br#"{"vitrine": "rules/1"}"#).unwrap(),
        Rules::default()
    );
    for (changes, words) in [
        (json!({"vitrine": null}), "vitrine"),
        (json!({"vitrine": "rules/2"}), "rules/1"),
        (json!({"max_tick": 5}), "max_ticks"),
        (json!({"max_fuel": 0}), "from 1"),
        (json!({"seeds": "all"}), "all"),
        (json!({"scenes": ["Main\u{1b}"]}), "not a name"),
        (
            json!({"values": {"a": {"entity": "craft"}}}),
            "entity and path",
        ),
        (
            json!({"values": {"a": {"entity": "craft", "path": "score"}}}),
            "unknown path",
        ),
    ] {
        let error = Rules::parse("r", rules_file(changes).as_bytes())
            .unwrap_err()
            .to_string();
        assert!(
            error.starts_with("r:1:") && error.contains(words) && !error.contains('\u{1b}'),
            "{error}"
        );
    }
}

#[test]
fn the_rules_fix_the_world_and_the_start_cell() {
    let game = load("testbed");
    let recording = record(&game, |start| {
        *start = start.clone().in_world("isle", [-2, 5]);
    });
    let judge = |changes| {
        let open = json!({"seeds": "any", "values": {}});
        verify(&game, &recording, with(&changes, open))
    };
    for (changes, words) in [
        (json!({"at": "any"}), "rules' `worlds`"),
        (json!({"worlds": ["isle"]}), "rules' `at`"),
        (json!({"worlds": "any", "at": [[5, -2]]}), "rules' `at`"),
    ] {
        let rejection = judge(changes).rejection.unwrap();
        assert!(rejection.reason.contains(words), "{}", rejection.reason);
    }
    let passed = judge(json!({"worlds": ["isle"], "at": [[-2, 5]]}));
    assert_eq!(passed.rejection, None);
    assert_eq!(
        (passed.scene, passed.world.as_deref(), passed.at),
        (None, Some("isle"), Some([-2, 5]))
    );
}
