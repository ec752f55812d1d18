//! Ray casts.

use glam::DVec2;

use super::rect::{Rect, narrow, widen};
use super::shapes::{Hit, Owner, Shape};
use super::survey::{Scenery, Survey};

/// The first thing on a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    /// Where the ray meets it.
    pub point: [f32; 2],
    /// That of the side that was met; zero if the ray begins inside.
    pub normal: [f32; 2],
    /// From the ray's start.
    pub distance: f32,
    /// Whose shape it is.
    pub owner: Owner,
}

/// The first shape on the line between two points. A one-way shape is met only from above.
///
/// # Errors
/// The scenery's.
pub fn cast<S: Scenery>(
    scenery: S,
    from: [f32; 2],
    to: [f32; 2],
) -> Result<Option<RayHit>, S::Error> {
    let start = Rect::at(widen(from));
    let way = widen(to) - widen(from);
    let meet = |shape: Shape| {
        let span = shape.span(start, way)?;
        let side = span.side.filter(|_| span.enter >= 0.0);
        let normal = side.map_or(DVec2::ZERO, |side| side.normal);
        let enter = span.enter.max(0.0);
        (!shape.is_one_way || normal.y > 0.0).then_some(Hit {
            enter,
            stop: enter,
            normal,
            owner: shape.owner,
        })
    };
    let hit = Survey::new(scenery, 0.0).first_hit(start, way, meet)?;
    Ok(hit.map(|hit| RayHit {
        point: narrow(start.min + way * hit.stop),
        normal: narrow(hit.normal),
        distance: (way.dot(way).sqrt() * hit.stop) as f32 + 0.0,
        owner: hit.owner,
    }))
}
