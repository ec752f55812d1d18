//! What any renderer must make of sprites. The GPU's tests include it too.

use std::sync::Arc;

use vitrine_assets::{
    Alpha, ColorSpace, Filter, Glow, Image, Material, Mesh, Paint, Shading, SurfaceMap, Texture,
    Wrap,
};
use vitrine_render::{Frame, Instance};

use super::parts::{flat, numbers, unlit};

/// The renderer that is tested: it gives the pixels of a frame.
pub type Draw<'a> = &'a mut dyn FnMut(&Frame) -> Vec<u32>;

const BLACK: u32 = 0xff00_0000;
const GREEN: u32 = 0xff00_ff00;
const MAGENTA: u32 = 0xffff_00ff;

fn texture(side: u32, wrap: Wrap, texel: impl Fn(u32, u32) -> u32) -> Arc<Texture> {
    let pixels = (0..side * side)
        .map(|at| texel(at % side, at / side))
        .collect();
    let image = Image {
        width: side,
        height: side,
        pixels,
    };
    Arc::new(Texture::new(image, [wrap; 2], true))
}

fn material(texture: &Arc<Texture>, filter: Filter, alpha: Alpha) -> Material {
    Material {
        texture: Some(texture.clone()),
        filter,
        alpha,
        ..unlit([1.0; 4])
    }
}

/// Adds a quad by its centre, its two sides and its cell.
fn add(frame: &mut Frame, material: Material, [at, right, up]: [[f32; 2]; 3], uv: [f32; 4]) {
    let matrix = [
        [right[0], up[0], 0.0, at[0]],
        [right[1], up[1], 0.0, at[1]],
        [0.0, 0.0, 1.0, 0.0],
    ];
    let instance = Instance {
        matrix,
        uv,
        ..Instance::PLAIN
    };
    frame.add(&Arc::new(Mesh::quad()), &Arc::new(material), [instance]);
}

/// Filtering stays within one cell of a sheet.
pub fn a_cell_shows_no_other_s_texels(draw: Draw) {
    let (mut next, mut shown) = (numbers(1), 0);
    for case in 0..240 {
        // Sides that no mip level divides are among these.
        let side = [16, 13, 7, 24, 1][case % 5];
        let wrap = [Wrap::Clamp, Wrap::Repeat][case / 5 % 2];
        let (column, row) = ((3.0 * next()) as u32, (3.0 * next()) as u32);
        let is_own = |x, y| (x / side, y / side) == (column, row);
        let sheet = texture(
            3 * side,
            wrap,
            |x, y| if is_own(x, y) { GREEN } else { MAGENTA },
        );
        let filter = [Filter::Nearest, Filter::Bilinear][case % 2];
        let (size, mut frame) = (1.0 + 70.0 * next().powi(3), flat(48, 48));
        let at = [next(), next()].map(|share| (share * 48.0 * 32.0).floor() / 32.0);
        if case % 3 == 0 {
            let source = [column * side, row * side, side, side].map(|it| it as f32);
            frame.overlay.image(
                (&sheet, filter),
                source,
                [at[0], at[1], size, size],
                [1.0; 4],
            );
        } else {
            let (sine, cosine) = if case % 7 == 0 {
                (6.0 * next()).sin_cos()
            } else {
                (0.0, 1.0)
            };
            let sides = [
                at,
                [size * cosine, size * sine],
                [-size * sine, size * cosine],
            ];
            let alpha = [Alpha::Opaque, Alpha::Cutout(0.5), Alpha::Blend][case / 3 % 3];
            let cell = [1.0, 1.0, column as f32, row as f32].map(|it| it / 3.0);
            add(&mut frame, material(&sheet, filter, alpha), sides, cell);
        }
        let pixels = draw(&frame);
        assert_eq!(
            pixels.iter().find(|it| ![BLACK, GREEN].contains(it)),
            None,
            "case {case}"
        );
        shown += pixels.iter().filter(|&&it| it == GREEN).count();
    }
    assert!(shown > 10_000);
}

/// Pixel art is neither blurred nor shifted.
pub fn at_one_to_one_each_texel_shows_once(draw: Draw) {
    let sheet = texture(48, Wrap::Clamp, |x, y| BLACK | x << 16 | y << 8 | 1);
    let all = (16..32).flat_map(|x| (16..32).map(move |y| BLACK | x << 16 | y << 8 | 1));
    let (all, cell) = (all.collect::<Vec<_>>(), [1.0 / 3.0; 4]);
    let turns = [
        [16.0, 0.0, 0.0, 16.0],
        [-16.0, 0.0, 0.0, 16.0],
        [16.0, 0.0, 0.0, -16.0],
        [0.0, 16.0, -16.0, 0.0],
    ];
    for step in 0..128 {
        let (shift, [a, b, c, d]) = (step as f32 / 128.0, turns[step / 2 % 4]);
        let mut sprite = |filter, at, [a, b, c, d]: [f32; 4]| {
            let mut frame = flat(60, 44);
            add(
                &mut frame,
                material(&sheet, filter, Alpha::Opaque),
                [at, [a, b], [c, d]],
                cell,
            );
            let mut shown = draw(&frame);
            shown.retain(|&pixel| pixel != BLACK);
            shown.sort_unstable();
            shown
        };
        assert!(
            sprite(Filter::Nearest, [30.0 + shift, 20.0 + shift], [a, b, c, d]) == all,
            "{step}"
        );
        assert!(
            sprite(
                Filter::Nearest,
                [13.5, 9.5 + step as f32 % 9.0],
                [a, b, c, d]
            ) == all,
            "{step}"
        );
        assert!(
            sprite(
                Filter::Bilinear,
                [9.0 + step as f32 % 41.0, 20.0],
                [a, b, c, d]
            ) == all,
            "{step}"
        );
        // What the screen's corner leaves of it is a whole rectangle of texels.
        let cut = sprite(Filter::Nearest, [2.0 + shift, 3.0 + shift], [a, b, c, d]);
        let span = |bits: u32| {
            let places = || cut.iter().map(move |pixel| pixel >> bits & 255);
            (places().max().unwrap() - places().min().unwrap() + 1) as usize
        };
        assert!(
            cut.is_sorted_by(|a, b| a < b) && cut.len() == span(16) * span(8),
            "{step}"
        );
    }
}

/// The colour of a clear texel does not bleed.
pub fn clear_texels_darken_no_edge(draw: Draw) {
    let ring = texture(16, Wrap::Clamp, |x, y| {
        match x.abs_diff(8) + y.abs_diff(8) {
            3..=4 => u32::MAX,
            5 => 0x40ff_ffff,
            _ => 0,
        }
    });
    for size in [3.0, 7.3, 16.0, 45.0] {
        for space in [ColorSpace::Direct, ColorSpace::Linear] {
            for alpha in [Alpha::Blend, Alpha::Cutout(0.1)] {
                let mut frame = flat(48, 48);
                frame.color_space = space;
                let sides = [[24.3, 24.1], [size, 0.0], [0.0, size]];
                add(
                    &mut frame,
                    material(&ring, Filter::Bilinear, alpha),
                    sides,
                    Instance::PLAIN.uv,
                );
                assert!(draw(&frame).iter().any(|&pixel| pixel != BLACK));
                frame.overlay.image(
                    (&ring, Filter::Bilinear),
                    [0.0, 0.0, 16.0, 16.0],
                    [0.4, 0.2, size, size],
                    [1.0; 4],
                );
                frame.background = [1.0; 4];
                let darkest = draw(&frame).into_iter().map(|pixel| pixel & 255).min();
                assert!(
                    darkest >= Some(254),
                    "{darkest:?} at {size}, {space:?}, {alpha:?}"
                );
            }
        }
    }
}

/// Alpha that a material ignores does not weigh its mip levels.
pub fn an_opaque_texture_s_mip_levels_ignore_alpha(draw: Draw) {
    // Clear red and opaque blue, in stripes.
    let stripes = texture(32, Wrap::Repeat, |x, _| {
        [0x00c8_0000, 0xff00_00c8][x as usize % 2]
    });
    for (alpha, expected) in [
        (Alpha::Opaque, 0xff64_0064),
        (Alpha::Cutout(0.2), 0xff00_00c8),
    ] {
        let mut frame = flat(8, 8);
        let sides = [[4.0; 2], [8.0, 0.0], [0.0, 8.0]];
        add(
            &mut frame,
            material(&stripes, Filter::Bilinear, alpha),
            sides,
            Instance::PLAIN.uv,
        );
        assert_eq!(draw(&frame), [expected; 64], "{alpha:?}");
    }
}

/// An emission map needs no light.
pub fn a_glow_shows_in_the_dark_where_its_map_is_bright(draw: Draw) {
    let map = Some(texture(2, Wrap::Clamp, |x, _| {
        [BLACK, u32::MAX][x as usize]
    }));
    let glow = Glow {
        color: Paint::from_linear([0.0, 1.0, 0.0, 1.0]),
        map: map.map(|map| SurfaceMap::new(map, Filter::Nearest)),
    };
    for space in [ColorSpace::Direct, ColorSpace::Linear] {
        let mut frame = flat(2, 2);
        (frame.color_space, frame.lighting.ambient) = (space, [0.0; 3]);
        let glowing = Material {
            shading: Shading::Pbr,
            filter: Filter::Nearest,
            glow: Arc::new(glow.clone()).into(),
            ..unlit([1.0, 0.0, 0.0, 1.0])
        };
        add(
            &mut frame,
            glowing,
            [[1.0; 2], [2.0, 0.0], [0.0, 2.0]],
            Instance::PLAIN.uv,
        );
        let pixels = draw(&frame);
        assert!(
            pixels[0] == BLACK && pixels[1] & MAGENTA == BLACK && pixels[1] >> 8 & 255 > 200,
            "{pixels:x?}"
        );
    }
}
