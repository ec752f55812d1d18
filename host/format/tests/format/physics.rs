//! Bodies, colliders and joints in a scene's file.

use vitrine_format::*;

use crate::messages;

fn parse(entities: &str) -> Result<Scene, FileErrors> {
    let text = format!(r#"{{"vitrine":"scene/1","camera":"2d","entities":[{entities}]}}"#);
    Scene::parse("a.scene.json", text.as_bytes())
}

#[test]
fn a_declaration_is_kept_as_written_without_its_absent_keys() {
    let scene = parse(
        r#"{"name":"a","kind":"static","collider":["box",{"shape":"hull","model":"","group":2.0}],
            "joint":[{"type":"ball","to":"b"},{"type":"rope","to":null,"length":2}]},
           {"name":"b","kind":"static","body":{"type":"dynamic","mass":null}},
           {"name":"c","kind":"static"}"#,
    );
    let physics: Vec<_> = (scene.unwrap().entities.into_iter().map(|it| it.physics)).collect();
    let [Some(a), Some(b), None] = &physics[..] else {
        panic!("{physics:?}");
    };
    assert_eq!(
        a.declaration.json(),
        r#"{"collider":["box",{"group":2,"shape":"hull"}]}"#
    );
    assert_eq!(b.declaration.json(), r#"{"body":{"type":"dynamic"}}"#);
    let joints: Vec<_> = a.joints.iter().map(|(to, it)| (*to, it.json())).collect();
    assert_eq!(
        joints,
        [
            (Some(1), r#"{"type":"ball"}"#),
            (None, r#"{"length":2,"type":"rope"}"#)
        ]
    );
}

#[test]
fn each_fault_is_named_at_its_key() {
    let cases = [
        (r#""body":"dinamic""#, "body: ", "dynamic"),
        (
            r#""body":{"type":"dynamic","mass":0}"#,
            "body.mass: ",
            "from 0.0001",
        ),
        (
            r#""body":{"type":"fixed","mass":1}"#,
            "body.mass: ",
            "unknown field",
        ),
        (
            r#""body":"dynamic","parent":"b""#,
            "parent: ",
            "use a joint",
        ),
        (
            r#""body":"character","collider":"mesh""#,
            "collider: ",
            "use a hull",
        ),
        (r#""collider":[]"#, "collider: ", "64"),
        (r#""collider":"terrain""#, "collider: ", "needs a name"),
        (
            r#""collider":["box","map"]"#,
            "collider[1]: ",
            "no other shape",
        ),
        (
            r#""collider":{"shape":"box","size":[1,-1,1]}"#,
            "collider.size[1]: ",
            "from 0.0001",
        ),
        (
            r#""collider":{"shape":"capsule","radius":1,"height":1}"#,
            "collider: ",
            "twice",
        ),
        (r#""joint":{"type":"ball"}"#, "joint: ", "needs a body"),
        (
            r#""body":"fixed","joint":{"type":"ball","to":"b"}"#,
            "joint.to: ",
            "has a body",
        ),
        (
            r#""body":"fixed","joint":{"type":"ball","to":"a"}"#,
            "joint.to: ",
            "another",
        ),
        (
            r#""body":"fixed","joint":{"type":"ball","to":"z"}"#,
            "joint.to: ",
            "no entity",
        ),
        (
            r#""body":"fixed","joint":{"type":"hinge","limits":[1,0]}"#,
            "joint.limits: ",
            "least",
        ),
        (
            r#""body":"fixed","joint":{"type":"slider","axis":[0,0]}"#,
            "joint.axis: ",
            "zero",
        ),
    ];
    for (keys, place, words) in cases {
        let entities =
            format!(r#"{{"name":"a","kind":"static",{keys}}},{{"name":"b","kind":"static"}}"#);
        let found = messages(parse(&entities));
        let is_right =
            |it: &str| it.starts_with(&format!("entities[0].{place}")) && it.contains(words);
        assert!(found.len() == 1 && is_right(&found[0]), "{keys}: {found:?}");
    }
}
