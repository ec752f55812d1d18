//! Plays a replay to its end, and hands on its trace, its log and its sheet as they come.

use vitrine_runtime::{LogLine, Replay, Run, RunError, Sheet, ShotError, Studio};

/// Gives each tick's line to `keep`, and then the run to `look`. A run that dies still gives its log.
pub fn stream<E: From<RunError>>(
    replay: &mut Replay,
    mut keep: impl FnMut(&str) -> Result<(), E>,
    mut look: impl FnMut(&mut Run),
    mut log: impl FnMut(LogLine),
) -> Result<(), E> {
    let mut play = || -> Result<(), E> {
        while let Some(line) = replay.next_line()? {
            keep(line)?;
            look(replay.run());
            replay.run().take_log().into_iter().for_each(&mut log);
        }
        Ok(())
    };
    let played = play();
    replay.run().take_log().into_iter().for_each(log);
    played
}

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
