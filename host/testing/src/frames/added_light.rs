//! One pixel of an added surface in fog.

use std::sync::Arc;

use vitrine_assets::{Alpha, ColorSpace, Material, Shading};
use vitrine_render::{Fog, Frame};

use super::parts::{at, deep, quad, unlit};

/// The fog leaves ¾ of the surface and its alpha a half, so (0.3, 0.15, 0) is added to the
/// background. This is (0.5, 0.25, 0) in sRGB.
pub const EXPECTED: u32 = u32::from_be_bytes([255, 188, 137, 0]);

/// In linear light, with or without the effects.
pub fn frame(is_physical: bool) -> Frame {
    let mut frame = deep(1, 1);
    frame.color_space = ColorSpace::Linear;
    frame.background = [0.2, 0.1, 0.0, 1.0];
    frame.fog = Some(Fog {
        color: [0.0, 0.0, 1.0],
        start: 2.0,
        end: 10.0,
    });
    let mesh = quad([2.0, 2.0], 1.0);
    let glow = Material {
        alpha: Alpha::Add,
        ..unlit([0.8, 0.4, 0.0, 0.5])
    };
    frame.add(&mesh, &Arc::new(glow), [at(-1.0, -1.0, -4.0)]);
    if is_physical {
        let pbr = Material {
            shading: Shading::Pbr,
            ..Material::default()
        };
        frame.add(&mesh, &Arc::new(pbr), [at(50.0, 0.0, -4.0)]);
    }
    assert_eq!(frame.is_physical(), is_physical);
    frame
}
