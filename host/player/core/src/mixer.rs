//! Keeps track of the voices, and turns a run's commands into those of an [`Output`].

use std::collections::BTreeMap;
use std::time::Duration;

use vitrine_assets::{Sound, Sounds};
use vitrine_format::{FileError, Project};
use vitrine_runtime::{SoundCommand, SoundSettings, Voice, VoiceId};

/// Sounds played once that are heard together. Further ones are dropped.
const MOST_EFFECTS: usize = 64;
/// Stops and changes take a moment, because a sudden one clicks.
pub const GLIDE: Duration = Duration::from_millis(10);

/// What makes sounds heard. It is given only settings that are in range.
pub trait Output {
    /// A sound, ready to start.
    type Sound: PartialEq;
    /// A sound that has started.
    type Handle: Handle;

    /// Takes in a decoded sound.
    fn prepare(&mut self, sound: &Sound) -> Self::Sound;

    /// `None` while every voice is taken.
    fn start(
        &mut self,
        sound: &Self::Sound,
        settings: SoundSettings,
        loops: bool,
    ) -> Option<Self::Handle>;
}

/// A sound that has started. Dropping it stops the sound.
pub trait Handle {
    /// Changes how it sounds.
    fn adjust(&mut self, settings: SoundSettings);

    /// Whether it has yet to reach its end.
    fn is_sounding(&self) -> bool;
}

/// A voice, and what sounds it, if anything does.
struct Channel<H> {
    voice: Voice,
    handle: Option<H>,
}

impl<H: Handle> Channel<H> {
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
            handle.adjust(settings.in_range());
        }
    }

    fn is_sounding(&self) -> bool {
        self.handle.as_ref().is_some_and(H::is_sounding)
    }
}

/// A game's sounds, and the voices that play them.
pub struct Mixer<O: Output> {
    output: O,
    sounds: BTreeMap<String, O::Sound>,
    refused: Vec<FileError>,
    effects: Vec<Channel<O::Handle>>,
    loops: Vec<Channel<O::Handle>>,
}

impl<O: Output> Mixer<O> {
    /// A mixer with no sounds.
    pub fn new(output: O) -> Self {
        Self {
            output,
            sounds: BTreeMap::new(),
            refused: Vec::new(),
            effects: Vec::new(),
            loops: Vec::new(),
        }
    }

    /// The files that the last [`load`](Self::load) could not decode.
    pub fn refused(&self) -> &[FileError] {
        &self.refused
    }

    /// Decodes a game's sounds within `room` bytes, and returns how many they take.
    pub fn load(&mut self, project: &Project, room: u64) -> u64 {
        const FRAME_BYTES: u64 = size_of::<[f32; 2]>() as u64;
        // A sound is held twice while it is handed to the output.
        let most_frames = (room / (2 * FRAME_BYTES)).min(Sounds::MOST_FRAMES as u64);
        let old = std::mem::take(&mut self.sounds);
        self.refused.clear();
        let mut frames = 0;
        for decoded in Sounds::of(project).within(most_frames as usize).decode() {
            match decoded {
                Ok((name, sound)) => {
                    frames += sound.frames.len() as u64;
                    self.sounds.insert(name.into(), self.output.prepare(&sound));
                }
                Err(error) => self.refused.push(error),
            }
        }
        for channel in &mut self.loops {
            let name = &*channel.voice.sound;
            if old.get(name) != self.sounds.get(name) {
                *channel = Channel::waiting(&channel.voice);
            }
        }
        frames * FRAME_BYTES
    }

    /// Carries out one tick's commands.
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

    /// Plays exactly these loops. One whose sound is looping already keeps its place.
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
                handle: self.output.start(sound, voice.settings.in_range(), false),
            });
        }
    }

    fn add_loop(&mut self, voice: &Voice) {
        let is_same =
            |it: &&mut Channel<_>| it.voice.id == voice.id && it.voice.sound == voice.sound;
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
                channel.handle = self
                    .output
                    .start(sound, channel.voice.settings.in_range(), true);
            }
        }
    }
}
