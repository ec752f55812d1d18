//! Eight vectors or colours at once, and the functions that shading needs.

use std::ops::{Add, Div, Mul, Sub};

use super::{Floats, Ints, LANES};

/// Three components, each in eight lanes.
#[derive(Clone, Copy)]
pub struct Triple<F>(pub [F; 3]);

/// A [`Triple`] in memory.
pub type Lanes3 = [[f32; LANES]; 3];

macro_rules! by_component {
    ($($trait:ident $method:ident),+) => {$(
        impl<F: Floats> $trait for Triple<F> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self(b): Self) -> Self {
                let Self(a) = self;
                Self([a[0].$method(b[0]), a[1].$method(b[1]), a[2].$method(b[2])])
            }
        }
    )+};
}
by_component!(Add add, Sub sub, Mul mul, Div div);

impl<F: Floats> Triple<F> {
    #[inline(always)]
    pub fn splat([x, y, z]: [f32; 3]) -> Self {
        Self([F::splat(x), F::splat(y), F::splat(z)])
    }

    #[inline(always)]
    pub fn all(value: F) -> Self {
        Self([value; 3])
    }

    #[inline(always)]
    pub fn load([x, y, z]: &Lanes3) -> Self {
        Self([F::load(x), F::load(y), F::load(z)])
    }

    #[inline(always)]
    pub fn to_arrays(self) -> Lanes3 {
        let [x, y, z] = self.0;
        [x.to_array(), y.to_array(), z.to_array()]
    }

    #[inline(always)]
    pub fn times(self, factor: F) -> Self {
        self * Self::all(factor)
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> F {
        let [x, y, z] = (self * other).0;
        x + y + z
    }

    #[inline(always)]
    pub fn cross(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([
            a[1] * b[2] - a[2] * b[1],
            a[2] * b[0] - a[0] * b[2],
            a[0] * b[1] - a[1] * b[0],
        ])
    }

    /// Zeros stay zeros.
    #[inline(always)]
    pub fn unit(self) -> Self {
        self.times(F::splat(1.0) / self.dot(self).max(F::splat(1e-30)).sqrt())
    }

    #[inline(always)]
    pub fn mix(self, other: Self, share: F) -> Self {
        self + (other - self).times(share)
    }

    #[inline(always)]
    pub fn max(self, Self(b): Self) -> Self {
        let Self(a) = self;
        Self([a[0].max(b[0]), a[1].max(b[1]), a[2].max(b[2])])
    }

    #[inline(always)]
    pub fn clamp(self, low: f32, high: f32) -> Self {
        let [x, y, z] = self.0;
        Self([x.clamp(low, high), y.clamp(low, high), z.clamp(low, high)])
    }

    #[inline(always)]
    pub fn exp(self) -> Self {
        let [x, y, z] = self.0;
        Self([exp(x), exp(y), exp(z)])
    }

    #[inline(always)]
    pub fn select(mask: F::Ints, Self(yes): Self, Self(no): Self) -> Self {
        Self([
            F::select(mask, yes[0], no[0]),
            F::select(mask, yes[1], no[1]),
            F::select(mask, yes[2], no[2]),
        ])
    }
}

/// eˣ to about one part in 10⁵. It stays between e⁻⁴⁰ and e⁴⁰, far from slow subnormal numbers.
#[inline(always)]
pub fn exp<F: Floats>(x: F) -> F {
    let power = x.clamp(-40.0, 40.0).scaled(std::f32::consts::LOG2_E);
    let whole = power.floor();
    let part = power - whole;
    let high = part.scaled(0.013_534).plus(0.052_011);
    let rise = ((high * part).plus(0.241_443) * part).plus(0.693_004) * part;
    rise.plus(1.0) * F::from_bits((whole.to_ints() + F::Ints::splat(127)).shl(23))
}

/// 3t² − 2t³, with t clamped to 0…1.
#[inline(always)]
pub fn ease<F: Floats>(t: F) -> F {
    let t = t.clamp(0.0, 1.0);
    t * t * t.scaled(-2.0).plus(3.0)
}

/// Whether a mask has any lane set.
#[inline(always)]
pub fn any<I: Ints>(mask: I) -> bool {
    mask.signs() != 0
}
