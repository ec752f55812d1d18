//! Which cell of a sprite sheet a clip shows.

use vitrine_assets::{Clip, Texture};
use vitrine_format::Pace;

/// How many `next` clips a texture that plays by itself follows before it rests.
const LONGEST_CHAIN: usize = 16;

/// The cell that a clip shows `ticks` after it began, and whether it has ended, holding its last.
pub fn clip_cell(clip: &Clip, ticks: f64, tick_rate: f32) -> (u16, bool) {
    // Far beyond any run a 32-bit `usize` would differ, so whole rounds go first.
    let within = |time: u64, round: u64| {
        if clip.looping {
            time % round.max(1)
        } else {
            time.min(round)
        }
    };
    let step = match &clip.pace {
        Pace::Fps(fps) => {
            let step = ticks * f64::from(*fps) / f64::from(tick_rate);
            within(step as u64, clip.frames.len() as u64) as usize
        }
        Pace::Ends(ends) => {
            let ms = ticks * 1000.0 / f64::from(tick_rate);
            let ms = within(ms as u64, ends.last().copied().unwrap_or(0));
            ends.partition_point(|&end| end <= ms)
        }
    };
    match clip.frames.get(step) {
        Some(&cell) => (cell, false),
        None => (clip.frames.last().copied().unwrap_or(0), true),
    }
}

/// The cell of a texture's `play` clip, which began at tick 0.
pub fn playing(texture: &Texture, ticks: u64, tick_rate: f32) -> Option<u16> {
    clip_frame(texture, texture.play.as_ref()?, ticks, tick_rate)
}

/// The cell that a texture's clip, or one that follows it, shows `ticks` after it began.
pub fn clip_frame<'a>(
    texture: &'a Texture,
    mut name: &'a str,
    mut ticks: u64,
    tick_rate: f32,
) -> Option<u16> {
    let mut begun = [(name, 0); LONGEST_CHAIN];
    for link in 0..LONGEST_CHAIN {
        // Back at an earlier clip, whole rounds can be skipped.
        if let Some(&(_, then)) = begun[..link].iter().find(|(earlier, _)| *earlier == name) {
            ticks %= if then > ticks { then - ticks } else { u64::MAX };
        }
        begun[link] = (name, ticks);
        let clip = texture.clips.get(name)?;
        let (cell, ended) = clip_cell(clip, ticks as f64, tick_rate);
        match &clip.next {
            Some(next) if ended && link + 1 < LONGEST_CHAIN => name = next,
            _ => return Some(cell),
        }
        let (length, per_second) = match &clip.pace {
            Pace::Fps(fps) => (clip.frames.len() as f64, f64::from(*fps)),
            Pace::Ends(ends) => (*ends.last()? as f64, 1000.0),
        };
        ticks = ticks.saturating_sub((length * f64::from(tick_rate) / per_second).ceil() as u64);
    }
    None
}
