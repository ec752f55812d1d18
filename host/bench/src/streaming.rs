//! A walk across the chunks of the sample `forage`: its worst tick, and its memory.

use std::process::{Command, Stdio};
use std::time::Instant;

use vitrine_host::format::{Files, write_atomic};
use vitrine_host::{Input, Shot, Studio};

use crate::measure::Bench;
use crate::memory::peak_mib;
use crate::{Result, project, repository, vitrine};

const SAMPLE: &str = "sample-games/forage";
/// The sample's world, with a walker whom nothing stops. It crosses a chunk's corner every 64
/// ticks, which loads the most chunks at once.
const SCRIPT: &str =
    "kinds.mushroom = { update = function(me) me:set_rotation(0, engine.tick, 0) end }
    kinds.walker = { update = function(me)
      me:set_position(me.x + 0.25, world.height(me.x, me.z), me.z + 0.25)
      world.focus(me:position())
      camera.set { position = { me.x, me.y + 9, me.z + 11 }, target = { me:position() } }
    end }
    invariant('walker_is_dry', function() return true end)";
/// The metres a tick in that script, each way.
const STRIDE: &str = "0.25";
const TICKS: u32 = 1280;
const FRAME_MS: f64 = 1000.0 / 60.0;

/// The worst tick of a walk, with the meshes that its frame needs but without their pixels.
fn worst_tick() -> Result<f64> {
    // A game of its own, so that nothing is cached from an earlier walk.
    let game = project(SAMPLE, [("main.lua", SCRIPT)])?;
    let mut run = game.start(&game.default_start())?;
    let mut studio = Studio::new(1);
    let shot = Shot::new(480, 300);
    studio.compose(&mut run, &shot)?;
    let mut worst: f64 = 0.0;
    let mut loads = 0;
    for _ in 0..TICKS {
        let began = Instant::now();
        run.step(&Input::default())?;
        studio.compose(&mut run, &shot)?;
        worst = worst.max(began.elapsed().as_secs_f64() * 1e3);
        loads += run.world().events().count("chunk_load");
    }
    assert!(loads > 150, "only {loads} chunks were loaded");
    Ok(worst)
}

/// The peak memory of a process that plays and draws a walk at some metres a tick. The ticks are
/// the same for any length, since `vitrine bench` keeps figures for each.
fn peak_of_walk(stride: &str) -> Result<f64> {
    let folder = tempfile::tempdir()?;
    let own = Files::read(repository().join(SAMPLE))?;
    let script = SCRIPT.replace(STRIDE, stride);
    for (path, bytes) in own.iter().chain([("main.lua", script.as_bytes())]) {
        write_atomic(folder.path().join(path), bytes)?;
    }
    let mut command = Command::new(vitrine());
    command.current_dir(&folder).stdout(Stdio::null());
    command.args("bench --width 96 --height 60 --ticks 3200".split(' '));
    let (status, peak) = peak_mib(&mut command)?;
    assert!(status.success());
    Ok(peak)
}

/// The peak of a walk of 8 km each way, over that of a tenth of it.
fn growth() -> Result<f64> {
    // Loading leaves the runtime in the compile cache, where both processes find it.
    project(SAMPLE, [])?;
    Ok(peak_of_walk("2.5")? / peak_of_walk(STRIDE)?)
}

pub fn rows(bench: &mut Bench) -> Result {
    if bench.wants("stream") {
        let round = |_| Ok((worst_tick()?, FRAME_MS));
        let pairs = (0..7).map(round).collect::<Result<Vec<_>>>()?;
        bench.record(("stream", 1.0), &pairs);
    }
    if bench.wants("stream-memory") {
        bench.record_amount(
            ("stream-memory", 1.1),
            growth()?,
            "times the peak of a tenth of the walk",
        );
    }
    Ok(())
}
