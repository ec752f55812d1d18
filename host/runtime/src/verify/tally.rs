//! The rules' values of a run whose end is not known beforehand.

use std::collections::BTreeMap;

use serde_json::Value;
use vitrine_format::Check;
use vitrine_world::{Referee, TraceWriter};

use super::rules::Rules;
use super::verification::reported;
use crate::run::Run;

/// Follows a live run, such as a match, to report the values that [`Rules`] name.
pub struct Tally {
    rules: Rules,
    /// Of each event that a value counts.
    totals: BTreeMap<String, u64>,
}

impl Tally {
    /// One that has seen no tick.
    pub fn new(rules: Rules) -> Self {
        let counted = rules.values.values().filter_map(|check| match check {
            Check::Count { trace, .. } => Some((trace.clone(), 0)),
            Check::Comparison { .. } | Check::Game { .. } => None,
        });
        Self {
            totals: counted.collect(),
            rules,
        }
    }

    /// Counts the events of the run's last tick. Call it once for each tick, from tick 0.
    pub fn count(&mut self, run: &Run) {
        for (name, count) in run.world().events().counts() {
            if let Some(total) = self.totals.get_mut(name) {
                *total += count;
            }
        }
    }

    /// The values as the run now stands. One that is absent, or over 1 KiB, is null.
    pub fn values(&self, run: &mut Run) -> BTreeMap<String, Value> {
        let asked: Vec<_> = self.rules.values_at(run.tick()).collect();
        let mut referee = Referee::new(&asked);
        let mut trace = TraceWriter::default();
        let is_traced = run.trace(&mut trace).is_ok();
        if referee.game_state_wanted(run.tick()) > 0 {
            referee.set_game_state(run.game_state().ok().flatten());
        }
        let world = run.world();
        referee.observe(world, |id| trace.state(world, id).filter(|_| is_traced));
        let found = referee.finish().expectations.into_iter();
        let values = found.map(|result| match &result.expectation.check {
            Check::Count { trace, .. } => self.totals[trace].into(),
            Check::Comparison { .. } | Check::Game { .. } => reported(&result),
        });
        self.rules.value_names().zip(values).collect()
    }
}
