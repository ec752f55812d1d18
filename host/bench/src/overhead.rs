//! An empty tick and a start, beside bare Wasmtime.

#[path = "../bare/engine.rs"]
mod bare;

use std::process::{Command, Stdio};

use vitrine_host::format::{Files, pack, unpack};
use vitrine_host::{CONTRACT_VERSION, Game, Input, Options};
use wasmtime::component::Component;

use crate::measure::Bench;
use crate::{Result, repository, vitrine};

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("empty-tick") {
        empty_tick(bench)?;
    }
    if bench.wants("start") {
        start(bench)?;
    }
    Ok(())
}

fn empty_tick(bench: &mut Bench) -> Result {
    const ROUNDS: usize = 101;
    const TICKS: usize = 20_000;
    let code =
        vitrine_build::componentize(&wat::parse_str(include_str!("../../build/src/idle.wat"))?)?;
    let files = Files::read(repository().join("sample-games/workloads"))?;
    let game = Game::load(&pack(&code, &files), &Options::default())?;
    let (mut run, input) = (game.start(&game.default_start())?, Input::default());

    let component = Component::from_binary(&bare::engine()?, &code)?;
    let (mut store, instance) = bare::instantiate(&component)?;
    let interface =
        component.get_export_index(None, format!("vitrine:game/game@{CONTRACT_VERSION}"));
    let update = component
        .get_export_index(interface.as_ref(), "update")
        .ok_or("no game.update")?;
    let update = instance.get_typed_func::<(), ()>(&mut store, update)?;

    // These take nanoseconds, so the table shows a thousand of each.
    bench.compare(
        ("empty-tick", 4.0),
        (ROUNDS, TICKS / 1000),
        || Ok((0..1000).try_for_each(|_| run.step(&input))?),
        || Ok((0..1000).try_for_each(|_| update.call(&mut store, ()))?),
    )?;
    assert_eq!(run.tick(), (ROUNDS * TICKS) as u64);
    Ok(())
}

fn start(bench: &mut Bench) -> Result {
    // In memory where possible, since `simulate` syncs its reports and a disk is not the subject.
    let folder = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir())?;
    let [game, precompiled, cache, out] =
        ["game.wasm", "game.cwasm", "cache", "out"].map(|name| folder.path().join(name));
    let project = repository().join("sample-games/lane-runner");
    let file = vitrine_build::project(&project, &Files::read(&project)?)?;
    std::fs::write(&game, &file)?;
    std::fs::write(
        &precompiled,
        bare::engine()?.precompile_component(&unpack(&file)?.0)?,
    )?;

    let mut ours = Command::new(vitrine());
    ours.arg("simulate")
        .arg(&game)
        .args(["--ticks", "0", "--sheet", "false", "--out"])
        .arg(&out);
    ours.env("VITRINE_COMPILE_CACHE", &cache);
    let mut peer = Command::new(std::env::current_exe()?.with_file_name("bare-start"));
    peer.arg(&precompiled);

    let trace = || std::fs::read(out.join("trace.jsonl"));
    finish(&mut ours)?;
    let uncached = trace()?;
    assert_eq!(std::fs::read_dir(&cache)?.count(), 1);
    bench.compare(
        ("start", 2.0),
        (101, 1),
        || finish(&mut ours),
        || finish(&mut peer),
    )?;
    assert_eq!(trace()?, uncached);
    Ok(())
}

fn finish(command: &mut Command) -> Result {
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    match status.success() {
        true => Ok(()),
        false => Err(format!("{command:?} ended with {status}").into()),
    }
}
