//! `vitrine bench`.

use std::time::Instant;

use clap::Args;
use serde::Serialize;
use vitrine_host::render::{SceneCounts, Stats};
use vitrine_host::report::Origin;
use vitrine_host::{Input, Run, Shot, Studio};

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::run_args::{self, ScenarioArgs};

#[derive(Args)]
#[command(
    after_help = "Example:\n  vitrine bench game.wasm --ticks 600 --width 640 --height 480 --cpus 1"
)]
pub struct Bench {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// In pixels [default: the project's resolution]
    #[arg(long, value_parser = run_args::pixels())]
    width: Option<u32>,
    /// In pixels [default: the project's resolution]
    #[arg(long, value_parser = run_args::pixels())]
    height: Option<u32>,
    /// How many threads render [default: one for each core]
    #[arg(long, value_name = "N", value_parser = run_args::threads())]
    cpus: Option<u16>,
    /// Make one draw of every part
    #[arg(long)]
    no_batch: bool,
}

#[derive(Serialize)]
struct Report {
    ok: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    scenario: String,
    #[serde(flatten)]
    origin: Origin,
    seed: u64,
    ticks: u64,
    width: u32,
    height: u32,
    cpus: usize,
    goarch: &'static str,
    budget_ms: f64,
    update_ms: Times,
    render_ms: Times,
    frame_ms: Times,
    over_budget: usize,
    slowest_tick: u64,
    triangles: Counts,
    drawn: Counts,
    culled: Counts,
    reduced: Counts,
    commands: Counts,
}

/// One tick and its frame.
struct Sample {
    tick: u64,
    update_ms: f64,
    render_ms: f64,
    stats: Stats,
    entities: SceneCounts,
}

impl Sample {
    fn take(run: &mut Run, input: &Input, studio: &mut Studio, shot: &Shot) -> Result<Self> {
        let start = Instant::now();
        let stepped = run.step(input);
        let update_ms = start.elapsed().as_secs_f64() * 1e3;
        output::log(run);
        stepped?;
        let start = Instant::now();
        let stats = studio.shoot(run, shot)?.stats;
        let render_ms = start.elapsed().as_secs_f64() * 1e3;
        Ok(Self {
            tick: run.tick(),
            update_ms,
            render_ms,
            stats,
            entities: studio.counts(),
        })
    }

    fn frame_ms(&self) -> f64 {
        self.update_ms + self.render_ms
    }
}

#[derive(Debug, PartialEq, Serialize)]
struct Times {
    mean: f64,
    p50: f64,
    p95: f64,
    max: f64,
}

#[derive(Serialize)]
struct Counts {
    mean: f64,
    max: u64,
}

fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}

impl Times {
    /// Of one or more values.
    fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let count = values.len();
        let percentile = |percent: usize| rounded(values[(percent * count / 100).min(count - 1)]);
        let mean = rounded(values.iter().sum::<f64>() / count as f64);
        Self {
            mean,
            p50: percentile(50),
            p95: percentile(95),
            max: percentile(100),
        }
    }
}

impl Bench {
    pub fn run(self) -> Result {
        let game = self.game.load()?;
        let mut scenario = self.scenario.read(&self.game, &game)?;
        if scenario.ticks == 0 {
            return Err(Error::usage("--ticks must be at least 1"));
        }
        let manifest = &game.project().manifest;
        let [width, height] = vitrine_format::Manifest::drawable(manifest.resolution);
        let mut shot = Shot::new(self.width.unwrap_or(width), self.height.unwrap_or(height));
        shot.batched = !self.no_batch;
        let cpus = run_args::threads_or_cores(self.cpus);

        let (mut run, mut studio) = (game.start(&game.start_of(&scenario))?, Studio::new(cpus));
        // The first frame sizes the buffers.
        studio.shoot(&mut run, &shot)?;
        let take = |tick| Sample::take(&mut run, &scenario.inputs.input(tick), &mut studio, &shot);
        let samples: Vec<Sample> = (1..=scenario.ticks).map(take).collect::<Result<_>>()?;

        let times = |time: fn(&Sample) -> f64| Times::of(samples.iter().map(time).collect());
        let counts = |count: fn(&Sample) -> u64| Counts {
            mean: rounded(samples.iter().map(count).sum::<u64>() as f64 / samples.len() as f64),
            max: samples.iter().map(count).max().unwrap_or(0),
        };
        let budget_ms = 1e3 / f64::from(manifest.tick_rate);
        let slowest = samples
            .iter()
            .max_by(|a, b| a.frame_ms().total_cmp(&b.frame_ms()));
        output::report(&Report {
            ok: true,
            origin: Origin::of(&scenario),
            scenario: scenario.name,
            seed: scenario.seed,
            ticks: scenario.ticks,
            width: shot.width,
            height: shot.height,
            cpus,
            goarch: if cfg!(target_arch = "aarch64") {
                "arm64"
            } else {
                "amd64"
            },
            budget_ms: rounded(budget_ms),
            update_ms: times(|sample| sample.update_ms),
            render_ms: times(|sample| sample.render_ms),
            frame_ms: times(Sample::frame_ms),
            over_budget: samples
                .iter()
                .filter(|sample| sample.frame_ms() > budget_ms)
                .count(),
            slowest_tick: slowest.map_or(0, |sample| sample.tick),
            triangles: counts(|sample| sample.stats.triangles),
            drawn: counts(|Sample { entities, .. }| {
                entities.entities - entities.culled - entities.distant
            }),
            culled: counts(|sample| sample.entities.culled),
            reduced: counts(|sample| sample.entities.reduced),
            commands: counts(|sample| sample.stats.commands),
        })?;
        Ok(Status::Success)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_the_value_at_its_share_of_the_count() {
        let thirds = (1..=40).rev().map(|value| f64::from(value) / 3.0).collect();
        assert_eq!(
            Times::of(thirds),
            Times {
                mean: 6.833,
                p50: 7.0,
                p95: 13.0,
                max: 13.333
            }
        );
        assert_eq!(Times::of(vec![2.0]).p95, 2.0);
    }
}
