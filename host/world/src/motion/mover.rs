//! A box on its way among shapes: the steps that sliding and being carried share.

use glam::DVec2;

use super::rect::{Rect, narrow, widen};
use super::shapes::{Hit, Shape};
use super::survey::{Scenery, Survey};

/// The slack as a share of the coordinates: four to eight steps of an `f32`.
const SLACK: f64 = 1.0 / (1 << 21) as f64;
/// How often a rounded position is moved out of a shape.
const MOST_NUDGES: usize = 6;

/// A box that moves.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    /// The box around its position. It must [have an area](Rect::has_area).
    pub local: Rect,
    /// Where it is.
    pub position: [f32; 2],
}

pub(super) struct Mover<S> {
    pub position: DVec2,
    /// How deep it may be in a shape without being stopped by it.
    pub slack: f64,
    local: Rect,
    survey: Survey<S>,
}

impl<S: Scenery> Mover<S> {
    pub fn new(body: Body, motion: DVec2, scenery: S) -> Self {
        let position = widen(body.position);
        let size = body.local.size();
        let length = motion.abs().max_element();
        let extent = body.local.extent() + position.abs().max_element();
        let slack = (extent * SLACK).min(size.min_element() / 8.0);
        let margin = (1.25 * length).min(size.max_element()) + 8.0 * slack;
        Self {
            position,
            slack,
            local: body.local,
            survey: Survey::new(scenery, margin),
        }
    }

    pub fn rect(&self) -> Rect {
        self.local.moved(self.position)
    }

    /// The motion that tells whether it stands on something.
    pub fn step_down(&self) -> DVec2 {
        DVec2::new(0.0, -4.0 * self.slack)
    }

    /// What would stop `motion`. It does not move.
    pub fn probe(&mut self, motion: DVec2) -> Result<Option<Hit>, S::Error> {
        let rect = self.rect();
        let slack = self.slack;
        (self.survey).first_hit(rect, motion, |shape| shape.stops(rect, motion, slack))
    }

    /// Leaves the solids that it is in, by the shortest way along an axis that is no longer than
    /// itself and enters no other. Returns whether it is free.
    pub fn escape(&mut self) -> Result<bool, S::Error> {
        let rect = self.rect();
        let slack = self.slack;
        let holds =
            |shape: &Shape| !shape.is_one_way && shape.nearest_side(rect.grown(-slack)).1 < 0.0;
        if !self.survey.near(rect)?.any(|shape| holds(&shape)) {
            return Ok(true);
        }
        let mut shortest: Option<(f64, DVec2)> = None;
        for way in [DVec2::Y, DVec2::NEG_X, DVec2::X, DVec2::NEG_Y] {
            let spans =
                (self.survey.near(rect)?.filter(holds)).filter_map(|shape| shape.span(rect, way));
            let length = spans.map(|span| span.leave).fold(0.0, f64::max);
            let is_shorter = shortest.is_none_or(|(best, _)| length < best);
            if !is_shorter || length > rect.size().dot(way.abs()) {
                continue;
            }
            let motion = way * length;
            let meet = |shape: Shape| shape.stops(rect, motion, slack).filter(|_| !holds(&shape));
            if self.survey.first_hit(rect, motion, meet)?.is_none() {
                shortest = Some((length, motion));
            }
        }
        if let Some((_, motion)) = shortest {
            self.position += motion;
        }
        Ok(shortest.is_some())
    }

    /// Its position as `f32`s, rounded away from whatever it touches, `also` included.
    pub fn settle(&mut self, also: Option<Shape>) -> Result<[f32; 2], S::Error> {
        let mut rounded = narrow(self.position);
        for nudge in 0..MOST_NUDGES {
            let rect = self.local.moved(widen(rounded));
            let shallow = -2.0 * self.slack..0.0;
            let grazed = |shape: Shape| {
                let (normal, gap) = shape.nearest_side(rect);
                let counts = shallow.contains(&gap) && (!shape.is_one_way || normal.y > 0.0);
                counts.then_some((gap, -normal.y, normal.x))
            };
            let grazes = self.survey.near(rect)?.filter_map(grazed);
            let deepest = (grazes.chain(also.and_then(grazed)))
                .reduce(|best, next| if next < best { next } else { best });
            let Some((gap, down, right)) = deepest else {
                break;
            };
            // Straight up from a slope, or a mover that stands on one would creep. If that has not
            // helped twice, it is in a wedge, which it leaves sideways.
            let is_sideways = down.abs() < 1.0 / 32.0 || (nudge >= 2 && right.abs() >= 1.0 / 32.0);
            let (axis, lean) = if is_sideways { (0, right) } else { (1, -down) };
            let old = rounded[axis];
            let new = (f64::from(old) - gap / lean) as f32;
            rounded[axis] = if lean > 0.0 {
                new.max(old.next_up()) + 0.0
            } else {
                new.min(old.next_down()) + 0.0
            };
        }
        Ok(rounded)
    }
}
