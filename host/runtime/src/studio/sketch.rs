//! Draws a sheet beside a run.

use super::Studio;
use super::sheet::Sheet;
use super::shot::ShotError;
use crate::error::RunError;
use crate::run::Run;

/// Draws a sheet while its run plays. Nothing that goes wrong with it stops the run.
pub struct Sketch<'a> {
    sheet: &'a mut Sheet,
    studio: &'a mut Studio,
    on_heavy: fn(RunError),
    /// A failed `draw` leaves the run intact, so it is reported once the run has ended.
    failure: Option<ShotError>,
}

impl<'a> Sketch<'a> {
    /// `on_heavy` hears of each tile that stays empty because it is too heavy to draw.
    pub fn new(sheet: &'a mut Sheet, studio: &'a mut Studio, on_heavy: fn(RunError)) -> Self {
        Self {
            sheet,
            studio,
            on_heavy,
            failure: None,
        }
    }

    /// Looks at the run after a tick, until a `draw` has failed.
    pub fn observe(&mut self, run: &mut Run) {
        if self.failure.is_none() {
            let drawn = self.sheet.observe(self.studio, run);
            self.note(drawn);
        }
    }

    /// Draws the last tile of a run that has reached its end, and gives the first failure.
    ///
    /// # Errors
    /// If a `draw` has failed.
    pub fn finish(mut self, run: &mut Run) -> Result<(), ShotError> {
        let drawn = self.sheet.add_paths(self.studio, run);
        self.note(drawn);
        self.failure.map_or(Ok(()), Err)
    }

    fn note(&mut self, drawn: Result<(), ShotError>) {
        match drawn {
            Err(ShotError::TooHeavy(error)) => (self.on_heavy)(error),
            other => self.failure = self.failure.take().or(other.err()),
        }
    }
}
