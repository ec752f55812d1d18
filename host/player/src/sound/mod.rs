//! Plays what a run asks to be heard. Nothing flows back into the run.

#[cfg(target_os = "linux")]
mod alsa;
mod mixer;
mod output;
mod tape;

use vitrine_host::format::FileError;
use vitrine_host::{Game, Run, SoundCommand};

use mixer::Mixer;
use output::Output;
pub use tape::Tape;

/// Why there is no sound.
#[derive(Debug, thiserror::Error)]
#[error("no sound device could be opened: {0}")]
pub struct SoundError(String);

/// Mixes a game's sounds on a thread of its own.
pub struct Speaker(Option<Mixer>);

impl Speaker {
    /// Opens the system's default sound device. It prints nothing, and keeps ALSA from printing.
    ///
    /// # Errors
    /// If there is none, or it is busy. [`Self::silent`] then stands in.
    pub fn open() -> Result<Self, SoundError> {
        #[cfg(target_os = "linux")]
        alsa::keep_quiet();
        Ok(Self(Some(Mixer::new(Output::device()?))))
    }

    /// A speaker that decodes and plays nothing.
    pub fn silent() -> Self {
        Self(None)
    }

    /// A speaker with no device, whose mix is taken from the tape at `rate` frames a second.
    pub fn on_tape(rate: u32) -> (Self, Tape) {
        let (output, tape) = Output::tape(rate);
        (Self(Some(Mixer::new(output))), tape)
    }

    /// Decodes a game's sounds in place of the last game's. A loop whose sound is the same as
    /// before plays on, and one whose sound has changed begins again.
    pub fn load(&mut self, game: &Game) {
        if let Some(mixer) = &mut self.0 {
            mixer.load(game.project());
        }
    }

    /// The files that the last [`Self::load`] could not decode. Those sounds are silent.
    pub fn refused(&self) -> &[FileError] {
        self.0.as_ref().map_or(&[], Mixer::refused)
    }

    /// Carries out one tick's [commands](Run::sounds).
    pub fn play(&mut self, commands: &[SoundCommand]) {
        if let Some(mixer) = &mut self.0 {
            mixer.play(commands);
        }
    }

    /// Plays exactly the run's loops, after a state load, a restart or a reload. One whose sound
    /// is looping already keeps its place.
    pub fn follow_loops(&mut self, run: &Run) {
        if let Some(mixer) = &mut self.0 {
            mixer.follow(run.loops());
        }
    }

    /// Ends every voice.
    pub fn stop_all(&mut self) {
        self.play(&[SoundCommand::StopAll]);
    }
}
