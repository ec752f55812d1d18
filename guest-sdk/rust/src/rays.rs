//! Rays in 3D, at the triangles of the entities' models and of the terrains.
//!
//! ```no_run
//! use vitrine_sdk::prelude::*;
//! use vitrine_sdk::rays::Filter;
//!
//! fn is_on_the_ground(me: Entity) -> bool {
//!     let filter = Filter { reach: 1.1, ignore: Some(me), ..Filter::default() };
//!     rays::cast_with(me.position() + Vec3::Y, Vec3::NEG_Y, filter).is_some()
//! }
//! ```

use glam::Vec3;

use crate::Entity;
use crate::host::rays as host;
use crate::motion::{entity, prepare};

const FARTHEST: f32 = 1e9;

/// What a ray may hit.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    /// How far it goes; by default without end.
    pub reach: f32,
    /// What counts, hidden or not; `terrain` picks the terrains. By default all that is visible.
    pub tags: &'a [&'a str],
    /// An entity that is left out, with its descendants.
    pub ignore: Option<Entity>,
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self {
            reach: FARTHEST,
            tags: &[],
            ignore: None,
        }
    }
}

/// The first triangle on a ray.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// Where the ray meets it.
    pub point: Vec3,
    /// From the ray's origin.
    pub distance: f32,
    /// Its unit normal, on the ray's side.
    pub normal: Vec3,
    /// The entity, if it is of one.
    pub entity: Option<Entity>,
    /// Or else the terrain's name.
    pub terrain: Option<String>,
}

/// The first visible thing on a ray. The direction may have any length.
pub fn cast(origin: Vec3, direction: Vec3) -> Option<Hit> {
    cast_with(origin, direction, Filter::default())
}

/// As [`cast`], with options.
pub fn cast_with(origin: Vec3, direction: Vec3, filter: Filter) -> Option<Hit> {
    let ignore = filter.ignore.map_or(0, Entity::checked);
    let reach = filter.reach.clamp(f32::MIN, FARTHEST);
    let tags = prepare(filter.tags);
    let (point, distance, normal, (id, terrain)) =
        host::cast(origin.into(), direction.into(), reach, ignore, &tags)?;
    Some(Hit {
        point: point.into(),
        distance,
        normal: normal.into(),
        entity: entity(id),
        terrain: (id == 0).then_some(terrain),
    })
}
