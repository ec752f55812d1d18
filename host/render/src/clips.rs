//! Which cell of a sprite sheet a clip shows.

use vitrine_assets::{Clip, Texture};

/// How many `next` clips a texture that plays by itself follows before it rests.
const LONGEST_CHAIN: usize = 16;

/// The cell that a clip shows `ticks` after it began, and whether it has ended, holding its last.
pub fn clip_cell(clip: &Clip, ticks: u64, tick_rate: f32) -> (u16, bool) {
    let step = (ticks as f64 * f64::from(clip.fps) / f64::from(tick_rate)) as usize;
    let step = if clip.looping {
        step % clip.frames.len().max(1)
    } else {
        step
    };
    match clip.frames.get(step) {
        Some(&cell) => (cell, false),
        None => (clip.frames.last().copied().unwrap_or(0), true),
    }
}

/// The cell of a texture's `play` clip, which began at tick 0.
pub fn playing(texture: &Texture, mut ticks: u64, tick_rate: f32) -> Option<u16> {
    let mut name = texture.play.as_ref()?;
    let mut begun = [(name, 0); LONGEST_CHAIN];
    for link in 0..LONGEST_CHAIN {
        // Back at an earlier clip, whole rounds can be skipped.
        if let Some(&(_, then)) = begun[..link].iter().find(|(earlier, _)| *earlier == name) {
            ticks %= if then > ticks { then - ticks } else { u64::MAX };
        }
        begun[link] = (name, ticks);
        let clip = texture.clips.get(name)?;
        let (cell, ended) = clip_cell(clip, ticks, tick_rate);
        match &clip.next {
            Some(next) if ended && link + 1 < LONGEST_CHAIN => name = next,
            _ => return Some(cell),
        }
        let length = (clip.frames.len() as f64 * f64::from(tick_rate) / f64::from(clip.fps)).ceil();
        ticks = ticks.saturating_sub(length as u64);
    }
    None
}
