//! Invariants and expectations.

use serde_json::json;
use vitrine_format::Scenario;
use vitrine_world::*;

use crate::{config, cube, events, tick};

fn referee(expectations: &str) -> Referee {
    let text =
        format!(r#"{{"vitrine":"scenario/1","scene":"s","ticks":9,"expect":[{expectations}]}}"#);
    Referee::new(&Scenario::parse("f", text.as_bytes()).unwrap().expect)
}

#[test]
fn each_invariant_words_its_first_offender() {
    let list = "finite_positions,within_bounds,entity_count_max:3,no_overlap:t,t,mine";
    let mut world = World::new(config(list));
    for x in [10.0, 10.5, 10.25, f32::NAN] {
        world
            .spawn(&Template {
                tags: &["t".into()],
                ..cube("static", [x, 0.0, 0.0])
            })
            .unwrap();
    }
    world.settle();
    assert_eq!(
        world.check_invariants(|name| Ok::<_, ()>(name != "mine")),
        Ok(())
    );
    assert_eq!(
        world
            .events()
            .violations()
            .iter()
            .map(|violation| &violation.detail)
            .collect::<Vec<_>>(),
        [
            r#"entity static_4 position ["NaN",0,0]"#,
            "entity static_2 at [10.5,0,0] outside [[-10,-10,-10],[10,10,10]]",
            "4 entities, max 3",
            "static_1 (t) overlaps static_2 (t)",
            "predicate returned false",
        ]
    );
    let last =
        r#"{"detail":"predicate returned false","event":"invariant_violation","name":"mine"}"#;
    assert_eq!(events(&world).last().unwrap(), last);
    assert_eq!(world.check_invariants(|_| Err("trap")), Err("trap"));
}

#[test]
fn an_invariant_is_reported_again_only_after_it_has_held() {
    let (mut world, mut referee) = (World::new(config("finite_positions")), referee(""));
    let id = world.spawn(&cube("hero", [0.0; 3])).unwrap();
    for scale in [1.0, f32::INFINITY, f32::NAN, 1.0, f32::NAN] {
        tick(&mut world, |world| world.set_scale(id, [scale; 3]).unwrap());
        referee.observe(&world, |_| None);
    }
    let outcome = referee.finish();
    assert_eq!(
        (
            outcome.events["invariant_violation"],
            outcome.violations.len()
        ),
        (2, 1)
    );
    let first =
        "invariant finite_positions violated at tick 2: entity hero_1 bounds are not finite";
    assert_eq!(outcome.first_failure.unwrap(), first);
}

/// Judges two ticks, each with one `goal` event, of a ball at [0.1, 2, 0].
fn judge(expectations: &str) -> Outcome {
    let (mut world, mut referee) = (World::new(config("")), referee(expectations));
    let tags = ["a".into(), "b".into()];
    world
        .spawn(&Template {
            name: "ball",
            tags: &tags,
            ..cube("hero", [0.1, 2.0, 0.0])
        })
        .unwrap();
    for _ in 0..2 {
        tick(&mut world, |world| world.emit("goal", "").unwrap());
        referee.observe(&world, |_| {
            Some(r#"{"box":[[1,2],[3,4]],"list":[1,"x"],"word":"hello"}"#)
        });
    }
    referee.finish()
}

#[test]
fn comparisons_pass_or_say_why_not() {
    let cases = [
        ("position.x", "==", "0.1", None),
        ("rotation_deg", "==", "[0,0,0.0]", None),
        ("aabb.max.y", ">=", "2.5", None),
        ("frame", "<=", "0", None),
        ("anim", "==", r#""""#, None),
        ("visible", "!=", "false", None),
        ("kind", "contains", r#""er""#, None),
        ("state.box.max.x", ">", "2", None),
        ("state.list", "contains", "1.0", None),
        (
            "position.y",
            "<",
            "1.0",
            Some("ball.position.y = 2, expected < 1"),
        ),
        (
            "tags",
            "==",
            r#"["b","a"]"#,
            Some(r#"ball.tags = ["a","b"], expected == ["b","a"]"#),
        ),
        (
            "state.hp",
            "==",
            "1",
            Some(r#"path "state.hp" not found on entity "ball""#),
        ),
        (
            "state.word",
            "!=",
            "1",
            Some(r#"ball.state.word = "hello", which cannot be compared by != with 1"#),
        ),
    ];
    for (path, op, value, failure) in cases {
        let outcome = judge(&format!(
            r#"{{"tick":2,"entity":"ball","path":"{path}","op":"{op}","value":{value}}}"#
        ));
        assert_eq!(
            outcome.first_failure,
            failure.map(|text| format!("tick 2: {text}"))
        );
    }
}

#[test]
fn results_keep_file_order_and_the_reports_shape() {
    let outcome = judge(
        r#"{"tick":2,"trace":"miss","count_min":1},{"tick":1,"trace":"goal","count_max":1},
        {"tick":1,"entity":"bat","path":"visible","op":"==","value":true},{"tick":9,"trace":"goal","count_min":0}"#,
    );
    assert_eq!(
        outcome.first_failure.unwrap(),
        r#"tick 2: trace "miss" count 0 outside [1, -]"#
    );
    assert_eq!(outcome.events, [("goal".into(), 2)].into());
    assert_eq!(
        outcome.expectations[1..]
            .iter()
            .map(|one| serde_json::to_string(one).unwrap())
            .collect::<Vec<_>>(),
        [
            r#"{"tick":1,"trace":"goal","count_max":1,"actual":1,"pass":true}"#,
            r#"{"tick":1,"entity":"bat","path":"visible","op":"==","value":true,"actual":null,"pass":false,"error":"entity \"bat\" does not exist at tick 1"}"#,
            r#"{"tick":9,"trace":"goal","count_min":0,"actual":null,"pass":false,"error":"the run did not reach tick 9"}"#,
        ]
    );
}

#[test]
fn an_expectation_is_due_at_its_tick_and_is_judged_at_no_other() {
    let mut referee = referee(
        r#"{"tick":1,"trace":"goal","count_min":0},{"tick":2,"path":"game.a","op":"==","value":1},
        {"tick":2,"path":"game.b","op":"==","value":1},{"tick":2,"trace":"goal","count_min":0}"#,
    );
    assert_eq!([0, 1].map(|tick| referee.is_due(tick)), [false, true]);
    let wanted = [1, 2].map(|tick| referee.game_state_wanted(tick));
    assert_eq!(wanted, [0, 2 * 4096]);

    let mut world = World::new(config(""));
    (0..2).for_each(|_| tick(&mut world, |_| {}));
    referee.set_game_state(Some(json!({"a": 1, "b": 2})));
    referee.observe(&world, |_| None);
    let results = referee.finish().expectations;
    let passes: Vec<_> = results.iter().map(|result| result.pass).collect();
    assert_eq!(passes, [false, true, false, true]);
}

#[test]
fn a_value_of_the_games_own_is_kept_only_if_it_is_small() {
    let is_kept = |value: serde_json::Value| {
        let mut referee = referee(r#"{"tick":0,"path":"game.a","op":"contains","value":"x"}"#);
        referee.set_game_state(Some(json!({"a": value})));
        referee.observe(&World::new(config("")), |_| None);
        referee.finish().expectations[0].actual == value
    };
    // Of 4096 bytes, each value takes 32, and a string its length too.
    let texts = [4064, 4065].map(|bytes| is_kept("x".repeat(bytes).into()));
    let lists = [127, 128].map(|count| is_kept(vec![0; count].into()));
    assert_eq!([texts, lists], [[true, false]; 2]);
}

#[test]
fn names_of_events_that_are_too_many_or_too_long_share_one_total() {
    let (mut world, mut referee) = (World::new(config("")), referee(""));
    let long = [256, 257].map(|bytes| "x".repeat(bytes));
    let short = (0..5000).map(|index| format!("n{index}"));
    for name in long.iter().cloned().chain(short) {
        tick(&mut world, |world| world.emit(&name, "").unwrap());
        referee.observe(&world, |_| None);
    }
    let events = referee.finish().events;
    assert!(events.contains_key(&long[0]) && !events.contains_key(&long[1]));
    assert_eq!((events.len(), events["(other)"]), (4096, 5002 - 4095));
}
