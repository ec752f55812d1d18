//! Keeps track of the voices, and turns commands into kira's.

use std::collections::BTreeMap;
use std::time::Duration;

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::{Decibels, Easing, Frame, Panning, PlaybackRate, StartTime, Tween};
use vitrine_host::assets::{Sound, Sounds};
use vitrine_host::format::{FileError, Project};
use vitrine_host::{SoundCommand, SoundSettings, Voice, VoiceId};

use super::output::Output;

/// Sounds played once that are heard together. Further ones are dropped.
const MOST_EFFECTS: usize = 64;
/// Stops and changes take a moment, because a sudden one clicks.
const GLIDE: Tween = Tween {
    start_time: StartTime::Immediate,
    duration: Duration::from_millis(10),
    easing: Easing::Linear,
};

/// A voice, and what sounds it, if anything does.
struct Channel {
    voice: Voice,
    handle: Option<StaticSoundHandle>,
}

impl Channel {
    fn waiting(voice: &Voice) -> Self {
        Self {
            voice: voice.clone(),
            handle: None,
        }
    }

    fn adjust(&mut self, settings: SoundSettings) {
        let is_change = self.voice.settings != settings;
        self.voice.settings = settings;
        if is_change && let Some(handle) = &mut self.handle {
            let (volume, pitch, pan) = in_kira_units(settings);
            handle.set_volume(volume, GLIDE);
            handle.set_playback_rate(pitch, GLIDE);
            handle.set_panning(pan, GLIDE);
        }
    }

    fn is_sounding(&self) -> bool {
        (self.handle.as_ref()).is_some_and(|handle| handle.state() != PlaybackState::Stopped)
    }
}

impl Drop for Channel {
    fn drop(&mut self) {
        if let Some(handle) = &mut self.handle {
            handle.stop(GLIDE);
        }
    }
}

pub struct Mixer {
    output: Output,
    sounds: BTreeMap<String, StaticSoundData>,
    refused: Vec<FileError>,
    effects: Vec<Channel>,
    loops: Vec<Channel>,
}

impl Mixer {
    pub fn new(output: Output) -> Self {
        Self {
            output,
            sounds: BTreeMap::new(),
            refused: Vec::new(),
            effects: Vec::new(),
            loops: Vec::new(),
        }
    }

    pub fn refused(&self) -> &[FileError] {
        &self.refused
    }

    /// Returns the memory that the sounds take.
    pub fn load(&mut self, project: &Project, room: u64) -> u64 {
        const FRAME_BYTES: u64 = size_of::<Frame>() as u64;
        // A sound is held twice while it is handed to kira.
        let most_frames = (room / (2 * FRAME_BYTES)).min(Sounds::MOST_FRAMES as u64);
        let old = std::mem::take(&mut self.sounds);
        self.refused.clear();
        for decoded in Sounds::of(project).within(most_frames as usize).decode() {
            match decoded {
                Ok((name, sound)) => drop(self.sounds.insert(name.into(), playable(&sound))),
                Err(error) => self.refused.push(error),
            }
        }
        for channel in &mut self.loops {
            let name = &*channel.voice.sound;
            if old.get(name) != self.sounds.get(name) {
                *channel = Channel::waiting(&channel.voice);
            }
        }
        let frames = self.sounds.values().map(|sound| sound.frames.len() as u64);
        frames.sum::<u64>() * FRAME_BYTES
    }

    pub fn play(&mut self, commands: &[SoundCommand]) {
        self.effects.retain(Channel::is_sounding);
        for command in commands {
            match *command {
                SoundCommand::Play(ref voice) => self.play_once(voice),
                SoundCommand::Loop(ref voice) => self.add_loop(voice),
                SoundCommand::Change(id, change) => {
                    let mut channels = self.loops.iter_mut().chain(&mut self.effects);
                    if let Some(channel) = channels.find(|channel| channel.voice.id == id) {
                        channel.adjust(channel.voice.settings.with(change));
                    }
                }
                SoundCommand::Stop(id) => self.stop(id),
                SoundCommand::StopAll => {
                    self.effects.clear();
                    self.loops.clear();
                }
            }
        }
        self.start_loops();
    }

    pub fn follow(&mut self, wanted: &[Voice]) {
        let mut old = std::mem::take(&mut self.loops);
        let mut take = |is_match: &dyn Fn(&Voice) -> bool| {
            let index = old.iter().position(|channel| is_match(&channel.voice))?;
            Some(old.remove(index))
        };
        // A restarted game may give its music another number, so the sound alone is a match too.
        let same_voices: Vec<_> = (wanted.iter())
            .map(|voice| take(&|it| it.id == voice.id && it.sound == voice.sound))
            .collect();
        for (voice, same) in wanted.iter().zip(same_voices) {
            let kept = same.or_else(|| take(&|it| it.sound == voice.sound));
            let mut channel = kept.unwrap_or_else(|| Channel::waiting(voice));
            channel.voice.id = voice.id;
            channel.adjust(voice.settings);
            self.loops.push(channel);
        }
        self.start_loops();
    }

    fn stop(&mut self, id: VoiceId) {
        self.effects.retain(|channel| channel.voice.id != id);
        self.loops.retain(|channel| channel.voice.id != id);
    }

    fn play_once(&mut self, voice: &Voice) {
        // After a restore, a number can come again while its last owner still sounds.
        self.stop(voice.id);
        if self.effects.len() < MOST_EFFECTS
            && let Some(sound) = self.sounds.get(&*voice.sound)
        {
            self.effects.push(Channel {
                voice: voice.clone(),
                handle: self.output.start(with_settings(sound, voice.settings)),
            });
        }
    }

    fn add_loop(&mut self, voice: &Voice) {
        let is_same = |it: &&mut Channel| it.voice.id == voice.id && it.voice.sound == voice.sound;
        if let Some(followed) = self.loops.iter_mut().find(is_same) {
            return followed.adjust(voice.settings);
        }
        self.stop(voice.id);
        self.loops.push(Channel::waiting(voice));
    }

    /// A loop that finds no free voice is tried again on the next call.
    fn start_loops(&mut self) {
        for channel in self.loops.iter_mut().filter(|it| it.handle.is_none()) {
            if let Some(sound) = self.sounds.get(&*channel.voice.sound) {
                let sound = with_settings(sound, channel.voice.settings);
                channel.handle = self.output.start(sound.loop_region(..));
            }
        }
    }
}

fn playable(sound: &Sound) -> StaticSoundData {
    let frames = sound.frames.iter();
    StaticSoundData {
        sample_rate: sound.rate,
        frames: frames.map(|&[left, right]| Frame { left, right }).collect(),
        settings: StaticSoundSettings::new(),
        slice: None,
    }
}

fn with_settings(sound: &StaticSoundData, settings: SoundSettings) -> StaticSoundData {
    let (volume, pitch, pan) = in_kira_units(settings);
    sound.volume(volume).playback_rate(pitch).panning(pan)
}

fn in_kira_units(settings: SoundSettings) -> (Decibels, PlaybackRate, Panning) {
    let SoundSettings { volume, pitch, pan } = settings.in_range();
    let decibels = (20.0 * volume.log10()).max(Decibels::SILENCE.0);
    (Decibels(decibels), PlaybackRate(pitch.into()), Panning(pan))
}
