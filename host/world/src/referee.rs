//! Judging a run as it streams past.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use serde_json::Value;
use vitrine_format::{Check, Expectation, Operator, escape, quote};

use crate::{
    EntityId, Violation, World,
    compare::{follow, holds, lookup, shown},
};

/// A game may make up event names without end, so only so many get a total of their own.
const MAX_EVENT_NAMES: usize = 4096;
const MAX_EVENT_NAME_BYTES: usize = 256;
/// Each expectation keeps what it has read.
const MOST_GAME_VALUE_BYTES: usize = 4 << 10;
const OTHER_EVENTS: &str = "(other)";

/// How an expectation fared. Serialises with the expectation's own fields first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExpectationResult {
    /// What was expected.
    #[serde(flatten)]
    pub expectation: Expectation,
    /// The value or count that was found; null if none was.
    pub actual: Value,
    /// Whether it was met.
    pub pass: bool,
    /// Why it could not be compared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl ExpectationResult {
    /// One line that says what went wrong, unless it passed.
    pub fn failure(&self) -> Option<String> {
        let actual = shown(&self.actual);
        let what = match (&self.error, &self.expectation.check) {
            _ if self.pass => return None,
            (Some(error), _) => error.clone(),
            (
                None,
                Check::Comparison {
                    entity,
                    path,
                    op,
                    value,
                },
            ) => {
                format!("{entity}.{path} = {actual}, expected {op} {}", shown(value))
            }
            (None, Check::Game { path, op, value }) => {
                format!(
                    "{} = {actual}, expected {op} {}",
                    escape(path),
                    shown(value)
                )
            }
            (
                None,
                Check::Count {
                    trace,
                    count_min,
                    count_max,
                },
            ) => {
                let [min, max] =
                    [count_min, count_max].map(|n| n.map_or("-".into(), |n| n.to_string()));
                format!("trace \"{trace}\" count {actual} outside [{min}, {max}]")
            }
        };
        Some(format!("tick {}: {what}", self.expectation.tick))
    }
}

/// What a [`Referee`] saw.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// The first failed expectation in file order, else the first of `violations`.
    /// The run passes if there is none.
    pub first_failure: Option<String>,
    /// In file order.
    pub expectations: Vec<ExpectationResult>,
    /// The first of each invariant, in list order.
    pub violations: Vec<Violation>,
    /// The total of each event. Past 4096 names, and for names over 256 bytes, under `(other)`.
    pub events: BTreeMap<String, u64>,
}

/// Checks expectations, and gathers violations and event totals. Its memory does not grow with ticks.
#[derive(Clone, Debug)]
pub struct Referee {
    results: Vec<ExpectationResult>,
    /// Indices into `results` that are still to check, the soonest last.
    waiting: Vec<usize>,
    violations: BTreeMap<usize, Violation>,
    /// Holds the expected names from the start, so that they are always counted.
    totals: BTreeMap<String, u64>,
    max_names: usize,
    game_state: Option<Value>,
}

impl Referee {
    /// A referee that has seen no tick.
    pub fn new(expectations: &[Expectation]) -> Self {
        let unreached = |expectation: &Expectation| ExpectationResult {
            expectation: expectation.clone(),
            actual: Value::Null,
            pass: false,
            error: Some(format!("the run did not reach tick {}", expectation.tick)),
        };
        let mut waiting: Vec<_> = (0..expectations.len()).collect();
        waiting.sort_by_key(|&index| Reverse(expectations[index].tick));
        let counted = expectations
            .iter()
            .filter_map(|expectation| match &expectation.check {
                Check::Count { trace, .. } => Some((trace.clone(), 0)),
                Check::Comparison { .. } | Check::Game { .. } => None,
            });
        let totals: BTreeMap<_, _> = counted.collect();
        Self {
            results: expectations.iter().map(unreached).collect(),
            waiting,
            violations: BTreeMap::new(),
            max_names: totals.len() + MAX_EVENT_NAMES,
            totals,
            game_state: None,
        }
    }

    /// Whether any expectation is to be checked at this tick.
    pub fn is_due(&self, tick: u64) -> bool {
        let soonest = self.waiting.last();
        soonest.is_some_and(|&index| self.results[index].expectation.tick <= tick)
    }

    /// The most bytes that this tick's expectations keep of the game's own state; 0 if none reads it.
    pub fn game_state_wanted(&self, tick: u64) -> usize {
        let waiting = self
            .waiting
            .iter()
            .rev()
            .map(|&index| &self.results[index].expectation);
        let due = waiting.take_while(|expectation| expectation.tick <= tick);
        let readers = due.filter(|expectation| matches!(expectation.check, Check::Game { .. }));
        readers.count().saturating_mul(MOST_GAME_VALUE_BYTES)
    }

    /// Gives it the game's own state, for the tick that it is about to [observe](Self::observe).
    pub fn set_game_state(&mut self, state: Option<Value>) {
        self.game_state = state;
    }

    /// Looks at a tick once its invariants are checked. Call it once for every tick.
    ///
    /// `state` gives an entity's canonical state, as [`TraceWriter::state`](crate::TraceWriter::state)
    /// does. It is asked only for the `state` paths that are due.
    pub fn observe<'a>(
        &mut self,
        world: &World,
        mut state: impl FnMut(EntityId) -> Option<&'a str>,
    ) {
        for (name, count) in world.events().counts() {
            self.add_to_total(name, count);
        }
        for violation in world.events().violations() {
            self.violations
                .entry(violation.index)
                .or_insert_with(|| violation.clone());
        }
        let tick = world.tick();
        let game_state = self.game_state.take();
        while let Some(index) = self
            .waiting
            .pop_if(|i| self.results[*i].expectation.tick <= tick)
        {
            let result = &mut self.results[index];
            let (actual, verdict) = match &result.expectation.check {
                _ if result.expectation.tick < tick => continue,
                Check::Count {
                    trace,
                    count_min,
                    count_max,
                } => {
                    let count = self.totals[trace];
                    let allowed = count_min.unwrap_or(0)..=count_max.unwrap_or(u64::MAX);
                    (count.into(), Ok(allowed.contains(&count)))
                }
                Check::Comparison {
                    entity,
                    path,
                    op,
                    value,
                } => {
                    let actual = read(world, entity, path, &mut state);
                    compare(&format!("{entity}.{path}"), actual, *op, value)
                }
                Check::Game { path, op, value } => compare(
                    &escape(path),
                    read_game(game_state.as_ref(), path),
                    *op,
                    value,
                ),
            };
            (result.actual, result.pass, result.error) =
                (actual, verdict == Ok(true), verdict.err());
        }
    }

    fn add_to_total(&mut self, name: &str, count: u64) {
        if let Some(total) = self.totals.get_mut(name) {
            *total += count;
        } else if name == OTHER_EVENTS
            || (self.totals.len() < self.max_names && name.len() <= MAX_EVENT_NAME_BYTES)
        {
            self.totals.insert(name.to_owned(), count);
        } else {
            self.add_to_total(OTHER_EVENTS, count);
        }
    }

    /// The outcome so far. An expectation whose tick was not seen has failed.
    pub fn finish(mut self) -> Outcome {
        self.totals.retain(|_, total| *total > 0);
        let violations: Vec<_> = self.violations.into_values().collect();
        let first_failure = self
            .results
            .iter()
            .find_map(ExpectationResult::failure)
            .or_else(|| violations.first().map(Violation::to_string));
        Outcome {
            first_failure,
            expectations: self.results,
            violations,
            events: self.totals,
        }
    }
}

fn read<'a>(
    world: &World,
    name: &str,
    path: &str,
    state: impl FnOnce(EntityId) -> Option<&'a str>,
) -> Result<Value, String> {
    let entity = (world.find(name).and_then(|id| world.entities.get(id)))
        .ok_or_else(|| format!("entity \"{name}\" does not exist at tick {}", world.tick()))?;
    let state = path
        .starts_with("state.")
        .then(|| state(entity.id()))
        .flatten();
    lookup(entity, state.unwrap_or_default(), path)
        .ok_or_else(|| format!("path \"{path}\" not found on entity \"{name}\""))
}

fn read_game(state: Option<&Value>, path: &str) -> Result<Value, String> {
    let state = state.ok_or(
        "the game gives no state of its own, such as `game.state` in Lua; add one, or name an entity",
    )?;
    let found = path
        .split_once('.')
        .and_then(|(_, inner)| follow(state, inner));
    match found.ok_or_else(|| format!("path {} not found in the game's state", quote(path)))? {
        Value::Object(_) => Err(format!("{} has fields; name one of them", quote(path))),
        value if !fits(value, &mut { MOST_GAME_VALUE_BYTES }) => Err(format!(
            "{} is too large to compare; name a part of it",
            quote(path)
        )),
        value => Ok(value.clone()),
    }
}

/// Whether a value takes no more than about `room` bytes. It looks no further than that.
fn fits(value: &Value, room: &mut usize) -> bool {
    let mut take = |bytes: usize| room.checked_sub(bytes).map(|left| *room = left).is_some();
    match value {
        Value::String(text) => take(32 + text.len()),
        Value::Array(list) => take(32) && list.iter().all(|value| fits(value, room)),
        Value::Object(_) => false,
        _ => take(32),
    }
}

/// The value that was found, and whether it is as expected.
fn compare(
    what: &str,
    actual: Result<Value, String>,
    op: Operator,
    expected: &Value,
) -> (Value, Result<bool, String>) {
    let actual = match actual {
        Ok(actual) => actual,
        Err(error) => return (Value::Null, Err(error)),
    };
    let verdict = holds(&actual, op, expected).ok_or_else(|| {
        let (actual, expected) = (shown(&actual), shown(expected));
        format!("{what} = {actual}, which cannot be compared by {op} with {expected}")
    });
    (actual, verdict)
}
