//! Sprites land texel for pixel, wherever they and the camera are.

use std::sync::Arc;

use vitrine_assets::{Image, Texture, Wrap};
use vitrine_format::{Camera, Projection, SpriteStyle};
use vitrine_render::{Frame, Mode, Picture, Queue, RenderLimits, Renderer, Sprite};
use vitrine_testing::{Seeded, cases};

const ID: u32 = 7;

/// A sheet of 3 by 2 frames, whose every texel has a colour of its own.
fn sheet([width, height]: [u32; 2], is_soft: bool) -> Arc<Texture> {
    let pixels = (1..=6 * width * height).map(|index| 0xff00_0000 | index);
    let image = Image {
        width: 3 * width,
        height: 2 * height,
        pixels: pixels.collect(),
    };
    Arc::new(Texture {
        grid: [3, 2],
        has_soft_alpha: is_soft,
        ..Texture::new(image, [Wrap::Clamp; 2], true)
    })
}

#[test]
fn each_texel_of_a_frame_is_one_pixel() {
    let mut renderer = Renderer::new(1);
    let mut queue = Queue::default();
    for seed in 0..cases(1500) {
        let mut random = Seeded(seed);
        let size = [0; 2].map(|_| 1 + random.below(17) as u32);
        let screen = [0; 2].map(|_| 48 + random.below(9) as u32);
        let pixels_per_unit = random.pick(&[1.0, 16.0, 20.0, 3.0]);
        // Sixty-fourths meet every tie in the rasteriser's rounding.
        let mut offset = |reach: usize| random.below(128 * reach) as f32 / 64.0 - reach as f32;
        let eye = [0; 2].map(|_| offset(4000));
        let at = eye.map(|it| it + offset(4));
        let [x, y] = eye.map(|it| it / pixels_per_unit);
        let camera = Camera {
            projection: Projection::Orthographic {
                size: screen[1] as f32 / pixels_per_unit,
            },
            position: [x, y, 100.0],
            look_at: [x, y, 0.0],
            ..Camera::default()
        };
        let is_soft = random.pick(&[false, true]);
        let texture = sheet(size, is_soft);
        let cell = random.below(6) as i32;
        let style = SpriteStyle {
            pivot: [0; 2].map(|_| random.pick(&[0.0, 0.5, 1.0, 0.3])),
            flips: [0; 2].map(|_| random.pick(&[false, true])),
            ..SpriteStyle::default()
        };
        let [x, y] = at.map(|it| it / pixels_per_unit);
        let sprite = Sprite {
            texture: &texture,
            frame: Some(cell),
            style,
            pixels_per_unit,
            matrix: [[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, 0.0]],
            tint: [1.0; 4],
            layer: 0,
            id: ID,
        };
        let mut frame = Frame::new(screen[0], screen[1], camera);
        queue.begin(0, 60.0);
        queue.add_sprite(&frame, &sprite);
        queue.finish(&mut frame);
        let mut picture = Picture::new(random.pick(&[false, true]));
        (renderer.render(&frame, Mode::Color, &RenderLimits::default(), &mut picture)).unwrap();

        let [left, top, width, height] = texture.frame_rect(cell);
        let along = |axis: usize, at: u32| {
            if style.flips[axis] {
                size[axis] - 1 - at
            } else {
                at
            }
        };
        let texel = |at| (top + along(1, at / width)) * 3 * width + left + along(0, at % width);
        let expected = (0..width * height).map(|at| texture.levels[0].pixels[texel(at) as usize]);
        let pixels = &picture.image.pixels;
        let shown = pixels.iter().copied().filter(|&it| it != 0xff00_0000);
        assert!(shown.eq(expected), "{seed}");

        let first = pixels.iter().position(|&it| it != 0xff00_0000).unwrap() as u32;
        for (axis, found, way) in [(0, first % screen[0], 1.0), (1, first / screen[0], -1.0)] {
            let before = if style.flips[axis] {
                1.0 - style.pivot[axis]
            } else {
                style.pivot[axis]
            };
            let pivot = screen[axis] as f32 / 2.0 + way * (at[axis] - eye[axis]);
            let edge = pivot - before * size[axis] as f32;
            assert!(
                (found as f32 - edge).abs() < 0.54,
                "{seed}: {found} for {edge}"
            );
            // On whole pixels, no renderer has anything to round.
            let middle = frame.instances[0].matrix[axis][3] * pixels_per_unit - eye[axis];
            let placed = (screen[axis] - size[axis]) as f32 / 2.0 + way * middle;
            assert!((found as f32 - placed).abs() < 0.01, "{seed}: {placed}");
        }
        if picture.detailed && !is_soft {
            assert_eq!(picture.ids[first as usize], ID, "{seed}");
        }
    }
}
