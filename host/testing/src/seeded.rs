//! Repeatable random choices.

/// SplitMix64.
pub struct Seeded(pub u64);

impl Seeded {
    /// The next draw.
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.bits() % bound as u64) as usize
    }

    /// One of the choices.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

/// How many cases a fuzzer tries: `VITRINE_FUZZ_ROUNDS` times its quick number.
pub fn cases(quick: u64) -> u64 {
    quick * std::env::var("VITRINE_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap())
}
