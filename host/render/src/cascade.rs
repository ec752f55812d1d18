//! Fits the sun's shadow maps to the view.

use crate::View;
use crate::vector::{Mat4, Vec3, along, axes, dot, length, transform};
use crate::view::basis;

/// One shadow map, which serves the pixels out to some depth.
#[derive(Clone, Copy, Debug)]
pub struct Cascade {
    /// The last depth that it serves.
    pub end: f32,
    /// The side of a texel in the world.
    pub texel: f32,
    /// From the world to the map's clip space as OpenGL has it, by rows.
    pub to_clip: Mat4,
}

impl Cascade {
    /// How many there are.
    pub const COUNT: usize = 3;
    /// The texels along a map's side.
    pub const SIDE: u32 = 2048;

    /// The cascades out to `distance`, for a light in the unit direction `to_light`.
    pub fn fit(view: &View, to_light: Vec3, distance: f32) -> [Self; Self::COUNT] {
        let near = f64::from(view.camera.near);
        let far = f64::from(distance).max(near);
        let ends = [0.0, 1.0, 2.0, 3.0].map(|k| {
            let even = near + (far - near) * k / 3.0;
            (0.7 * near * libm::pow(far / near, k / 3.0) + 0.3 * even) as f32
        });
        [0, 1, 2].map(|k| Self::over(view, to_light, ends[k], ends[k + 1]))
    }

    fn over(view: &View, to_light: Vec3, start: f32, end: f32) -> Self {
        // In the eye's space, so that turning the camera does not change a texel's size.
        let spread = if view.is_orthographic() { 1.0 } else { end };
        let [x, y] = [0, 1].map(|axis| spread / view.projection[axis][axis]);
        let radius = length([x, y, (end - start) / 2.0]);
        let back = axes(&view.to_eye[2]);
        let center = along(view.camera.position, back, -(start + end) / 2.0);

        let texel = 2.0 * radius / Self::SIDE as f32;
        let [right, up, to_light] = basis(to_light.map(|value| -value));
        let row = |axis: Vec3, reach: f32| {
            let middle = libm::floorf(dot(axis, center) / texel + 0.5) * texel;
            [axis[0], axis[1], axis[2], -middle].map(|value| value / reach)
        };
        let away = row(to_light, -2.0 * radius);
        Self {
            end,
            texel,
            to_clip: [
                row(right, radius),
                row(up, radius),
                away,
                [0.0, 0.0, 0.0, 1.0],
            ],
        }
    }

    /// Whether a box, given by its centre and half extents, can shade anything in the map.
    pub fn is_shaded_by(&self, (center, half): (Vec3, Vec3)) -> bool {
        let [x, y, z, _] = transform(&self.to_clip, center);
        let reach = |row: usize| 1.0 + dot(axes(&self.to_clip[row]).map(f32::abs), half);
        x.abs() <= reach(0) && y.abs() <= reach(1) && z <= reach(2)
    }
}
