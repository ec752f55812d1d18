//! Runs a game with no player: for `simulate`, and for holding this host to the native one.

use serde::Deserialize;
use serde_json::json;
use vitrine_format::{InputScript, Manifest, Scenario};
use vitrine_runtime::report::Simulation;
use vitrine_runtime::{Game, Limits, Replay, Rules, Run, Sheet, Shot, Sketch, Snapshot, Studio};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::engine::Browser;
use crate::error::{Error, Result, json};

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Command {
    #[default]
    Simulate,
    Snapshot,
    Restore,
    Render,
    Verify,
    Time,
}

/// The flags of the native commands, with each file's text in place of its path.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    command: Command,
    limits: Option<String>,
    scenario: Option<String>,
    input: Option<String>,
    scene: Option<String>,
    world: Option<String>,
    at: Option<[i32; 2]>,
    seed: Option<u64>,
    ticks: Option<u64>,
    camera: Option<String>,
    mode: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    keeps_trace: bool,
    /// How many frames `time` draws.
    frames: u32,
}

/// What a command has made, even if it failed on the way.
#[wasm_bindgen(getter_with_clone)]
#[derive(Default)]
pub struct Outcome {
    /// The report, as JSON.
    pub report: String,
    /// The trace, if that was asked for.
    pub trace: String,
    /// The snapshot or the PNG.
    pub file: Vec<u8>,
}

/// Carries out a request. `snapshot` is the one to restore.
#[wasm_bindgen]
pub fn headless(game: &[u8], request: &str, snapshot: &[u8]) -> Outcome {
    let mut outcome = Outcome::default();
    let request = serde_json::from_str::<Request>(request).map_err(Error::new);
    let report = request.and_then(|it| it.carry_out(game, snapshot, &mut outcome));
    outcome.report = report.unwrap_or_else(|error| json(&error.into_report()));
    outcome
}

impl Request {
    fn carry_out(&self, game: &[u8], snapshot: &[u8], outcome: &mut Outcome) -> Result<String> {
        let limits = (self.limits.as_ref()).map(|text| Limits::parse("limits", text.as_bytes()));
        let game = Game::load(game, &Browser(limits.transpose()?.unwrap_or_default()))?;
        let mut play_all = || {
            let mut replay = Replay::start(&game, &self.scenario(&game)?)?;
            self.play(&mut replay, &mut outcome.trace, |_| {})?;
            Ok::<_, Error>(replay.finish()?)
        };
        Ok(match self.command {
            Command::Simulate => self.simulate(&game, &mut outcome.trace)?,
            Command::Snapshot => {
                let (verdict, mut run) = play_all()?;
                outcome.file = run.snapshot()?.to_bytes();
                json!({"ok": true, "tick": run.tick(), "trace_hash": verdict.trace_hash})
                    .to_string()
            }
            Command::Render => {
                let (verdict, mut run) = play_all()?;
                let mut studio = Studio::new(1);
                let picture = studio.shoot(&mut run, &self.shot(&game, true)?)?;
                outcome.file = picture.image.encode_png();
                let hash = picture.hash();
                json!({"ok": true, "picture_hash": hash, "trace_hash": verdict.trace_hash})
                    .to_string()
            }
            Command::Restore => self.restore(&game, snapshot, &mut outcome.trace)?,
            Command::Verify => {
                let recording = self.scenario.as_deref().unwrap_or_default();
                let found = game.verify(recording.as_bytes(), &Rules::default());
                let passed = u8::from(found.rejection.is_none());
                json!({"ok": passed == 1, "passed": passed, "recordings": [found]}).to_string()
            }
            Command::Time => self.time(&game)?,
        })
    }

    fn inputs(&self, game: &Game) -> Result<Option<InputScript>> {
        let parse =
            |text: &String| InputScript::parse_for("input", text.as_bytes(), game.controls());
        Ok(self.input.as_ref().map(parse).transpose()?)
    }

    fn scenario(&self, game: &Game) -> Result<Scenario> {
        if let Some(text) = &self.scenario {
            let scenario = Scenario::parse_for("scenario", text.as_bytes(), game.controls())?;
            let ticks = self.ticks.unwrap_or(scenario.ticks);
            return Ok(Scenario { ticks, ..scenario });
        }
        let start = game
            .default_start()
            .moved(self.scene.as_deref(), self.world.as_deref(), self.at)
            .ok_or_else(|| Error::new("`at` is a cell of a world, and this run has none"))?;
        Ok(Scenario {
            inputs: self.inputs(game)?.unwrap_or_default(),
            seed: self.seed.unwrap_or(start.seed),
            ..start.scenario(self.ticks.unwrap_or(0))
        })
    }

    fn play(&self, replay: &mut Replay, trace: &mut String, look: impl FnMut(&mut Run)) -> Result {
        let keep = |line: &str| {
            if self.keeps_trace {
                trace.push_str(line);
            }
            Ok(())
        };
        replay.stream(keep, look, drop)
    }

    /// Nobody sees the sheet. It is drawn since a failing `draw` is part of the report.
    fn simulate(&self, game: &Game, trace: &mut String) -> Result<String> {
        let mut scenario = self.scenario(game)?;
        scenario.screenshots.truncate(Sheet::MOST_SCREENSHOTS);
        let mut replay = Replay::start(game, &scenario)?;
        let mut sheet = Sheet::new(game, &scenario.screenshots, None);
        let mut studio = Studio::new(1);
        let mut sketch = Sketch::new(&mut sheet, &mut studio, drop);
        self.play(&mut replay, trace, |run| sketch.observe(run))?;
        sketch.finish(replay.run())?;
        let (verdict, run) = replay.finish()?;
        Ok(json(&Simulation::new(scenario, verdict, &run)))
    }

    fn restore(&self, game: &Game, snapshot: &[u8], trace: &mut String) -> Result<String> {
        let run = game.resume(&Snapshot::from_bytes(snapshot, game)?)?;
        let from_tick = run.tick();
        let mut replay = Replay::onward(run, self.inputs(game)?, self.ticks.unwrap_or(0));
        self.play(&mut replay, trace, |_| {})?;
        let (verdict, run) = replay.finish()?;
        Ok(json(&json!({
            "events": verdict.outcome.events,
            "from_tick": from_tick,
            "ok": true,
            "to_tick": run.tick(),
            "trace_hash": verdict.trace_hash,
        })))
    }

    fn shot(&self, game: &Game, detailed: bool) -> Result<Shot<'_>> {
        let [width, height] = Manifest::drawable(game.project().manifest.inspect_resolution);
        let mut shot = Shot::new(self.width.unwrap_or(width), self.height.unwrap_or(height));
        shot.camera = self.camera.as_deref().unwrap_or(shot.camera);
        shot.detailed = detailed;
        if let Some(mode) = &self.mode {
            shot.mode = mode.parse().map_err(Error::new)?;
        }
        Ok(shot)
    }

    /// The seconds that a scenario's traced ticks take, and a frame of its end. Each is done once
    /// before, since a browser optimises only the code that has run for a while.
    fn time(&self, game: &Game) -> Result<String> {
        let scenario = self.scenario(game)?;
        Replay::start(game, &scenario)?.finish()?;
        let replay = Replay::start(game, &scenario)?;
        let began = Instant::now();
        let (verdict, mut run) = replay.finish()?;
        let ticks = began.elapsed().as_secs_f64();

        let mut studio = Studio::new(1);
        let shot = self.shot(game, false)?;
        let mut draw =
            || (0..self.frames).try_for_each(|_| studio.shoot(&mut run, &shot).map(drop));
        draw()?;
        let began = Instant::now();
        draw()?;
        let frame = began.elapsed().as_secs_f64() / f64::from(self.frames.max(1));
        let hash = verdict.trace_hash;
        Ok(json!({"ok": true, "ticks": ticks, "frame": frame, "trace_hash": hash}).to_string())
    }
}
