//! The host for browsers, in Chromium, beside the native one on one thread.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use vitrine_host::{Game, Options, Replay, Scenario, Shot, Studio};

use crate::measure::Bench;
use crate::{Result, repository};

const ROUNDS: usize = 9;

/// A sample's scenario, and the size and number of the frames that are drawn of its end.
struct Work {
    /// The rows of its ticks and of its frames.
    rows: [&'static str; 2],
    sample: &'static str,
    scenario: &'static str,
    size: [u32; 2],
    frames: u32,
}

const WORKS: [Work; 3] = [
    Work {
        rows: ["web-tick", "web-frame"],
        sample: "lane-runner",
        scenario: "long-run",
        size: [640, 480],
        frames: 30,
    },
    Work {
        rows: ["web-tick-lua", "web-frame-lua"],
        sample: "forage",
        scenario: "there-and-back",
        size: [320, 240],
        frames: 60,
    },
    Work {
        rows: ["web-tick-valley", "web-frame-valley"],
        sample: "valley",
        scenario: "crater",
        size: [640, 400],
        frames: 3,
    },
];

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("web-size") {
        let mut packed = GzEncoder::new(Vec::new(), Compression::best());
        packed.write_all(vitrine_web_bundle::HOST)?;
        packed.write_all(vitrine_web_bundle::SCRIPT.as_bytes())?;
        let megabytes = packed.finish()?.len() as f64 / 1e6;
        bench.record_amount(("web-size", 1.5), megabytes, "MB, gzipped");
    }
    let site = tempfile::tempdir()?;
    let site = site.path();
    std::fs::write(site.join("vitrine.js"), vitrine_web_bundle::SCRIPT)?;
    std::fs::write(site.join("vitrine-host.wasm"), vitrine_web_bundle::HOST)?;
    for work in &WORKS {
        if work.rows.iter().any(|row| bench.wants(row)) {
            work.compare(bench, site)?;
        }
    }
    if bench.wants("web-first-frame") {
        build("lane-runner", site)?;
        let output = node("first-frame.js")
            .arg(site)
            .stderr(Stdio::inherit())
            .output()?;
        let times: Vec<f64> = serde_json::from_slice(&output.stdout)?;
        let pairs: Vec<_> = times.into_iter().map(|ms| (ms, 1000.0)).collect();
        bench.record(("web-first-frame", 1.0), &pairs);
    }
    Ok(())
}

fn node(script: &str) -> Command {
    let mut node = Command::new("node");
    node.arg(repository().join("host/web/tests").join(script));
    node
}

/// Leaves a sample in the site, as `game.wasm`.
fn build(sample: &str, site: &Path) -> Result<Vec<u8>> {
    let folder = repository().join("sample-games").join(sample);
    let file = vitrine_build::project(&folder, &vitrine_import::read(&folder)?)?;
    std::fs::write(site.join("game.wasm"), &file)?;
    Ok(file)
}

/// Chromium, which takes commands until this is dropped.
struct Browser {
    server: Child,
    command: String,
}

impl Browser {
    fn open(site: &Path) -> Result<Self> {
        let mut server = node("with-browser.js");
        server.arg("chromium").arg(site);
        server.args(["sh", "-c", "echo \"$VITRINE_HOST\"; cat"]);
        let mut server = server
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let mut command = String::new();
        BufReader::new(server.stdout.take().ok_or("no pipe")?).read_line(&mut command)?;
        Ok(Self { server, command })
    }

    fn run(&self, folder: &Path, arguments: &str) -> Result<Value> {
        let line = format!("{} {arguments}", self.command.trim());
        let output = Command::new("sh")
            .args(["-c", &line])
            .current_dir(folder)
            .output()?;
        Ok(serde_json::from_slice(&output.stdout)?)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

impl Work {
    fn compare(&self, bench: &mut Bench, site: &Path) -> Result {
        let Self {
            sample,
            scenario,
            size: [width, height],
            frames,
            ..
        } = *self;
        let game = Game::load(&build(sample, site)?, &Options::default())?;
        let path = format!("sample-games/{sample}/tests/scenarios/{scenario}.scenario.json");
        let text = std::fs::read(repository().join(&path))?;
        std::fs::write(site.join("run.json"), &text)?;
        let scenario = Scenario::parse_for(&path, &text, game.controls())?;
        let browser = Browser::open(site)?;
        let command = format!(
            "time game.wasm --scenario run.json --width {width} --height {height} --frames {frames}"
        );
        let mut studio = Studio::new(1);
        let mut pairs = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            let theirs = browser.run(site, &command)?;
            let ms = |key: &str| {
                theirs[key]
                    .as_f64()
                    .map(|it| it * 1e3)
                    .ok_or(theirs.to_string())
            };
            Replay::start(&game, &scenario)?.finish()?;
            let replay = Replay::start(&game, &scenario)?;
            let began = Instant::now();
            let (verdict, mut run) = replay.finish()?;
            pairs[0].push((ms("ticks")?, began.elapsed().as_secs_f64() * 1e3));
            assert_eq!(theirs["trace_hash"], verdict.trace_hash.to_string());

            let shot = Shot::new(width, height);
            studio.shoot(&mut run, &shot)?;
            let began = Instant::now();
            (0..frames).try_for_each(|_| studio.shoot(&mut run, &shot).map(drop))?;
            let frame = began.elapsed().as_secs_f64() * 1e3 / f64::from(frames);
            pairs[1].push((ms("frame")?, frame));
        }
        for (row, pairs) in self.rows.into_iter().zip(pairs) {
            bench.record((row, 2.0), &pairs);
        }
        Ok(())
    }
}
