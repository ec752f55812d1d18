//! Asks for the shapes along a motion, and for no more than it must.

use std::convert::Infallible;

use glam::DVec2;

use super::rect::Rect;
use super::shapes::{Hit, Shape, Shapes};

/// The cells along a side of what a long motion asks for at a time.
const CELLS_A_PIECE: f64 = 4.0;

/// Where a scenery has a shape in every cell, at worst.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// The rectangle around the cells.
    pub bounds: Rect,
    /// A cell's side, above 0.
    pub cell: f32,
}

/// The shapes that stop a motion.
pub trait Scenery {
    /// Why it may refuse more work.
    type Error;

    /// Adds every shape that overlaps or touches `area`. It may add others.
    ///
    /// # Errors
    /// Any ends the motion.
    fn gather(&mut self, area: Rect, shapes: &mut Shapes) -> Result<(), Self::Error>;

    /// Hears that this many sides are about to be looked at.
    ///
    /// # Errors
    /// Any ends the motion.
    fn count(&mut self, _sides: usize) -> Result<(), Self::Error> {
        Ok(())
    }

    /// A motion across these cells is asked for in pieces, so that it costs its length and not
    /// its area. The result is the same.
    fn tiling(&self) -> Option<Tiling> {
        None
    }
}

impl Scenery for &Shapes {
    type Error = Infallible;

    fn gather(&mut self, area: Rect, shapes: &mut Shapes) -> Result<(), Infallible> {
        self.near(area).for_each(|shape| shapes.add(shape));
        Ok(())
    }
}

pub(super) struct Survey<S> {
    scenery: S,
    shapes: Shapes,
    /// Where `shapes` has all that there is.
    covered: Option<Rect>,
    /// How much more it asks for, so that one question serves a whole short move.
    margin: f64,
}

impl<S: Scenery> Survey<S> {
    pub fn new(scenery: S, margin: f64) -> Self {
        Self {
            scenery,
            shapes: Shapes::default(),
            covered: None,
            margin,
        }
    }

    #[inline]
    pub fn near(&mut self, area: Rect) -> Result<impl Iterator<Item = Shape<'_>>, S::Error> {
        if !self.covered.is_some_and(|covered| covered.contains(area)) {
            let wider = area.grown(self.margin);
            self.shapes.clear();
            self.scenery.gather(wider, &mut self.shapes)?;
            self.covered = Some(wider);
        }
        self.scenery.count(self.shapes.side_count())?;
        Ok(self.shapes.near(area))
    }

    /// The first of the hits that `meet` finds on the way of `rect`.
    pub fn first_hit(
        &mut self,
        rect: Rect,
        motion: DVec2,
        meet: impl Fn(Shape) -> Option<Hit>,
    ) -> Result<Option<Hit>, S::Error> {
        let (first, last, step) = self.pieces(rect, motion);
        let mut from = 0.0;
        loop {
            let to = match from {
                _ if from < first => first,
                _ if from < last && from + step > from => (from + step).min(1.0),
                _ => 1.0,
            };
            let area = rect.moved(motion * from).union(rect.moved(motion * to));
            let hit = self.near(area)?.filter_map(&meet).min_by(Hit::order);
            if to == 1.0 || hit.is_some_and(|hit| hit.enter < to) {
                return Ok(hit);
            }
            from = to;
        }
    }

    /// The shares of a motion between which it is cut into pieces, and the share of each.
    fn pieces(&self, rect: Rect, motion: DVec2) -> (f64, f64, f64) {
        const WHOLE: (f64, f64, f64) = (0.0, 0.0, 1.0);
        let length = motion.abs().max_element();
        let side = rect.size().max_element();
        if length <= side {
            return WHOLE;
        }
        let Some(Tiling { bounds, cell }) = self.scenery.tiling() else {
            return WHOLE;
        };
        let piece = (CELLS_A_PIECE * f64::from(cell)).max(side);
        if length <= piece {
            return WHOLE;
        }
        let cells = Shape::of_box(bounds.grown(piece), false);
        let span = cells.span(rect, motion);
        span.map_or(WHOLE, |span| (span.enter, span.leave, piece / length))
    }
}
