//! What a frame looks like.

use crate::writer::*;
use crate::{frame, texture};

fn pixels(file: &File) -> Vec<u32> {
    frame(&texture(&file.bytes()), 0)
}

#[test]
fn hidden_and_reference_layers_and_the_members_of_hidden_groups_are_left_out() {
    let layers = [
        LAYER,
        Layer { flags: 0, ..LAYER },
        Layer { flags: 65, ..LAYER },
        Layer { flags: 0, ..GROUP },
        Layer { level: 1, ..GROUP },
        Layer { level: 2, ..LAYER },
        GROUP,
        MEMBER,
    ];
    let mut chunks = layers.map(Layer::chunk).to_vec();
    chunks.push(cel(0).row(&[RED, RED]));
    chunks.extend([1, 2, 5].map(|layer| cel(layer).row(&[GREEN, GREEN])));
    chunks.push(cel(7).row(&[0, BLUE]));
    assert_eq!(pixels(&File::new([2, 1], chunks)), [RED, BLUE]);
}

#[test]
fn a_z_index_moves_a_cel_and_settles_a_tie() {
    let top = |z: [i16; 3]| {
        let mut chunks = vec![LAYER.chunk(); 3];
        for (layer, (z_index, color)) in (0..).zip(z.into_iter().zip([RED, GREEN, BLUE])) {
            chunks.push(
                Cel {
                    z_index,
                    ..cel(layer)
                }
                .row(&[color]),
            );
        }
        pixels(&File::new([1, 1], chunks))[0]
    };
    let orders = [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 0, -1], [0, 1, 0]];
    assert_eq!(orders.map(top), [BLUE, BLUE, RED, GREEN, GREEN]);
}

#[test]
fn cels_are_cut_to_the_canvas_and_may_be_raw_or_linked() {
    let left = Cel {
        at: [-1, 0],
        ..cel(0)
    };
    let raw = left.chunk(0, &[words(&[4, 1]), rgba(&[BLUE, RED, GREEN, BLUE])]);
    let mut file = File::new([2, 1], vec![LAYER.chunk(), raw]);
    file.frames.push((100, vec![]));
    file.frames.push((100, vec![left.link(0)]));
    let texture = texture(&file.bytes());
    let frames = [0, 1, 2].map(|index| frame(&texture, index));
    assert_eq!(frames, [[RED, GREEN], [0, 0], [RED, GREEN]]);
}

#[test]
fn opacity_counts_as_the_header_says() {
    let half = |layer: Layer| {
        Layer {
            opacity: 128,
            ..layer
        }
        .chunk()
    };
    let chunks = vec![
        half(GROUP),
        MEMBER.chunk(),
        half(MEMBER),
        cel(1).row(&[RED]),
        cel(2).row(&[0, RED]),
    ];
    let mut file = File::new([2, 1], chunks);
    let alphas = [0, 1, 3].map(|flags| {
        file.flags = flags;
        Vec::from_iter(pixels(&file).iter().map(|pixel| pixel >> 24))
    });
    assert_eq!(alphas, [[255, 255], [255, 128], [128, 64]]);
}

/// The values are those of the W3C's formulas for compositing, and of Aseprite's own last three.
#[test]
fn every_blend_mode_mixes_two_opaque_colours_by_its_formula() {
    let below = [0.2, 0.6, 0.8];
    let above = [0.8, 0.4, 0.0];
    let expected: [[f64; 3]; 19] = [
        above,
        [0.16, 0.24, 0.0],
        [0.84, 0.76, 0.8],
        [0.32, 0.52, 0.6],
        [0.2, 0.4, 0.0],
        [0.8, 0.6, 0.8],
        [1.0, 1.0, 0.8],
        [0.0, 0.0, 0.0],
        [0.68, 0.48, 0.0],
        [0.3488, 0.552, 0.64],
        [0.6, 0.2, 0.8],
        [0.68, 0.52, 0.8],
        [0.745, 0.445, 0.145],
        [0.0993, 0.6327, 0.8993],
        [0.826, 0.426, 0.026],
        [0.174, 0.574, 0.774],
        [1.0, 1.0, 0.8],
        [0.0, 0.2, 0.8],
        [0.25, 1.0, 1.0],
    ];
    let color =
        |rgb: [f64; 3]| (rgb.iter()).fold(255, |all, it| all << 8 | (it * 255.0).round() as u32);
    for (mode, expected) in (0..).zip(expected) {
        let layers = [LAYER, Layer { mode, ..LAYER }].map(Layer::chunk);
        let cels = [cel(0).row(&[color(below)]), cel(1).row(&[color(above); 2])];
        let found = pixels(&File::new([2, 1], [layers, cels].concat()));
        let mut pairs = found[0]
            .to_be_bytes()
            .into_iter()
            .zip(color(expected).to_be_bytes());
        assert!(
            pairs.all(|(a, b)| a.abs_diff(b) <= 1),
            "mode {mode}: {:x}",
            found[0]
        );
        assert_eq!(found[1], color(above), "mode {mode} over nothing");
    }
}

#[test]
fn an_index_is_clear_but_in_the_background_and_palettes_change_with_frames() {
    let indices = cel(0).packed([2, 1], &[0, 1]);
    let frames = |flags| {
        let chunks = vec![
            palette(0, &[RED, GREEN]),
            Layer { flags, ..LAYER }.chunk(),
            indices.clone(),
        ];
        let mut file = File::new([2, 1], chunks);
        file.depth = 8;
        file.clear_index = 1;
        file.frames
            .push((100, vec![palette(0, &[BLUE]), cel(0).link(0)]));
        let texture = texture(&file.bytes());
        [0, 1].map(|index| frame(&texture, index))
    };
    assert_eq!(frames(1), [[RED, 0], [BLUE, 0]]);
    assert_eq!(frames(9), [[RED, GREEN], [BLUE, GREEN]]);
}

#[test]
fn old_palettes_and_greys_are_read() {
    for (kind, full) in [(0x0004, 255), (0x0011, 63)] {
        let old = chunk(kind, &[words(&[1]), vec![1, 2, full, 0, 0, 0, 0, full]]);
        let mut file = File::new(
            [2, 1],
            vec![old, LAYER.chunk(), cel(0).packed([2, 1], &[1, 2])],
        );
        file.depth = 8;
        assert_eq!(pixels(&file), [RED, BLUE]);
    }
    let mut file = File::new(
        [1, 1],
        vec![LAYER.chunk(), cel(0).packed([1, 1], &[0x40, 0x80])],
    );
    file.depth = 16;
    assert_eq!(pixels(&file), [0x8040_4040]);
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let [a, b, c, d] = [RED, GREEN, BLUE, 0xffff_ffff];
    let shown = |tile: u32| {
        let tiles = tileset(6, 2, [2, 2], &[0, 0, 0, 0, a, b, c, d]);
        pixels(&File::new(
            [2, 2],
            vec![tiles, TILEMAP.chunk(), cel(0).tiles(&[tile])],
        ))
    };
    // The diagonal flip comes first, then y and x.
    let expected = [
        [a, b, c, d],
        [a, c, b, d],
        [c, d, a, b],
        [b, d, a, c],
        [b, a, d, c],
        [c, a, d, b],
        [d, c, b, a],
        [d, b, c, a],
    ];
    for (flips, expected) in (0..).zip(expected) {
        assert_eq!(shown(flips << 29 | 1), expected, "{flips:03b}");
    }
    assert_eq!([shown(0), shown(2)], [[0; 4]; 2]);
}
