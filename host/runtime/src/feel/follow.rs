//! A camera that follows an entity. `docs/spec/feel.md` states the arithmetic.

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Camera, Manifest, Projection};

use crate::failure::Failure;
use crate::words::{COORDINATE, within};

/// What the game asks of it.
#[derive(Clone, Copy)]
pub struct Settings {
    pub target: u32,
    pub lag: f32,
    pub slack: [f32; 2],
    pub offset: [f32; 2],
    /// The least x and y, and the greatest.
    pub bounds: Option<[f32; 4]>,
}

impl Settings {
    pub fn checked(self) -> Result<Self, Failure> {
        within("a lag", [self.lag], 0.0..=60.0)?;
        within("a slack", self.slack, 0.0..=1e9)?;
        within("an offset", self.offset, COORDINATE)?;
        let [left, bottom, right, top] =
            within("bounds", self.bounds.unwrap_or_default(), COORDINATE)?;
        if left > right || bottom > top {
            return Err(Failure::Misuse(
                "the least corner of the bounds comes first".into(),
            ));
        }
        Ok(self)
    }
}

#[derive(Clone, Copy)]
pub struct Follow {
    pub settings: Settings,
    /// The middle of the view before it is put on whole pixels, once it has been placed.
    pub center: Option<[f32; 2]>,
}

/// The nearest whole number; a half goes up.
pub fn nearest(value: f64) -> f64 {
    (value + 0.5).floor()
}

/// The side of a pixel, if an orthographic camera fills this many rows.
pub fn pixel_side(camera: &Camera, rows: u32) -> Option<f64> {
    match camera.projection {
        Projection::Orthographic { size } if (1e-9..=1e9).contains(&size) => {
            Some(f64::from(size) / f64::from(rows))
        }
        _ => None,
    }
}

/// The same camera, moved to look at this x and y.
pub fn centered(camera: Camera, [x, y]: [f32; 2]) -> Camera {
    let Camera {
        position, look_at, ..
    } = camera;
    // A camera that is not finite keeps no slant, since the sign of a NaN differs between CPUs.
    let slant = |axis: usize| Some(position[axis] - look_at[axis]).filter(|it| it.is_finite());
    Camera {
        position: [
            x + slant(0).unwrap_or(0.0),
            y + slant(1).unwrap_or(0.0),
            position[2],
        ],
        look_at: [x, y, look_at[2]],
        ..camera
    }
}

/// A value between two ends, or their middle if they are the wrong way round.
fn held(value: f64, least: f64, greatest: f64) -> f64 {
    if least <= greatest {
        value.clamp(least, greatest)
    } else {
        (least + greatest) / 2.0
    }
}

impl Follow {
    /// The camera one tick on. `target` is within [`COORDINATE`].
    pub fn advance(
        &mut self,
        camera: Camera,
        target: [f32; 2],
        bounds: Option<[f32; 4]>,
        manifest: &Manifest,
    ) -> Camera {
        let pixel = pixel_side(&camera, manifest.resolution[1]);
        let dt = f64::from(manifest.dt());
        let share = dt / (f64::from(self.settings.lag) + dt);
        let bounds = bounds.unwrap_or([-4e9, -4e9, 4e9, 4e9]).map(f64::from);
        let mut center = [0.0; 2];
        let shown = [0, 1].map(|axis| {
            let pixels = f64::from(manifest.resolution[axis]);
            let half = pixel.map_or(0.0, |pixel| pixel * pixels / 2.0);
            let inside = |at| held(at, bounds[axis] + half, bounds[axis + 2] - half);
            let target = f64::from(target[axis]);
            let aim = target + f64::from(self.settings.offset[axis]);
            let slack = f64::from(self.settings.slack[axis]);
            let before = self.center.map(|center| f64::from(center[axis]));
            let toward =
                |from: f64| from + (inside(from.clamp(aim - slack, aim + slack)) - from) * share;
            center[axis] = inside(before.map_or(aim, toward)) as f32 + 0.0;
            let Some(pixel) = pixel else {
                return center[axis];
            };

            // The target and the camera round together, so that it does not tremble in the picture.
            let now = f64::from(center[axis]);
            let edge = (now - half) / pixel;
            let mut whole = nearest(target / pixel) + nearest(edge - target / pixel);
            // But the camera never steps against its own way, or all else would tremble instead.
            let last = nearest((f64::from(camera.look_at[axis]) - half) / pixel);
            let is_astray = before.is_some_and(|before| (now - before) * (whole - last) <= 0.0);
            if is_astray && (last - edge).abs() <= 1.0 {
                whole = last;
            }
            let least = (bounds[axis] / pixel).ceil();
            let greatest = (bounds[axis + 2] / pixel).floor() - pixels;
            (nearest(held(whole, least, greatest)) * pixel + half) as f32 + 0.0
        });
        self.center = Some(center);
        centered(camera, shown)
    }

    pub fn write(&self, out: &mut Writer) {
        let Self { settings, center } = self;
        let Settings {
            target,
            lag,
            slack,
            offset,
            bounds,
        } = settings;
        out.u32(*target);
        out.floats(&[*lag]);
        out.floats(slack);
        out.floats(offset);
        out.option(*bounds, |out, bounds| out.floats(&bounds));
        out.option(*center, |out, center| out.floats(&center));
    }

    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let settings = Settings {
            target: from.u32()?,
            lag: from.floats::<1>()?[0],
            slack: from.floats()?,
            offset: from.floats()?,
            bounds: from.option(Reader::floats)?,
        };
        let center: Option<[f32; 2]> = from.option(Reader::floats)?;
        let is_finite = center.iter().flatten().all(|value| value.is_finite());
        Malformed::unless(
            is_finite && settings.checked().is_ok(),
            "its camera is out of range",
        )?;
        Ok(Self { settings, center })
    }
}
