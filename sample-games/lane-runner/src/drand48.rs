//! The C library's `drand48`, which the original game draws from.

#[derive(Default)]
pub struct Drand48(u64);

impl Drand48 {
    const MODULUS: u64 = 1 << 48;

    pub fn new(seed: u64) -> Self {
        Self(seed << 16 | 0x330e)
    }

    /// A number from 0 up to `limit`.
    pub fn up_to(&mut self, limit: f64) -> f64 {
        self.0 = self.0.wrapping_mul(0x5_deec_e66d).wrapping_add(11) % Self::MODULUS;
        self.0 as f64 / Self::MODULUS as f64 * limit
    }
}
