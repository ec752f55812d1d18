//! Eight lanes of arithmetic, the same to the bit on every path.
//!
//! Only operations that IEEE 754 defines exactly are offered: no fused multiply-add and no
//! estimates. Every path has eight lanes, so nothing can depend on their number.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod plain;
#[cfg(target_feature = "simd128")]
mod simd128;
mod triple;

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Sub};

pub use triple::{Lanes3, Triple, any, ease, exp};

pub const LANES: usize = 8;

/// The instructions that the renderer uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorPath {
    /// AVX2, NEON or wasm's simd128, if this CPU has it.
    Best,
    /// Whatever the compiler makes of plain loops.
    Plain,
}

/// Work that is written once for all paths. `run` and all that it calls must be inlined, so that
/// they are compiled with the path's instructions.
pub trait Kernel {
    type Output;
    fn run<F: Floats>(self) -> Self::Output;
}

impl VectorPath {
    /// The name of the instructions that this path comes to on this CPU.
    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Best if avx2::is_available() => "avx2",
            #[cfg(target_arch = "aarch64")]
            Self::Best => "neon",
            _ if cfg!(target_feature = "simd128") => "simd128",
            _ => "plain",
        }
    }

    #[cfg(not(target_feature = "simd128"))]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Best => avx2::run(kernel).unwrap_or_else(Kernel::run::<plain::Float8>),
            #[cfg(target_arch = "aarch64")]
            Self::Best => kernel.run::<neon::Float8>(),
            _ => kernel.run::<plain::Float8>(),
        }
    }

    /// Players download this build, so it has one path.
    #[cfg(target_feature = "simd128")]
    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run::<simd128::Float8>()
    }
}

/// Eight `i32` that wrap. A mask has all or none of a lane's bits set.
pub trait Ints:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
{
    fn splat(value: i32) -> Self;
    fn load(values: &[i32; LANES]) -> Self;
    fn to_array(self) -> [i32; LANES];
    fn shl(self, bits: i32) -> Self;
    /// Shifts zeros in.
    fn shr(self, bits: i32) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    /// The lanes' top bits, the first lane lowest.
    fn signs(self) -> u32;
    /// For a mask: `yes` where it is set.
    fn select(self, yes: Self, no: Self) -> Self;
    /// Looks each lane up in a table that is not empty. An index past the end gives the last entry.
    fn gather(self, table: &[u32]) -> Self;

    /// Each lane's entry and the one after it, as for [`gather`](Self::gather). Neither may be past
    /// the table's end.
    #[inline(always)]
    fn gather_pairs(self, table: &[u32]) -> [Self; 2] {
        [self.gather(table), (self + Self::splat(1)).gather(table)]
    }

    /// The mask whose [`signs`](Self::signs) these are.
    #[inline(always)]
    fn from_signs(signs: u32) -> Self {
        let bits = Self::load(&[1, 2, 4, 8, 16, 32, 64, 128]);
        (Self::splat(signs as i32) & bits).greater(Self::splat(0))
    }

    /// Loads lanes that are about to be stored again, some of them changed.
    #[inline(always)]
    fn load_to_change(values: &[i32; LANES]) -> Self {
        Self::load(values)
    }

    #[inline(always)]
    fn load_unsigned(values: &[u32; LANES]) -> Self {
        Self::load(&bytemuck::cast(*values))
    }

    #[inline(always)]
    fn to_unsigned(self) -> [u32; LANES] {
        bytemuck::cast(self.to_array())
    }
}

/// Eight `f32`.
pub trait Floats:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Ints: Ints;

    fn splat(value: f32) -> Self;
    fn load(values: &[f32; LANES]) -> Self;
    fn to_array(self) -> [f32; LANES];
    fn from_ints(ints: Self::Ints) -> Self;
    /// Rounds toward zero. Every lane must be a number that fits.
    fn to_ints(self) -> Self::Ints;
    fn floor(self) -> Self;
    fn sqrt(self) -> Self;
    fn less(self, other: Self) -> Self::Ints;
    fn select(mask: Self::Ints, yes: Self, no: Self) -> Self;
    /// `other` unless `self` is less, so a NaN gives `other`.
    fn min(self, other: Self) -> Self;
    /// `other` unless `self` is greater, so a NaN gives `other`.
    fn max(self, other: Self) -> Self;

    /// Four values of each lane's row, from `first` on.
    #[inline(always)]
    fn columns<const N: usize>(rows: [&[f32; N]; LANES], first: usize) -> [Self; 4] {
        let column = |column: usize| std::array::from_fn(|lane| rows[lane][first + column]);
        [
            Self::load(&column(0)),
            Self::load(&column(1)),
            Self::load(&column(2)),
            Self::load(&column(3)),
        ]
    }

    #[inline(always)]
    fn from_bits(bits: Self::Ints) -> Self {
        Self::load(&bytemuck::cast(bits.to_array()))
    }

    /// A NaN gives `low`.
    #[inline(always)]
    fn clamp(self, low: f32, high: f32) -> Self {
        self.max(Self::splat(low)).min(Self::splat(high))
    }

    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }

    #[inline(always)]
    fn plus(self, term: f32) -> Self {
        self + Self::splat(term)
    }
}

/// Implements operators from a function of two operands.
macro_rules! operators {
    ($ty:ident: $($trait:ident $method:ident $apply:expr;)+) => {$(
        impl std::ops::$trait for $ty {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                lanes!($apply, self, other)
            }
        }
    )+};
}
use operators;
