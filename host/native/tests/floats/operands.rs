//! The values that floats are tried on, as bits.

use vitrine_testing::Seeded;

/// The type of a scalar, or of one lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    I32,
    I64,
    F32,
    F64,
}

pub const NAN_32: u64 = 0x7fc0_0000;
pub const NAN_64: u64 = 0x7ff8 << 48;

impl Lane {
    /// Reads the start of a name such as `f32x4`.
    pub fn named(name: &str) -> Option<Self> {
        [Self::I32, Self::I64, Self::F32, Self::F64]
            .into_iter()
            .find(|lane| name.starts_with(&lane.name()))
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn bytes(self) -> usize {
        match self {
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 => 8,
        }
    }

    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - 8 * self.bytes())
    }

    pub fn sign(self) -> u64 {
        1 << (8 * self.bytes() - 1)
    }

    pub fn fraction_bits(self) -> u32 {
        if self == Self::F32 { 23 } else { 52 }
    }

    pub fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction_bits())
    }

    pub fn canonical_nan(self) -> u64 {
        if self == Self::F32 { NAN_32 } else { NAN_64 }
    }

    fn float(self, value: f64) -> u64 {
        match self {
            Self::F32 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    /// Each boundary, with both its neighbours and both signs.
    pub fn edges(self) -> Vec<u64> {
        let mut edges = Vec::new();
        if matches!(self, Self::I32 | Self::I64) {
            // Powers of two, and the ties above them in either width of float.
            for power in (0..8 * self.bytes()).map(|shift| 1u64 << shift) {
                for above in [
                    0,
                    power >> 24,
                    3 * (power >> 24),
                    power >> 53,
                    3 * (power >> 53),
                ] {
                    let near = [power + above - 1, power + above, power + above + 1];
                    edges.extend(near.into_iter().flat_map(|n| [n, n.wrapping_neg()]));
                }
            }
        } else {
            let powers = [-150, -149, -126, -1, 0, 23, 24, 31, 32, 52, 53, 63, 64, 128];
            let others = [1.5, 2.5, 0.1, 2147483649.0, 2f64.powi(128) - 2f64.powi(103)];
            let values = powers
                .map(|power| 2f64.powi(power))
                .into_iter()
                .chain(others);
            let special = [
                1,
                1 << self.fraction_bits(),
                self.infinity(),
                self.canonical_nan(),
            ];
            for bits in values.map(|value| self.float(value)).chain(special) {
                let near = [bits.wrapping_sub(1), bits, bits + 1];
                edges.extend(near.into_iter().flat_map(|n| [n, n ^ self.sign()]));
            }
        }
        edges.iter_mut().for_each(|bits| *bits &= self.mask());
        edges.sort_unstable();
        edges.dedup();
        edges
    }

    /// Plain random floats are mostly too far apart to round, and too large to have a fraction.
    pub fn random(self, random: &mut Seeded) -> u64 {
        let (bits, shift) = (random.bits() & self.mask(), random.below(8 * self.bytes()));
        let exponent_of = |value: u64| bits & !self.infinity() | value & self.infinity();
        match (self, random.below(4)) {
            (_, 0) => bits,
            (Self::I32 | Self::I64, 1) => bits >> shift,
            (Self::I32 | Self::I64, _) => bits << shift & self.mask(),
            (_, 1) => exponent_of(self.float((1u64 << shift) as f64)),
            (_, 2) => self.float((bits as i32 >> (shift % 32)) as f64 / 4.0),
            _ => exponent_of(random.pick(&[0, self.float(1.0), self.float(2.0), self.infinity()])),
        }
    }

    /// A NaN that is not canonical, or a value from which arithmetic soon makes a NaN.
    pub fn troublesome(self, random: &mut Seeded) -> u64 {
        let nan = self.infinity() | random.bits() & self.mask() | 1;
        let magnitude = random.pick(&[nan, nan, 0, self.infinity(), self.float(1.5)]);
        magnitude | random.pick(&[0, self.sign()])
    }
}

/// Half of a vector whose lanes, of either width, are troublesome.
pub fn troublesome_word(random: &mut Seeded) -> u64 {
    let narrow = Lane::F32.troublesome(random) << 32 | Lane::F32.troublesome(random);
    let wide = Lane::F64.troublesome(random);
    random.pick(&[narrow, wide])
}
