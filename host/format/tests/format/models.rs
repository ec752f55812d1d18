//! Model files.

use vitrine_format::*;

use crate::messages;

fn model(fields: &str) -> Result<Model, FileErrors> {
    Model::parse(
        "m.vmodel",
        format!("{{\"veduta\":\"model/1\",{fields}}}").as_bytes(),
    )
}

#[test]
fn shapes_have_their_defaults() {
    let model = model(r#""parts":[{"shape":"sphere","radius":1}],"lod":[{"distance":5}]"#).unwrap();
    let Part::Solid(solid) = &model.parts[0] else {
        panic!("expected a solid")
    };
    assert_eq!(
        solid.shape,
        Shape::Sphere {
            radius: 1.0,
            segments: 16,
            rings: 8
        }
    );
    assert_eq!(
        (solid.uv, model.pivot),
        (UvMapping::Spherical, Pivot::Origin)
    );
    assert_eq!(
        (model.smooth_angle_deg, model.triangle_budget),
        (30.0, 20_000)
    );
}

#[test]
fn bad_models_are_refused() {
    let fields = r#""name":"other","parts":[{"shape":"cylinder","radius":0,"segments":0},
        {"shape":"mirror","axis":"x","of":1,"size":null},{"shape":"Box"}],
        "lod":[{"distance":5},{"distance":5}],"draw_distance":4"#;
    assert_eq!(
        messages(model(fields)),
        [
            r#"name: must be the file's name, "m", not "other""#,
            "parts[0].height: is required",
            "parts[0].radius: must be greater than 0, not 0",
            "parts[0].segments: must be a whole number from 3 to 256, not 0",
            "parts[1].of: must be the index of an earlier part, counted from 0, not 1",
            "parts[1].size: unknown field; the fields here are shape, axis, of, material",
            r#"parts[2].shape: must be one of box, plane, cylinder, sphere, lathe, extrude, mirror, not "Box"; did you mean "box"?"#,
            "lod[1].distance: must be greater than 5 and at most 100000, not 5",
            "draw_distance: must be greater than 5 and at most 100000, not 4",
        ]
    );
}

#[test]
fn profiles_keep_their_rules() {
    let (lathe, extrude) = (r#""lathe""#, r#""extrude","depth":1"#);
    let cases = [
        (extrude, "[0,0],[1,0],[2,0],[2,2],[1,1],[0,2]", None),
        (
            extrude,
            "[0,0],[1,1],[1,0],[0,1]",
            Some("the edges from points 0 and 2 cross or touch"),
        ),
        (
            extrude,
            "[0,0],[4,0],[4,4],[2,0],[0,4]",
            Some("the edges from points 0 and 2 cross or touch"),
        ),
        (extrude, "[0,0],[2,0],[1,0]", Some("folds back at point 1")),
        (
            extrude,
            "[0,0],[1,0],[0,1],[0,0]",
            Some("closes by itself; remove the last point"),
        ),
        (
            extrude,
            "[0,0],[1,0]",
            Some("must be a list of 3 to 1024 points, not a list of 2"),
        ),
        (lathe, "[1,0],[2,0],[1,1],[1,0]", None),
        (lathe, "[1,0],[1,0]", Some("point 1 equals the one before")),
        (lathe, "[1,0],[-1,1]", Some("point 1 has a negative radius")),
        (
            lathe,
            "[0,0],[0,1]",
            Some("needs a point with a radius greater than 0"),
        ),
    ];
    for (shape, points, expected) in cases {
        let result = model(&format!(
            r#""parts":[{{"shape":{shape},"profile":[{points}]}}]"#
        ));
        let found = result.err().map(|errors| errors.errors[0].msg.clone());
        assert_eq!(
            found,
            expected.map(|msg| format!("parts[0].profile: {msg}")),
            "{points}"
        );
    }
}
