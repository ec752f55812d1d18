//! Shows a recording, and seeks in it through snapshots.

use std::time::Duration;

use serde::Serialize;
use vitrine_format::Scenario;
use vitrine_runtime::{Game, Run, RunError, Snapshot, Voice};
use web_time::Instant;

use crate::error::Result;

/// How long a turn seeks before the page gets to ask for something else.
const SEEKING_TIME: Duration = Duration::from_millis(30);
/// The memory for snapshots, were they to share nothing.
const SNAPSHOT_BYTES: usize = 256 << 20;
const MOST_SNAPSHOTS: usize = 128;

#[derive(Serialize)]
pub struct ViewerState {
    ticks: u64,
    speed: f64,
    target: Option<u64>,
}

pub struct Viewer {
    pub run: Run,
    pub scenario: Scenario,
    /// Those of the ticks 0, `interval`, twice that, and so on, as far as it has been played.
    snapshots: Vec<Snapshot>,
    interval: u64,
    speed: f64,
    target: Option<u64>,
}

impl Viewer {
    pub fn start(game: &Game, scenario: Scenario) -> Result<Self> {
        let mut run = game.start(&game.start_of(&scenario))?;
        Ok(Self {
            snapshots: vec![run.snapshot()?],
            run,
            scenario,
            interval: 60,
            speed: 1.0,
            target: None,
        })
    }

    pub fn state(&self) -> ViewerState {
        ViewerState {
            ticks: self.scenario.ticks,
            speed: self.speed,
            target: self.target,
        }
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The page has held it to its range.
    pub fn set_speed(&mut self, speed: f64) {
        self.speed = speed;
    }

    /// The loops that should sound now.
    pub fn heard_loops(&self) -> &[Voice] {
        if self.is_seeking() {
            &[]
        } else {
            self.run.loops()
        }
    }

    /// Plays a tick, unless the recording is at its end.
    pub fn step(&mut self) -> std::result::Result<bool, RunError> {
        let tick = self.run.tick() + 1;
        if tick > self.scenario.ticks {
            return Ok(false);
        }
        self.run.step(&self.scenario.inputs.input(tick))?;
        if tick == self.snapshots.len() as u64 * self.interval {
            self.snapshots.push(self.run.snapshot()?);
            self.thin_out();
        }
        Ok(true)
    }

    fn thin_out(&mut self) {
        let affordable = SNAPSHOT_BYTES / self.run.memory_bytes().max(1);
        if self.snapshots.len() > affordable.clamp(2, MOST_SNAPSHOTS) {
            self.interval *= 2;
            self.snapshots
                .retain(|it| it.tick().is_multiple_of(self.interval));
        }
    }

    pub fn seek(&mut self, tick: u64) {
        self.target = Some(tick.min(self.scenario.ticks));
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// Moves toward the tick that is sought. Returns whether it is there.
    pub fn go_on_seeking(&mut self) -> Result<bool> {
        let Some(target) = self.target.take() else {
            return Ok(true);
        };
        let index = ((target / self.interval) as usize).min(self.snapshots.len() - 1);
        let nearest = &self.snapshots[index];
        if self.run.failure().is_some() || !(nearest.tick()..=target).contains(&self.run.tick()) {
            self.run.restore(nearest)?;
        }
        let began = Instant::now();
        while self.run.tick() < target && began.elapsed() < SEEKING_TIME {
            self.step()?;
            self.run.take_log();
        }
        self.target = Some(target).filter(|&it| self.run.tick() < it);
        Ok(!self.is_seeking())
    }
}
