//! Layers against values worked out from their formulas.

use vitrine_assets::{AssetLimits, Assets, Wrap};

use crate::support::*;

const RED: u32 = 0xffff_0000;
const BLUE: u32 = 0xff00_00ff;

fn assets(fields: &str) -> Result<Assets, String> {
    let text = format!(r#"{{"vitrine":"texture/1",{fields}}}"#);
    let material = br#"{"vitrine":"material/1","texture":"t"}"#;
    build(&[
        ("textures/t.vtex", text.as_bytes()),
        ("art/pair.png", &png(2, &[RED, BLUE])),
        ("materials/m.vmat", material),
    ])
}

fn paint(size: [u32; 2], layers: &str) -> Vec<u32> {
    pixels(&format!(r#""size":{size:?},"layers":[{layers}]"#))
}

fn pixels(fields: &str) -> Vec<u32> {
    assets(fields).unwrap().texture("t").unwrap().levels[0]
        .pixels
        .clone()
}

fn alphas(pixels: Vec<u32>) -> Vec<u32> {
    pixels.into_iter().map(|pixel| pixel >> 24).collect()
}

#[test]
fn blends_follow_their_formulas() {
    let over = |below: &str, rest: &str| {
        paint(
            [1, 1],
            &format!(
                r##"{{"type":"solid","color":"{below}"}},{{"type":"solid","color":"#6699ff",{rest}}}"##
            ),
        )[0]
    };
    // Below is 0.2, 0.8, 0 and above is 0.4, 0.6, 1.
    assert_eq!(over("#33cc00", r#""opacity":0.2"#), 0xff3d_c233);
    assert_eq!(over("#33cc00", r#""blend":"multiply""#), 0xff14_7a00);
    assert_eq!(over("#33cc00", r#""blend":"screen""#), 0xff85_ebff);
    assert_eq!(over("#33cc00", r#""blend":"add""#), 0xff99_ffff);
    // A′ = 0.68; red is (0.48·0.4 + 0.12·0.08 + 0.08·0.2) / 0.68.
    assert_eq!(
        over("#33cc0033", r#""blend":"multiply","opacity":0.6"#),
        0xad52_9ab4
    );
    assert_eq!(over("#ffffff00", r#""opacity":0.001"#), 0);
}

#[test]
fn shapes_average_sixteen_samples_and_count_their_edges() {
    let shape =
        |size, fields: &str| alphas(paint(size, &format!(r##"{{"color":"#ffffff",{fields}}}"##)));
    assert_eq!(
        shape([4, 1], r#""type":"rect","xy":[0.875,0],"size":[1.5,1]"#),
        [64, 255, 128, 0]
    );
    assert_eq!(
        shape(
            [3, 3],
            r#""type":"rect","xy":[0,0],"size":[3,3],"outline":1"#
        ),
        [255, 255, 255, 255, 0, 255, 255, 255, 255]
    );
    // 13 samples of a quarter lie within 1 of its corner, and 3 within 0.5.
    assert_eq!(
        shape([2, 2], r#""type":"circle","center":[1,1],"radius":1"#),
        [207; 4]
    );
    assert_eq!(
        shape(
            [2, 2],
            r#""type":"rect","xy":[0,0],"size":[2,2],"corner":9"#
        ),
        [207; 4]
    );
    assert_eq!(
        shape(
            [2, 2],
            r#""type":"circle","center":[1,1],"radius":1,"outline":0.5"#
        ),
        [159; 4]
    );
    assert_eq!(
        shape([1, 1], r#""type":"circle","center":[-1e30,5],"radius":1"#),
        [0]
    );
}

#[test]
fn stripes_gradients_and_checkers() {
    let stripes = |size, fields: &str| {
        paint(
            size,
            &format!(
                r##"{{"type":"stripes","colors":["#ff0000","#0000ff","#00ff0000"],{fields}}}"##
            ),
        )
    };
    assert_eq!(
        stripes([4, 1], r#""width":1.5"#),
        [RED, 0xff80_0080, BLUE, 0]
    );
    assert_eq!(
        stripes([1, 3], r#""width":1,"angle_deg":270"#),
        [0, BLUE, RED]
    );
    let gradient = |size, angle| {
        paint(
            size,
            &format!(
                r##"{{"type":"gradient","from":"#ff0000","to":"#0000ff00","angle_deg":{angle}}}"##
            ),
        )
    };
    assert_eq!(gradient([3, 1], 0), [RED, 0x80ff_0000, 0]);
    assert_eq!(gradient([1, 2], -90), [0, RED]);
    assert_eq!(gradient([2, 1], 90), [RED, RED]);
    let checker = paint(
        [3, 2],
        r##"{"type":"checker","cells":2,"colors":["#ff0000","#0000ff"]}"##,
    );
    assert_eq!(checker, [RED, BLUE, BLUE, BLUE, RED, RED]);
}

#[test]
fn noise_matches_a_separate_implementation() {
    let noise = |tiling| {
        let layer = r##"{"type":"noise","color":"#ffffff","seed":-7,"scale":2.4,"octaves":3}"##;
        alphas(pixels(&format!(
            r#""size":[5,2],"tiling":{tiling},"layers":[{layer}]"#
        )))
    };
    assert_eq!(
        noise(false),
        [94, 100, 83, 107, 102, 147, 161, 145, 102, 130]
    );
    assert_eq!(noise(true), [84, 98, 99, 88, 104, 91, 107, 101, 97, 82]);
}

#[test]
fn images_are_fitted_cropped_and_filtered() {
    let image = |size, fields: &str| {
        paint(
            size,
            &format!(r#"{{"type":"image","path":"art/pair.png"{fields}}}"#),
        )
    };
    assert_eq!(image([2, 3], ""), [0, 0, RED, BLUE, 0, 0]);
    assert_eq!(image([1, 1], ""), [0x8080_0080]);
    assert_eq!(
        image([2, 2], r#","fit":"cover""#),
        [0xffbf_0040, 0xff40_00bf].repeat(2)
    );
    assert_eq!(
        image([4, 1], r#","fit":"stretch""#),
        [RED, 0xffbf_0040, 0xff40_00bf, BLUE]
    );
    assert_eq!(image([2, 2], r#","rect":[1,0,1,1]"#), [BLUE; 4]);
}

#[test]
fn frames_lie_in_a_row_over_the_shared_layers() {
    let dot = |x| {
        format!(r##"{{"layers":[{{"type":"rect","xy":[{x},0],"size":[1,1],"color":"#0000ff"}}]}}"##)
    };
    let assets = assets(&format!(
        r##""size":[2,1],"layers":[{{"type":"solid","color":"#ff0000"}}],"frames":[{},{}],
        "clips":{{"blink":{{"frames":[1,0],"fps":4}}}},"play":"blink""##,
        dot(0),
        dot(1)
    ))
    .unwrap();
    let texture = assets.texture("t").unwrap();
    assert_eq!(texture.levels[0].pixels, [BLUE, RED, RED, BLUE]);
    assert_eq!(
        (texture.levels.len(), texture.grid, assets.texel_count()),
        (1, [2, 1], 4)
    );
    assert_eq!(texture.clips[texture.play.as_ref().unwrap()].frames, [1, 0]);
    assert_eq!(assets.material("m").unwrap().grid, [2, 1]);
}

#[test]
fn a_png_is_a_texture_unless_a_texture_file_has_its_name() {
    let file = br#"{"vitrine":"texture/1","size":[1,1],"tiling":true,"layers":[{"type":"image","path":"textures/wall.png"}]}"#;
    let image = png(2, &[RED; 4]);
    let assets = build(&[
        ("textures/My Hero.PNG", &image),
        ("textures/wall.png", &image),
        ("textures/wall.vtex", file),
        ("textures/(1).png", b""),
    ])
    .unwrap();
    let hero = assets.texture("my_hero").unwrap();
    assert_eq!((hero.levels.len(), hero.wrap), (2, [Wrap::Clamp; 2]));
    assert_eq!(assets.texture("wall").unwrap().wrap, [Wrap::Repeat; 2]);
}

#[test]
fn bad_images_name_their_file_and_cause() {
    let cut = png(2, &[RED; 4]);
    for (bytes, cause) in [
        (
            &png_claiming(100_000, 100_000)[..],
            "the image claims to be 100000 by 100000 pixels, and a side must be 1 to 8192",
        ),
        (&png_claiming(0, 1), "the image claims to be 0 by 1 pixels"),
        (b"", "not a valid PNG file (it is empty)"),
        (&cut[..45], "not a valid PNG file ("),
    ] {
        assert_refused(
            build(&[("textures/a.png", bytes)]),
            &format!("assets/textures/a.png:1:1: {cause}"),
        );
    }
    let layer = |fields: &str| {
        assets(&format!(
            r#""size":[1,1],"layers":[{{"type":"image",{fields}}}]"#
        ))
    };
    assert_refused(
        layer(r#""path":"a.png""#),
        r#"t.vtex:1:47: layers[0]: there is no file "assets/a.png""#,
    );
    assert_refused(
        layer(r#""path":"art/pair.png","rect":[1,0,2,1]"#),
        "must lie inside the image, which is 2 by 1",
    );
}

#[test]
fn texels_and_work_are_limited_before_painting() {
    let image = png(2, &[RED; 4]);
    let two = |texels| {
        build_within(
            &[("textures/a.png", &image), ("textures/b.png", &image)],
            AssetLimits {
                vertices: 0,
                texels,
                ..AssetLimits::default()
            },
        )
    };
    assert_eq!(two(8).unwrap().texel_count(), 8);
    assert_refused(
        two(7),
        "b.png:1:1: takes the project's images past the 7 texels allowed",
    );
    let layers = [r##"{"type":"noise","color":"#ffffff","octaves":8}"##; 64].join(",");
    assert_refused(
        assets(&format!(r#""size":[4096,4096],"layers":[{layers}]"#)),
        "layers[1]: takes the project's assets past the",
    );
}

#[test]
fn a_jpeg_is_a_texture_and_a_broken_one_stops_only_a_game_that_needs_it() {
    let assets = build(&[("textures/Old Wall.JPG", &crate::gltf_files::jpeg())]).unwrap();
    assert_eq!(
        assets.texture("old_wall").unwrap().levels[0].pixels,
        [0xffc0_c0c0; 64]
    );
    let (document, buffer) = crate::gltf_files::square();
    let (photo, model) = (
        crate::gltf_files::jpeg(),
        crate::gltf_files::glb(&document, &buffer),
    );
    let limits = AssetLimits {
        texels: 66,
        ..AssetLimits::default()
    };
    let crowded = build_within(
        &[("textures/a.jpg", &photo), ("models/m.glb", &model)],
        limits,
    )
    .unwrap();
    assert!(crowded.texel_count() == 4 && crowded.warnings.len() == 1);
    let broken = ("textures/a.jpeg", &b"\xff\xd8\xff"[..]);
    assert_eq!(
        build(&[broken]).unwrap().warnings[0].file,
        "assets/textures/a.jpeg"
    );
    let material = (
        "materials/m.mat.json",
        &br#"{"vitrine": "material/1", "texture": "a"}"#[..],
    );
    assert_refused(build(&[broken, material]), "a.jpeg");
}
