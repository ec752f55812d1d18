//! Makes a failing run small: fewer gestures, then shorter holds and pauses.

use vitrine_runtime::{Failure, Game, RunError};

use super::gesture::{Gesture, Hands};
use super::outcome::{Bug, Case, FuzzError};
use super::trial::{EarlyEnd, Outset, Trial};

/// Shrinking may play as many ticks as the search did, and at least these.
const LEAST_TICKS: u64 = 500_000;

struct Shrinker<'a> {
    trial: Trial<'a>,
    best: Case,
    ticks_left: u64,
}

pub(super) fn shrink(
    game: &Game,
    outset: Outset,
    best: Case,
    searched: u64,
) -> Result<Case, FuzzError> {
    let mut shrinker = Shrinker {
        trial: Trial::new(game, outset),
        best,
        ticks_left: searched.max(LEAST_TICKS),
    };
    // The search draws only some ticks, so the same input may fail sooner.
    shrinker.attempt(shrinker.best.gestures.clone())?;
    loop {
        let before = shrinker.best.gestures.clone();
        shrinker.drop_gestures()?;
        shrinker.shorten(
            |gestures, index| gestures[index].hold,
            |rest, by| rest[0].hold -= by,
        )?;
        let pause = |gestures: &[Gesture], index| pause_before(gestures, index, outset.tick());
        shrinker.shorten(pause, |rest, by| rest.iter_mut().for_each(|g| g.tick -= by))?;
        if shrinker.best.gestures == before {
            return Ok(shrinker.best);
        }
    }
}

/// The ticks in which no gesture begins. None comes before the tick after `outset`.
fn pause_before(gestures: &[Gesture], index: usize, outset: u64) -> u64 {
    let previous = gestures[..index]
        .last()
        .map_or(outset, |gesture| gesture.tick);
    (gestures[index].tick - previous).saturating_sub(1)
}

impl Shrinker<'_> {
    fn drop_gestures(&mut self) -> Result<(), FuzzError> {
        let mut size = self.best.gestures.len();
        while size > 0 {
            let mut first = 0;
            while first < self.best.gestures.len() && self.ticks_left > 0 {
                let mut fewer = self.best.gestures.clone();
                fewer.drain(first..fewer.len().min(first + size));
                if !self.attempt(fewer)? {
                    first += size;
                }
            }
            size /= 2;
        }
        Ok(())
    }

    /// Takes what it can off a `length` of each gesture. `cut` gets it and those after it.
    fn shorten(
        &mut self,
        length: impl Fn(&[Gesture], usize) -> u64,
        cut: fn(&mut [Gesture], u64),
    ) -> Result<(), FuzzError> {
        for index in 0..self.best.gestures.len() {
            let mut by = u64::MAX;
            while index < self.best.gestures.len() && self.ticks_left > 0 {
                by = by.min(length(&self.best.gestures, index));
                if by == 0 {
                    break;
                }
                let mut shorter = self.best.gestures.clone();
                cut(&mut shorter[index..], by);
                if !self.attempt(shorter)? {
                    by /= 2;
                }
            }
        }
        Ok(())
    }

    /// Keeps `gestures` if they show the same bug, and no later.
    fn attempt(&mut self, mut gestures: Vec<Gesture>) -> Result<bool, FuzzError> {
        match self.play(&gestures) {
            Err(EarlyEnd::Error(error)) => Err(error),
            Err(EarlyEnd::Bug(bug)) if is_same(&bug, &self.best.bug) => {
                gestures.retain(|gesture| gesture.tick <= bug.tick());
                (self.best.gestures, self.best.bug) = (gestures, bug);
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn play(&mut self, gestures: &[Gesture]) -> Result<(), EarlyEnd> {
        let draws = matches!(
            self.best.bug,
            Bug::Failed(RunError {
                export: "game.draw",
                ..
            })
        );
        let mut run = self.trial.begin(self.best.seed)?;
        let mut hands = Hands::at(gestures, run.tick(), run.input());
        while run.tick() < self.best.bug.tick() {
            self.ticks_left = self.ticks_left.saturating_sub(1);
            self.trial.step(&mut run, &hands.advance(), draws)?;
        }
        Ok(())
    }
}

/// Messages are compared without their numbers, which often hold a tick, an id or a position.
fn is_same(a: &Bug, b: &Bug) -> bool {
    let words = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    match (a, b) {
        (Bug::Violated(a), Bug::Violated(b)) => a.name == b.name,
        (Bug::Failed(a), Bug::Failed(b)) if a.export == b.export => {
            match (&a.failure, &b.failure) {
                (Failure::Message(a), Failure::Message(b))
                | (Failure::Misuse(a), Failure::Misuse(b)) => words(a) == words(b),
                (a, b) => a == b,
            }
        }
        _ => false,
    }
}
