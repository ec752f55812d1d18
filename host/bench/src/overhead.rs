//! An empty tick, calls of an import and a start, beside bare Wasmtime.

#[path = "../bare/engine.rs"]
mod bare;

use std::process::{Command, Stdio};

use vitrine_host::format::{Files, pack, unpack};
use vitrine_host::world::Rng;
use vitrine_host::{CONTRACT_VERSION, Game, Input, Options, Start};
use wasmtime::Store;
use wasmtime::component::{Component, Instance, Linker, TypedFunc};

use crate::measure::Bench;
use crate::{Result, repository, vitrine};

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("empty-tick") {
        empty_tick(bench)?;
    }
    for (name, calls) in [("imports", 10_000), ("imports-x10", 100_000)] {
        if bench.wants(name) {
            imports(bench, name, calls)?;
        }
    }
    if bench.wants("start") {
        start(bench)?;
    }
    Ok(())
}

/// The game that does nothing, with these declarations added and this as its `update`.
fn idle_game(declarations: &str, update: &str) -> Result<(Vec<u8>, Game)> {
    let text = include_str!("../../build/src/idle.wat")
        .replace("(module", &format!("(module {declarations}"))
        .replace("#update\"))", &format!("#update\") {update})"));
    let code = vitrine_build::componentize(&wat::parse_str(text)?)?;
    let files = Files::read(repository().join("sample-games/workloads"))?;
    let game = Game::load(&pack(&code, &files), &Options::default())?;
    Ok((code, game))
}

fn update_of<T>(store: &mut Store<T>, instance: Instance) -> Result<TypedFunc<(), ()>> {
    let name = format!("vitrine:game/game@{CONTRACT_VERSION}");
    let interface = instance.get_export_index(&mut *store, None, &name);
    let update = instance.get_export_index(&mut *store, interface.as_ref(), "update");
    Ok(instance.get_typed_func(store, update.ok_or("no game.update")?)?)
}

fn empty_tick(bench: &mut Bench) -> Result {
    const ROUNDS: usize = 101;
    const TICKS: usize = 20_000;
    let (code, game) = idle_game("", "")?;
    let (mut run, input) = (game.start(&game.default_start())?, Input::default());

    let component = Component::from_binary(&bare::engine()?, &code)?;
    let (mut store, instance) = bare::instantiate(&component)?;
    let update = update_of(&mut store, instance)?;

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

/// Both sides draw random numbers from the same generator. The guest traps at the one that is
/// due after the last round, which shows that both have made every call.
fn imports(bench: &mut Bench, name: &str, calls: usize) -> Result {
    const SEED: u64 = 1;
    let (rounds, calls_in_round, mut rng) = (101, 100_000, Rng::new(SEED));
    let last = std::iter::repeat_with(|| rng.u64()).nth(rounds * calls_in_round);
    let last = last.ok_or("the numbers have no end")?;
    let interface = format!("vitrine:game/random@{CONTRACT_VERSION}");
    let (code, game) = idle_game(
        &format!(r#"(import "{interface}" "next-u64" (func $next (result i64)))"#),
        &format!(
            "(local $made i32)
            (loop $again
              (if (i64.eq (call $next) (i64.const {last})) (then unreachable))
              (local.set $made (i32.add (local.get $made) (i32.const 1)))
              (br_if $again (i32.lt_u (local.get $made) (i32.const {calls}))))"
        ),
    )?;
    let start = Start {
        seed: SEED,
        ..game.default_start()
    };
    let (mut run, input) = (game.start(&start)?, Input::default());

    let component = Component::from_binary(&bare::engine()?, &code)?;
    let mut linker = Linker::<Rng>::new(component.engine());
    (linker.instance(&interface)?)
        .func_wrap("next-u64", |mut store, ()| Ok((store.data_mut().u64(),)))?;
    let mut store = Store::new(component.engine(), Rng::new(SEED));
    let instance = linker.instantiate(&mut store, &component)?;
    let update = update_of(&mut store, instance)?;

    bench.compare(
        (name, 1.5),
        (rounds, calls_in_round / calls),
        || Ok(run.step(&input)?),
        || Ok(update.call(&mut store, ())?),
    )?;
    assert!(run.step(&input).is_err() && update.call(&mut store, ()).is_err());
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
