//! A run's random numbers.

use crate::{WorldError, transform::canonical};

/// The xoshiro256** generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rng {
    /// Its whole state.
    pub state: [u64; 4],
}

impl Rng {
    /// Expands `seed` with SplitMix64.
    pub fn new(seed: u64) -> Self {
        let word = |k: u64| {
            let z = seed.wrapping_add(k.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            z ^ z >> 31
        };
        Self {
            state: [1, 2, 3, 4].map(word),
        }
    }

    /// One draw.
    pub fn u64(&mut self) -> u64 {
        let [a, b, c, d] = self.state;
        self.state = [
            a ^ d ^ b,
            b ^ c ^ a,
            c ^ a ^ b << 17,
            (d ^ b).rotate_left(45),
        ];
        b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
    }

    /// The high half of a draw.
    pub fn u32(&mut self) -> u32 {
        (self.u64() >> 32) as u32
    }

    /// From 0 up to, but not including, 1.
    pub fn f32(&mut self) -> f32 {
        (self.u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// From 0 up to, but not including, 1.
    pub fn f64(&mut self) -> f64 {
        (self.u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// Between `low` and `high`.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        canonical(low + (high - low) * self.f32())
    }

    /// From 0 to `bound - 1`, without bias. Fails, drawing nothing, if `bound` is 0.
    pub fn below(&mut self, bound: u64) -> Result<u64, WorldError> {
        if bound == 0 {
            Err(WorldError::EmptyRange)
        } else {
            Ok(self.up_to(bound - 1))
        }
    }

    /// From `low` to `high`, both included. Fails, drawing nothing, if `low > high`.
    pub fn int_range(&mut self, low: i64, high: i64) -> Result<i64, WorldError> {
        if low > high {
            return Err(WorldError::EmptyRange);
        }
        Ok(low.wrapping_add_unsigned(self.up_to(high.abs_diff(low))))
    }

    /// True or false, evenly.
    pub fn bool(&mut self) -> bool {
        self.u64() >> 63 == 1
    }

    /// True with the given probability. Always draws.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    fn up_to(&mut self, max: u64) -> u64 {
        let Some(bound) = max.checked_add(1) else {
            return self.u64();
        };
        loop {
            let product = u128::from(self.u64()) * u128::from(bound);
            let low = product as u64;
            // The first test saves the division nearly always.
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }
}
