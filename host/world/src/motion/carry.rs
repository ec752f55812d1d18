//! What a moving platform does to the movers on it and in its way.

use glam::DVec2;

use super::mover::{Body, Mover};
use super::rect::Rect;
use super::shapes::Shape;
use super::slide::Style;
use super::survey::Scenery;

/// A box that moves through everything.
#[derive(Clone, Copy, Debug)]
pub struct Platform {
    /// Where it is.
    pub from: Rect,
    /// Where it will be.
    pub to: Rect,
    /// Whether only its top is solid.
    pub is_one_way: bool,
}

/// Where a platform has left a mover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    /// The mover's new position.
    pub position: [f32; 2],
    /// Whether something held it back, so that it is now in the platform.
    pub is_crushed: bool,
}

impl Platform {
    /// A rectangle that every mover which it can move overlaps.
    pub fn reach(self) -> Rect {
        let way = self.from.union(self.to);
        way.grown(way.extent() / f64::from(1 << 16))
    }

    /// Moves a body that stands on it or is in its way. `scenery` must lack them both.
    ///
    /// # Errors
    /// The scenery's.
    pub fn carry<S: Scenery>(self, body: Body, scenery: S) -> Result<Option<Carried>, S::Error> {
        let by = self.to.max - self.from.max;
        let mut mover = Mover::new(body, by, scenery);
        let before = Shape::of_box(self.from, self.is_one_way);
        let meets = |motion| before.stops(mover.rect(), motion, mover.slack);
        let motion = if meets(mover.step_down()).is_some_and(|hit| hit.normal == DVec2::Y) {
            by
        } else if let Some(hit) = meets(-by) {
            hit.normal * (hit.normal.dot(by) * (1.0 - hit.stop))
        } else {
            return Ok(None);
        };
        let pushed = Style {
            is_top_down: true,
            ..Style::default()
        };
        let goal = mover.position + motion;
        if mover.escape()? {
            mover.travel(motion, pushed, drop)?;
        }
        let after = Shape::of_box(self.to, self.is_one_way);
        // One that was held back may be in the platform, or even behind it.
        let lag = goal - mover.position;
        let is_crushed =
            !self.is_one_way && (after.span(mover.rect().grown(-2.0 * mover.slack), lag)).is_some();
        Ok(Some(Carried {
            position: mover.settle(Some(after))?,
            is_crushed,
        }))
    }
}
