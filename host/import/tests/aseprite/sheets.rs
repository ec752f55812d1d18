//! Clips, slices, the grid, and which file gets a name.

use vitrine_format::SliceKey;

use crate::writer::*;
use crate::{assets, frame, read, texture};

fn four_frames(chunks: Vec<Chunk>) -> Vec<u8> {
    let mut file = File::new([1, 1], chunks);
    file.frames.extend([20, 0, 400].map(|ms| (ms, vec![])));
    file.bytes()
}

#[test]
fn tags_are_clips_in_their_directions_with_their_repeats() {
    let expected: [(u8, u16, &[u16]); 10] = [
        (0, 0, &[1, 2, 3]),
        (1, 0, &[3, 2, 1]),
        (2, 0, &[1, 2, 3, 2]),
        (3, 0, &[3, 2, 1, 2]),
        (0, 2, &[1, 2, 3, 1, 2, 3]),
        (1, 1, &[3, 2, 1]),
        (2, 1, &[1, 2, 3]),
        (2, 2, &[1, 2, 3, 2, 1]),
        (2, 3, &[1, 2, 3, 2, 1, 2, 3]),
        (3, 2, &[3, 2, 1, 2, 3]),
    ];
    for (direction, repeats, frames) in expected {
        let given = [
            ("run", [1, 3], direction, repeats),
            ("one", [0, 0], direction, repeats),
        ];
        let texture = texture(&four_frames(vec![tags(&given)]));
        let clip = &texture.clips["run"];
        assert_eq!((&clip.frames[..], clip.looping), (frames, repeats == 0));
        // A frame without a time has the header's.
        let times = frames
            .iter()
            .map(|&it| [100.0, 20.0, 70.0, 400.0][usize::from(it)]);
        assert!(clip.times().eq(times));
        assert_eq!(texture.clips["one"].frames, vec![0; repeats.max(1).into()]);
    }
}

#[test]
fn every_tag_gets_a_name_of_its_own() {
    let long = "x".repeat(300);
    let names = ["Run Left", "run_left", "", "走る", "_hit", &long];
    let texture = texture(&four_frames(vec![tags(
        &names.map(|it| (it, [0, 9], 0, 0)),
    )]));
    let expected = ["hit", "run_left", "run_left_2", "tag", "tag_2", &long[..56]];
    assert_eq!(Vec::from_iter(texture.clips.keys()), expected);
}

#[test]
fn a_slice_holds_from_each_key_to_the_next() {
    let keys: [&[i32]; 2] = [
        &[1, -1, 2, 8, 9, 3, 3, 2, 4, 5, -6],
        &[3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    ];
    let chunks = vec![
        slice("Panel", 3, &keys),
        slice("dot", 0, &[&[0, 1, 1, 1, 1]]),
    ];
    let texture = texture(&four_frames(chunks));
    let panel = SliceKey {
        frame: 1,
        rect: [-1, 2, 8, 9],
        center: Some([3, 3, 2, 4]),
        pivot: Some([5, -6]),
    };
    let found = [0, 1, 2, 3].map(|frame| texture.slice("panel", frame).copied());
    assert_eq!(found, [None, Some(panel), Some(panel), None]);
    let dot = texture.slice("dot", 3).unwrap();
    assert_eq!((dot.rect, dot.center, dot.pivot), ([1; 4], None, None));
}

#[test]
fn frames_that_overflow_a_row_keep_their_numbers() {
    let color = |index: i32| 0xff00_0000 | index as u32;
    let mut file = File::new([1, 2], vec![LAYER.chunk(), cel(0).row(&[color(0)])]);
    (file.frames).extend((1..301).map(|index| (10, vec![cel(0).row(&[color(index)])])));
    let texture = texture(&file.bytes());
    assert_eq!((texture.frame_count(), texture.grid), (301, [151, 2]));
    for index in [0, 150, 151, 300, 301, -1] {
        assert_eq!(frame(&texture, index), [color(index.rem_euclid(301)), 0]);
    }
}

#[test]
fn an_export_of_the_same_name_wins_in_silence() {
    let file = |color| File::new([1, 1], vec![LAYER.chunk(), cel(0).row(&[color])]).bytes();
    let png = vitrine_import::first_frame_png("green.ase", &file(GREEN)).unwrap();
    let blue = br##"{"vitrine": "texture/1", "size": [1, 1], "layers": [{"type": "solid", "color": "#0000ff"}]}"##;
    let (files, left_out) = read(&[
        ("textures/a.aseprite", &file(RED)),
        ("textures/out/A.png", &png),
        ("textures/b.aseprite", b"damaged"),
        ("textures/b.tex.json", blue),
        ("textures/people/Big Boss.ASE", &file(RED)),
    ])
    .unwrap();
    assert!(
        left_out.iter().all(|file| file.fault.is_none()),
        "{left_out:?}"
    );
    let assets = assets(files);
    let found = ["a", "b", "big_boss"].map(|name| frame(assets.texture(name).unwrap(), 0)[0]);
    assert_eq!(found, [GREEN, BLUE, RED]);
}

#[test]
fn a_grids_margin_and_spacing_are_cut_away() {
    let white = 0xffff_ffff;
    let mut pixels = [white; 7 * 5];
    for (at, color) in [
        (8, RED),
        (9, RED),
        (11, GREEN),
        (12, BLUE),
        (22, BLUE),
        (26, RED),
    ] {
        pixels[at] = color;
    }
    let file = File::new(
        [7, 5],
        vec![LAYER.chunk(), cel(0).packed([7, 5], &rgba(&pixels))],
    );
    let png = vitrine_import::first_frame_png("it.ase", &file.bytes()).unwrap();
    let sheet = br#"{"vitrine": "texture/1", "size": [7, 5], "grid": [2, 2], "margin": 1, "spacing": [1, 1],
        "layers": [{"type": "image", "path": "textures/it.png"}]}"#;
    let (files, _) = read(&[("textures/it.png", &png), ("textures/it.tex.json", sheet)]).unwrap();
    let assets = assets(files);
    let frames = [0, 1, 2, 3].map(|index| frame(assets.texture("it").unwrap(), index));
    assert_eq!(
        frames,
        [[RED, RED], [GREEN, BLUE], [BLUE, white], [white, RED]]
    );
}
