//! A third-person camera that walls do not block. `docs/spec/feel.md` states the arithmetic.

use std::sync::Arc;

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Camera, Manifest, Projection};
use vitrine_math::{atan2, cos, sin, tan};

use super::follow::nearest;
use crate::failure::Failure;
use crate::words::{COORDINATE, within};

type Vector = [f64; 3];

/// The seconds in which it goes about two thirds of the way back out.
const EASING: f64 = 0.3;
/// The eye stays this far from what it looks at, so that it has a direction.
const CLOSEST: f32 = 0.05;
const FARTHEST: f32 = 1e6;
const MOST_TAGS: usize = 16;
/// A longer name is cut to this on its way from a game.
const LONGEST_TAG: usize = 512;

/// What the game asks of it.
#[derive(Clone)]
pub struct Settings {
    pub target: u32,
    /// To the picture's right, and up.
    pub offset: [f32; 2],
    pub lag: f32,
    /// The least and the greatest.
    pub pitches: [f32; 2],
    pub tags: Arc<[String]>,
}

impl Settings {
    pub fn check(&self) -> Result<(), Failure> {
        within("an offset", self.offset, -FARTHEST..=FARTHEST)?;
        within("a lag", [self.lag], 0.0..=60.0)?;
        if !within("a pitch", self.pitches, -89.0..=89.0)?.is_sorted() {
            return Err(Failure::Misuse("the least pitch comes first".into()));
        }
        Ok(())
    }
}

/// Where a camera is from what it looks at. The angles are in degrees.
#[derive(Clone, Copy, Default)]
pub struct Orbit {
    pub yaw: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Orbit {
    /// That of any camera; all 0 unless its numbers are in range.
    pub fn of(camera: &Camera) -> Self {
        let mut numbers = camera.position.iter().chain(&camera.look_at);
        if !numbers.all(|number| COORDINATE.contains(number)) {
            return Self::default();
        }
        let back = between(
            camera.look_at.map(f64::from),
            camera.position.map(f64::from),
        );
        let [x, y, z] = back.map(|part| part + 0.0);
        Self {
            yaw: atan2(x, z).to_degrees() as f32,
            pitch: atan2(y, (x * x + z * z).sqrt()).to_degrees() as f32,
            distance: length(back) as f32,
        }
    }

    /// The unit vectors to the picture's right, to its top, and toward the eye.
    fn axes(self) -> [Vector; 3] {
        let [east, south] = [sin, cos].map(|part| part(f64::from(self.yaw).to_radians()));
        let [rise, level] = [sin, cos].map(|part| part(f64::from(self.pitch).to_radians()));
        [
            [south, 0.0, -east],
            [-rise * east, level, -rise * south],
            [level * east, rise, level * south],
        ]
    }

    /// The level direction of a stick, no longer than 1.
    pub fn relative(self, stick: [f32; 2]) -> [f32; 3] {
        let [right, forward] = stick.map(f64::from);
        let most = length([right, forward, 0.0]).max(1.0);
        let [[x, _, z], ..] = self.axes();
        let way = [x * right + z * forward, 0.0, z * right - x * forward];
        narrow(way.map(|part| part / most))
    }
}

#[derive(Clone)]
pub struct Chase {
    pub settings: Settings,
    /// In range, and within the settings' pitches.
    pub orbit: Orbit,
    /// Once it has been placed: the point that trails the target, and how far out the eye is.
    pub trail: Option<([f32; 3], f32)>,
}

fn between(from: Vector, to: Vector) -> Vector {
    [0, 1, 2].map(|axis| to[axis] - from[axis])
}

fn along(from: Vector, way: Vector, by: f64) -> Vector {
    [0, 1, 2].map(|axis| from[axis] + way[axis] * by)
}

fn length([x, y, z]: Vector) -> f64 {
    (x * x + y * y + z * z).sqrt()
}

fn narrow(vector: Vector) -> [f32; 3] {
    vector.map(|part| part as f32 + 0.0)
}

/// How far the eye keeps from any surface: a little more than to a corner of its near plane.
pub fn clearance(camera: &Camera, manifest: &Manifest) -> f64 {
    let rise = match camera.projection {
        Projection::Perspective { fov_deg } if (1.0..=179.0).contains(&fov_deg) => {
            tan(f64::from(fov_deg).to_radians() / 2.0)
        }
        _ => 0.0,
    };
    let [width, height] = manifest.resolution.map(f64::from);
    let corner = f64::from(camera.near) * length([rise * width / height, rise, 1.0]);
    // A NaN fails the comparison.
    if corner > 0.0 {
        (1.25 * corner).min(10.0)
    } else {
        0.0
    }
}

impl Chase {
    /// Checks where a game wants it, and holds that within the pitches.
    pub fn aim(
        &mut self,
        Orbit {
            yaw,
            pitch,
            distance,
        }: Orbit,
    ) -> Result<(), Failure> {
        within("an angle", [yaw, pitch], COORDINATE)?;
        within("a camera's distance", [distance], CLOSEST..=FARTHEST)?;
        let [least, greatest] = self.settings.pitches;
        let yaw = f64::from(yaw);
        self.orbit = Orbit {
            yaw: (yaw - 360.0 * nearest(yaw / 360.0)) as f32 + 0.0,
            pitch: pitch.clamp(least, greatest) + 0.0,
            distance,
        };
        Ok(())
    }

    /// The camera one tick on. `target` is within [`COORDINATE`]. `cast` gives the distance to the
    /// first thing on a ray, from its origin, its direction and its reach.
    pub fn advance<E>(
        &mut self,
        camera: Camera,
        target: [f32; 3],
        manifest: &Manifest,
        mut cast: impl FnMut(Vector, Vector, f64) -> Result<Option<f64>, E>,
    ) -> Result<Camera, E> {
        let dt = f64::from(manifest.dt());
        let room = clearance(&camera, manifest);
        let [right, up, back] = self.orbit.axes();
        let [aside, above] = self.settings.offset.map(f64::from);
        let head = along(target.map(f64::from), [0.0, 1.0, 0.0], above);
        let share = dt / (f64::from(self.settings.lag) + dt);
        let toward = |from: Vector| along(from, between(from, head), share);
        let trail = self
            .trail
            .map_or(head, |(from, _)| toward(from.map(f64::from)));

        // The point that it looks at may have cut a corner, so it stays in sight of the head.
        let mut pivot = along(trail, right, aside);
        let way = between(head, pivot);
        if let Some(wall) = cast(head, way, length(way) + room)? {
            pivot = along(head, way, (wall - room).max(0.0) / length(way));
        }

        // One ray from that point, and four beside it that make room for the near plane.
        let mut free = f64::from(self.orbit.distance);
        for [across, rise] in [
            [0.0, 0.0],
            [-1.0, -1.0],
            [1.0, -1.0],
            [-1.0, 1.0],
            [1.0, 1.0],
        ] {
            let beside = along(right.map(|part| part * across * room), up, rise * room);
            // A ray that began behind a wall would take the wall's back for an obstacle.
            let wall = cast(pivot, beside, length(beside))?;
            let start = along(
                pivot,
                beside,
                wall.map_or(1.0, |wall| wall / length(beside) / 2.0),
            );
            if let Some(wall) = cast(start, back, free + room)? {
                free = (wall - room).max(CLOSEST.into());
            }
        }
        let out = match self.trail.map(|(_, out)| f64::from(out)) {
            Some(out) if out < free => out + (free - out) * (dt / (EASING + dt)),
            _ => free,
        };
        self.trail = Some((narrow(trail), out as f32));
        Ok(Camera {
            position: narrow(along(pivot, back, out)),
            look_at: narrow(pivot),
            ..camera
        })
    }

    pub fn write(&self, out: &mut Writer) {
        let Self {
            settings,
            orbit:
                Orbit {
                    yaw,
                    pitch,
                    distance,
                },
            trail,
        } = self;
        let Settings {
            target,
            offset,
            lag,
            pitches,
            tags,
        } = settings;
        out.u32(*target);
        out.floats(offset);
        out.floats(&[*lag]);
        out.floats(pitches);
        out.list(tags.iter(), |out, tag| out.text(tag));
        out.floats(&[*yaw, *pitch, *distance]);
        out.option(*trail, |out, ([x, y, z], length)| {
            out.floats(&[x, y, z, length])
        });
    }

    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let settings = Settings {
            target: from.u32()?,
            offset: from.floats()?,
            lag: from.floats::<1>()?[0],
            pitches: from.floats()?,
            tags: from
                .list(("tags", MOST_TAGS), |from| from.text().map(String::from))?
                .into(),
        };
        let [yaw, pitch, distance] = from.floats()?;
        let orbit = Orbit {
            yaw,
            pitch,
            distance,
        };
        let trail: Option<[f32; 4]> = from.option(Reader::floats)?;
        let chase = Self {
            settings,
            orbit,
            trail: trail.map(|[x, y, z, out]| ([x, y, z], out)),
        };
        let is_possible = chase.settings.check().is_ok()
            && chase
                .settings
                .tags
                .iter()
                .all(|tag| tag.len() <= LONGEST_TAG)
            && chase.clone().aim(orbit).is_ok()
            && trail.iter().flatten().all(|value| value.is_finite());
        Malformed::unless(is_possible, "its camera is out of range").map(|()| chase)
    }
}
