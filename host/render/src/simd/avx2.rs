//! The AVX2 path.
#![allow(unsafe_code, reason = "vector intrinsics")]

use std::arch::x86_64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Floats, Ints, Kernel, LANES, operators};

/// These types are private to this module, which uses them only once it has found AVX2.
#[derive(Clone, Copy)]
struct Int8(__m256i);
#[derive(Clone, Copy)]
struct Float8(__m256);

pub fn is_available() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")
}

/// Runs the kernel, or gives it back if this CPU cannot.
pub fn run<K: Kernel>(kernel: K) -> Result<K::Output, K> {
    #[target_feature(enable = "avx2,popcnt")]
    fn enter<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Float8>()
    }
    if is_available() {
        // SAFETY: the features have just been found.
        Ok(unsafe { enter(kernel) })
    } else {
        Err(kernel)
    }
}

macro_rules! avx2 {
    ($body:expr) => {
        // SAFETY: code with these types runs only under `enter`. Vectors and arrays of eight
        // 32-bit numbers have the same size, and any bits are valid in both.
        unsafe { $body }
    };
}

macro_rules! lanes {
    ($apply:expr, $($operand:expr),+) => { Self(avx2!($apply($($operand.0),+))) };
}

operators!(Int8: Add add _mm256_add_epi32; Sub sub _mm256_sub_epi32; Mul mul _mm256_mullo_epi32;
    BitAnd bitand _mm256_and_si256; BitOr bitor _mm256_or_si256;);
operators!(Float8: Add add _mm256_add_ps; Sub sub _mm256_sub_ps; Mul mul _mm256_mul_ps; Div div _mm256_div_ps;);

impl Ints for Int8 {
    #[inline(always)]
    fn splat(value: i32) -> Self {
        Self(avx2!(_mm256_set1_epi32(value)))
    }

    #[inline(always)]
    fn load(values: &[i32; LANES]) -> Self {
        Self(avx2!(transmute::<[i32; LANES], __m256i>(*values)))
    }

    /// After a plain load the compiler would use a masked store, which is many times slower on
    /// AMD's CPUs before Zen 4.
    #[inline(always)]
    fn load_to_change(values: &[i32; LANES]) -> Self {
        #[repr(C, packed)]
        struct Unaligned(__m256i);
        // SAFETY: it has the size of the array, needs no alignment, and may hold any bits.
        Self(unsafe { values.as_ptr().cast::<Unaligned>().read_volatile() }.0)
    }

    #[inline(always)]
    fn to_array(self) -> [i32; LANES] {
        avx2!(transmute::<__m256i, [i32; LANES]>(self.0))
    }

    #[inline(always)]
    fn shl(self, bits: i32) -> Self {
        Self(avx2!(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn shr(self, bits: i32) -> Self {
        Self(avx2!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits))))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(_mm256_min_epi32, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(_mm256_max_epi32, self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        lanes!(_mm256_cmpgt_epi32, self, other)
    }

    #[inline(always)]
    fn signs(self) -> u32 {
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(self.0))) as u32
    }

    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        lanes!(_mm256_blendv_epi8, no, yes, self)
    }

    /// Plain loads beat the instruction on AMD's CPUs, and on Intel's with their patches.
    #[inline(always)]
    fn gather(self, table: &[u32]) -> Self {
        let last = table.len().checked_sub(1).expect("the table is not empty");
        let at = self.indices(last);
        // SAFETY: the indices are at most `last`.
        Self::load_unsigned(&from_fn(|lane| unsafe { *table.get_unchecked(at[lane]) }))
    }

    #[inline(always)]
    fn gather_pairs(self, table: &[u32]) -> [Self; 2] {
        let last = table.len().checked_sub(2).expect("the table has a pair");
        let at = self.indices(last);
        // SAFETY: the indices are at most `last`, so each has an entry after it.
        let pair =
            |lane: usize| unsafe { table.as_ptr().add(at[lane]).cast::<i64>().read_unaligned() };
        avx2!({
            let low = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(0), pair(1), pair(4), pair(5)));
            let high = _mm256_castsi256_ps(_mm256_setr_epi64x(pair(2), pair(3), pair(6), pair(7)));
            [
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0b10_00_10_00>(
                    low, high,
                ))),
                Self(_mm256_castps_si256(_mm256_shuffle_ps::<0b11_01_11_01>(
                    low, high,
                ))),
            ]
        })
    }
}

impl Int8 {
    /// The lanes as unsigned numbers, each held to `last`.
    #[inline(always)]
    fn indices(self, last: usize) -> [usize; LANES] {
        let last = Self::splat(last.min(i32::MAX as usize) as i32);
        let held = Self(avx2!(_mm256_min_epu32(self.0, last.0))).to_unsigned();
        // SAFETY: it reads a local. Being volatile has that be a load, and not a slower shuffle.
        from_fn(|lane| unsafe { std::ptr::read_volatile(&held[lane]) } as usize)
    }
}

impl Floats for Float8 {
    type Ints = Int8;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(avx2!(_mm256_set1_ps(value)))
    }

    #[inline(always)]
    fn load(values: &[f32; LANES]) -> Self {
        Self(avx2!(transmute::<[f32; LANES], __m256>(*values)))
    }

    #[inline(always)]
    fn to_array(self) -> [f32; LANES] {
        avx2!(transmute::<__m256, [f32; LANES]>(self.0))
    }

    #[inline(always)]
    fn from_ints(ints: Int8) -> Self {
        lanes!(_mm256_cvtepi32_ps, ints)
    }

    #[inline(always)]
    fn to_ints(self) -> Int8 {
        Int8(avx2!(_mm256_cvttps_epi32(self.0)))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        lanes!(_mm256_floor_ps, self)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        lanes!(_mm256_sqrt_ps, self)
    }

    #[inline(always)]
    fn less(self, other: Self) -> Int8 {
        Int8(avx2!(_mm256_castps_si256(_mm256_cmp_ps::<_CMP_LT_OQ>(
            self.0, other.0
        ))))
    }

    #[inline(always)]
    fn select(mask: Int8, yes: Self, no: Self) -> Self {
        Self(avx2!(_mm256_blendv_ps(
            no.0,
            yes.0,
            _mm256_castsi256_ps(mask.0)
        )))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        lanes!(_mm256_min_ps, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        lanes!(_mm256_max_ps, self, other)
    }

    #[inline(always)]
    fn columns<const N: usize>(rows: [&[f32; N]; LANES], first: usize) -> [Self; 4] {
        let four = |lane: usize| rows[lane][first..first + 4].as_ptr();
        // SAFETY: as for `avx2!`; and each pointer is to four numbers.
        unsafe {
            let a = _mm256_loadu2_m128(four(4), four(0));
            let b = _mm256_loadu2_m128(four(5), four(1));
            let c = _mm256_loadu2_m128(four(6), four(2));
            let d = _mm256_loadu2_m128(four(7), four(3));
            let (ab_low, ab_high) = (_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
            let (cd_low, cd_high) = (_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
            [
                Self(_mm256_shuffle_ps::<0x44>(ab_low, cd_low)),
                Self(_mm256_shuffle_ps::<0xee>(ab_low, cd_low)),
                Self(_mm256_shuffle_ps::<0x44>(ab_high, cd_high)),
                Self(_mm256_shuffle_ps::<0xee>(ab_high, cd_high)),
            ]
        }
    }
}
