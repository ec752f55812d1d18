//! The mix, which plays on whether or not a device takes it.

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{
    AudioManager, AudioManagerSettings, Decibels, Easing, Frame, Panning, PlaybackRate, StartTime,
    Tween,
};
use vitrine_host::SoundSettings;
use vitrine_host::assets::Sound;
use vitrine_player_core::mixer;

use super::tape::{Tape, TapeBackend};

/// Room for effects and loops, and for as many again that are fading out.
const MOST_VOICES: usize = 256;
const GLIDE: Tween = Tween {
    start_time: StartTime::Immediate,
    duration: mixer::GLIDE,
    easing: Easing::Linear,
};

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
}

impl mixer::Output for Output {
    type Sound = StaticSoundData;
    type Handle = Handle;

    fn prepare(&mut self, sound: &Sound) -> StaticSoundData {
        let frames = sound.frames.iter();
        StaticSoundData {
            sample_rate: sound.rate,
            frames: frames.map(|&[left, right]| Frame { left, right }).collect(),
            settings: StaticSoundSettings::new(),
            slice: None,
        }
    }

    fn start(
        &mut self,
        sound: &StaticSoundData,
        settings: SoundSettings,
        loops: bool,
    ) -> Option<Handle> {
        let (volume, pitch, pan) = in_kira_units(settings);
        let sound = sound.volume(volume).playback_rate(pitch).panning(pan);
        let sound = if loops { sound.loop_region(..) } else { sound };
        self.0.play(sound).ok().map(Handle)
    }
}

pub struct Handle(StaticSoundHandle);

impl mixer::Handle for Handle {
    fn adjust(&mut self, settings: SoundSettings) {
        let (volume, pitch, pan) = in_kira_units(settings);
        self.0.set_volume(volume, GLIDE);
        self.0.set_playback_rate(pitch, GLIDE);
        self.0.set_panning(pan, GLIDE);
    }

    fn is_sounding(&self) -> bool {
        self.0.state() != PlaybackState::Stopped
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.stop(GLIDE);
    }
}

fn in_kira_units(settings: SoundSettings) -> (Decibels, PlaybackRate, Panning) {
    let SoundSettings { volume, pitch, pan } = settings;
    let decibels = (20.0 * volume.log10()).max(Decibels::SILENCE.0);
    (Decibels(decibels), PlaybackRate(pitch.into()), Panning(pan))
}
