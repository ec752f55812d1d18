//! The plain path, which also defines what the others must compute.

use std::array::from_fn;

use super::{Floats, Ints, LANES, operators};

#[derive(Clone, Copy)]
pub struct Int8([i32; LANES]);
#[derive(Clone, Copy)]
pub struct Float8([f32; LANES]);

macro_rules! lanes {
    ($apply:expr, $($operand:expr),+) => { Self(from_fn(|lane| $apply($($operand.0[lane]),+))) };
}

operators!(Int8: Add add i32::wrapping_add; Sub sub i32::wrapping_sub; Mul mul i32::wrapping_mul;
    BitAnd bitand i32::bitand; BitOr bitor i32::bitor;);
operators!(Float8: Add add f32::add; Sub sub f32::sub; Mul mul f32::mul; Div div f32::div;);

impl Ints for Int8 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(values: &[i32; LANES]) -> Self {
        Self(*values)
    }

    #[inline(always)]
    fn to_array(self) -> [i32; LANES] {
        self.0
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        lanes!(|value: i32| value << bits, self)
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        lanes!(|value: i32| (value as u32 >> bits) as i32, self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(i32::min, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(i32::max, self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        lanes!(|a: i32, b: i32| -i32::from(a > b), self, other)
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | (self.0[lane] as u32 >> 31) << lane)
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        lanes!(
            |mask: i32, yes: i32, no: i32| mask & yes | !mask & no,
            self,
            yes,
            no
        )
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        lanes!(
            |index: i32| table[(index as u32 as usize).min(table.len() - 1)] as i32,
            self
        )
    }
}

impl Floats for Float8 {
    type Ints = Int8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        Self(*values)
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        self.0
    }

    #[inline(always)]
    fn from_ints(ints: Int8) -> Self {
        lanes!(|value: i32| value as f32, ints)
    }

    #[inline(always)]
    fn to_ints(self) -> Int8 {
        Int8(from_fn(|lane| self.0[lane] as i32))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        lanes!(f32::floor, self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        lanes!(f32::sqrt, self)
    }

    #[inline(always)]
    fn less(self, other: Self) -> Int8 {
        Int8(from_fn(|lane| -i32::from(self.0[lane] < other.0[lane])))
    }

    #[inline(always)]
    fn select(mask: Int8, yes: Self, no: Self) -> Self {
        lanes!(
            |mask: i32, yes: f32, no: f32| if mask < 0 { yes } else { no },
            mask,
            yes,
            no
        )
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(|a: f32, b: f32| if a < b { a } else { b }, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(|a: f32, b: f32| if a > b { a } else { b }, self, other)
    }
}
