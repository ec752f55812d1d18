//! What outlives a game's thread, so that the player can go on when it has to abandon one.

use std::sync::Mutex;
use std::time::Instant;

use vitrine_host::assets::Image;
use vitrine_host::format::write_atomic;

use crate::link::lock;
use crate::recorder::Recorder;
use crate::saves::SaveFolder;
use crate::sound::Speaker;
use crate::{Display, Notes, PlayError, Settings};

/// None of its locks is held while a game's code runs.
pub struct Shared {
    pub settings: Settings,
    pub notes: Notes,
    pub display: Mutex<Display>,
    pub speaker: Mutex<Speaker>,
    /// Of the game that is being played, if it keeps any.
    pub saves: Mutex<Option<SaveFolder>>,
    pub recorder: Option<Recorder>,
    pub began: Instant,
    pub shot_is_taken: Mutex<bool>,
}

impl Shared {
    /// Whether the shot is still to be taken.
    pub fn owes_shot(&self) -> bool {
        self.settings.shot.is_some() && !*lock(&self.shot_is_taken)
    }

    /// Whether the frame after `frames` others is the one for the shot.
    pub fn shot_is_due(&self, frames: u64) -> bool {
        let by_frames = self.settings.frame_limit.map(|limit| frames >= limit / 2);
        let time_limit = self.settings.time_limit;
        let by_time = time_limit.map(|limit| self.began.elapsed() >= limit / 2);
        let halfway = by_frames.max(by_time);
        self.owes_shot() && halfway.unwrap_or(true)
    }

    pub fn write_shot(&self, image: &Image) -> Result<(), PlayError> {
        *lock(&self.shot_is_taken) = true;
        match &self.settings.shot {
            Some(path) => Ok(write_atomic(path, &image.encode_png())?),
            None => Ok(()),
        }
    }

    /// Silences the game, and waits for its saves and its recording to reach the disk.
    pub fn close_game(&self) -> Result<(), PlayError> {
        lock(&self.speaker).stop_all();
        let saves = lock(&self.saves).take();
        if let Some(mut saves) = saves {
            saves.flush();
            saves.remember();
            std::iter::from_fn(|| saves.take_warning()).for_each(|text| self.notes.warn(text));
        }
        let written = self.recorder.as_ref().map_or(Ok(()), Recorder::write);
        written.map_err(|error| PlayError::Recording(error.to_string()))
    }
}
