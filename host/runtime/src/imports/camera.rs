//! The functions of `view` that only calculate.

use vitrine_format::Projection;
use vitrine_render::View;

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::wit::{Camera, Vec3};
use crate::words::{EXTENT, FINITE, within};

const INTERFACE: &str = "view";

type Pair = (f32, f32);

imports!(
    #[cost(SEARCH)]
    fn orbit(_: Call, target: Vec3, yaw: f32, pitch: f32, distance: f32) -> Vec3 {
        within(
            "the angles and the distance",
            [yaw, pitch, distance],
            FINITE,
        )?;
        within("the target", target, FINITE)?;
        let yaw = f64::from(yaw);
        let pitch = f64::from(pitch.clamp(-1.55, 1.55));
        let level = vitrine_math::cos(pitch);
        let toward = [
            level * vitrine_math::sin(yaw),
            vitrine_math::sin(pitch),
            level * vitrine_math::cos(yaw),
        ];
        Ok([0, 1, 2].map(|axis| target[axis] + distance * toward[axis] as f32))
    }

    fn screen_ray(call: Call, camera: Camera, size: Pair, place: Pair) -> (Vec3, Vec3) {
        let [x, y] = within("the place", place.into(), FINITE)?;
        let [origin, direction] = view_of(call, camera, size)?.ray([x / size.0, y / size.1]);
        // A NaN's bits differ between CPUs, so the game must not get one.
        Ok((within("the ray's origin", origin, FINITE)?, direction))
    }

    fn project(call: Call, camera: Camera, size: Pair, point: Vec3) -> Option<Pair> {
        within("the point", point, FINITE)?;
        let view = view_of(call, camera, size)?;
        Ok(view.project(point, size.into()).map(Pair::from))
    }

    fn sees_sphere(call: Call, camera: Camera, size: Pair, center: Vec3, radius: f32) -> bool {
        within("the centre", center, FINITE)?;
        within("the radius", [radius], 0.0..=*EXTENT.end())?;
        Ok(!view_of(call, camera, size)?.excludes_sphere(center, radius))
    }
);

/// Checks a camera, and gives its view in a picture of a size.
pub fn view_of(call: &Call, camera: Camera, (width, height): Pair) -> Reply<View> {
    call.charge(1, cost::SEARCH)?;
    within("the picture's shape", [width, height], EXTENT)?;
    within(
        "the near and far distances",
        [camera.near, camera.far],
        FINITE,
    )?;
    match camera.projection {
        Projection::Perspective { fov_deg } => {
            within("the field of view", [fov_deg], 0.001..=179.999)?
        }
        Projection::Orthographic { size } => within("the camera's height", [size], EXTENT)?,
    };
    let eye = within("the camera's position", camera.position, FINITE)?;
    if eye == within("the camera's target", camera.look_at, FINITE)? {
        return Err(misuse("the camera looks at its own position"));
    }
    if camera.near >= camera.far {
        return Err(misuse(
            "the camera's far distance must be beyond its near one",
        ));
    }
    Ok(View::new(camera, width / height))
}
