//! The colour of a pixel.

use std::sync::Arc;

use vitrine_assets::{
    Alpha, ColorSpace, Filter, Image, Material, Mesh, Paint, Shading, Texture, Wrap,
};
use vitrine_render::{Fog, Instance, Lighting, Mode, id_color};
use vitrine_testing::frames::added_light;

use crate::support::*;

fn textured(pixels: &[u32], wrap: Wrap, filter: Filter) -> Arc<Material> {
    let image = Image {
        width: pixels.len() as u32,
        height: 1,
        pixels: pixels.into(),
    };
    Arc::new(Material {
        texture: Some(Arc::new(Texture::new(image, [wrap; 2], false))),
        filter,
        ..unlit([1.0; 4])
    })
}

fn blues(material: &Arc<Material>, width: u32, uv: f32) -> Vec<u32> {
    let mut frame = flat(width, 1);
    frame.add(&quad([width as f32, 1.0], uv), material, [Instance::PLAIN]);
    pixels(&frame).iter().map(|pixel| pixel & 0xff).collect()
}

#[test]
fn vertex_light_is_albedo_times_ambient_plus_facing_light() {
    let mut frame = flat(1, 1);
    frame.lighting = Lighting {
        direction: [0.0, -3.0, -4.0],
        color: [1.0, 0.5, 2.0],
        ambient: [0.1; 3],
    };
    let material = Material {
        albedo: Paint::as_given([0.5, 1.0, 1.0, 0.2]),
        ..Material::default()
    };
    frame.add(
        &quad([1.0, 1.0], 1.0),
        &Arc::new(material),
        [Instance {
            tint: [1.0, 0.8, 1.0, 1.0],
            ..Instance::PLAIN
        }],
    );
    // n·l is 0.8: 255 × (0.45, 0.4, 1.7), and an opaque pixel ignores its alpha.
    assert_eq!(pixels(&frame), [u32::from_be_bytes([255, 115, 102, 255])]);
}

#[test]
fn blinn_phong_and_fog_in_linear_light() {
    let mut frame = deep(1, 1);
    frame.color_space = ColorSpace::Linear;
    frame.lighting = Lighting {
        direction: [0.0, -0.6, -0.8],
        color: [0.9; 3],
        ambient: [0.1; 3],
    };
    frame.fog = Some(Fog {
        color: [0.0, 0.0, 1.0],
        start: 2.0,
        end: 10.0,
    });
    let glossy = Material {
        shading: Shading::BlinnPhong,
        specular: 0.4,
        shininess: 6,
        ..unlit([0.5, 0.0, 0.0, 1.0])
    };
    frame.add(
        &quad([2.0, 3.0], 1.0),
        &Arc::new(glossy),
        [at(-1.0, -1.0, -4.0)],
    );
    // (n·h)² is 0.9, so the gloss is 0.2916; the fog is a quarter. Linear (0.5262, 0.2187, 0.4687).
    assert_eq!(pixels(&frame), [u32::from_be_bytes([255, 192, 129, 182])]);
}

#[test]
fn blending_follows_the_byte_formula_for_every_alpha() {
    let mut frame = flat(256, 1);
    frame.background = [200.0 / 255.0, 0.0, 1.0, 100.0 / 255.0];
    let ramp: Vec<u32> = (0..256).map(|alpha| alpha << 24 | 0x0a_ff_00).collect();
    let material = Material {
        alpha: Alpha::Blend,
        ..(*textured(&ramp, Wrap::Clamp, Filter::Nearest)).clone()
    };
    frame.add(
        &quad([256.0, 1.0], 1.0),
        &Arc::new(material),
        [Instance {
            id: 9,
            ..Instance::PLAIN
        }],
    );
    let picture = render(&frame, Mode::Color);
    for (a, pixel) in (0u32..).zip(&picture.image.pixels) {
        let mix = |src: u32, dst: u32| (src * a + dst * (255 - a) + 127) / 255;
        let expected = [
            a + (100 * (255 - a) + 127) / 255,
            mix(10, 200),
            mix(255, 0),
            mix(0, 255),
        ];
        assert_eq!(pixel.to_be_bytes().map(u32::from), expected);
    }
    assert!(
        picture.ids.iter().all(|&id| id == 0) && picture.depth.iter().all(|&depth| depth == 1.0)
    );
}

#[test]
fn adding_follows_the_byte_formula_and_keeps_the_alpha_behind() {
    let mut frame = flat(256, 1);
    frame.background = [200.0 / 255.0, 0.0, 1.0, 100.0 / 255.0];
    let ramp: Vec<u32> = (0..256).map(|alpha| alpha << 24 | 0x64_c8_01).collect();
    let material = Material {
        alpha: Alpha::Add,
        ..(*textured(&ramp, Wrap::Clamp, Filter::Nearest)).clone()
    };
    let instance = Instance {
        id: 9,
        ..Instance::PLAIN
    };
    frame.add(&quad([256.0, 1.0], 1.0), &Arc::new(material), [instance]);
    let picture = render(&frame, Mode::Color);
    for (a, pixel) in (0u32..).zip(&picture.image.pixels) {
        let add = |src: u32, dst: u32| (dst + (src * a + 127) / 255).min(255);
        let expected = [100, add(100, 200), add(200, 0), 255];
        assert_eq!(pixel.to_be_bytes().map(u32::from), expected);
    }
    assert!(picture.ids.iter().all(|&id| id == 0));
    assert!(picture.depth.iter().all(|&depth| depth == 1.0));
}

#[test]
fn added_light_is_dimmed_by_fog_and_takes_none_of_its_colour() {
    for is_physical in [false, true] {
        let frame = added_light::frame(is_physical);
        assert_eq!(pixels(&frame), [added_light::EXPECTED]);
    }
}

#[test]
fn a_cutout_drops_what_is_below_its_cutoff() {
    let mut frame = flat(3, 1);
    let texels = textured(
        &[0x7fff_ffff, 0x80ff_ffff, 0xffff_ffff],
        Wrap::Clamp,
        Filter::Nearest,
    );
    frame.add(
        &quad([3.0, 1.0], 1.0),
        &Arc::new(Material {
            alpha: Alpha::Cutout(0.5),
            ..(*texels).clone()
        }),
        [Instance::PLAIN],
    );
    assert_eq!(pixels(&frame), [0xff00_0000, u32::MAX, u32::MAX]);
}

#[test]
fn filters_and_wraps_pick_the_documented_texels() {
    let texels = [0xff00_0000, 0xff00_00ff];
    let sampled = |wrap, filter, width, uv| blues(&textured(&texels, wrap, filter), width, uv);
    // At u·w − ½ = −¼, ¼, ¾ and 1¼, truncating.
    assert_eq!(
        sampled(Wrap::Clamp, Filter::Bilinear, 4, 1.0),
        [0, 63, 191, 255]
    );
    assert_eq!(
        sampled(Wrap::Repeat, Filter::Bilinear, 4, 1.0),
        [63, 63, 191, 191]
    );
    assert_eq!(
        sampled(Wrap::Clamp, Filter::Nearest, 4, 2.0),
        [0, 255, 255, 255]
    );
    assert_eq!(
        sampled(Wrap::Repeat, Filter::Nearest, 4, 2.0),
        [0, 255, 0, 255]
    );
    assert_eq!(
        sampled(Wrap::Mirror, Filter::Nearest, 4, 2.0),
        [0, 255, 255, 0]
    );
}

#[test]
fn the_mip_level_is_log4_of_texels_to_pixels() {
    let level = |index: u32| Image {
        width: 16 >> index,
        height: 16 >> index,
        pixels: vec![0xff00_0000 | index; 256 >> (2 * index)],
    };
    let texture = Texture {
        levels: (0..4).map(level).collect(),
        ..Texture::new(level(0), [Wrap::Repeat; 2], false)
    };
    let material = Arc::new(Material {
        texture: Some(Arc::new(texture)),
        ..unlit([1.0; 4])
    });
    let used = |side: f32| {
        let mut frame = flat(20, 20);
        frame.add(&quad([side, side], 1.0), &material, [Instance::PLAIN]);
        pixels(&frame)[19 * 20] & 0xff
    };
    assert_eq!(
        [20.0, 9.0, 8.0, 5.0, 4.0, 2.0, 1.0].map(used),
        [0, 0, 1, 1, 2, 3, 3]
    );
}

#[test]
fn colours_are_interpolated_in_space_and_not_on_the_screen() {
    // A wall from depth 1 at the left to depth 3 at the right: the frame's middle is a quarter along.
    let positions = vec![[-1.0, -9.0, -1.0], [3.0, 0.0, -3.0], [-1.0, 9.0, -1.0]];
    let colors = [0.0, 0.8, 0.0]
        .map(|blue| Paint::as_given([0.0, 0.0, blue, 1.0]))
        .into();
    let mut frame = deep(33, 33);
    frame.add(
        &Arc::new(Mesh::new(positions, vec![], vec![], colors, vec![]).unwrap()),
        &Arc::new(unlit([1.0; 4])),
        [Instance::PLAIN],
    );
    let picture = render(&frame, Mode::Color);
    assert_eq!(picture.image.pixels[16 * 33 + 16] & 0xff, 51);
    assert!((frame.view.linear_depth(picture.depth[16 * 33 + 16]) - 1.5).abs() < 0.005);
}

#[test]
fn each_mode_gives_its_documented_colours() {
    let mut frame = flat(24, 12);
    let (square, material) = (quad([12.0, 12.0], 1.0), Arc::new(Material::default()));
    let turned = Instance {
        matrix: [
            [-1.0, 0.0, 0.0, 24.0],
            [0.0, 0.5, 0.0, 0.0],
            [0.0, 0.0, -1.0, 0.0],
        ],
        ..Instance::PLAIN
    };
    frame.add(
        &square,
        &material,
        [
            Instance {
                id: 1,
                ..Instance::PLAIN
            },
            at(-9.0, 0.0, -4.0),
            at(12.0, 8.0, 4.0),
            turned,
        ],
    );
    let pixel =
        |mode, x: usize, y: usize| render(&frame, mode).image.pixels[y * 24 + x] & 0xff_ffff;
    assert_eq!(
        [(0, 3), (3, 3), (5, 6)].map(|(x, y)| pixel(Mode::Wireframe, x, y)),
        [0xe8e8e8, 0x262a33, 0xe8e8e8]
    );
    // The square at the top right is cut by the frame, which makes no edge.
    assert_eq!(pixel(Mode::Wireframe, 21, 0), 0x262a33);
    assert_eq!(
        [(3, 3), (16, 8), (20, 8)].map(|(x, y)| pixel(Mode::Normals, x, y)),
        [0x8080ff, 0xff00ff, 0x200020]
    );
    assert_eq!(
        [(3, 3), (20, 1), (20, 8)].map(|(x, y)| pixel(Mode::Depth, x, y)),
        [0x373737, 0xffffff, 0]
    );
    assert_eq!(
        [(1, 3), (5, 3), (20, 8)].map(|(x, y)| pixel(Mode::Overdraw, x, y)),
        [0x2fa84f, 0x1f3b8f, 0]
    );
    assert_eq!(pixel(Mode::Collision, 5, 3), 0x808080);
    // At u = v = 1/24, and one cell on at u = 5/24.
    assert_eq!(
        [0, 2].map(|x| pixel(Mode::UvChecker, x, 0)),
        [0x6f6fb0, 0x44395a]
    );
    // Id 1 has the hue 40503, which lies 0.708 into the fourth sector, between 200 and 44.
    assert_eq!(
        (id_color(1), pixel(Mode::Ids, 5, 3)),
        ([44, 90, 200], 0x2c5ac8)
    );
}

#[test]
fn the_overlay_is_in_screen_colours_over_a_linear_scene() {
    let mut frame = flat(6, 1);
    (frame.color_space, frame.background) = (ColorSpace::Linear, [0.2159, 0.0, 0.0, 1.0]);
    frame
        .overlay
        .rect([0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 128.0 / 255.0, 0.5]);
    let texture = textured(
        &[0xff00_0001, 0xff00_0002, 0xff00_0003],
        Wrap::Clamp,
        Filter::Nearest,
    )
    .texture
    .clone()
    .unwrap();
    let rects = [[0.0, 0.0, 3.0, 1.0], [1.0, 0.0, 5.0, 1.0]];
    frame.overlay.nine_slice(
        (&texture, Filter::Nearest),
        rects,
        ([1.0, 0.0, 1.0, 0.0], 1.0),
        [1.0; 4],
    );
    let colors: Vec<u32> = pixels(&frame)
        .iter()
        .map(|pixel| pixel & 0xff_ffff)
        .collect();
    assert_eq!(colors, [0x40_0040, 1, 2, 2, 2, 3]);
}
