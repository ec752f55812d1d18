//! Invariants and expectations.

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
