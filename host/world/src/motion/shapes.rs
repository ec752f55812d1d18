//! Convex shapes, and when a moving rectangle meets one.

use std::cmp::Ordering;
use std::ops::Range;

use glam::DVec2;

use super::rect::{Rect, widen};
use crate::EntityId;

/// What a shape belongs to. Of two that are met alike, the lesser counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    /// A cell of the map, by column and row.
    Cell([i32; 2]),
    /// One of the map's objects.
    Object,
    /// An entity.
    Entity(EntityId),
}

/// A line that a shape lies wholly behind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// Of length 1, pointing out of the shape.
    pub normal: DVec2,
    offset: f64,
}

impl Side {
    /// How far the nearest corner of `rect` lies in front of it.
    #[inline]
    pub fn gap(self, rect: Rect) -> f64 {
        let corner = DVec2::select(self.normal.cmpgt(DVec2::ZERO), rect.min, rect.max);
        self.normal.dot(corner) - self.offset
    }
}

#[derive(Clone, Debug)]
struct Entry {
    bounds: Rect,
    slopes: Range<usize>,
    owner: Owner,
    is_one_way: bool,
}

/// A list of convex shapes. A one-way shape stops only what comes down on it from outside.
#[derive(Clone, Debug, Default)]
pub struct Shapes {
    entries: Vec<Entry>,
    slopes: Vec<Side>,
}

impl Shapes {
    /// No less than the memory of one of [`side_count`](Self::side_count), in a growing list.
    pub const SIDE_BYTES: u64 = 72;

    /// Adds a rectangle.
    #[inline]
    pub fn add_box(&mut self, bounds: Rect, owner: Owner, is_one_way: bool) {
        self.entries.push(Entry {
            bounds,
            slopes: 0..0,
            owner,
            is_one_way,
        });
    }

    /// Adds a convex polygon of either winding, or a line between two points.
    pub fn add_polygon(&mut self, points: &[[f32; 2]], owner: Owner, is_one_way: bool) {
        let corners = || points.iter().copied().map(widen);
        let Some(bounds) = corners().map(Rect::at).reduce(Rect::union) else {
            return;
        };
        let first = self.slopes.len();
        let edges = || corners().zip(corners().cycle().skip(1));
        for (from, to) in edges().filter(|(from, to)| from.cmpne(*to).all()) {
            let area = edges().map(|(a, b)| (a - bounds.min).perp_dot(b - bounds.min));
            let along = if area.sum::<f64>() < 0.0 {
                to - from
            } else {
                from - to
            };
            let normal = along.perp() / along.dot(along).sqrt();
            let offset = corners()
                .map(|corner| normal.dot(corner))
                .fold(f64::MIN, f64::max);
            self.slopes.push(Side { normal, offset });
        }
        self.entries.push(Entry {
            bounds,
            slopes: first..self.slopes.len(),
            owner,
            is_one_way,
        });
    }

    /// The sides of all the shapes and of their bounds, which is the work of looking through them.
    pub fn side_count(&self) -> usize {
        4 * self.entries.len() + self.slopes.len()
    }

    /// The owner of each shape.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.entries.iter().map(|entry| entry.owner)
    }

    /// The owner of each shape that overlaps `rect`. Touching does not count.
    pub fn overlapping(&self, rect: Rect) -> impl Iterator<Item = Owner> {
        let inside = self
            .near(rect)
            .filter(move |shape| shape.nearest_side(rect).1 < 0.0);
        inside.map(|shape| shape.owner)
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.slopes.clear();
    }

    /// Those whose bounds overlap or touch `area`.
    #[inline]
    pub(super) fn near(&self, area: Rect) -> impl Iterator<Item = Shape<'_>> {
        let near = self
            .entries
            .iter()
            .filter(move |entry| entry.bounds.meets(area));
        near.map(|entry| Shape {
            bounds: entry.bounds,
            slopes: &self.slopes[entry.slopes.clone()],
            owner: entry.owner,
            is_one_way: entry.is_one_way,
        })
    }

    pub(super) fn add(&mut self, shape: Shape) {
        let first = self.slopes.len();
        self.slopes.extend(shape.slopes);
        self.entries.push(Entry {
            bounds: shape.bounds,
            slopes: first..self.slopes.len(),
            owner: shape.owner,
            is_one_way: shape.is_one_way,
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct Shape<'a> {
    pub bounds: Rect,
    /// The sides that are not along an axis.
    pub slopes: &'a [Side],
    pub owner: Owner,
    pub is_one_way: bool,
}

/// The shares of a motion between which a rectangle overlaps a shape.
pub(super) struct Span {
    pub enter: f64,
    pub leave: f64,
    /// The one by which it enters.
    pub side: Option<Side>,
}

/// Where a motion meets a shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    /// The share of the motion after which it would be too deep in the shape.
    pub enter: f64,
    /// The share after which it touches.
    pub stop: f64,
    pub normal: DVec2,
    pub owner: Owner,
}

impl Hit {
    /// The order in which hits count, whatever the order of the shapes.
    pub fn order(&self, other: &Self) -> Ordering {
        let key = |hit: &Self| (hit.enter, -hit.normal.y, hit.normal.x, hit.stop, hit.owner);
        key(self)
            .partial_cmp(&key(other))
            .unwrap_or(Ordering::Equal)
    }
}

impl Shape<'_> {
    pub fn of_box(bounds: Rect, is_one_way: bool) -> Self {
        Self {
            bounds,
            slopes: &[],
            owner: Owner::Object,
            is_one_way,
        }
    }

    #[inline]
    pub fn sides(self) -> impl Iterator<Item = Side> {
        let Rect { min, max } = self.bounds;
        let axes = [
            (DVec2::Y, max.y),
            (DVec2::NEG_X, -min.x),
            (DVec2::X, max.x),
            (DVec2::NEG_Y, -min.y),
        ];
        let axes = axes.map(|(normal, offset)| Side { normal, offset });
        self.slopes.iter().copied().chain(axes)
    }

    /// The first side with the greatest gap, and that gap. It is negative if they overlap.
    #[inline]
    pub fn nearest_side(self, rect: Rect) -> (DVec2, f64) {
        let gaps = self.sides().map(|side| (side.normal, side.gap(rect)));
        gaps.fold((DVec2::Y, f64::MIN), |best, next| {
            if next.1 > best.1 { next } else { best }
        })
    }

    /// When a moving rectangle overlaps it, if it ever does from now on.
    #[inline]
    pub fn span(self, rect: Rect, motion: DVec2) -> Option<Span> {
        let mut span = Span {
            enter: f64::MIN,
            leave: f64::MAX,
            side: None,
        };
        for side in self.sides() {
            let gap = side.gap(rect);
            let approach = -side.normal.dot(motion);
            if approach > 0.0 {
                if gap / approach > span.enter {
                    span.enter = gap / approach;
                    span.side = Some(side);
                }
            } else if approach < 0.0 {
                span.leave = span.leave.min(gap / approach);
            } else if gap > 0.0 || (gap == 0.0 && !owns(side)) {
                return None;
            }
        }
        (span.enter <= span.leave.min(1.0) && span.leave > 0.0).then_some(span)
    }

    /// Where it stops a moving rectangle. The outer `slack` of that meets nothing, so that the seam
    /// between two shapes does not catch it.
    #[inline]
    pub fn stops(self, rect: Rect, motion: DVec2, slack: f64) -> Option<Hit> {
        let span = self.span(rect.grown(-slack), motion)?;
        let hit = |enter, stop, normal| Hit {
            enter,
            stop,
            normal,
            owner: self.owner,
        };
        let Some(side) = span.side.filter(|_| span.enter >= 0.0) else {
            // Rounding has left it just too deep. It may go no deeper.
            let (normal, gap) = self.nearest_side(rect);
            let blocks = !self.is_one_way && gap >= -2.0 * slack && normal.dot(motion) < 0.0;
            return blocks.then(|| hit(0.0, 0.0, normal));
        };
        let stop = (side.gap(rect) / -side.normal.dot(motion)).max(0.0);
        (!self.is_one_way || side.normal.y > 0.0).then(|| hit(span.enter, stop, side.normal))
    }
}

/// Whether a ray along a side is in its shape. So a ray along a seam meets one of the two shapes,
/// and one along a floor meets none.
fn owns(side: Side) -> bool {
    side.normal.y < 0.0 || side.normal == DVec2::NEG_X
}
