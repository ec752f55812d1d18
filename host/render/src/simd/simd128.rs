//! The path for a browser: two of wasm's vectors make the eight lanes.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::cast;

use super::{Floats, Ints, LANES, operators};

#[derive(Clone, Copy)]
pub struct Int8([v128; 2]);
#[derive(Clone, Copy)]
pub struct Float8([v128; 2]);

macro_rules! halves {
    ($apply:expr, $($operand:expr),+) => { [$apply($($operand.0[0]),+), $apply($($operand.0[1]),+)] };
}

macro_rules! lanes {
    ($apply:expr, $($operand:expr),+) => { Self(halves!($apply, $($operand),+)) };
}

operators!(Int8: Add add i32x4_add; Sub sub i32x4_sub; Mul mul i32x4_mul; BitAnd bitand v128_and; BitOr bitor v128_or;);
operators!(Float8: Add add f32x4_add; Sub sub f32x4_sub; Mul mul f32x4_mul; Div div f32x4_div;);

impl Ints for Int8 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([i32x4_splat(value); 2])
    }

    #[inline(always)]
    fn load(values: &[i32; LANES]) -> Self {
        Self(cast(*values))
    }

    #[inline(always)]
    fn to_array(self) -> [i32; LANES] {
        cast(self.0)
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        lanes!(|value| i32x4_shl(value, bits as u32), self)
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        lanes!(|value| u32x4_shr(value, bits as u32), self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(i32x4_min, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(i32x4_max, self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        lanes!(i32x4_gt, self, other)
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let [low, high] = halves!(i32x4_bitmask, self);
        u32::from(low) | u32::from(high) << 4
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        lanes!(v128_bitselect, yes, no, self)
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        let last = table.len() - 1;
        let entry = |index: u32| table[(index as usize).min(last)];
        lanes!(
            |at| u32x4(
                entry(u32x4_extract_lane::<0>(at)),
                entry(u32x4_extract_lane::<1>(at)),
                entry(u32x4_extract_lane::<2>(at)),
                entry(u32x4_extract_lane::<3>(at))
            ),
            self
        )
    }
}

impl Floats for Float8 {
    type Ints = Int8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([f32x4_splat(value); 2])
    }

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        Self(cast(*values))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        cast(self.0)
    }

    #[inline(always)]
    fn from_ints(ints: Int8) -> Self {
        lanes!(f32x4_convert_i32x4, ints)
    }

    #[inline(always)]
    fn to_ints(self) -> Int8 {
        Int8(halves!(i32x4_trunc_sat_f32x4, self))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        lanes!(f32x4_floor, self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        lanes!(f32x4_sqrt, self)
    }

    #[inline(always)]
    fn less(self, other: Self) -> Int8 {
        Int8(halves!(f32x4_lt, self, other))
    }

    #[inline(always)]
    fn select(mask: Int8, yes: Self, no: Self) -> Self {
        lanes!(v128_bitselect, yes, no, mask)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(f32x4_pmin, other, self)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(f32x4_pmax, other, self)
    }

    #[inline(always)]
    fn columns<const N: usize>(rows: [&[f32; N]; LANES], first: usize) -> [Self; 4] {
        let four = |lane: usize| cast::<[f32; 4], v128>(from_fn(|at| rows[lane][first + at]));
        let low = transposed([four(0), four(1), four(2), four(3)]);
        let high = transposed([four(4), four(5), four(6), four(7)]);
        from_fn(|column| Self([low[column], high[column]]))
    }
}

#[inline(always)]
fn transposed([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (low, high) = (i32x4_shuffle::<0, 4, 1, 5>, i32x4_shuffle::<2, 6, 3, 7>);
    let (ac_low, bd_low, ac_high, bd_high) = (low(a, c), low(b, d), high(a, c), high(b, d));
    [
        low(ac_low, bd_low),
        high(ac_low, bd_low),
        low(ac_high, bd_high),
        high(ac_high, bd_high),
    ]
}
