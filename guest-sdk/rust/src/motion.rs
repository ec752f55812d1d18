//! Movement in the XY plane, among the map's shapes and the entities' boxes.
//!
//! ```no_run
//! use vitrine_sdk::prelude::*;
//!
//! fn run(me: Entity, velocity: &mut Vec2) {
//!     velocity.y -= 900.0 * dt();
//!     let slid = me.slide(*velocity);
//!     *velocity = slid.velocity;
//!     if slid.floor && input::just_pressed(Button::A) {
//!         velocity.y = 290.0;
//!     }
//! }
//! ```
//!
//! A list of tags picks whatever has one of them. Unless a function says otherwise, an empty list
//! means `solid` and `one-way`.

use glam::{IVec2, Vec2};

use crate::host::motion as host;
use crate::{Entity, mirror};

/// How [`Entity::slide_with`] treats what it meets.
#[derive(Clone, Copy, Debug)]
pub struct Slide<'a> {
    /// What stops it.
    pub tags: &'a [&'a str],
    /// The greatest rise over run of a floor: 0 to 16, and by default 1.2.
    pub steepest: f32,
    /// Whether it falls through what is one-way.
    pub drop: bool,
    /// Whether it slides along every side alike, as in a game that is seen from above.
    pub top_down: bool,
}

impl Default for Slide<'_> {
    fn default() -> Self {
        Self {
            tags: &[],
            steepest: 1.2,
            drop: false,
            top_down: false,
        }
    }
}

/// How a move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slid {
    /// What is left of the velocity.
    pub velocity: Vec2,
    /// It ends on a floor.
    pub floor: bool,
    /// It met a ceiling.
    pub ceiling: bool,
    /// It met a wall on its left.
    pub left: bool,
    /// It met one on its right.
    pub right: bool,
    /// It is in a solid with no short way out, and has not moved.
    pub stuck: bool,
    /// That of the floor, or else of the last side that it met, or zero.
    pub normal: Vec2,
    /// The entity that it stands on.
    pub ground: Option<Entity>,
    /// The entity that it ran into.
    pub obstacle: Option<Entity>,
}

/// The first thing on a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// Where the ray meets it.
    pub point: Vec2,
    /// From the ray's start.
    pub distance: f32,
    /// That of the side that was met; zero if the ray begins inside.
    pub normal: Vec2,
    /// The entity, if it is one.
    pub entity: Option<Entity>,
    /// The map's cell, if it is one.
    pub cell: Option<IVec2>,
}

/// What overlaps a rectangle. It is never empty, unless only an object of the map does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// In id order.
    pub entities: Vec<Entity>,
    /// By column, and then by row.
    pub cells: Vec<IVec2>,
}

/// Sends the host what has moved, since it is about to look.
pub(crate) fn prepare(tags: &[&str]) -> Vec<String> {
    mirror::flush();
    tags.iter().map(ToString::to_string).collect()
}

pub(crate) fn entity(id: u32) -> Option<Entity> {
    (id != 0).then(|| Entity::current(id))
}

fn found((ids, cells, is_map): (Vec<u32>, Vec<(i32, i32)>, bool)) -> Option<Found> {
    (is_map || !ids.is_empty()).then(|| Found {
        entities: Entity::all(ids),
        cells: cells.into_iter().map(IVec2::from).collect(),
    })
}

impl Entity {
    /// Moves it for one tick at a velocity, sliding along what is `solid` or `one-way`, and tags it
    /// `mover`. It needs a box, and no parent.
    pub fn slide(self, velocity: Vec2) -> Slid {
        self.slide_with(velocity, Slide::default())
    }

    /// As [`slide`](Self::slide), with options.
    pub fn slide_with(self, velocity: Vec2, how: Slide) -> Slid {
        let options = u32::from(how.drop) | u32::from(how.top_down) << 1;
        let tags = prepare(how.tags);
        let (position, velocity, sides, (right, up, ground, obstacle)) = host::slide(
            self.checked(),
            velocity.into(),
            how.steepest,
            options,
            &tags,
        );
        self.set_position(position.into());
        Slid {
            velocity: velocity.into(),
            floor: sides & 1 != 0,
            ceiling: sides & 2 != 0,
            left: sides & 4 != 0,
            right: sides & 8 != 0,
            stuck: sides & 16 != 0,
            normal: Vec2::new(right, up),
            ground: entity(ground),
            obstacle: entity(obstacle),
        }
    }

    /// Moves a platform to a position, with each `mover` that stands on it or is in its way. `tags`
    /// stop those. Returns the ones that it has crushed.
    pub fn carry(self, to: Vec2, tags: &[&str]) -> Vec<Self> {
        let place = |it: Self, at: Vec2| it.set_position(at.extend(it.position().z));
        let words = host::carry(self.checked(), to.into(), &prepare(tags));
        place(self, to);
        let mut crushed = Vec::new();
        for &[id, x, y, is_crushed] in words.as_chunks().0 {
            let mover = Self::current(id);
            place(mover, [x, y].map(f32::from_bits).into());
            crushed.extend((is_crushed != 0).then_some(mover));
        }
        crushed
    }

    /// As [`query`], for its own box as it is now, and without itself.
    pub fn touching(self, tags: &[&str]) -> Option<Found> {
        found(host::touching(self.checked(), &prepare(tags)))
    }
}

/// The first thing on the line between two points, apart from `ignore`.
pub fn cast(start: Vec2, end: Vec2, ignore: Option<Entity>, tags: &[&str]) -> Option<Hit> {
    let ignore = ignore.map_or(0, Entity::checked);
    let ((x, y, distance), normal, id, cell) =
        host::cast(start.into(), end.into(), ignore, &prepare(tags))?;
    Some(Hit {
        point: Vec2::new(x, y),
        distance,
        normal: normal.into(),
        entity: entity(id),
        cell: cell.map(IVec2::from),
    })
}

/// What overlaps the rectangle between two corners, if anything does. With no tags, everything counts.
pub fn query(corner: Vec2, opposite: Vec2, tags: &[&str]) -> Option<Found> {
    found(host::query(corner.into(), opposite.into(), &prepare(tags)))
}

/// The centres of the cells on a shortest way across the map, without the first; `None` if there is
/// no way. With no tags, what is `solid` blocks it.
pub fn path(start: Vec2, end: Vec2, diagonal: bool, tags: &[&str]) -> Option<Vec<Vec2>> {
    let words = host::path(start.into(), end.into(), diagonal, &prepare(tags))?;
    let point = |bits: &[u32; 2]| Vec2::from(bits.map(f32::from_bits));
    Some(words.as_chunks().0.iter().map(point).collect())
}
