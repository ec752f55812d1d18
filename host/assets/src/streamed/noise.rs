//! The integer arithmetic of generation. Recorded runs depend on every bit of it.

use crate::texture::{GOLDEN_RATIO, mix};

/// A word's ASCII bytes as one big-endian number.
pub(super) fn salt(word: &str) -> u64 {
    word.bytes().fold(0, |sum, byte| sum << 8 | u64::from(byte))
}

/// 64-bit FNV-1a.
pub(super) fn fnv(name: &str) -> u64 {
    name.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Millimetres, rounded half away from zero.
pub(super) fn mm(metres: f32) -> i64 {
    libm::round(f64::from(metres) * 1000.0) as i64
}

/// A smooth step from 0 to 65536, as `part` goes from 0 to `whole`.
pub(super) fn ease(part: i64, whole: i64) -> i64 {
    let t = (part << 16) / whole;
    (t * t * (196_608 - 2 * t)) >> 32
}

/// The distance whose square is `square` cells, in 256ths of a cell.
pub(super) fn root(square: i64) -> i64 {
    (square << 16).isqrt()
}

/// `radius`, moved in or out by a sample of noise. A `roughness` of 65536 moves it by up to half.
pub(super) fn wander(radius: i64, roughness: i64, sample: i64) -> i64 {
    radius + ((((radius * roughness) >> 16) * ((sample >> 16) - 32768)) >> 16)
}

/// A hash for each cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hasher(u64);

impl Hasher {
    pub fn new(seed: u64, salt: u64, index: i64) -> Self {
        let start = mix(seed ^ GOLDEN_RATIO.wrapping_mul(salt));
        Self(mix(start ^ index as u64))
    }

    pub fn at(self, [x, z]: [i64; 2]) -> u64 {
        mix(mix(self.0 ^ x as u64) ^ z as u64)
    }
}

/// A probability, in 2³²ths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chance(u64);

impl Chance {
    pub fn new(share: f32) -> Self {
        Self((f64::from(share) * 4_294_967_296.0) as u64)
    }

    pub fn is_passed_by(self, hash: u64) -> bool {
        hash & 0xffff_ffff < self.0
    }
}

/// Two octaves of value noise, from 0 to 2³².
#[derive(Clone, Copy, Debug)]
pub(super) struct Noise([(Hasher, i64); 2]);

impl Noise {
    pub fn new(seed: u64, spacing: i64, fine_spacing: i64) -> Self {
        let octave = |index| Hasher::new(seed, salt("biome"), index);
        Self([(octave(0), spacing), (octave(1), fine_spacing.max(1))])
    }

    /// The noise that roughens the outline of what is called `name`.
    pub fn outline(seed: u64, word: &str, name: &str, radius: u32) -> Self {
        let spacing = radius.clamp(4, 512).into();
        Self::new(mix(seed ^ salt(word) ^ fnv(name)), spacing, spacing / 4)
    }

    pub fn at(&self, cell: [i64; 2]) -> i64 {
        let [coarse, fine] = self.0.map(|(hasher, spacing)| {
            let [i, j] = cell.map(|at| at.div_euclid(spacing));
            let [across, down] = cell.map(|at| ease(at.rem_euclid(spacing), spacing));
            let knot = |i, j| i64::from(hasher.at([i, j]) as u32);
            let blend = |a: i64, b: i64, share: i64| a + (((b - a) * share) >> 16);
            let row = |j| blend(knot(i, j), knot(i + 1, j), across);
            blend(row(j), row(j + 1), down)
        });
        (3 * coarse + fine) / 4
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_and_noise_have_their_published_values() {
        let hasher = Hasher::new(7, salt("biome"), 0);
        assert_eq!(salt("site"), 0x7369_7465);
        assert_eq!(hasher.at([0, 0]), 0x677e_c9ec_69fb_f6e6);
        assert_eq!(fnv("pond"), 0x8c1e_db0d_a887_024a);
        let field = Noise::new(7, 64, 16);
        assert_eq!(field.at([0, 0]), 2_141_850_169);
        assert_eq!(field.at([-5, 9]), 1_789_766_331);
    }
}
