//! A run that remembers its input, so that it can be recorded, kept and rebuilt.

pub mod state;

use vitrine_format::{Hash, Input, InputLog, MAX_TICKS, Scenario};
use vitrine_world::TraceWriter;

use self::state::State;
use crate::error::{RestoreError, RunError, StartError};
use crate::game::Game;
use crate::run::Run;
use crate::start::Start;

/// A [`Run`] with the input that led to it and the hash of its trace so far.
///
/// It holds the first [`MAX_TICKS`] ticks, the most that a scenario can; play goes on after that.
pub struct Playthrough {
    run: Run,
    start: Start,
    inputs: InputLog,
    /// Whether the trace's hash is wanted.
    hashes: bool,
    /// Has hashed ticks 0 to the last of `inputs`. Gone once one of them could not be traced.
    trace: Option<TraceWriter>,
    warning: Option<String>,
}

/// Why a playthrough does not carry over to a rebuilt game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReloadError {
    /// The new game does not start.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The new game fails on the way.
    #[error(transparent)]
    Failed(#[from] RunError),
    /// The new game quits on the way, at this tick. No recording may go on after that.
    #[error("the game now quits at tick {0}; restart it")]
    Quit(u64),
    /// The input of the latest ticks was not kept.
    #[error("the run is longer than the {MAX_TICKS} ticks whose input is kept; restart the game")]
    TooLong,
    /// The caller asked to stop.
    #[error("the reload was stopped")]
    Stopped,
}

impl Playthrough {
    /// Starts a run and plays tick 0.
    ///
    /// # Errors
    /// As for [`Game::start`]. [`Game::recording_of`] then reproduces the failure.
    pub fn start(game: &Game, start: Start) -> Result<Self, StartError> {
        Self::begin(game, start, true)
    }

    /// As [`start`](Self::start), but no tick is traced, which is several times quicker. Its
    /// recording has the input and no trace hash.
    ///
    /// # Errors
    /// As for [`Game::start`].
    pub fn start_unhashed(game: &Game, start: Start) -> Result<Self, StartError> {
        Self::begin(game, start, false)
    }

    fn begin(game: &Game, start: Start, hashes: bool) -> Result<Self, StartError> {
        let mut playthrough = Self {
            run: game.start(&start)?,
            start,
            inputs: InputLog::default(),
            hashes,
            trace: hashes.then(TraceWriter::default),
            warning: None,
        };
        playthrough.trace_tick();
        Ok(playthrough)
    }

    /// Plays one tick. The game gets `input` as it is recorded: made to
    /// [follow](Input::following) the tick before, which matters after a state is loaded.
    ///
    /// # Errors
    /// As for [`Run::step`]. The failing tick is the recording's last.
    pub fn step(&mut self, input: &Input) -> Result<(), RunError> {
        if let Some(error) = self.run.failure() {
            return Err(error.clone());
        }
        let Some(input) = self.inputs.push(input) else {
            if self.run.tick() == MAX_TICKS {
                self.warning = Some(format!(
                    "a recording holds {MAX_TICKS} ticks, so it ends here; play goes on"
                ));
            }
            let input = input.following(&self.run.input());
            return self.run.step(&input);
        };
        self.run.step(&input).inspect_err(|_| self.trace = None)?;
        self.trace_tick();
        Ok(())
    }

    /// A failed observation ends nothing, so it costs the hash and not the game.
    fn trace_tick(&mut self) {
        let Some(trace) = &mut self.trace else { return };
        if let Err(error) = self.run.trace(trace) {
            self.warning = Some(format!("the recording will have no trace hash: {error}"));
            self.trace = None;
        }
    }

    /// The run.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The run, to draw it or take its log. Stepping or restoring it would falsify the recording.
    pub fn run_mut(&mut self) -> &mut Run {
        &mut self.run
    }

    /// The hash of the recorded ticks, unless one of them failed or was not traced.
    pub fn trace_hash(&self) -> Option<Hash> {
        self.trace.as_ref().map(TraceWriter::hash)
    }

    /// Says, once, that the recording is full or has lost its hash.
    pub fn take_warning(&mut self) -> Option<String> {
        self.warning.take()
    }

    /// Begins a new run and a new recording, with the same scene and seed and with the saves as
    /// they now stand.
    ///
    /// # Errors
    /// As for [`Game::start`]; nothing then changes.
    pub fn restart(&mut self) -> Result<(), StartError> {
        let start = Start {
            saves: self.run.saves(),
            ..self.start.clone()
        };
        *self = Self::begin(self.run.game(), start, self.hashes)?;
        Ok(())
    }

    /// Keeps this moment, with the recording up to it.
    ///
    /// # Errors
    /// If the run has failed.
    pub fn save_state(&mut self) -> Result<State, RunError> {
        Ok(State {
            snapshot: self.run.snapshot()?,
            start: self.start.clone(),
            inputs: self.inputs.clone(),
            hash_state: self.trace.as_ref().map(TraceWriter::hash_state),
        })
    }

    /// Returns to a state of this or any other playthrough of the game, even after a failure.
    /// The recording becomes the one that led to the state. If that was not hashed and this
    /// playthrough is, its ticks are played once more to find the hash.
    ///
    /// # Errors
    /// As for [`Run::restore`].
    pub fn load_state(&mut self, state: &State) -> Result<(), RestoreError> {
        self.run.restore(&state.snapshot)?;
        self.start.clone_from(&state.start);
        self.inputs.clone_from(&state.inputs);
        self.trace = match &state.hash_state {
            _ if !self.hashes => None,
            Some(hash_state) => TraceWriter::resume(hash_state),
            None => self.trace_again(),
        };
        Ok(())
    }

    /// Traces the recorded ticks in a run of their own.
    fn trace_again(&self) -> Option<TraceWriter> {
        let mut run = self.run.game().start(&self.start).ok()?;
        let (mut trace, mut script) = (TraceWriter::default(), self.inputs.script());
        run.trace(&mut trace).ok()?;
        for tick in 1..=self.inputs.ticks() {
            run.step(&script.input(tick)).ok()?;
            run.trace(&mut trace).ok()?;
        }
        Some(trace)
    }

    /// A scenario that replays the run from tick 0. After a failure it has no trace hash, and
    /// fails in the same way.
    pub fn recording(&self) -> Scenario {
        let start = self.run.game().recording_of(&self.start);
        start.played(&self.inputs, self.trace_hash())
    }

    /// How the recorded run began.
    pub fn beginning(&self) -> &Start {
        &self.start
    }

    /// The input of the recorded ticks.
    pub fn inputs(&self) -> &InputLog {
        &self.inputs
    }

    /// Plays the input so far on a rebuilt game, up to the same tick. `should_stop` is asked
    /// before each tick. What the game logs on the way is dropped.
    ///
    /// # Errors
    /// If the new game fails or quits on the way, the run is too long, or `should_stop` says so.
    pub fn reload(&self, game: &Game, should_stop: &dyn Fn() -> bool) -> Result<Self, ReloadError> {
        if self.run.tick() > MAX_TICKS {
            return Err(ReloadError::TooLong);
        }
        let mut start = self.start.clone();
        if start.invariants == self.run.game().project().manifest.invariants {
            start.invariants = game.project().manifest.invariants.clone();
        }
        let mut reloaded = Self::begin(game, start, self.hashes)?;
        let mut script = self.inputs.script();
        let old = self.run.game().controls();
        for tick in 1..=self.inputs.ticks() {
            if should_stop() {
                return Err(ReloadError::Stopped);
            }
            reloaded.step(&game.controls().taking_over(old, script.input(tick)))?;
            let old_game_quit_here = tick == self.run.tick() && self.run.has_quit();
            if reloaded.run.has_quit() && !old_game_quit_here {
                return Err(ReloadError::Quit(tick));
            }
        }
        reloaded.run.take_log();
        Ok(reloaded)
    }
}

impl Game {
    /// The recording of a run that has not got past tick 0. A scenario has at least one tick, so
    /// this one has a tick without input, and no trace hash.
    pub fn recording_of(&self, start: &Start) -> Scenario {
        Scenario {
            game_hash: Some(self.hash()),
            controls: self.controls().clone(),
            ..start.scenario(1)
        }
    }
}
