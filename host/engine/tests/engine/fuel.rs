//! What instructions and the host's work cost, against the figures of `docs/spec/fuel.md`.

use serde_json::{Value, json};
use vitrine_host::format::InvariantSpec;
use vitrine_host::{Game, Input, Limits, Options, Start};

use crate::support::guest;

/// The tick, two pages of memory, and the global of the guest's `realloc`.
pub const IDLE: u64 = 500 + 2 + 2;
/// Tick 0 also runs `init`, and that `realloc` for the list of `construct`, whose page is written.
pub const OPENING: u64 = 1 + 20 + 1000;

/// The fuel of ticks 0 and 1.
fn costs_from(game: &Game, start: &Start) -> [u64; 2] {
    let mut run = game.start(start).unwrap();
    let first = run.fuel_used();
    run.step(&Input::default()).unwrap();
    [first, run.fuel_used() - first]
}

fn costs(settings: Value, source: &str) -> [u64; 2] {
    let game = guest(settings, source);
    costs_from(&game, &game.default_start())
}

/// How many of nine ticks a game plays, under limits that `change` sets.
fn ticks_played(source: &str, change: impl FnOnce(&mut Limits)) -> usize {
    let mut options = Options::default();
    change(&mut options.limits);
    let file = vitrine_conformance::game(json!({}), source).unwrap();
    let game = Game::load(&file, &options).unwrap();
    let mut run = game.start(&game.default_start()).unwrap();
    let played = (0..9).take_while(|_| run.step(&Input::default()).is_ok());
    played.count()
}

/// How much more ticks 0 and 1 cost in the first run than in the second.
fn excess(dearer: [u64; 2], cheaper: [u64; 2]) -> [u64; 2] {
    [0, 1].map(|tick| dearer[tick] - cheaper[tick])
}

/// Unit boxes, ten apart along x from 10 on.
fn row(count: u64, kind: &str) -> Value {
    let entity = |id| {
        json!({"name": format!("e{id}"), "kind": kind, "position": [10 * id, 0, 0],
            "hitbox": [[0, 0, 0], [1, 1, 1]]})
    };
    json!({"kinds": ["bot"], "entities": (1..=count).map(entity).collect::<Value>()})
}

#[test]
fn an_entity_is_paid_for_when_it_is_loaded_and_in_every_tick() {
    let mut settings = row(9, "static");
    settings["entities"][0]["tags"] = json!(["a", "b", "c"]);
    let loaded = OPENING + 9 * 2000 + 3 * 1000;
    assert_eq!(costs(settings, ""), [IDLE + 9 + loaded, IDLE + 9]);

    // Four more ids are 16 more bytes to pass to `update`.
    let more = excess(costs(row(6, "bot"), ""), costs(row(2, "bot"), ""));
    assert_eq!(more[1], 4 * (1 + 20) + 16 / 8);
}

#[test]
fn placing_and_contacts_are_paid_for_at_the_end_of_the_tick() {
    let moving = |moves: [(u32, u32); 3]| {
        let call = |(id, x)| {
            format!(
                "(call $scene.set-position (i32.const {id}) (f32.const {x}) (f32.const 0.5) (f32.const 0))"
            )
        };
        let source = format!("(func $game.update {})", moves.map(call).concat());
        costs(row(26, "bot"), &source)
    };
    let one = moving([(1, 13), (1, 14), (1, 15)]);
    let three = moving([(1, 15), (2, 25), (3, 35)]);
    let two_touch = moving([(1, 40), (2, 50), (3, 35)]);
    assert_eq!(excess(three, one), [0, 2 * (100 + 4 * 5)]);
    assert_eq!(excess(two_touch, three), [0, 2 * 100]);
}

#[test]
fn each_invariant_has_its_price() {
    let mut settings = row(11, "static");
    for (index, tag) in ["a", "a", "b", "b", "b", "b", "b"].into_iter().enumerate() {
        settings["entities"][index]["tags"] = json!([tag]);
    }
    let game = guest(settings, "");
    let checking = |list| {
        let mut start = game.default_start();
        start.invariants = InvariantSpec::parse_list(list).unwrap();
        costs_from(&game, &start)[1] - (IDLE + 11)
    };
    assert_eq!(checking("entity_count_max:99"), 100);
    assert_eq!(checking("finite_positions"), 100 + 10 * 11);
    assert_eq!(
        checking("no_overlap:a,b"),
        100 + 40 * 11 + 2 * 7 * (100 + 4 * 2)
    );
}

#[test]
fn an_unknown_name_pays_for_the_search_of_the_nearest() {
    let scene = json!({"vitrine": "scene/1", "entities": [],
        "camera": {"position": [0, 0, 1], "look_at": [0, 0, 0]}});
    let loading = |name: &str, others: &[&str]| {
        let file = |name| (format!("assets/scenes/{name}.scene.json"), scene.clone());
        let files: Value = others.iter().map(file).collect();
        let source =
            format!(r#"(func $game.update (call $scene.load (str "{name}") (i32.const 16)))"#);
        costs(json!({"files": files}), &source)[1]
    };
    for (name, compared) in [("zzzzz".to_owned(), 5), ("z".repeat(200), 128)] {
        let two_more = loading(&name, &["a", "b", "c", "d"]) - loading(&name, &["a", "b"]);
        // The refusal lists them too, which is six more bytes to pass back.
        assert!(two_more - 2 * (2000 + 100 * compared) <= 1, "{two_more}");
    }
    // It pays once for itself and once for `main`, and all else is far less.
    assert_eq!(loading(&"z".repeat(128), &[]) / (2000 + 100 * 128), 2);
}

#[test]
fn clips_hidden_nodes_and_joints_are_paid_for() {
    let arm = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "root", "children": [1, 2, 3]}, {"name": "a"}, {"name": "b"}, {"name": "c"}],
        "animations": [{"name": "slide", "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "accessors": [{"bufferView": 0, "count": 2, "componentType": 5126, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 8, "count": 2, "componentType": 5126, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "buffers": [{"byteLength": 32,
            "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABBAAAAAAAAAAA="}],
    });
    let with = |key: &str, value: Value, source: &str| {
        let mut entities = ["x", "y"]
            .map(|name| json!({"name": name, "kind": "static", "model": "arm", "body": "dynamic"}));
        for entity in &mut entities {
            entity[key] = value.clone();
        }
        let manifest = json!({"vitrine": "project/1", "name": "g", "physics": "3d"});
        let files = json!({"assets/models/arm.gltf": arm, "vitrine.json": manifest});
        costs(json!({"entities": entities, "files": files}), source)
    };
    let plain = |source| with("tags", json!([]), source);

    let playing = with("anim", json!("slide"), "");
    assert_eq!(excess(playing, plain("")), [2 * 500, 2 * 500]);

    let joined = with("joint", json!({"type": "hinge"}), "");
    assert_eq!(excess(joined, plain("")), [2 * 1000, 0]);

    let play = r#"(func $game.update (call $scene.play (i32.const 1) (str "slide")))"#;
    let hiding = with("hidden_nodes", json!(["a", "b", "c"]), play);
    assert_eq!(excess(hiding, plain(play)), [2 * 3 * 100, 100 + 3 * 100]);
}

#[test]
fn a_following_camera_is_paid_for_in_every_tick() {
    let zeros = |count| "(f32.const 0)".repeat(count);
    let follow = format!(
        "(call $feel.follow (i32.const 1) {} (i32.const 0) {})",
        zeros(5),
        zeros(6)
    );
    let ending_with = |calls: String| {
        let source = format!("(func $game.init (result i32) {calls} (i32.const 0))");
        costs(row(1, "static"), &source)
    };
    let following = ending_with(format!("(call $feel.unfollow) {follow}"));
    let still = ending_with(format!("{follow} (call $feel.unfollow)"));
    assert_eq!(excess(following, still), [500, 500]);
}

#[test]
fn a_call_may_spend_the_last_of_the_ticks_fuel_and_the_host_the_last_of_the_runs() {
    let source = "(func $game.update (drop (call $run.tick)))";
    let ticks_within = |fuel, run_fuel| {
        ticks_played(source, |limits| {
            (limits.fuel, limits.run_fuel) = (fuel, run_fuel)
        })
    };
    const CALL: u64 = 20 + 300;
    assert_eq!([CALL - 1, CALL].map(|fuel| ticks_within(fuel, 0)), [0, 9]);
    let until_the_second_call = OPENING + 2 * (IDLE + CALL);
    assert_eq!(ticks_within(CALL, until_the_second_call - 1), 1);
    assert_eq!(ticks_within(CALL, until_the_second_call), 2);

    // A game whose code spends nothing goes on until the host has spent more than all.
    let played = ticks_played("", |limits| limits.run_fuel = OPENING + 3 * IDLE);
    assert_eq!(played, 3);
}

#[test]
fn each_instruction_has_its_price() {
    const DECLARED: &str = "(table $t 1 funcref) (elem (i32.const 0) $idle) (func $idle)";
    let cost = |code: &str| {
        let source = format!("{DECLARED} (func $game.update {code})");
        costs(json!({}), &source)[1]
    };
    let nothing = cost("");
    let vector = "(v128.const i32x4 0 0 0 0)";
    for (code, price) in [
        ("(nop) (block) (loop)".to_owned(), 0),
        ("(block (br 0))".into(), 4),
        (
            "(drop (i32.rem_u (i32.const 1) (i32.const 1)))".into(),
            2 + 8,
        ),
        (
            "(drop (i64.div_s (i64.const 1) (i64.const 1)))".into(),
            2 + 8,
        ),
        ("(drop (f32.div (f32.const 1) (f32.const 1)))".into(), 2 + 8),
        ("(drop (f64.sqrt (f64.const 1)))".into(), 1 + 8),
        ("(drop (f32.ceil (f32.const 1)))".into(), 1 + 8),
        ("(drop (f64.floor (f64.const 1)))".into(), 1 + 8),
        (format!("(drop (f32x4.trunc {vector}))"), 1 + 8),
        (format!("(drop (f64x2.nearest {vector}))"), 1 + 8),
        ("(call $idle)".into(), 20),
        ("(call_indirect $t (i32.const 0))".into(), 1 + 20),
        // It counts as writing a page.
        (
            format!("(memory.fill {})", "(i32.const 0)".repeat(3)),
            3 + 20 + 1000,
        ),
        ("(drop (ref.func $idle))".into(), 20),
        ("(drop (memory.grow (i32.const 0)))".into(), 1 + 1000),
    ] {
        assert_eq!(cost(&code) - nothing, price, "{code}");
    }
}

#[test]
fn a_quarter_of_the_values_that_a_function_computes_count_toward_its_depth() {
    let values = "(drop (i32.const 0))".repeat(400);
    let source = format!("(func $game.update {values})");
    let fits = |depth| ticks_played(&source, |limits| limits.depth = depth) > 0;
    const FRAME: u64 = 8 + 1 + 400 / 4;
    assert_eq!([FRAME - 1, FRAME].map(fits), [false, true]);
}
