//! `vitrine fit`.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use vitrine_format::{escape, read_file};

use crate::error::{Error, Result};
use crate::output::{self, Status};

const LARGEST_LOG: u64 = 64 << 20;

#[derive(Args)]
#[command(
    after_help = "Example:\n  VITRINE_PERF=2 vitrine play draw-cost.wasm --no-batch --seconds 60 2>perf.log\n  vitrine fit perf.log"
)]
pub struct Fit {
    /// A file with the player's perf lines; other lines are passed over [default: stdin]
    log: Option<PathBuf>,
}

#[derive(Serialize)]
struct Report<'a> {
    commands: BTreeSet<u32>,
    intercept_ms: f64,
    left_out: usize,
    ok: bool,
    periods: usize,
    renderer: &'a str,
    slope_ms: f64,
}

/// What a perf line says of a period in which every frame had the same number of commands.
struct Period<'a> {
    renderer: &'a str,
    commands: u32,
    render_ms: f64,
}

impl<'a> Period<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        // From the right, because an adapter's name may hold anything.
        let (head, fields) = line.rsplit_once(" frames in ")?;
        let (renderer, frames) = head.rsplit_once(", ")?;
        frames.parse::<std::num::NonZeroU64>().ok()?;
        let field = |name| {
            fields
                .split(", ")
                .find_map(|field| field.strip_prefix(name))
        };
        let render_ms = field("render ")?.strip_suffix(" ms")?.parse().ok();
        Some(Self {
            renderer,
            commands: field("commands ")?.parse().ok()?,
            render_ms: render_ms.filter(|ms| (0.0..1e9).contains(ms))?,
        })
    }
}

impl Fit {
    pub fn run(self) -> Result {
        let bytes = self.read()?;
        if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(Error::new("the log is UTF-16; save it as UTF-8"));
        }
        let text = String::from_utf8_lossy(&bytes);
        let lines = text
            .lines()
            .filter_map(|line| Some(line.split_once("vitrine: perf: ")?.1));
        let total = lines.clone().count();
        let periods: Vec<Period> = lines.filter_map(Period::parse).collect();

        let commands: BTreeSet<u32> = periods.iter().map(|period| period.commands).collect();
        if commands.len() < 2 {
            return Err(Error::new(format!(
                "a line needs periods at 2 counts of commands, and the log's {total} perf lines have {}; \
                 play draw-cost with VITRINE_PERF=2 and --no-batch for a minute",
                commands.len()
            )));
        }
        let renderer = periods[0].renderer;
        if let Some(other) = periods.iter().find(|period| period.renderer != renderer) {
            return Err(Error::new(format!(
                "the log mixes two renderers, {} and {}; fit each by itself",
                escape(renderer),
                escape(other.renderer)
            )));
        }
        let [slope_ms, intercept_ms] = least_squares(&periods).map(|ms| (ms * 1e6).round() / 1e6);
        output::report(&Report {
            commands,
            intercept_ms,
            left_out: total - periods.len(),
            ok: true,
            periods: periods.len(),
            renderer,
            slope_ms,
        })?;
        Ok(Status::Success)
    }

    fn read(&self) -> Result<Vec<u8>> {
        if let Some(path) = &self.log {
            return Ok(read_file(path, LARGEST_LOG)?);
        }
        let mut bytes = Vec::new();
        match std::io::stdin()
            .take(LARGEST_LOG + 1)
            .read_to_end(&mut bytes)
        {
            Ok(length) if length as u64 <= LARGEST_LOG => Ok(bytes),
            Ok(_) => Err(Error::new(format!(
                "stdin holds more than the {LARGEST_LOG} bytes allowed"
            ))),
            Err(cause) => Err(Error::new(format!("cannot read stdin: {cause}"))),
        }
    }
}

/// The slope and the intercept of render time against commands.
fn least_squares(periods: &[Period]) -> [f64; 2] {
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        let values = periods
            .iter()
            .map(|period| of(period.commands.into(), period.render_ms));
        values.sum::<f64>() / periods.len() as f64
    };
    let (commands, ms) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - commands) * (y - ms)) / mean(&|x, _| (x - commands).powi(2));
    [slope, ms - slope * commands]
}
