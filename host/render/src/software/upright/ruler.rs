//! Which texel each column or row of a quad shows.

use vitrine_assets::{Filter, Wrap};

use crate::software::geometry::SUBPIXELS;
use crate::software::sampler::NUDGE;
use crate::vector::floor;

/// The most by which one operation on `f32` is off, as a share of its result.
const ROUNDING: f32 = f32::EPSILON / 2.0;
/// A texel, in the fixed point of a [`Ruler`].
const ONE: i64 = 1 << 32;
/// The most texels that a place may be from the texture's edge.
const FARTHEST: f32 = (1 << 20) as f32;

/// One side of a quad, and the side of the texture that lies along it.
pub struct Side {
    /// Its ends, in subpixels.
    pub ends: [i32; 2],
    /// The texture coordinate at each.
    pub coordinates: [f32; 2],
    /// The first pixel whose centre it covers, and how many it does.
    pub pixels: [i32; 2],
    pub texels: u32,
    pub wrap: Wrap,
    /// What it may show; see [`Cell`](crate::software::cell::Cell).
    pub span: Option<[u16; 2]>,
}

/// The places in a texture of evenly spaced pixels.
#[derive(Clone, Copy, Default)]
pub struct Ruler {
    start: i64,
    step: i64,
    /// The first and last texel that may be shown.
    bounds: [i32; 2],
    /// The texels after which it repeats, or 0 if it is clamped.
    period: i64,
}

/// A ruler, with how far it moves for each pixel and how far off the triangles may be, in texels.
pub struct Measured {
    pub ruler: Ruler,
    pub step: f32,
    pub error: f32,
}

impl Side {
    /// The subpixels from its first end to the centre of its first pixel.
    #[inline(always)]
    fn to_centre(&self) -> i32 {
        self.pixels[0] * SUBPIXELS + SUBPIXELS / 2 - self.ends[0]
    }

    /// The start and step of `nearest`, if it shows as many whole texels as it has pixels. No
    /// centre is then nearer to a texel's edge than the nudge.
    #[inline(always)]
    fn one_to_one(&self, [from, to]: [f32; 2], error: f32) -> Option<(i64, i64)> {
        let (first, last) = (floor(from + 0.5), floor(to + 0.5));
        let off = (from - first as f32).abs() + (to - last as f32).abs();
        let (texels, length) = ((last - first) * SUBPIXELS, self.ends[1] - self.ends[0]);
        let passed = self.to_centre() >> SUBPIXELS.ilog2();
        let (texel, step) = if texels == length {
            (first + passed, ONE)
        } else {
            (first - 1 - passed, -ONE)
        };
        (texels.abs() == length.abs() && error + off < NUDGE)
            .then_some((i64::from(texel) * ONE, step))
    }

    /// The start and step at any scale, if every pixel is clear of the places where a sample changes.
    #[inline(always)]
    fn scaled(&self, is_nearest: bool, error: f32) -> Option<(i64, i64)> {
        let from = f64::from(self.coordinates[0]) * f64::from(self.texels);
        let to = f64::from(self.coordinates[1]) * f64::from(self.texels);
        let slope = (to - from) / f64::from(self.ends[1] - self.ends[0]);
        let (centre, step) = (
            from + slope * f64::from(self.to_centre()),
            slope * f64::from(SUBPIXELS),
        );
        // As in the sampler: `nearest` looks a little ahead, and `bilinear` takes the texel half a
        // texel on as its second, with a weight that is rounded to 256ths.
        let (start, unit) = if is_nearest {
            (centre + step * f64::from(NUDGE), ONE)
        } else {
            (centre + 128.5 / 256.0, ONE >> 8)
        };
        let fixed = |texels: f64| (texels * ONE as f64) as i64;
        let (start, step, count) = (fixed(start), fixed(step), i64::from(self.pixels[1]));
        // Each step is cut short by less than one.
        let margin = fixed(error.into()).min(ONE) + count;
        let is_clear = |pixel: i64| (start + step * pixel + margin) & (unit - 1) > 2 * margin;
        (0..count).all(is_clear).then_some((start, step))
    }
}

impl Ruler {
    /// `None` if rounding could make triangles that are this `thin` sample any pixel otherwise.
    #[inline(always)]
    pub fn measure(side: &Side, filter: Filter, thin: f32) -> Option<Measured> {
        let texels = side.texels as f32;
        let [from, to] = [side.coordinates[0] * texels, side.coordinates[1] * texels];
        let (low, high) = if from < to { (from, to) } else { (to, from) };
        let is_inside = (low >= 0.0) & (high <= texels);
        let is_nearest = filter == Filter::Nearest;
        let wrap = if side.span.is_some() {
            Wrap::Clamp
        } else {
            side.wrap
        };
        let reach = if is_inside {
            high
        } else if wrap == Wrap::Repeat || (wrap == Wrap::Clamp && is_nearest) {
            Some(low.abs() + high.abs() + texels).filter(|&reach| reach < FARTHEST)?
        } else {
            return None;
        };
        // A coordinate is rounded at most seven times on its way to a texel, here or there, and
        // the weights and the nudge add what thinness makes of theirs.
        let error = ROUNDING * (reach * (7.0 + thin * 0.25) + (high - low) * 24.0 * thin + 2.0);
        let (start, step) = match side.one_to_one([from, to], error) {
            Some(line) if is_nearest => line,
            _ => side.scaled(is_nearest, error)?,
        };
        let repeats = wrap == Wrap::Repeat && !(is_inside && is_nearest);
        let ruler = Self {
            start,
            step,
            bounds: match side.span {
                Some([first, end]) => [i32::from(first), i32::from(end) - 1],
                None => [0, side.texels as i32 - 1],
            },
            period: if repeats { side.texels.into() } else { 0 },
        };
        let step = step.abs() as f32 / ONE as f32;
        Some(Measured { ruler, step, error })
    }

    #[inline(always)]
    fn at(&self, pixel: i32) -> i64 {
        self.start + self.step * i64::from(pixel)
    }

    #[inline(always)]
    fn wrapped(&self, texel: i32) -> i32 {
        let [first, last] = self.bounds;
        if self.period > 0 {
            texel.rem_euclid(self.period as i32)
        } else {
            texel.max(first).min(last)
        }
    }

    /// The texel of a pixel, which is counted from the quad's first.
    #[inline(always)]
    pub fn nearest(&self, pixel: i32) -> i32 {
        self.wrapped((self.at(pixel) >> 32) as i32)
    }

    /// The texels on either side of a pixel, and the second's weight in 256ths.
    #[inline(always)]
    pub fn neighbours(&self, pixel: i32) -> [i32; 3] {
        let fine = (self.at(pixel) >> 24) as i32;
        let second = fine >> 8;
        [self.wrapped(second - 1), self.wrapped(second), fine & 0xff]
    }

    /// If `count` pixels show a run of texels one for one: the first's, and 1 or −1 to the next.
    #[inline(always)]
    pub fn run(&self, pixel: i32, count: i32) -> Option<[i32; 2]> {
        let (first, step) = ((self.at(pixel) >> 32) as i32, (self.step >> 32) as i32);
        let first = if self.period > 0 {
            self.wrapped(first)
        } else {
            first
        };
        let holds = |texel: i32| (self.bounds[0] <= texel) & (texel <= self.bounds[1]);
        let is_run = self.step.abs() == ONE && holds(first) & holds(first + step * (count - 1));
        is_run.then_some([first, step])
    }
}
