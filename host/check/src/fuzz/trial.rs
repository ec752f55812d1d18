//! Plays single ticks and tells whether they show a bug, as `simulate` would.

use vitrine_format::Input;
use vitrine_runtime::{
    Failure, Game, RestoreError, Run, RunError, Sheet, Shot, ShotError, Start, StartError, Studio,
};
use vitrine_world::TraceWriter;

use super::outcome::{Bug, FuzzError};

/// Why a run ends early.
pub enum EarlyEnd {
    Bug(Bug),
    /// The game asked to be left, so no player would see what follows.
    Quit,
    Error(FuzzError),
}

impl From<RunError> for EarlyEnd {
    fn from(error: RunError) -> Self {
        match error.failure {
            Failure::System(_) => Self::Error(FuzzError::System(error)),
            _ => Self::Bug(Bug::Failed(error)),
        }
    }
}

impl From<RestoreError> for EarlyEnd {
    fn from(error: RestoreError) -> Self {
        Self::Error(error.into())
    }
}

pub struct Trial<'a> {
    game: &'a Game,
    start: &'a Start,
    pub trace: TraceWriter,
    studio: Studio,
    /// A tile of the scenario's sheet, as `draw` may depend on the size.
    shot: Shot<'static>,
}

impl<'a> Trial<'a> {
    pub fn new(game: &'a Game, start: &'a Start) -> Self {
        Self {
            game,
            start,
            trace: TraceWriter::default(),
            studio: Studio::new(1),
            shot: Sheet::new(game, &[0, 1], None).shot(),
        }
    }

    pub fn begin(&mut self, seed: u64) -> Result<Run, EarlyEnd> {
        let started = self.game.start(&Start {
            seed,
            ..self.start.clone()
        });
        let mut run = started.map_err(|error| match error {
            StartError::Failed { error, .. } => error.into(),
            other => EarlyEnd::Error(FuzzError::Start(other)),
        })?;
        self.judge(&mut run, true)?;
        Ok(run)
    }

    pub fn step(&mut self, run: &mut Run, input: &Input, draws: bool) -> Result<(), EarlyEnd> {
        run.step(input)?;
        self.judge(run, draws)?;
        if run.wants_to_quit() {
            Err(EarlyEnd::Quit)
        } else {
            Ok(())
        }
    }

    fn judge(&mut self, run: &mut Run, draws: bool) -> Result<(), EarlyEnd> {
        run.trace(&mut self.trace)?;
        let violation = run.world().events().violations().first().cloned();
        // A scenario draws its last tick, and a failure there would hide the violation.
        if (draws || violation.is_some())
            && let Err(ShotError::Failed(error)) = self.studio.compose(run, &self.shot)
        {
            return Err(error.into());
        }
        violation.map_or(Ok(()), |violation| {
            Err(EarlyEnd::Bug(Bug::Violated(violation)))
        })
    }
}
