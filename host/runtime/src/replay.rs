//! Plays scripted input through a run, tracing each tick and judging the whole.

use vitrine_format::{Hash, InputScript, Scenario};
use vitrine_world::{Outcome, Referee, TraceWriter};

use crate::error::{RunError, StartError};
use crate::float_mode::StandardFloats;
use crate::game::Game;
use crate::log::LogLine;
use crate::run::Run;

/// A run that follows a script. It keeps no past lines, so its memory does not grow with ticks.
pub struct Replay {
    run: Run,
    /// Without one, whatever is held stays held.
    inputs: Option<InputScript>,
    last_tick: u64,
    /// Whether the tick at which the run stands is still to be traced.
    untraced: bool,
    trace: TraceWriter,
    referee: Referee,
    expected_hash: Option<Hash>,
}

/// How a replay went.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// The expectations, violations and event totals. It passed if there is no `first_failure`.
    pub outcome: Outcome,
    /// The SHA-256 of the trace.
    pub trace_hash: Hash,
}

impl Replay {
    /// Starts a scenario.
    ///
    /// # Errors
    /// As for [`Game::start`].
    pub fn start(game: &Game, scenario: &Scenario) -> Result<Self, StartError> {
        let start = game.start_of(scenario);
        Ok(Self {
            untraced: true,
            referee: Referee::new(&scenario.expect),
            expected_hash: scenario.trace_hash,
            ..Self::onward(
                game.start(&start)?,
                Some(scenario.inputs.clone()),
                scenario.ticks,
            )
        })
    }

    /// Plays `ticks` more ticks of a run. The trace begins with the next one; input ticks are
    /// absolute, and with no input whatever is held stays held.
    pub fn onward(run: Run, inputs: Option<InputScript>, ticks: u64) -> Self {
        Self {
            last_tick: run.tick().saturating_add(ticks),
            run,
            inputs,
            untraced: false,
            trace: TraceWriter::default(),
            referee: Referee::new(&[]),
            expected_hash: None,
        }
    }

    /// The run, which may be looked at between lines.
    pub fn run(&mut self) -> &mut Run {
        &mut self.run
    }

    /// Plays the next tick and returns its line of the trace, or `None` after the last.
    ///
    /// # Errors
    /// If the game fails.
    pub fn next_line(&mut self) -> Result<Option<&str>, RunError> {
        let _floats = StandardFloats::enter();
        if !std::mem::take(&mut self.untraced) {
            if self.run.tick() >= self.last_tick {
                return Ok(None);
            }
            let input = match &mut self.inputs {
                Some(script) => script.input(self.run.tick() + 1),
                None => self.run.input().carried_over(),
            };
            self.run.step(&input)?;
        }
        self.run.trace(&mut self.trace)?;
        if self.referee.game_state_wanted(self.run.tick()) > 0 {
            self.referee.set_game_state(self.run.game_state()?);
        }
        let world = self.run.world();
        self.referee
            .observe(world, |id| self.trace.state(world, id));
        Ok(Some(self.trace.last_line()))
    }

    /// Plays the remaining ticks. Gives each one's line to `keep`, the run to `look`, and then its
    /// log to `log`. A run that dies still gives its log.
    ///
    /// # Errors
    /// If the game fails, or `keep` does.
    pub fn stream<E: From<RunError>>(
        &mut self,
        mut keep: impl FnMut(&str) -> Result<(), E>,
        mut look: impl FnMut(&mut Run),
        mut log: impl FnMut(LogLine),
    ) -> Result<(), E> {
        let mut play = || -> Result<(), E> {
            while let Some(line) = self.next_line()? {
                keep(line)?;
                look(&mut self.run);
                self.run.take_log().into_iter().for_each(&mut log);
            }
            Ok(())
        };
        let played = play();
        self.run.take_log().into_iter().for_each(log);
        played
    }

    /// Plays the remaining ticks and judges the whole.
    ///
    /// # Errors
    /// If the game fails.
    pub fn finish(mut self) -> Result<(Verdict, Run), RunError> {
        while self.next_line()?.is_some() {}
        let mut outcome = self.referee.finish();
        let trace_hash = self.trace.hash();
        if let Some(expected) = self
            .expected_hash
            .filter(|&expected| expected != trace_hash)
        {
            let failure = || format!("the trace hash is {trace_hash}, expected {expected}");
            outcome.first_failure.get_or_insert_with(failure);
        }
        Ok((
            Verdict {
                outcome,
                trace_hash,
            },
            self.run,
        ))
    }
}
