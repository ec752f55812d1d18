//! A value that changes with time, given by keys.

use std::{array::from_fn, sync::Arc};

use vitrine_math::{acos, sin};

/// Nearer than this, two rotations are mixed along a straight line, which then differs by 10⁻⁶.
const NEARLY_PARALLEL: f64 = 0.9995;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: the tangent that arrives, its own, and the tangent that leaves.
    Cubic,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Curve {
    /// At least one. They are finite, and never fall.
    pub times: Arc<[f32]>,
    /// Finite, and as many as the times need.
    pub values: Arc<[f32]>,
    /// The numbers in one value.
    pub width: usize,
    pub interpolation: Interpolation,
}

impl Curve {
    /// The last key that is not later than `seconds`, or else the first; and the share of the way
    /// to the next, which is 0 if there is none.
    fn locate(&self, seconds: f32) -> (usize, f64) {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return (next.saturating_sub(1), 0.0);
        }
        let passed = f64::from(seconds) - f64::from(self.times[next - 1]);
        (next - 1, passed / self.span(next - 1))
    }

    fn span(&self, key: usize) -> f64 {
        f64::from(self.times[key + 1]) - f64::from(self.times[key])
    }

    /// `N` numbers of the `nth` value, from `lane` on.
    fn read<const N: usize>(&self, nth: usize, lane: usize) -> [f64; N] {
        let values = &self.values[nth * self.width + lane..][..N];
        from_fn(|at| values[at].into())
    }

    /// `N` numbers of its value, from `lane` on.
    pub fn sample<const N: usize>(&self, seconds: f32, lane: usize) -> [f64; N] {
        self.sample_with(seconds, lane, |from, to, share| {
            from_fn(|at| lerp(from[at], to[at], share))
        })
    }

    /// Its value as a quaternion, of any length.
    pub fn sample_rotation(&self, seconds: f32) -> [f64; 4] {
        self.sample_with(seconds, 0, slerp)
    }

    fn sample_with<const N: usize>(
        &self,
        seconds: f32,
        lane: usize,
        mix: impl Fn([f64; N], [f64; N], f64) -> [f64; N],
    ) -> [f64; N] {
        let (key, t) = self.locate(seconds);
        match self.interpolation {
            Interpolation::Cubic if t == 0.0 => self.read(3 * key + 1, lane),
            Interpolation::Cubic => {
                let [from, leaving, arriving, to] =
                    [1, 2, 3, 4].map(|nth| self.read::<N>(3 * key + nth, lane));
                let span = self.span(key);
                let share = t * t * (3.0 - 2.0 * t);
                let leaves = span * t * (1.0 - t) * (1.0 - t);
                let arrives = span * t * t * (t - 1.0);
                from_fn(|at| {
                    lerp(from[at], to[at], share) + leaving[at] * leaves + arriving[at] * arrives
                })
            }
            _ if t == 0.0 => self.read(key, lane),
            _ => mix(self.read(key, lane), self.read(key + 1, lane), t),
        }
    }
}

pub(super) fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

fn dot(a: [f64; 4], b: [f64; 4]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// A quaternion at unit length. One that has none turns nothing.
pub(super) fn unit(rotation: [f64; 4]) -> [f64; 4] {
    let length = libm::sqrt(dot(rotation, rotation));
    if length.is_normal() {
        rotation.map(|part| part / length)
    } else {
        [0.0, 0.0, 0.0, 1.0]
    }
}

/// Turns evenly from one quaternion to another, the short way round.
pub(super) fn slerp(from: [f64; 4], to: [f64; 4], share: f64) -> [f64; 4] {
    let cosine = dot(from, to);
    let [of_from, of_to] = if cosine.abs() < NEARLY_PARALLEL {
        let angle = acos(cosine.abs());
        let sine = libm::sqrt(1.0 - cosine * cosine);
        [1.0 - share, share].map(|part| sin(part * angle) / sine)
    } else {
        [1.0 - share, share]
    };
    let of_to = if cosine < 0.0 { -of_to } else { of_to };
    from_fn(|at| from[at] * of_from + to[at] * of_to)
}
