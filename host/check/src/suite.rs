//! Plays and judges one scenario.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Serialize;
use serde_json::value::RawValue;
use vitrine_assets::Image;
use vitrine_format::{Hash, MAX_JSON_BYTES, Scenario, escape, quote, read_file, write_atomic};
use vitrine_runtime::report::FailureReport;
use vitrine_runtime::{Game, LogLine, Replay, Sheet, Sketch, StartError, Studio, Verdict};
use vitrine_world::ExpectationResult;

use crate::difference::EntityName;
use crate::error::CheckError;
use crate::picture;
use crate::pinned_trace::{Parting, PinnedTrace};
use crate::pins::Pins;

type Result<T> = std::result::Result<T, CheckError>;

const MOST_LOG_LINES: usize = 20;

/// How a project's scenarios are played.
pub struct Suite<'a> {
    /// The game.
    pub game: &'a Game,
    /// The folder of the pins.
    pub golden: &'a Path,
    /// The folder for the pictures of failures.
    pub out: &'a Path,
    /// Whether to pin each scenario that passes, instead of comparing it.
    pub updates: bool,
}

/// How one scenario went. It displays for a terminal, and serialises as `vitrine test` reports it.
#[derive(Default, Serialize)]
pub struct Outcome {
    pub(crate) name: String,
    verdict: &'static str,
    /// `none`, `same`, `different` or `updated`; absent if the run did not get that far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pin: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace_hash: Option<Hash>,
    /// Escaped for a terminal.
    pub(crate) failures: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<FailureReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    difference: Option<FirstDifference>,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    /// The end of the game's log.
    #[serde(skip)]
    log: Vec<String>,
    /// Whether it ended before it could be judged.
    #[serde(skip)]
    pub(crate) is_error: bool,
    #[serde(skip)]
    pub(crate) seconds: f64,
}

#[derive(Default, Serialize)]
struct FirstDifference {
    tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity: Option<EntityName>,
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actual: Option<Box<RawValue>>,
}

impl Suite<'_> {
    /// Plays the scenario `name`, whose file should be the only one of `paths`. Whatever goes wrong is
    /// this scenario's failure alone.
    pub fn run(&self, studio: &mut Studio, name: &str, paths: &[PathBuf]) -> Outcome {
        let began = Instant::now();
        let mut outcome = Outcome {
            name: name.into(),
            ..Outcome::default()
        };
        if let Err(error) = self.judge(studio, paths, &mut outcome) {
            outcome.failures.push(error.to_string());
            outcome.failure = error.failure().map(FailureReport::from);
            outcome.is_error = true;
        }
        outcome.verdict = if outcome.passed() { "pass" } else { "fail" };
        outcome.seconds = began.elapsed().as_secs_f64();
        outcome
    }

    fn judge(&self, studio: &mut Studio, paths: &[PathBuf], outcome: &mut Outcome) -> Result<()> {
        let picture_path = self.out.join(format!("{}.png", outcome.name));
        // An earlier failure's picture must not be taken for this run's.
        let _ = std::fs::remove_file(&picture_path);
        let [path] = paths else {
            return Err(CheckError::SeveralFiles);
        };
        let file = read_file(path, MAX_JSON_BYTES)?;
        let scenario = Scenario::parse_for(&path.to_string_lossy(), &file, self.game.controls())?;
        let mut ticks = self.updates.then(PinnedTrace::default);
        let (verdict, sheet) = self.play(studio, &scenario, ticks.as_mut(), &mut outcome.log)?;
        outcome.trace_hash = Some(verdict.trace_hash);
        outcome.failures = failures(&verdict);

        let pins = Pins::new(self.golden, &outcome.name);
        let mut shown = None;
        match ticks {
            Some(ticks) if outcome.passed() => {
                let changed = pins.update(verdict.trace_hash, &ticks, sheet.image())?;
                outcome.pin = Some(if changed { "updated" } else { "same" });
            }
            Some(_) => {}
            None => shown = self.compare(&pins, &scenario, sheet.image(), outcome)?,
        }
        if !outcome.passed() {
            write_atomic(
                &picture_path,
                &shown.as_ref().unwrap_or(sheet.image()).encode_png(),
            )?;
            outcome.picture = Some(picture_path.to_string_lossy().into());
        }
        Ok(())
    }

    fn play(
        &self,
        studio: &mut Studio,
        scenario: &Scenario,
        mut ticks: Option<&mut PinnedTrace>,
        log: &mut Vec<String>,
    ) -> Result<(Verdict, Sheet)> {
        let mut keep_log = |line: LogLine| {
            log.push(line.to_string());
            log.drain(..log.len().saturating_sub(MOST_LOG_LINES));
        };
        let mut replay = Replay::start(self.game, scenario).inspect_err(|error| {
            if let StartError::Failed { log, .. } = error {
                log.iter().cloned().for_each(&mut keep_log);
            }
        })?;
        let pin = |line: &str| -> Result<()> {
            if let Some(ticks) = &mut ticks {
                ticks.push(line);
            }
            Ok(())
        };
        let mut sheet = Sheet::new(self.game, &scenario.screenshots, None);
        let mut sketch = Sketch::new(&mut sheet, studio, drop);
        replay.stream(pin, |run| sketch.observe(run), keep_log)?;
        sketch.finish(replay.run())?;
        Ok((replay.finish()?.0, sheet))
    }

    /// Adds how the run differs from its pins, and returns a picture of it if the sheet does.
    fn compare(
        &self,
        pins: &Pins,
        scenario: &Scenario,
        sheet: &Image,
        outcome: &mut Outcome,
    ) -> Result<Option<Image>> {
        let hash = pins.hash()?;
        let pinned_sheet = pins.sheet()?;
        let before = outcome.failures.len();
        if let Some((expected, actual)) = hash.zip(outcome.trace_hash).filter(|(a, b)| a != b) {
            let hashes = beside(expected, actual);
            outcome
                .failures
                .push(format!("the trace differs from its pin{hashes}"));
            match pins.ticks(expected) {
                Ok(ticks) => {
                    // Playing again spares every passing run the comparison.
                    let mut replay = Replay::start(self.game, scenario)?;
                    let lines = std::iter::from_fn(|| Some(replay.next_line().ok()??.to_owned()));
                    outcome.difference = ticks.parting(lines).map(FirstDifference::from);
                    outcome
                        .failures
                        .extend(outcome.difference.as_ref().map(ToString::to_string));
                }
                Err(error) => outcome
                    .failures
                    .push(format!("the tick is not known: {error}")),
            }
        }
        let mut shown = None;
        if let Some(expected) = pinned_sheet.as_ref().filter(|&pinned| pinned != sheet) {
            let (image, count) = picture::of_difference(expected, sheet);
            outcome
                .failures
                .push(format!("the sheet differs from its pin in {count} pixels"));
            shown = Some(image);
        }
        outcome.pin = Some(match (hash, pinned_sheet) {
            (None, None) => "none",
            _ if outcome.failures.len() == before => "same",
            _ => "different",
        });
        Ok(shown)
    }
}

fn failures(verdict: &Verdict) -> Vec<String> {
    let outcome = &verdict.outcome;
    let missed = outcome
        .expectations
        .iter()
        .filter_map(ExpectationResult::failure);
    let mut all: Vec<_> = missed
        .chain(outcome.violations.iter().map(ToString::to_string))
        .collect();
    if all.is_empty() {
        // A recording's own hash.
        all.extend(outcome.first_failure.clone());
    }
    all.iter().map(|text| escape(text)).collect()
}

fn beside(expected: impl fmt::Display, actual: impl fmt::Display) -> String {
    format!("\n  expected {expected}\n  actual   {actual}")
}

impl From<Parting> for FirstDifference {
    fn from(Parting { tick, place }: Parting) -> Self {
        match place {
            Some(place) => Self {
                tick,
                entity: place.entity,
                field: Some(place.field),
                expected: place.a,
                actual: place.b,
            },
            None => Self {
                tick,
                ..Self::default()
            },
        }
    }
}

impl fmt::Display for FirstDifference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "it first differs at tick {}", self.tick)?;
        let Some(field) = &self.field else {
            return Ok(());
        };
        if let Some(entity) = &self.entity {
            write!(f, ", in entity {}", quote(&entity.name))?;
        }
        if !field.is_empty() {
            write!(f, ", in {}", escape(field))?;
        }
        let [expected, actual] = [&self.expected, &self.actual].map(|side| match side {
            Some(value) => escape(&format!("{:.200}", value.get())),
            None => "absent".into(),
        });
        f.write_str(&beside(expected, actual))
    }
}

impl Outcome {
    /// Whether nothing went wrong.
    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {}",
            if self.passed() { "pass" } else { "FAIL" },
            escape(&self.name)
        )?;
        if self.passed() {
            return f.write_str(match self.pin {
                Some("none") => " (not pinned; --update pins it)",
                Some("updated") => " (pinned anew)",
                _ => "",
            });
        }
        let mut lines = self.failures.iter().flat_map(|failure| failure.lines());
        lines.try_for_each(|line| write!(f, "\n    {line}"))?;
        self.log
            .iter()
            .try_for_each(|line| write!(f, "\n    log: {line}"))?;
        if let Some(picture) = &self.picture {
            write!(f, "\n    see {}", escape(picture))?;
        }
        if self.pin == Some("different") {
            f.write_str("\n    if the change is meant, run again with --update")?;
        }
        Ok(())
    }
}
