//! The NEON path: two registers make the eight lanes.
#![allow(unsafe_code, reason = "vector intrinsics")]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{Floats, Ints, LANES, operators};

#[derive(Clone, Copy)]
pub struct Int8([int32x4_t; 2]);
#[derive(Clone, Copy)]
pub struct Float8([float32x4_t; 2]);

macro_rules! neon {
    ($body:expr) => {
        // SAFETY: every aarch64 CPU has NEON. Pairs of vectors and arrays of eight 32-bit numbers
        // have the same size, and any bits are valid in both.
        unsafe { $body }
    };
}

macro_rules! halves {
    ($apply:expr, $($operand:expr),+) => { neon!([$apply($($operand.0[0]),+), $apply($($operand.0[1]),+)]) };
}

macro_rules! lanes {
    ($apply:expr, $($operand:expr),+) => { Self(halves!($apply, $($operand),+)) };
}

operators!(Int8: Add add vaddq_s32; Sub sub vsubq_s32; Mul mul vmulq_s32; BitAnd bitand vandq_s32; BitOr bitor vorrq_s32;);
operators!(Float8: Add add vaddq_f32; Sub sub vsubq_f32; Mul mul vmulq_f32; Div div vdivq_f32;);

impl Ints for Int8 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self([neon!(vdupq_n_s32(value)); 2])
    }

    #[inline(always)]
    fn load(values: &[i32; LANES]) -> Self {
        Self(neon!(transmute::<[i32; LANES], [int32x4_t; 2]>(*values)))
    }

    #[inline(always)]
    fn to_array(self) -> [i32; LANES] {
        neon!(transmute::<[int32x4_t; 2], [i32; LANES]>(self.0))
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        lanes!(vshlq_s32, self, Self::splat(bits))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        lanes!(
            |value, by| vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(value), by)),
            self,
            Self::splat(-bits)
        )
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(vminq_s32, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(vmaxq_s32, self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        lanes!(|a, b| vreinterpretq_s32_u32(vcgtq_s32(a, b)), self, other)
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        let Self([low, high]) =
            Self::splat(0).greater(self) & Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]);
        neon!(vaddvq_s32(vorrq_s32(low, high))) as u32
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        lanes!(
            |mask, yes, no| vbslq_s32(vreinterpretq_u32_s32(mask), yes, no),
            self,
            yes,
            no
        )
    }

    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        Self::load(
            &self
                .to_array()
                .map(|index| table[(index as u32 as usize).min(table.len() - 1)] as i32),
        )
    }
}

impl Floats for Float8 {
    type Ints = Int8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([neon!(vdupq_n_f32(value)); 2])
    }

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        Self(neon!(transmute::<[f32; LANES], [float32x4_t; 2]>(*values)))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        neon!(transmute::<[float32x4_t; 2], [f32; LANES]>(self.0))
    }

    #[inline(always)]
    fn from_ints(ints: Int8) -> Self {
        lanes!(vcvtq_f32_s32, ints)
    }

    #[inline(always)]
    fn to_ints(self) -> Int8 {
        Int8(halves!(vcvtq_s32_f32, self))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        lanes!(vrndmq_f32, self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        lanes!(vsqrtq_f32, self)
    }

    #[inline(always)]
    fn less(self, other: Self) -> Int8 {
        Int8(halves!(
            |a, b| vreinterpretq_s32_u32(vcltq_f32(a, b)),
            self,
            other
        ))
    }

    #[inline(always)]
    fn select(mask: Int8, yes: Self, no: Self) -> Self {
        lanes!(
            |mask, yes, no| vbslq_f32(vreinterpretq_u32_s32(mask), yes, no),
            mask,
            yes,
            no
        )
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::select(self.less(other), self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self::select(other.less(self), self, other)
    }
}
