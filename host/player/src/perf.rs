//! The perf line: where the time of a period went.

use std::fmt::Write;
use std::time::Duration;

use vitrine_player_core::hud::ms;

use crate::console::Presented;
use crate::cpu::CpuTimes;

/// What showing one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// Describing the frame, the game's `draw` included, and preparing it for the renderer.
    pub build: Duration,
    /// Handing it to the GPU, or rasterising it.
    pub submit: Duration,
    /// The player's own drawing.
    pub overlay: Duration,
    /// Getting the picture onto the screen.
    pub present: Duration,
    /// The parts of `present`, on a framebuffer.
    pub panel: Option<Presented>,
    /// Draw commands.
    pub commands: u64,
}

impl FrameCost {
    /// All that comes before presenting.
    pub fn render(&self) -> Duration {
        self.build + self.submit + self.overlay
    }
}

/// Adds up ticks and frames until a line is asked for.
#[derive(Clone, Debug, Default)]
pub struct Perf {
    budget: Duration,
    ticks: u64,
    fuel: u64,
    update: Duration,
    /// The part of `update` that no frame has followed yet.
    unshown: Duration,
    frames: u64,
    sum: FrameCost,
    worst: Duration,
    over_budget: u64,
    last_commands: Option<u64>,
    commands_vary: bool,
    cpu: Option<CpuTimes>,
}

impl Perf {
    /// Begins a period in which a frame should take no longer than `budget`.
    pub fn new(budget: Duration) -> Self {
        Self {
            budget,
            cpu: CpuTimes::now(),
            ..Self::default()
        }
    }

    /// Counts a tick.
    pub fn tick(&mut self, time: Duration, fuel: u64) {
        self.ticks += 1;
        self.fuel = self.fuel.saturating_add(fuel);
        self.update += time;
        self.unshown += time;
    }

    /// Counts a frame, and returns the time of the ticks that led to it.
    pub fn frame(&mut self, cost: &FrameCost) -> Duration {
        let update = std::mem::take(&mut self.unshown);
        let whole = update + cost.render() + cost.present;
        self.frames += 1;
        self.worst = self.worst.max(whole);
        self.over_budget += u64::from(whole > self.budget);
        self.sum.build += cost.build;
        self.sum.submit += cost.submit;
        self.sum.overlay += cost.overlay;
        self.sum.present += cost.present;
        if let Some(panel) = cost.panel {
            let sum = self.sum.panel.get_or_insert_default();
            sum.pack += panel.pack;
            sum.write += panel.write;
        }
        self.sum.commands += cost.commands;
        let last = self.last_commands.replace(cost.commands);
        self.commands_vary |= last.is_some_and(|last| last != cost.commands);
        update
    }

    /// Ends a period of length `period` with its line, and begins the next.
    pub fn take_line(&mut self, renderer: &str, period: Duration, guest_bytes: usize) -> String {
        let ended = std::mem::replace(self, Self::new(self.budget));
        let (frames, sum) = (ended.frames, ended.sum);
        let mean = |time| ms(time) / frames.max(1) as f64;
        let commands = match ended.commands_vary {
            true => format!("{:.1}", sum.commands as f64 / frames as f64),
            false => ended.last_commands.unwrap_or(0).to_string(),
        };
        let panel = sum
            .panel
            .map_or_else(String::new, |Presented { pack, write }| {
                format!(", pack {:.2} ms, write {:.2} ms", mean(pack), mean(write))
            });
        let mut line = format!(
            "perf: {renderer}, {frames} frames in {:.1} s, update {:.2} ms, render {:.2} ms, \
             present {:.2} ms, worst {:.2} ms, {} over {:.1} ms, stepped {}, rendered {frames}, \
             build {:.2} ms, submit {:.2} ms, overlay {:.2} ms{panel}, commands {commands}, fuel {}, \
             guest memory {:.1} MiB",
            period.as_secs_f64(),
            mean(ended.update),
            mean(sum.render()),
            mean(sum.present),
            ms(ended.worst),
            ended.over_budget,
            ms(ended.budget),
            ended.ticks,
            mean(sum.build),
            mean(sum.submit),
            mean(sum.overlay),
            ended.fuel / ended.ticks.max(1),
            guest_bytes as f64 / f64::from(1 << 20),
        );
        if let Some((before, now)) = ended.cpu.zip(self.cpu) {
            for (name, percent) in now.shares_since(&before) {
                let _ = write!(line, ", {name} {percent:.0}%");
            }
        }
        line
    }
}
