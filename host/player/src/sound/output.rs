//! Where the mix goes.

use kira::backend::Backend;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, DefaultBackend};

use super::SoundError;
use super::tape::{Tape, TapeBackend};

/// Room for effects and loops, and for as many again that are fading out.
const MOST_VOICES: usize = 256;

pub enum Output {
    Device(Box<AudioManager<DefaultBackend>>),
    Tape(Box<AudioManager<TapeBackend>>),
}

impl Output {
    pub fn device() -> Result<Self, SoundError> {
        let manager = manager(Default::default());
        Ok(Self::Device(manager.map_err(
            |error: kira::backend::cpal::Error| SoundError(error.to_string()),
        )?))
    }

    pub fn tape(rate: u32) -> (Self, Tape) {
        let Ok(mut manager) = manager::<TapeBackend>(rate);
        let renderer = manager.backend_mut().0.take();
        let tape = Tape(renderer.expect("a new manager has started its backend"));
        (Self::Tape(manager), tape)
    }

    /// `None` while every voice is taken.
    pub fn start(&mut self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        match self {
            Self::Device(manager) => manager.play(sound).ok(),
            Self::Tape(manager) => manager.play(sound).ok(),
        }
    }
}

fn manager<B: Backend<Settings: Default>>(
    backend_settings: B::Settings,
) -> Result<Box<AudioManager<B>>, B::Error> {
    let settings = AudioManagerSettings {
        main_track_builder: MainTrackBuilder::new().sound_capacity(MOST_VOICES),
        backend_settings,
        ..Default::default()
    };
    AudioManager::new(settings).map(Box::new)
}
