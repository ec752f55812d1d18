//! From the plain values that the imports return to what wasmtime lowers.

use std::sync::Arc;

use vitrine_runtime::wit::{self, Output};
use wasmtime::component::{ComponentNamedList, Lower};

use super::records;

pub trait Lowered: Output {
    type Wire: Lower + 'static;

    fn lower(value: Self::Value) -> Self::Wire;
}

/// All that a function returns: one value, or nothing.
pub trait Returned: Output {
    type Results: ComponentNamedList + Lower + 'static;

    fn results(value: Self::Value) -> Self::Results;
}

impl Returned for () {
    type Results = ();

    #[inline]
    fn results((): ()) {}
}

impl<T: Lowered> Returned for T {
    type Results = (T::Wire,);

    #[inline]
    fn results(value: T::Value) -> Self::Results {
        (T::lower(value),)
    }
}

macro_rules! converted {
    ($($ty:ty => $wire:ty),+ $(,)?) => {$(
        impl Lowered for $ty {
            type Wire = $wire;

            #[inline]
            fn lower(value: Self::Value) -> $wire {
                <$wire>::from(value)
            }
        }
    )+};
}

converted!(
    bool => bool, u16 => u16, u32 => u32, u64 => u64, i32 => i32, f32 => f32, f64 => f64,
    wit::Vec3 => records::Vec3, wit::Quat => records::Quat, wit::Color => records::Color,
    wit::Aabb => records::Aabb, wit::Camera => records::Camera,
    wit::Buttons => records::Pad, wit::Pointer => records::Pointer,
    wit::Text => Arc<String>, wit::Texts => Arc<Vec<String>>, wit::WordList => Arc<Vec<u32>>,
    wit::Bytes => Vec<u8>, wit::Newborn => records::Newborn, Vec<(i32, i32)> => Vec<(i32, i32)>,
);

impl Lowered for Vec<wit::Newborn> {
    type Wire = Vec<records::Newborn>;

    fn lower(newborns: Self) -> Self::Wire {
        newborns.into_iter().map(Into::into).collect()
    }
}

impl<T: Lowered> Lowered for Option<T> {
    type Wire = Option<T::Wire>;

    #[inline]
    fn lower(value: Self::Value) -> Self::Wire {
        value.map(T::lower)
    }
}

impl<T: Lowered> Lowered for Result<T, wit::Text> {
    type Wire = Result<T::Wire, String>;

    fn lower(value: Self::Value) -> Self::Wire {
        value.map(T::lower)
    }
}

impl Lowered for Result<(), wit::Text> {
    type Wire = Result<(), String>;

    fn lower(value: Self::Value) -> Self::Wire {
        value
    }
}

macro_rules! tuples {
    ($(($($ty:ident $index:tt),+))+) => {$(
        impl<$($ty: Lowered),+> Lowered for ($($ty,)+) {
            type Wire = ($($ty::Wire,)+);

            #[inline]
            fn lower(value: Self::Value) -> Self::Wire {
                ($($ty::lower(value.$index),)+)
            }
        }
    )+};
}

tuples! {
    (A 0, B 1)
    (A 0, B 1, C 2)
    (A 0, B 1, C 2, D 3)
}
