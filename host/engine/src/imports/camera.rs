//! The functions of `view` that only calculate.

use vitrine_render::View;

use super::abi::{Camera, Projection, Vec3};
use super::call::{Call, Interface, Reply, misuse};
use super::cost;
use crate::words::{EXTENT, FINITE, within};

type Pair = (f32, f32);

pub fn define(view: &mut Interface) -> wasmtime::Result<()> {
    view.ask(
        "orbit",
        |call, (target, yaw, pitch, distance): (Vec3, f32, f32, f32)| {
            call.charge(1, cost::SEARCH)?;
            within(
                "the angles and the distance",
                [yaw, pitch, distance],
                FINITE,
            )?;
            let target: [f32; 3] = within("the target", target.into(), FINITE)?;
            let (yaw, pitch) = (f64::from(yaw), f64::from(pitch.clamp(-1.55, 1.55)));
            let level = vitrine_math::cos(pitch);
            let toward = [
                level * vitrine_math::sin(yaw),
                vitrine_math::sin(pitch),
                level * vitrine_math::cos(yaw),
            ];
            Ok(Vec3::from(
                [0, 1, 2].map(|axis| target[axis] + distance * toward[axis] as f32),
            ))
        },
    )?;
    view.ask(
        "screen-ray",
        |call, (camera, size, (x, y)): (Camera, Pair, Pair)| {
            within("the place", [x, y], FINITE)?;
            let [origin, direction] = view_of(call, camera, size)?.ray([x / size.0, y / size.1]);
            // A NaN's bits differ between CPUs, so the game must not get one.
            let origin = within("the ray's origin", origin, FINITE)?;
            Ok((Vec3::from(origin), Vec3::from(direction)))
        },
    )?;
    view.ask(
        "project",
        |call, (camera, size, point): (Camera, Pair, Vec3)| {
            let point = within("the point", point.into(), FINITE)?;
            Ok(view_of(call, camera, size)?
                .project(point, size.into())
                .map(Pair::from))
        },
    )?;
    view.ask(
        "sees-sphere",
        |call, (camera, size, center, radius): (Camera, Pair, Vec3, f32)| {
            let center = within("the centre", center.into(), FINITE)?;
            within("the radius", [radius], 0.0..=*EXTENT.end())?;
            Ok(!view_of(call, camera, size)?.excludes_sphere(center, radius))
        },
    )
}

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
        Projection::Perspective(field) => within("the field of view", [field], 0.001..=179.999)?,
        Projection::Orthographic(size) => within("the camera's height", [size], EXTENT)?,
    };
    let eye: [f32; 3] = within("the camera's position", camera.position.into(), FINITE)?;
    if eye == within("the camera's target", camera.look_at.into(), FINITE)? {
        return Err(misuse("the camera looks at its own position"));
    }
    if camera.near >= camera.far {
        return Err(misuse(
            "the camera's far distance must be beyond its near one",
        ));
    }
    Ok(View::new(camera.into(), width / height))
}
