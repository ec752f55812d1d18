//! The cameras that frame a scene from a side.

use std::array::from_fn;

use vitrine_format::{Aabb, Camera, Projection};

use crate::vector::{Vec3, along, dot, length, normalize, sub};
use crate::view::{basis, tan_degrees};

/// The camera that frames `bounds` as a preset says: `top`, `front`, `back`, `left`, `right`, `iso`
/// or `orbit:<degrees>`.
pub fn preset(name: &str, bounds: &Aabb, aspect: f32) -> Option<Camera> {
    let center: Vec3 = from_fn(|axis| bounds.min[axis] * 0.5 + bounds.max[axis] * 0.5);
    let size = sub(bounds.max, bounds.min);
    let or_one = |value: f32| if value > 0.0 { value } else { 1.0 };
    let radius = or_one(length(size) / 2.0);
    let from_side = |forward: Vec3| {
        let [width, height, _] = basis(forward).map(|axis| dot(axis.map(f32::abs), size));
        let projection = Projection::Orthographic {
            size: or_one(1.1 * height.max(width / aspect)),
        };
        let position = along(center, forward, -2.0 * radius);
        Camera {
            projection,
            near: 0.01,
            far: 4.0 * radius,
            position,
            look_at: center,
        }
    };
    let from_afar = |forward: Vec3| {
        let half_angle = libm::atan(f64::from(aspect.min(1.0) * tan_degrees(20.0)));
        let distance = 1.05 * radius / libm::sin(half_angle) as f32;
        Camera {
            projection: Projection::Perspective { fov_deg: 40.0 },
            near: (distance - 1.5 * radius).max(distance / 100.0),
            far: distance + 1.5 * radius,
            position: along(center, normalize(forward), -distance),
            look_at: center,
        }
    };
    Some(match name {
        "top" => from_side([0.0, -1.0, 0.0]),
        "front" => from_side([0.0, 0.0, -1.0]),
        "back" => from_side([0.0, 0.0, 1.0]),
        "left" => from_side([1.0, 0.0, 0.0]),
        "right" => from_side([-1.0, 0.0, 0.0]),
        "iso" => from_afar([-1.0; 3]),
        _ => {
            let degrees = name
                .strip_prefix("orbit:")?
                .parse()
                .ok()
                .filter(|value: &f64| value.is_finite())?;
            let [(sin_yaw, cos_yaw), (sin, cos)] =
                [degrees, 25.0].map(|angle| libm::sincos(angle.to_radians()));
            from_afar([-sin_yaw * cos, -sin, -cos_yaw * cos].map(|value| value as f32))
        }
    })
}
