//! Lua in the sandbox beside PUC Lua's own program, and a tick of 200 scripted entities.

use std::process::Command;
use std::time::Instant;

use vitrine_host::{Input, Start};

use crate::measure::Bench;
use crate::{Result, project, repository};

pub const PROJECT: &str = "host/bench/lua";
const WORKLOADS: [&str; 3] = ["entities", "bodies", "strings"];
const ROUNDS: usize = 9;
const REPEATS: u32 = 5;
const TARGET: f64 = 2.5;
/// What Veduta's author reports for the movers' update, on another machine.
const VEDUTAS_MOVERS_MS: f64 = 1.2;

/// The milliseconds of one workload under `lua5.4`, without its start, and its checksum.
fn native(workload: &str) -> Result<(f64, String)> {
    let script = format!(
        "local work = require('workloads').{workload}
        local sum, began = work(), os.clock()
        for _ = 1, {REPEATS} do work() end
        io.write((os.clock() - began) * 1000 / {REPEATS}, ' ', sum)"
    );
    let mut lua = Command::new("lua5.4");
    lua.current_dir(repository().join(PROJECT))
        .arg("-e")
        .arg(script);
    let output = lua
        .output()
        .map_err(|cause| format!("cannot run lua5.4: {cause}"))?;
    let printed = String::from_utf8(output.stdout)?;
    let (time, checksum) = printed.split_once(' ').ok_or("lua5.4 printed no result")?;
    Ok((time.parse()?, checksum.into()))
}

/// The milliseconds of one of some ticks.
fn time_ticks(run: &mut vitrine_host::Run, ticks: u32) -> Result<f64> {
    let began = Instant::now();
    for _ in 0..ticks {
        run.step(&Input::default())?;
    }
    Ok(began.elapsed().as_secs_f64() * 1e3 / f64::from(ticks))
}

fn workloads(bench: &mut Bench) -> Result {
    let game = project(PROJECT, [])?;
    let mut worst: Option<(f64, Vec<(f64, f64)>)> = None;
    for workload in WORKLOADS {
        let saves = [("load".into(), format!(r#"{{"name":"{workload}"}}"#))].into();
        let mut run = game.start(&Start {
            saves,
            ..game.default_start()
        })?;
        let mut pairs = Vec::new();
        for _ in 0..ROUNDS {
            let ours = time_ticks(&mut run, REPEATS)?;
            let (peer, checksum) = native(workload)?;
            let logged = run.take_log().pop().ok_or("the game logged no checksum")?;
            assert_eq!(logged.message, checksum);
            pairs.push((ours, peer));
        }
        let ratio = bench.record((&format!("lua-{workload}"), TARGET), &pairs);
        if worst.as_ref().is_none_or(|(highest, _)| ratio > *highest) {
            worst = Some((ratio, pairs));
        }
    }
    if let Some((_, pairs)) = worst {
        bench.record(("lua", TARGET), &pairs);
    }
    Ok(())
}

fn movers(bench: &mut Bench) -> Result {
    let game = project(PROJECT, [("main.lua", "require('movers')")])?;
    let mut run = game.start(&game.default_start())?;
    let mut pairs = Vec::new();
    for _ in 0..ROUNDS {
        pairs.push((time_ticks(&mut run, 200)?, VEDUTAS_MOVERS_MS));
    }
    let first = run
        .state_of("mover_1")?
        .ok_or("the first mover has no state")?;
    assert!(first["turns"].as_u64() > Some(0) && first["touches"].as_u64() > Some(0));
    bench.record(("movers", 1.0), &pairs);
    Ok(())
}

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("lua") {
        workloads(bench)?;
    }
    if bench.wants("movers") {
        movers(bench)?;
    }
    Ok(())
}
