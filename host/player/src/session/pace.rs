//! When a game that interpolates draws between its ticks.

use vitrine_host::format::Manifest;

use crate::Clock;

/// What a screen that does not tell is taken to show each second.
const USUAL_RATE: f32 = 60.0;
/// A screen that is hardly faster than the ticks would only make every frame late.
const LEAST_GAIN: f32 = 1.05;

/// The frames of a screen that is faster than the game's ticks.
pub struct Pace {
    rate: f32,
    pub frames: Clock,
}

impl Pace {
    /// The pace for a game on a screen, or `None` if each tick has one frame. `old` goes on if it fits.
    pub fn fitted(
        old: Option<Self>,
        manifest: &Manifest,
        screen_rate: Option<f32>,
    ) -> Option<Self> {
        let rate = screen_rate.unwrap_or(USUAL_RATE);
        let gains = manifest.interpolate && rate > manifest.tick_rate * LEAST_GAIN;
        let fresh = || Self {
            rate,
            frames: Clock::new(rate),
        };
        gains.then(|| old.filter(|old| old.rate == rate).unwrap_or_else(fresh))
    }
}
