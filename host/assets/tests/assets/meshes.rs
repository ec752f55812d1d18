//! What games make at run time: meshes, images and colours.

use vitrine_assets::{ColorSpace, Image, Mesh, Paint, Texture, Wrap};
use vitrine_format::Color;

use crate::support::{assert_near, png};

const FOLD: [[f32; 3]; 4] = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 2.0]];

#[test]
fn empty_lists_are_filled_in() {
    let mesh = Mesh::new(FOLD.into(), vec![], vec![], vec![], vec![0, 1, 2, 0, 2, 3]).unwrap();
    assert_eq!(
        mesh.normals,
        [[[0.0, 0.0, 1.0]; 3], [[1.0, 0.0, 0.0]; 3]].concat()
    );
    assert_eq!(
        (mesh.uvs, mesh.indices),
        (vec![[0.0; 2]; 6], vec![0, 1, 2, 3, 4, 5])
    );
    assert_eq!(mesh.bounds.max, [1.0, 1.0, 2.0]);
    let nothing = Mesh::new(vec![], vec![], vec![], vec![], vec![]).unwrap();
    assert_eq!(nothing.bounds.min, [0.0; 3]);
}

#[test]
fn bad_lists_are_refused() {
    let error = |uvs, indices| {
        Mesh::new(FOLD.into(), vec![], uvs, vec![], indices)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(vec![[0.0; 2]], vec![]),
        "there are 1 uvs for 4 positions; give one for each, or none"
    );
    assert_eq!(
        error(vec![], vec![]),
        "4 corners do not make whole triangles; give a multiple of 3"
    );
    assert_eq!(
        error(vec![], vec![0, 4, 1]),
        "indices[1] is 4, but there are only 4 vertices"
    );
    assert_eq!(
        error(vec![[0.0, f32::NAN]; 4], vec![]),
        "uvs[0] is not finite"
    );
}

#[test]
fn paints_convert_colour_but_not_alpha() {
    let grey = Paint::from_srgb(Color {
        r: 128,
        g: 0,
        b: 255,
        a: 51,
    });
    assert_near(grey.get(ColorSpace::Linear), [0.21586, 0.0, 1.0, 0.2], 1e-5);
    assert_near(
        Paint::from_linear(grey.linear).get(ColorSpace::Direct),
        grey.direct,
        1e-6,
    );
    assert_eq!(Paint::from_linear([1.0; 4]), Paint::WHITE);
    assert_eq!(Paint::from_srgb(Color::WHITE), Paint::WHITE);
}

#[test]
fn a_png_round_trips_within_its_limit() {
    let pixels = [0x0102_0304, 0xff80_4020, 0, 0xffff_ffff, 5, 6];
    let file = png(3, &pixels);
    assert_eq!(Image::decode_png(&file, 6).unwrap().pixels, pixels);
    assert_eq!(
        Image::decode_png(&file, 5).unwrap_err().to_string(),
        "the image is 3 by 2 pixels, more than the 5 allowed"
    );
}

#[test]
fn mip_levels_weigh_colour_by_alpha() {
    let pixels = vec![
        0xffff_0000,
        0x0000_ff00,
        0,
        0,
        9,
        0x8000_00ff,
        0x00ff_ffff,
        0x00ff_ffff,
        0,
        9,
    ];
    let texture = Texture::new(
        Image {
            width: 5,
            height: 2,
            pixels,
        },
        [Wrap::Clamp; 2],
        true,
    );
    // Alpha (255 + 128 + 2) / 4; red (255·255 + 191) / 383; blue (255·128 + 191) / 383.
    assert_eq!(texture.levels[1].pixels, [0x60aa_0055, 0]);
    assert_eq!(texture.levels[2].pixels, [0x30aa_0055]);
    assert_eq!(texture.levels.len(), 3);
}
