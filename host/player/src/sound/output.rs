//! The mix, which plays on whether or not a device takes it.

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

use super::tape::{Tape, TapeBackend};

/// Room for effects and loops, and for as many again that are fading out.
const MOST_VOICES: usize = 256;

pub struct Output(Box<AudioManager<TapeBackend>>);

impl Output {
    /// An output, and the tape from which its mix is taken at `rate` frames a second.
    pub fn new(rate: u32) -> (Self, Tape) {
        let Ok(mut manager) = AudioManager::<TapeBackend>::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().sound_capacity(MOST_VOICES),
            backend_settings: rate,
            ..Default::default()
        });
        let renderer = manager.backend_mut().0.take();
        let tape = Tape(renderer.expect("a new manager has started its backend"));
        (Self(Box::new(manager)), tape)
    }

    /// `None` while every voice is taken.
    pub fn start(&mut self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        self.0.play(sound).ok()
    }
}
