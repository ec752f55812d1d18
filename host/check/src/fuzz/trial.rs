//! Plays single ticks and tells whether they show a bug, as `simulate` would.

use vitrine_format::{Input, Scenario};
use vitrine_runtime::{
    Failure, Game, RestoreError, Run, RunError, Sheet, Shot, ShotError, Snapshot, Start,
    StartError, Studio,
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

/// What comes before the first gesture of every run.
#[derive(Clone, Copy)]
pub struct Outset<'a> {
    pub start: &'a Start,
    pub opening: Option<&'a Scenario>,
}

impl Outset<'_> {
    /// The tick at which it ends.
    pub fn tick(self) -> u64 {
        self.opening.map_or(0, |opening| opening.ticks)
    }
}

pub struct Trial<'a> {
    game: &'a Game,
    outset: Outset<'a>,
    /// The end of the opening, once that has been played.
    opened: Option<Snapshot>,
    pub trace: TraceWriter,
    studio: Studio,
    /// A tile of the scenario's sheet, as `draw` may depend on the size.
    shot: Shot<'static>,
}

impl<'a> Trial<'a> {
    pub fn new(game: &'a Game, outset: Outset<'a>) -> Self {
        Self {
            game,
            outset,
            opened: None,
            trace: TraceWriter::default(),
            studio: Studio::new(1),
            shot: Sheet::new(game, &[0, 1], None).shot(),
        }
    }

    /// A run that is ready for gestures. An opening's input fits only its own seed.
    pub fn begin(&mut self, seed: u64) -> Result<Run, EarlyEnd> {
        let Some(opening) = self.outset.opening else {
            return self.start(seed);
        };
        if let Some(snapshot) = &self.opened {
            return Ok(self.game.resume(snapshot)?);
        }
        let mut run = self.start(self.outset.start.seed)?;
        let mut inputs = opening.inputs.clone();
        for tick in 1..=opening.ticks {
            match self.step(&mut run, &inputs.input(tick), tick == opening.ticks) {
                Err(EarlyEnd::Quit) => return Err(EarlyEnd::Error(FuzzError::Quits(tick))),
                played => played?,
            }
        }
        self.opened = Some(run.snapshot()?);
        Ok(run)
    }

    fn start(&mut self, seed: u64) -> Result<Run, EarlyEnd> {
        let started = self.game.start(&Start {
            seed,
            ..self.outset.start.clone()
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
        if run.has_quit() {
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
