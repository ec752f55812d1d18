//! A shaking picture.

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_world::Rng;

#[derive(Clone, Copy)]
pub struct Shake {
    /// From 0 to 10⁹.
    pub strength: f32,
    /// On the world's clock.
    pub began: u64,
    /// At least 1.
    pub ticks: u64,
}

impl Shake {
    /// How far it may move the picture at a time.
    pub fn reach(&self, clock: u64) -> f64 {
        let left = self.ticks.saturating_sub(clock.saturating_sub(self.began));
        f64::from(self.strength) * left as f64 / self.ticks as f64
    }

    /// How far it does, rightwards and upwards. It draws nothing from the run's generator.
    pub fn offset(&self, clock: u64) -> [f64; 2] {
        let mut rng = Rng::new(clock);
        [(); 2].map(|()| (2.0 * rng.f64() - 1.0) * self.reach(clock))
    }

    pub fn write(&self, out: &mut Writer) {
        let Self {
            strength,
            began,
            ticks,
        } = self;
        out.floats(&[*strength]);
        out.u64(*began);
        out.u64(*ticks);
    }

    pub fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let shake = Self {
            strength: from.floats::<1>()?[0],
            began: from.u64()?,
            ticks: from.u64()?,
        };
        let is_possible = (0.0..=1e9).contains(&shake.strength) && shake.ticks > 0;
        Malformed::unless(is_possible, "its shake is out of range").map(|()| shake)
    }
}
