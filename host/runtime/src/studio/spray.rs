//! What only 3D particles need: directions in a cone, and a round picture.

use std::f64::consts::TAU;
use std::sync::{Arc, LazyLock};

use vitrine_assets::{Image, Texture, Wrap};
use vitrine_math::{cos, sin};

/// A white dot that fades toward its rim.
pub static DOT: LazyLock<Arc<Texture>> = LazyLock::new(|| {
    const SIDE: u32 = 64;
    let pixel = |index: u32| {
        let [x, y] =
            [index % SIDE, index / SIDE].map(|at| f64::from(2 * at + 1) / f64::from(SIDE) - 1.0);
        let inside = (1.0 - x * x - y * y).max(0.0);
        ((inside * inside * 255.0 + 0.5) as u32) << 24 | 0x00ff_ffff
    };
    let image = Image {
        width: SIDE,
        height: SIDE,
        pixels: (0..SIDE * SIDE).map(pixel).collect(),
    };
    Arc::new(Texture::new(image, [Wrap::Clamp; 2], false))
});

/// A unit vector within `spread` degrees of an axis, which is not zero. Even shares from 0 to 1
/// cover the cone evenly.
pub fn in_cone(axis: [f32; 3], spread: f32, [away, around]: [f64; 2]) -> [f64; 3] {
    let [x, y, z] = axis.map(f64::from);
    let length = (x * x + y * y + z * z).sqrt();
    let [x, y, z] = [x, y, z].map(|part| part / length);
    let ahead = 1.0 - away * (1.0 - cos(f64::from(spread).to_radians()));
    let aside = (1.0 - ahead * ahead).max(0.0).sqrt();
    let [a, b] = [cos, sin].map(|part| aside * part(around * TAU));
    // A mirror takes the nearer pole to the axis, and with it the plane of `a` and `b`.
    let pole = if y < 0.0 { -1.0 } else { 1.0 };
    let along = a * x + b * z;
    let share = ahead - along / (1.0 + y.abs());
    [a + x * share, y * ahead - pole * along, b + z * share]
}

#[cfg(test)]
mod tests {
    use vitrine_world::Rng;

    use super::*;

    #[test]
    fn a_cone_is_covered_evenly_about_any_axis() {
        let mut rng = Rng::new(1);
        for axis in [
            [0.0, 1.0, 0.0],
            [0.0, -1.0, 0.0],
            [1.0, 0.0, 0.0],
            [0.48, -0.6, 0.64],
        ] {
            // On an even cap, the mean lies halfway between its rim and its top.
            for (spread, rim) in [(0.0, 1.0), (60.0, 0.5), (180.0, -1.0)] {
                let mut mean = [0.0; 3];
                for _ in 0..4000 {
                    let way = in_cone(axis.map(|part| part * 3.0), spread, [rng.f64(), rng.f64()]);
                    let dot = |other: [f64; 3]| (0..3).map(|at| way[at] * other[at]).sum::<f64>();
                    assert!((dot(way) - 1.0).abs() < 1e-9, "{way:?}");
                    assert!(dot(axis.map(f64::from)) > rim - 1e-6, "{way:?}");
                    mean = [0, 1, 2].map(|at| mean[at] + way[at] / 4000.0);
                }
                let error = |at: usize| (mean[at] - f64::from(axis[at]) * (1.0 + rim) / 2.0).abs();
                assert!(
                    (0..3).all(|at| error(at) < 0.04),
                    "{axis:?} {spread} {mean:?}"
                );
            }
        }
    }
}
