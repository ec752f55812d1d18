//! Texture files, good and bad.

use vitrine_format::*;

use crate::messages;

const LAYERS: &str = r##""layers":[{"type":"solid","color":"#000000"}]"##;

fn parse(fields: &str) -> Result<Texture, FileErrors> {
    let fields = fields.replace("LAYERS", LAYERS);
    Texture::parse(
        "t.vtex",
        format!(r#"{{"vitrine":"texture/1",{fields}}}"#).as_bytes(),
    )
}

#[test]
fn a_grid_has_clips_and_no_mipmaps() {
    assert!(parse(r#""size":[4,4],LAYERS"#).unwrap().mipmaps);
    let sheet = parse(r#""size":[4,4],"grid":[2,2],LAYERS,
        "clips":{"hit":{"frames":[3,0],"fps":2.5,"loop":false,"next":"idle"},"idle":{"frames":[1],"fps":1}}"#).unwrap();
    let hit = Clip {
        frames: vec![3, 0],
        pace: vitrine_format::Pace::Fps(2.5),
        looping: false,
        next: Some("idle".into()),
    };
    assert_eq!(
        (sheet.mipmaps, sheet.grid, &sheet.clips["hit"]),
        (false, [2, 2], &hit)
    );
}

#[test]
fn edges_and_autotiles_go_by_the_size_of_a_frame() {
    let edged = parse(r#""size":[32,24],"grid":[2,1],"edge":{"priority":3},LAYERS"#);
    let edge = Edge {
        priority: 3,
        width: 4.0,
        roughness: 0.5,
        seed: 0,
    };
    assert_eq!(edged.unwrap().edge, Some(edge));
    assert!(
        parse(r#""size":[12,12],"grid":[1,2],"autotile":true,LAYERS"#)
            .unwrap()
            .autotile
    );
    let off = parse(r#""size":[3,3],"edge":false,"autotile":"",LAYERS"#).unwrap();
    assert_eq!((off.edge, off.autotile), (None, false));
    let both = parse(r#""size":[12,6],"edge":{"priority":1},"autotile":true,LAYERS"#);
    assert_eq!(
        messages(both),
        ["autotile: cannot go with edge; remove one"]
    );
}

#[test]
fn each_rule_has_its_message() {
    let check = |fields: &str, message: &str| assert_eq!(messages(parse(fields)), [message]);
    check(
        r#""size":[0,4],LAYERS"#,
        "size[0]: must be a whole number from 1 to 4096, not 0",
    );
    check(r#""size":[4,4]"#, "layers: is required");
    check(
        r#""size":[4,4],"layers":[]"#,
        "layers: must be a list of 1 to 64 layers, not a list of 0",
    );
    check(
        r#""size":[4000,4],"frames":[{LAYERS},{LAYERS}]"#,
        "frames: would make a row 8000 pixels wide, and the most is 4096",
    );
    for (fields, message) in [
        (
            r#""edge":{"priority":1},"grid":[4,1]"#,
            "edge: needs frames with even sides, and these are 1 by 4",
        ),
        (
            r#""edge":{"priority":1,"width":2.5}"#,
            "edge.width: must be greater than 0 and at most 2, half a frame's shorter side, not 2.5",
        ),
        (
            r#""autotile":true"#,
            "autotile: needs frames of 6 by 3 square tiles of an even size, such as 96 by 48, and these are 4 by 4",
        ),
        (r#""grid":[3,1]"#, "grid: must divide the size, 4 by 4"),
        (
            r#""grid":[2,1],"tiling":true"#,
            "grid: cannot go with tiling; remove one",
        ),
        (
            r#""grid":[2,1],"frames":[{LAYERS}]"#,
            "grid: cannot go with frames; remove one",
        ),
        (
            r#""clips":{"a":{"frames":[0],"fps":1}}"#,
            "clips: needs a grid or frames",
        ),
        (
            r#""grid":[2,1],"clips":{"a":{"frames":[2],"fps":1}}"#,
            "clips.a.frames[0]: must be a whole number from 0 to 1, not 2",
        ),
        (
            r#""grid":[2,1],"clips":{"a":{"frames":[0],"fps":1,"next":"a"}}"#,
            r#"clips.a.next: needs "loop": false"#,
        ),
        (r#""play":"run""#, r#"play: there is no clip "run""#),
    ] {
        check(&format!(r#""size":[4,4],LAYERS,{fields}"#), message);
    }
    for (layer, message) in [
        (
            r##""solid","color":"#000000","radius":null"##,
            "radius: unknown field; the fields here are color, type, opacity, blend",
        ),
        (
            r##""stripes","width":0,"colors":["#000000","#ffffff"]"##,
            "width: must be greater than 0, not 0",
        ),
        (
            r##""checker","cells":2,"colors":["#000000"]"##,
            "colors: must be a list of 2 colours, not a list of 1",
        ),
        (
            r#""image","path":"a.tga""#,
            "path: must end in .png, .jpg or .jpeg",
        ),
    ] {
        check(
            &format!(r#""size":[4,4],"layers":[{{"type":{layer}}}]"#),
            &format!("layers[0].{message}"),
        );
    }
}

#[test]
fn bad_gaps_times_and_slices_are_refused() {
    let refusals = [
        (r#""margin":1"#, "margin: needs a grid"),
        (
            r#""grid":[2,1],"spacing":1"#,
            "grid: must divide the size, 8 by 4, less the margin on both sides and the spacing between cells",
        ),
        (
            r#""grid":[2,1],"frame_ms":[1,2,3]"#,
            "frame_ms: must be a list of 1 to 2 times, not a list of 3",
        ),
        (
            r#""grid":[2,1],"frame_ms":[5],"clips":{"a":{"frames":[0,1]}}"#,
            "clips.a.frames[1]: must be a whole number from 0 to 0, not 1",
        ),
        (
            r#""grid":[2,1],"clips":{"a":{"frames":[0,1],"ms":[5]}}"#,
            "clips.a.ms: must be a list of 2 times, one for each frame, not a list of 1",
        ),
        (
            r#""grid":[2,1],"clips":{"a":{"frames":[0],"ms":[5],"fps":1}}"#,
            "clips.a.fps: cannot go with ms; remove one",
        ),
        (
            r#""slices":{"a":[{"rect":[0,0,1,1]},{"rect":[0,0,2,2]}]}"#,
            "slices.a: must have its keys in the order of their frames",
        ),
    ];
    for (fields, message) in refusals {
        assert_eq!(
            messages(parse(&format!(r#""size":[8,4],LAYERS,{fields}"#))),
            [message]
        );
    }
}
