//! Finds the camera that a shot names.

use std::cell::Cell;

use vitrine_assets::ray::Ray;
use vitrine_format::{Aabb, Camera};
use vitrine_render::View;
use vitrine_world::Entity;

use super::between::{Moment, distance};
use super::shot::{Shot, ShotError};
use crate::failure::unknown;
use crate::feel::chase::clearance;
use crate::feel::follow::{nearest, pixel_side};
use crate::fuel::Fuel;
use crate::host::Host;
use crate::run::Run;

/// The cameras that every scene has.
pub const CAMERA_PRESETS: [&str; 8] = [
    "scene",
    "top",
    "front",
    "back",
    "left",
    "right",
    "iso",
    "orbit:<deg>",
];

/// Whether a name is that of a preset other than the scene's own camera.
pub fn is_preset(name: &str) -> bool {
    CAMERA_PRESETS[1..].contains(&name) || name.starts_with("orbit:")
}

pub fn find(run: &Run, shot: &Shot, moment: &Moment) -> Result<Camera, ShotError> {
    let world = run.world();
    if shot.camera == "scene" {
        return Ok(shaken(&run.host, moment.camera(&run.host)));
    }
    let cameras = || world.entities().filter(|entity| entity.kind() == "camera");
    let of_entity = || {
        let matrix = cameras()
            .find(|entity| entity.name() == shot.camera)?
            .world_matrix();
        Some(Camera {
            position: matrix.map(|row| row[3]),
            look_at: matrix.map(|row| row[3] - row[2]),
            ..world.camera()
        })
    };
    let preset = vitrine_render::preset(
        shot.camera,
        &scene_box(run, map_corners(run, u32::MAX)),
        shot.width as f32 / shot.height as f32,
    );
    preset.or_else(of_entity).ok_or_else(|| {
        let known = CAMERA_PRESETS
            .into_iter()
            .chain(cameras().map(|entity| entity.name()));
        ShotError::BadShot(unknown("camera", shot.camera, known))
    })
}

/// A camera, moved across its view by the run's shake. A 2D one moves by whole pixels, and away
/// from the edge of its bounds if it has room for that.
fn shaken(host: &Host, camera: Camera) -> Camera {
    let Some(shake) = host.state.feel.shake.filter(|_| !host.world.is_paused()) else {
        return camera;
    };
    let mut offset = shake.offset(host.world.clock());
    let resolution = host.content.project.manifest.resolution;
    if let Some(pixel) = pixel_side(&camera, resolution[1]) {
        let bounds = host.camera_bounds();
        for (axis, offset) in offset.iter_mut().enumerate() {
            let half = pixel * f64::from(resolution[axis]) / 2.0;
            let fits = |by: f64| {
                let center = f64::from(camera.look_at[axis]) + by;
                bounds.is_none_or(|it| {
                    center - half >= it[axis].into() && center + half <= it[axis + 2].into()
                })
            };
            let whole = nearest(*offset / pixel) * pixel;
            *offset = if !fits(whole) && fits(-whole) {
                -whole
            } else {
                whole
            };
        }
    }
    if offset == [0.0; 2] {
        return camera;
    }
    let [right, up, _] = View::new(camera, 1.0).to_eye;
    let by = |axis: usize| right[axis] * offset[0] as f32 + up[axis] * offset[1] as f32;
    let share = free_share(host, &camera, [0, 1, 2].map(|axis| by(axis).into())).unwrap_or(1.0);
    let moved = |point: [f32; 3]| std::array::from_fn(|axis| point[axis] + by(axis) * share);
    Camera {
        position: moved(camera.position),
        look_at: moved(camera.look_at),
        ..camera
    }
}

/// How much of a step a chasing camera can take, if something is in its way.
fn free_share(host: &Host, camera: &Camera, step: [f64; 3]) -> Option<f32> {
    let settings = &host.state.feel.chase.as_ref()?.settings;
    let room = clearance(camera, &host.content.project.manifest);
    let length = step.iter().map(|part| part * part).sum::<f64>().sqrt();
    let ray = Ray::new(camera.position.map(f64::from), step, length + room)?;
    // No run pays for this ray, but it is bounded like any observation.
    let fuel = Cell::new(
        host.content
            .limits
            .observation_fuel
            .try_into()
            .unwrap_or(i64::MAX),
    );
    let wall = host.camera_obstacle(settings, &ray, Fuel(&fuel)).ok()??;
    Some(((wall - room).max(0.0) / length) as f32)
}

/// The target of a chasing camera that has come so near that it would show the target's inside.
pub fn crowded_target(host: &Host, shot: &Shot, camera: &Camera) -> Option<u32> {
    let chase = (host.state.feel.chase.as_ref()).filter(|_| shot.camera == "scene")?;
    let target = host.world.entity(chase.settings.target).ok()?;
    let Aabb { min, max } = target.bounds()?;
    let is_near = distance(camera.position, camera.look_at) < (max[1] - min[1]) / 2.0;
    is_near.then_some(target.id())
}

/// Two opposite corners of the run's map, if it has one of at most this many cells a layer.
pub fn map_corners(run: &Run, most_cells: u32) -> impl Iterator<Item = [f32; 3]> {
    let content = &run.host.content;
    let maps = run.host.state.map.iter();
    let small =
        maps.filter(move |map| map.file(content).size.iter().product::<u32>() <= most_cells);
    small
        .map(|map| map.bounds(content))
        .flat_map(|it| [it.min, it.max])
}

/// An entity's bounds, less the depth that a sprite's have only so that they overlap.
pub fn seen_bounds(entity: Entity) -> Option<Aabb> {
    let mut bounds = entity.bounds()?;
    if entity.sprite().is_some() {
        bounds.min[2] = entity.world_position()[2];
        bounds.max[2] = bounds.min[2];
    }
    Some(bounds)
}

/// The box around all entities but cameras and lights, the visible terrains, and `more`. What is not
/// finite is left out, so that the rest can still be seen.
pub fn scene_box(run: &Run, more: impl IntoIterator<Item = [f32; 3]>) -> Aabb {
    let terrains = run.host.state.library.visible_terrains();
    let ground = terrains.map(|ground| ground.terrain.bounds());
    let things = run
        .world()
        .entities()
        .filter(|entity| !matches!(entity.kind(), "camera" | "light"));
    let corners = things.flat_map(|entity| {
        seen_bounds(entity).map_or([entity.world_position(); 2], |it| [it.min, it.max])
    });
    let points = corners
        .chain(ground.flat_map(|it| [it.min, it.max]))
        .chain(more)
        .filter(|point| point.iter().all(|value| value.is_finite()));
    // Adding zero turns −0 into 0, of which `min` could give either.
    let boxes = points
        .map(|point| point.map(|value| value + 0.0))
        .map(|point| Aabb {
            min: point,
            max: point,
        });
    let union = |a: Aabb, b: Aabb| Aabb {
        min: std::array::from_fn(|axis| a.min[axis].min(b.min[axis])),
        max: std::array::from_fn(|axis| a.max[axis].max(b.max[axis])),
    };
    boxes.reduce(union).unwrap_or(Aabb {
        min: [-1.0; 3],
        max: [1.0; 3],
    })
}
