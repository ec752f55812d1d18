//! Ranking a minute of the lane runner, from the request to its verdict, beside an untraced replay.

use std::time::{Duration, Instant};

use vitrine_host::{Game, Rules, Run, Scenario};

use crate::arcade::{Arcade, folder, sample_files, text};
use crate::measure::Bench;
use crate::serving::minute;
use crate::{Result, sample};

const ROUNDS: usize = 41;

fn milliseconds<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let began = Instant::now();
    let result = work()?;
    Ok((began.elapsed().as_secs_f64() * 1e3, result))
}

/// The recording is parsed already, and nothing is looked at.
fn replay(game: &Game, recording: &Scenario) -> Result<Run> {
    let mut run = game.start(&game.start_of(recording))?;
    let mut inputs = recording.inputs.clone();
    (1..=recording.ticks).try_for_each(|tick| run.step(&inputs.input(tick)))?;
    Ok(run)
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("score") {
        return Ok(());
    }
    let game = sample("lane-runner")?;
    let rules = Rules::parse("rules", &sample_files("lane-runner")?.1)?;
    let folder = folder()?;
    let arcade = Arcade::start(folder.path(), "lane-runner")?;
    let player = arcade.post("/api/players", None, br#"{"name": "bench"}"#)?;
    let secret = Some(text(&player["secret"])?);
    let mut runs = Vec::new();
    for _ in 0..=ROUNDS {
        let ticket = arcade.post("/api/games/lane-runner/tickets", secret, b"")?;
        let seed = ticket["seed"].as_u64().ok_or("a ticket has no seed")?;
        let path = format!("/api/tickets/{}/run?wait=true", text(&ticket["id"])?);
        runs.push((path, seed, minute(&game, seed)?));
    }
    // No run is taken sooner than it could have been played.
    std::thread::sleep(Duration::from_secs(60));

    let mut whole = Vec::new();
    let mut alone = Vec::new();
    for (path, seed, file) in &runs {
        let recording = Scenario::parse("", file)?;
        let (ours, verdict) = milliseconds(|| arcade.post(path, secret, file))?;
        let (peer, mut run) = milliseconds(|| replay(&game, &recording))?;
        let (scoring, found) =
            milliseconds(|| Ok(game.score(file, &rules, *seed, Game::TIME_TO_VERIFY)))?;
        let state = run.state_of("craft")?.unwrap_or_default();
        assert!(
            verdict["status"] == "ranked" && verdict["score"] == state["score"],
            "{verdict}"
        );
        assert_eq!(found.values["score"], state["score"]);
        whole.push((ours, peer));
        alone.push((scoring, peer));
    }
    // The first has started a helper, and loaded the game.
    bench.record(("score", 1.3), &whole[1..]);
    bench.record(("score-replay", 1.3), &alone[1..]);
    Ok(())
}
