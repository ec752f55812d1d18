//! Shadow maps, beside the outlines of what casts into them.

use std::sync::Arc;

use vitrine_assets::{Alpha, ColorSpace, Material, Shading};
use vitrine_render::{Frame, Instance, Mode, Picture, RenderLimits, Renderer};

use crate::support::*;

type Triangle = [[f32; 3]; 3];

/// A wall that fills the frame, with the light straight on it.
fn wall([width, height]: [u32; 2]) -> Frame {
    let mut frame = flat(width, height);
    frame.color_space = ColorSpace::Linear;
    frame.lighting.direction = [0.0, 0.0, -1.0];
    (frame.lighting.color, frame.lighting.ambient) = ([1.0; 3], [0.0; 3]);
    frame.effects.shadow_distance = Some(frame.view.depth_of([0.0; 3]) * 1.1);
    let material = Material {
        shading: Shading::Pbr,
        roughness: 1.0,
        ..Material::default()
    };
    let all = quad([width as f32, height as f32], 1.0);
    frame.add(&all, &Arc::new(material), [Instance::PLAIN]);
    frame
}

/// How far a point is inside the nearest of a triangle's three lines, seen along z.
fn inset(triangle: &Triangle, [x, y]: [f32; 2]) -> f32 {
    let beside = |from: [f32; 3], to: [f32; 3], [x, y]: [f32; 2]| {
        let (across, up) = (to[0] - from[0], to[1] - from[1]);
        (across * (y - from[1]) - up * (x - from[0])) / across.hypot(up)
    };
    let [a, b, c] = *triangle;
    let sign = beside(a, b, [c[0], c[1]]).signum();
    let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| beside(from, to, [x, y]) * sign);
    sides.into_iter().fold(f32::INFINITY, f32::min)
}

#[test]
fn every_triangle_shades_what_lies_behind_it_and_nothing_else() {
    let (mut renderer, mut picture) = (Renderer::new(2), Picture::new(false));
    // Each triangle's size, and how far it is from the last: strips, litter, and what is clipped.
    let kinds = [
        (400, 5.0, 4.0),
        (300, 8.0, 200.0),
        (3, 900.0, 40.0),
        (2500, 2.5, 3.0),
    ];
    for (seed, (count, size, stride)) in (1..).zip(kinds) {
        for alpha in [Alpha::Opaque, Alpha::Cutout(0.5)] {
            let (mut frame, mut next, mut last) = (wall([120, 90]), numbers(seed), [60.0, 45.0]);
            let mut triangle = |_| -> Triangle {
                let mut step = |at: f32, side| (at + (next() - 0.5) * stride).rem_euclid(side);
                last = [step(last[0], 120.0), step(last[1], 90.0)];
                let mut near = |at: f32| at + (next() - 0.5) * size;
                [(); 3].map(|()| [near(last[0]), near(last[1]), 5.0])
            };
            let triangles: Vec<_> = (0..count).map(&mut triangle).collect();
            let material = Material {
                alpha,
                ..Material::default()
            };
            let shape = mesh(triangles.as_flattened());
            frame.add(&shape, &Arc::new(material), [Instance::PLAIN]);
            let casters = frame.draws.split_off(1);
            frame.casters = [(); 3].map(|()| casters.clone());
            let rendered =
                renderer.render(&frame, Mode::Color, &RenderLimits::default(), &mut picture);
            rendered.unwrap();

            // Nine texels are averaged.
            let margin = 2.5 * frame.cascades().unwrap()[2].texel;
            let lit = picture.image.pixels.iter().max().unwrap();
            let mut checked = [0; 2];
            for (at, pixel) in picture.image.pixels.iter().enumerate() {
                let point = [(at % 120) as f32 + 0.5, 89.5 - (at / 120) as f32];
                let insets = triangles.iter().map(|triangle| inset(triangle, point));
                let inset = insets.fold(f32::NEG_INFINITY, f32::max);
                if inset.abs() > margin {
                    let expected = if inset > 0.0 { &0xff00_0000 } else { lit };
                    assert_eq!(pixel, expected, "{point:?} of kind {seed}, {alpha:?}");
                    checked[usize::from(inset > 0.0)] += 1;
                }
            }
            assert!(checked.iter().all(|&count| count > 50), "{checked:?}");
        }
    }
}
