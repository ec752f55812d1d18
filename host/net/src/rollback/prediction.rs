//! The run that goes ahead on guesses, as GGRS directs.

use std::collections::BTreeMap;

use ggrs::GgrsRequest;
use serde::{Deserialize, Serialize};
use vitrine_host::format::PlayerInput;
use vitrine_host::format::binary::{Reader, Writer};
use vitrine_host::{Input, Run, Snapshot};

use super::heard::Heard;
use super::{MAX_INPUT_DELAY, MatchError};

/// One seat's input in one tick: its player's record, filled up with zeros. GGRS panics at an input
/// that it cannot decode, so it only gets to see bytes.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad([[u8; PIECE]; PlayerInput::MOST_BYTES / PIECE]);

/// Serde takes no array of more than 32.
const PIECE: usize = 10;
const _: () = assert!(size_of::<Pad>() == PlayerInput::MOST_BYTES);

impl From<PlayerInput> for Pad {
    fn from(input: PlayerInput) -> Self {
        let mut record = Writer::default();
        input.write(&mut record);
        let mut pad = Self::default();
        pad.0.as_flattened_mut()[..record.0.len()].copy_from_slice(&record.0);
        pad
    }
}

impl Pad {
    /// A record that no player could have written presses nothing, on every machine that gets it.
    fn input(self) -> PlayerInput {
        PlayerInput::read(&mut Reader(self.0.as_flattened())).unwrap_or_default()
    }
}

pub struct Rules;

impl ggrs::Config for Rules {
    type Input = Pad;
    type InputPredictor = Self;
    /// A cell without one stands for a run that had failed.
    type State = Snapshot;
    type Address = usize;
}

impl ggrs::InputPredictor<Pad> for Rules {
    fn predict(last: Pad) -> Pad {
        last.input().carried_over().into()
    }
}

/// The tick that a frame plays. The first frames play none, so that no input delay leaves a
/// player without a say in tick 1.
pub fn tick_of(frame: i32) -> Option<u64> {
    let played = u64::try_from(frame - i32::from(MAX_INPUT_DELAY)).ok()?;
    Some(played + 1)
}

pub struct Prediction {
    run: Run,
    has_failed: bool,
    /// The next frame to play.
    frame: i32,
    /// By tick, those that the confirmed run has yet to play.
    inputs: BTreeMap<u64, Input>,
    /// The inputs up to this tick are no guesses.
    confirmed: u64,
    pub heard: Heard,
    pub rollbacks: u64,
}

impl Prediction {
    pub fn new(run: Run) -> Self {
        Self {
            run,
            has_failed: false,
            frame: 0,
            inputs: BTreeMap::new(),
            confirmed: 0,
            heard: Heard::default(),
            rollbacks: 0,
        }
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        (!self.has_failed).then_some(&mut self.run)
    }

    pub fn take_confirmed(&mut self) -> Option<Input> {
        let first = self.inputs.first_entry()?;
        (*first.key() <= self.confirmed).then(|| first.remove())
    }

    pub fn carry_out(
        &mut self,
        requests: Vec<GgrsRequest<Rules>>,
        confirmed_frame: i32,
        last_tick: u64,
    ) -> Result<(), MatchError> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, self.run().and_then(|run| run.snapshot().ok()), None);
                }
                GgrsRequest::LoadGameState { cell, frame } => {
                    (self.frame, self.rollbacks) = (frame, self.rollbacks + 1);
                    let snapshot = cell.data();
                    self.has_failed = snapshot.is_none();
                    if let Some(snapshot) = snapshot {
                        let restored = self.run.restore(&snapshot);
                        restored.map_err(|error| MatchError::Internal(error.to_string()))?;
                        self.heard.roll_back(snapshot.tick());
                    }
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let mut input = Input::default();
                    for (seat, (pad, _)) in inputs.into_iter().enumerate() {
                        input.set_player(seat, pad.input());
                    }
                    if let Some(tick) = tick_of(self.frame).filter(|&tick| tick <= last_tick) {
                        self.inputs.insert(tick, input);
                        self.step(&input);
                    }
                    self.frame += 1;
                }
            }
        }
        self.confirmed = tick_of(confirmed_frame.min(self.frame - 1)).unwrap_or(0);
        self.heard.settle(self.confirmed);
        Ok(())
    }

    /// After a failure or a quit the run stands still, until a rollback undoes that.
    fn step(&mut self, input: &Input) {
        if !self.has_failed && !self.run.wants_to_quit() {
            self.has_failed = self.run.step(&input.following(&self.run.input())).is_err();
            if !self.has_failed {
                self.heard.listen(self.run.tick(), self.run.sounds());
            }
        }
    }
}
