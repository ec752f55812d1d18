//! Files that cannot be converted.

use vitrine_import::first_frame_png;
use vitrine_testing::{Seeded, cases};

use crate::writer::*;
use crate::{assets, read};

fn good() -> Vec<u8> {
    let chunks = vec![
        palette(0, &[RED]),
        tileset(6, 2, [1, 1], &[0, GREEN]),
        GROUP.chunk(),
        Layer { mode: 13, ..MEMBER }.chunk(),
        TILEMAP.chunk(),
        tags(&[("run", [0, 1], 2, 2)]),
        slice("dot", 2, &[&[0, 1, 1, 1, 1, 0, 0]]),
        cel(1).chunk(0, &[words(&[2, 1]), rgba(&[RED, BLUE])]),
        cel(2).tiles(&[1, 0]),
    ];
    let mut file = File::new([2, 2], chunks);
    file.flags = 3;
    file.frames.push((50, vec![cel(1).link(0)]));
    file.bytes()
}

#[test]
fn each_fault_names_its_file_and_cause() {
    let with = |chunks: &[Chunk]| File::new([1, 1], chunks.into()).bytes();
    let layer = || LAYER.chunk();
    let tilemap = |tiles| with(&[tiles, TILEMAP.chunk(), cel(0).tiles(&[1])]);
    let many = |size, count| {
        let mut file = File::new(size, vec![]);
        file.frames.resize(count, (1, vec![]));
        file.bytes()
    };
    let faults = [
        (
            b"ASEF and some swatches".to_vec(),
            "it is not an Aseprite file",
        ),
        (good()[..200].to_vec(), "it is cut short"),
        (with(&[chunk(0x2004, &[])]), "a chunk of frame 0 ends early"),
        (with(&[cel(0).row(&[RED])]), "a layer that is missing"),
        (
            with(&[layer(), cel(0).link(0)]),
            "links to a cel that is missing",
        ),
        (
            with(&[layer(), cel(0).packed([2, 2], &[0; 4])]),
            "cannot be unpacked",
        ),
        (
            with(&[layer(), cel(0).packed([1, 1], &[0; 1 << 16])]),
            "cannot be unpacked",
        ),
        (
            with(&[Layer { mode: 19, ..LAYER }.chunk()]),
            "the blend mode 19, which is unknown",
        ),
        (
            with(&[Layer { level: 65, ..LAYER }.chunk()]),
            "more than 64 deep",
        ),
        (
            with(&[TILEMAP.chunk(), cel(0).tiles(&[1])]),
            "tileset is missing",
        ),
        (
            tilemap(tileset(1, 2, [1, 1], &[])),
            "its tileset \"ground\" is in another file",
        ),
        (
            tilemap(tileset(6, u32::MAX, [u16::MAX; 2], &[])),
            "its tilesets would take more",
        ),
        (
            with(&[layer(), cel(0).packed([u16::MAX; 2], &[])]),
            "its cels would take more",
        ),
        (
            with(&[tags(&[("a", [0, 0], 0, u16::MAX); 2])]),
            "more than 100000 steps",
        ),
        (
            many([u16::MAX; 2], 1),
            "do not fit a texture of 4096 by 4096",
        ),
        (
            many([2048; 2], 5),
            "its 5 frames of 2048 by 2048 pixels do not fit",
        ),
    ];
    let path = "textures/it.aseprite";
    let scene =
        br#"{"vitrine": "scene/1", "camera": "2d", "entities": [{"name": "a", "sprite": "it"}]}"#;
    for (bytes, cause) in faults {
        let (_, left_out) = read(&[(path, &bytes)]).unwrap();
        let warning = left_out[0].warning().unwrap().to_string();
        let error = read(&[(path, &bytes), ("scenes/main.scene.json", scene)]).unwrap_err();
        for text in [warning, error.to_string()] {
            let is_located = text.starts_with("assets/textures/it.aseprite:");
            assert!(is_located && text.contains(cause), "{cause}: {text}");
        }
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let good = good();
    assert!(first_frame_png("it.ase", &good).is_ok());
    for length in 0..good.len() {
        assert!(
            first_frame_png("it.ase", &good[..length]).is_err(),
            "{length}"
        );
    }
}

#[test]
fn a_damaged_file_gives_a_texture_or_a_warning() {
    let mut converted = 0;
    for seed in 0..cases(600) {
        let mut random = Seeded(seed);
        let mut bytes = good();
        // The canvas keeps its size, since large pictures are slow.
        for _ in 0..=random.below(3) {
            let at = 12 + random.below(bytes.len() - 12);
            bytes[at] = random.pick(&[0, 1, 2, 3, 8, 127, 128, 255]);
        }
        let (files, left_out) = read(&[("textures/it.ase", &bytes)]).unwrap();
        let has_texture = assets(files).texture("it").is_some();
        assert_ne!(
            has_texture,
            left_out.iter().any(|it| it.fault.is_some()),
            "{seed}"
        );
        converted += u64::from(has_texture);
    }
    assert!((100..cases(600)).contains(&converted), "{converted}");
}
