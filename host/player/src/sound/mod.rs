//! Plays what a run asks to be heard. Nothing flows back into the run.

#[cfg(target_os = "linux")]
mod alsa;
mod device;
mod output;
mod system;
mod tape;

use std::sync::mpsc::Sender;

use vitrine_host::format::FileError;
use vitrine_host::{Game, Run, SoundCommand};
use vitrine_player_core::mixer::Mixer;

pub use device::{Devices, Feed};
use output::Output;
pub use tape::Tape;

/// Why there is no sound.
#[derive(Debug, thiserror::Error)]
#[error("no sound device could be opened: {0}")]
pub struct SoundError(String);

impl SoundError {
    /// An error with the system's own account of it.
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Mixes a game's sounds on a thread of its own.
pub struct Speaker {
    mixer: Mixer<Output>,
    /// Dropping it closes the device.
    _playing: Option<Sender<()>>,
}

impl Speaker {
    /// Plays on the system's default sound device, whichever that is at each moment. It prints
    /// nothing, and keeps ALSA from printing.
    ///
    /// # Errors
    /// If there is none now.
    pub fn open() -> Result<Self, SoundError> {
        let (speaker, error) = Self::open_or_wait();
        error.map_or(Ok(speaker), Err)
    }

    /// A speaker that plays nothing.
    pub fn silent() -> Self {
        Self::on_tape(device::FIRST_RATE).0
    }

    /// As [`open`](Self::open), but without a device it waits for one, and the error says why.
    pub fn open_or_wait() -> (Self, Option<SoundError>) {
        #[cfg(target_os = "linux")]
        alsa::keep_quiet();
        Self::on(system::System)
    }

    /// As [`open_or_wait`](Self::open_or_wait), with other devices than the system's.
    pub fn on(devices: impl Devices) -> (Self, Option<SoundError>) {
        let (mut speaker, tape) = Self::on_tape(device::FIRST_RATE);
        let (playing, error) = device::keep_playing(devices, tape);
        speaker._playing = Some(playing);
        (speaker, error)
    }

    /// A speaker with no device, whose mix is taken from the tape at `rate` frames a second.
    pub fn on_tape(rate: u32) -> (Self, Tape) {
        let (output, tape) = Output::new(rate);
        let mixer = Mixer::new(output);
        (
            Self {
                mixer,
                _playing: None,
            },
            tape,
        )
    }

    /// Decodes a game's sounds in place of the last game's. A loop whose sound is the same as
    /// before plays on, and one whose sound has changed begins again.
    pub fn load(&mut self, game: &Game) {
        self.load_within(game, u64::MAX);
    }

    /// As [`load`](Self::load), within `room` bytes of memory. Returns how many the sounds take.
    pub fn load_within(&mut self, game: &Game, room: u64) -> u64 {
        self.mixer.load(game.project(), room)
    }

    /// The files that the last [`Self::load`] could not decode. Those sounds are silent.
    pub fn refused(&self) -> &[FileError] {
        self.mixer.refused()
    }

    /// Carries out one tick's [commands](Run::sounds).
    pub fn play(&mut self, commands: &[SoundCommand]) {
        self.mixer.play(commands);
    }

    /// Plays exactly the run's loops, after a state load, a restart or a reload. One whose sound
    /// is looping already keeps its place.
    pub fn follow_loops(&mut self, run: &Run) {
        self.mixer.follow(run.loops());
    }

    /// Ends every voice.
    pub fn stop_all(&mut self) {
        self.play(&[SoundCommand::StopAll]);
    }
}
