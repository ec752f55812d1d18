//! The run's one generator, seeded by the run's seed.

use crate::host::random as host;

/// Any 64 bits.
pub fn u64() -> u64 {
    host::next_u64()
}

/// Any 32 bits.
pub fn u32() -> u32 {
    (u64() >> 32) as u32
}

/// A number in [0, 1).
pub fn f32() -> f32 {
    host::next_f32()
}

/// A number in [0, 1).
pub fn f64() -> f64 {
    host::next_f64()
}

/// A number from `low` up to `high`.
pub fn range(low: f32, high: f32) -> f32 {
    low + (high - low) * f32()
}

/// An integer from 0 up to, but not including, `bound`.
///
/// # Panics
/// If `bound` is 0.
#[track_caller]
pub fn below(bound: usize) -> usize {
    assert!(bound > 0, "there is no integer from 0 to below 0");
    host::below(bound as u64) as usize
}

/// An integer from `low` to `high`, both included.
///
/// # Panics
/// If `high` is less than `low`.
#[track_caller]
pub fn int_range(low: i32, high: i32) -> i32 {
    assert!(low <= high, "there is no integer from {low} to {high}");
    low.wrapping_add(host::below(u64::from(high.abs_diff(low)) + 1) as i32)
}

/// True or false, evenly.
pub fn bool() -> bool {
    u64() >> 63 == 1
}

/// True with this probability. It draws even when the answer is certain.
pub fn chance(probability: f32) -> bool {
    f32() < probability
}

/// Puts the items in a random order.
pub fn shuffle<T>(items: &mut [T]) {
    for index in (1..items.len()).rev() {
        items.swap(index, below(index + 1));
    }
}
