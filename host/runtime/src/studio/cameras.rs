//! Finds the camera that a shot names.

use vitrine_format::{Aabb, Camera};
use vitrine_world::Entity;

use super::shot::{Shot, ShotError};
use crate::failure::unknown;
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

pub fn find(run: &Run, shot: &Shot) -> Result<Camera, ShotError> {
    let world = run.world();
    if shot.camera == "scene" {
        return Ok(world.camera());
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
