//! Plays a replay to its end, and hands on its trace, its log and its sheet as they come.

use std::path::Path;

use vitrine_format::AtomicFile;
use vitrine_host::{LogLine, Replay, Run, RunError, Sheet, ShotError, Studio};

use crate::error::Result;
use crate::output;

/// Gives each tick's line to `keep`, and then the run to `look`. A run that dies still gives its log.
pub fn stream(
    replay: &mut Replay,
    mut keep: impl FnMut(&str) -> Result<()>,
    mut look: impl FnMut(&mut Run),
    mut log: impl FnMut(LogLine),
) -> Result<()> {
    let mut play = || -> Result<()> {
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

/// Streams the trace to a file and the log to stderr. A run that dies keeps its whole ticks.
pub fn stream_trace(
    replay: &mut Replay,
    path: Option<&Path>,
    look: impl FnMut(&mut Run),
) -> Result<()> {
    let mut file = path.map(AtomicFile::create).transpose()?;
    let write = |line: &str| match &mut file {
        Some(file) => Ok(file.write(line.as_bytes())?),
        None => Ok(()),
    };
    let played = stream(replay, write, look, output::note);
    file.map(AtomicFile::finish).transpose()?;
    played
}

/// Draws a sheet while its run plays. Nothing that goes wrong with it stops the run.
pub struct Sketch<'a> {
    sheet: &'a mut Sheet,
    studio: &'a mut Studio,
    /// Hears of each tile that stays empty because it is too heavy to draw.
    on_heavy: fn(RunError),
    /// A failed `draw` leaves the run intact, so it is reported once the run has ended.
    failure: Option<ShotError>,
}

impl<'a> Sketch<'a> {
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
    pub fn finish(mut self, run: &mut Run) -> Result<()> {
        let drawn = self.sheet.add_paths(self.studio, run);
        self.note(drawn);
        self.failure.map_or(Ok(()), |error| Err(error.into()))
    }

    fn note(&mut self, drawn: std::result::Result<(), ShotError>) {
        match drawn {
            Err(ShotError::TooHeavy(error)) => (self.on_heavy)(error),
            other => self.failure = self.failure.take().or(other.err()),
        }
    }
}
