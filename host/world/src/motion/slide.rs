//! Move and slide.

use glam::DVec2;

use super::mover::{Body, Mover};
use super::rect::{narrow, widen};
use super::shapes::{Hit, Owner};
use super::survey::Scenery;

/// A move ends at this many contacts.
const MOST_CONTACTS: usize = 16;
/// After this many contacts in one place, it is wedged.
const MOST_AT_ONCE: usize = 4;

/// How a mover treats what it meets.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The greatest rise over run of a floor or a ceiling. Anything steeper is a wall.
    pub steepest: f32,
    /// Whether it slides along every side alike. Otherwise it rests on floors, walks up and down
    /// them at its full speed, and climbs no wall.
    pub is_top_down: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            steepest: 1.2,
            is_top_down: false,
        }
    }
}

/// The sides of a mover that met something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sides {
    /// It ends on a floor or, seen from above, met one.
    pub floor: bool,
    /// It met a ceiling.
    pub ceiling: bool,
    /// It met a wall on its left.
    pub left: bool,
    /// It met one on its right.
    pub right: bool,
    /// It is in a solid with no short way out, and has not moved.
    pub stuck: bool,
}

/// How a move ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slid {
    /// Where the mover now is.
    pub position: [f32; 2],
    /// What is left of its velocity.
    pub velocity: [f32; 2],
    /// Where it met something.
    pub sides: Sides,
    /// That of the floor that it ends on, or else of the last side that it met, or zero.
    pub normal: [f32; 2],
    /// The floor that it ends on.
    pub ground: Option<Owner>,
    /// The last wall or ceiling that it met.
    pub obstacle: Option<Owner>,
}

impl Style {
    fn is_level(self, normal: DVec2) -> bool {
        normal.x.abs() <= f64::from(self.steepest) * normal.y.abs()
    }

    fn is_floor(self, normal: DVec2) -> bool {
        !self.is_top_down && normal.y > 0.0 && self.is_level(normal)
    }

    /// What a side leaves of a motion.
    fn deflect(self, motion: DVec2, normal: DVec2) -> DVec2 {
        let along = |motion: DVec2| motion - normal * normal.dot(motion).min(0.0);
        if normal.dot(motion) >= 0.0 {
            motion
        } else if self.is_floor(normal) {
            DVec2::new(motion.x, -motion.x * normal.x / normal.y)
        } else if !self.is_top_down && normal.y > 0.0 && along(motion).y > motion.y {
            along(DVec2::new(0.0, motion.y))
        } else {
            along(motion)
        }
    }
}

impl<S: Scenery> Mover<S> {
    /// Moves as far as it can, and tells `met` of each contact. Returns false if it is wedged.
    pub fn travel(
        &mut self,
        motion: DVec2,
        style: Style,
        mut met: impl FnMut(Hit),
    ) -> Result<bool, S::Error> {
        // At a seam, the corner of the next shape can be met in the same moment as the true side.
        // So of the contacts in one place, only the one that the mover then slides along counts.
        let mut here = [None; MOST_AT_ONCE];
        let mut count = 0;
        let mut left = motion;
        let mut way = motion;
        for _ in 0..MOST_CONTACTS {
            if way == DVec2::ZERO || count == MOST_AT_ONCE {
                break;
            }
            let hit = self.probe(way)?;
            let share = hit.map_or(1.0, |hit| hit.stop);
            self.position += way * share;
            if hit.is_none() || way.abs().max_element() * share > self.slack {
                here[..count]
                    .last()
                    .into_iter()
                    .flatten()
                    .copied()
                    .for_each(&mut met);
                count = 0;
            }
            let Some(hit) = hit else {
                return Ok(true);
            };
            here[count] = Some(hit);
            count += 1;
            left *= 1.0 - share;
            way = style.deflect(left, hit.normal);
        }
        here[..count].iter().flatten().copied().for_each(met);
        Ok(count < MOST_AT_ONCE)
    }

    fn floor_within(&mut self, motion: DVec2, style: Style) -> Result<Option<Hit>, S::Error> {
        Ok(self.probe(motion)?.filter(|hit| style.is_floor(hit.normal)))
    }

    /// Finds the floor under a mover that began at `start` and last met the floor `walked`. It
    /// follows a slope downhill, or over its crest, but not off a step.
    fn land(
        &mut self,
        start: DVec2,
        walked: Option<Hit>,
        style: Style,
    ) -> Result<Option<Hit>, S::Error> {
        let mut down = self.step_down();
        let mut floor = self.floor_within(down, style)?;
        if floor.is_none() {
            let end = std::mem::replace(&mut self.position, start);
            let left =
                walked.map_or_else(|| self.floor_within(down, style), |hit| Ok(Some(hit)))?;
            self.position = end;
            if let Some(left) = left {
                let moved = end - start;
                down.y -= moved.x.abs() * f64::from(style.steepest) + moved.y.max(0.0);
                let is_slope = |found: &Hit| left.normal.x != 0.0 || found.normal.x != 0.0;
                floor = self.floor_within(down, style)?.filter(is_slope);
            }
        }
        if let Some(floor) = floor {
            self.position += down * floor.stop;
        }
        Ok(floor)
    }
}

impl Body {
    /// Moves at `velocity` for `seconds`, and slides along what it meets. It passes through nothing
    /// and ends in nothing, at any speed.
    ///
    /// # Errors
    /// The scenery's.
    pub fn slide<S: Scenery>(
        self,
        scenery: S,
        velocity: [f32; 2],
        seconds: f32,
        style: Style,
    ) -> Result<Slid, S::Error> {
        let mut velocity = widen(velocity);
        let motion = velocity * f64::from(seconds);
        let mut mover = Mover::new(self, motion, scenery);
        let mut slid = Slid {
            position: self.position,
            ..Slid::default()
        };
        if !mover.escape()? {
            slid.sides.stuck = true;
            return Ok(slid);
        }
        let start = mover.position;
        let mut walked = None;
        let is_free = mover.travel(motion, style, |hit| {
            slid.normal = narrow(hit.normal);
            if style.is_floor(hit.normal) {
                walked = Some(hit);
                velocity.y = velocity.y.max(0.0);
                return;
            }
            velocity = style.deflect(velocity, hit.normal);
            slid.obstacle = Some(hit.owner);
            let sides = &mut slid.sides;
            match (
                style.is_level(hit.normal),
                hit.normal.to_array().map(|it| it > 0.0),
            ) {
                (true, [_, true]) => sides.floor = true,
                (true, [_, false]) => sides.ceiling = true,
                (false, [true, _]) => sides.left = true,
                (false, [false, _]) => sides.right = true,
            }
        })?;
        if !style.is_top_down
            && motion.y <= 0.0
            && let Some(floor) = mover.land(start, walked, style)?
        {
            slid.sides.floor = true;
            slid.normal = narrow(floor.normal);
            slid.ground = Some(floor.owner);
            velocity.y = 0.0;
        }
        slid.velocity = if is_free { narrow(velocity) } else { [0.0; 2] };
        slid.position = mover.settle(None)?;
        Ok(slid)
    }
}
