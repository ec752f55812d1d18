//! `vitrine render`.

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use vitrine_format::{Hash, Manifest, write_atomic};
use vitrine_host::assets::Image;
use vitrine_host::render::{CameraInfo, Frame, Mode, Picture, SceneCounts, Stats, VectorPath};
use vitrine_host::report::Origin;
use vitrine_host::{Replay, Run, Shot, Studio};

use crate::error::{Error, Result};
use crate::game_args::GameArgs;
use crate::output::{self, Status};
use crate::run_args::{self, RunArgs};
use crate::streaming::stream_trace;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine render game.wasm --tick 60 --out shot.png
  vitrine render game.wasm --scenario run.json --out end.png
  vitrine render game.wasm --camera iso --mode wireframe --bundle")]
pub struct Render {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    run: RunArgs,
    /// The tick at whose end the picture is taken [default: 0, or the scenario's last]
    #[arg(long, value_name = "T", value_parser = run_args::ticks())]
    tick: Option<u64>,
    /// scene, top, front, back, left, right, iso, orbit:<degrees>, or a camera entity's name
    #[arg(long, default_value = "scene")]
    camera: String,
    /// color, wireframe, normals, depth, ids, silhouette, overdraw, uv_checker or collision
    #[arg(long, default_value = "color")]
    mode: Mode,
    /// In pixels [default: the project's inspect_resolution, or else its resolution]
    #[arg(long, value_parser = run_args::pixels())]
    width: Option<u32>,
    /// In pixels [default: the project's inspect_resolution, or else its resolution]
    #[arg(long, value_parser = run_args::pixels())]
    height: Option<u32>,
    /// The PNG to write [default: out/render_<scene>_t<tick>_<mode>.png]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Also write a .vframe beside it, for `query`
    #[arg(long)]
    bundle: bool,
    /// What draws the PNG; the rest of the report always comes from the exact software renderer
    #[arg(long, default_value = "software", value_parser = ["software", "gpu"])]
    renderer: String,
    /// How many threads render; the picture is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = run_args::threads())]
    cpus: Option<u16>,
    /// Use no vector instructions; the picture is the same
    #[arg(long)]
    no_simd: bool,
    /// Make one draw of every part
    #[arg(long)]
    no_batch: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    adapter: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bundle: Option<String>,
    camera: CameraInfo,
    draw: SceneCounts,
    entities: Vec<Seen<'a>>,
    height: u32,
    mode: Mode,
    ok: bool,
    out: String,
    picture_hash: Hash,
    #[serde(flatten)]
    origin: Origin,
    seed: u64,
    stats: Stats,
    tick: u64,
    trace_hash: Hash,
    width: u32,
}

#[derive(Serialize)]
struct Seen<'a> {
    id: u32,
    name: &'a str,
    pixels: u64,
}

impl Render {
    pub fn run(self) -> Result {
        let on_gpu = self.renderer == "gpu";
        if on_gpu && (self.bundle || self.mode != Mode::Color) {
            return Err(Error::usage(
                "the GPU draws only --mode color, and no --bundle; use --renderer software",
            ));
        }
        let given = self.out.as_deref().map(|out| self.claim(out)).transpose()?;
        let game = self.game.load()?;
        let scenario = self.run.until(&self.game, &game, self.tick)?;
        let origin = Origin::of(&scenario);
        let scene = origin.name();
        let tick = scenario.ticks;
        let mode = self.mode.name();
        let default = || self.claim(format!("out/render_{scene}_t{tick}_{mode}.png").as_ref());
        let (out, bundle) = given.map_or_else(default, Ok)?;
        let mut replay = Replay::start(&game, &scenario)?;
        stream_trace(&mut replay, None, |_| {})?;
        let (verdict, mut run) = replay.finish()?;

        let [width, height] = Manifest::drawable(game.project().manifest.inspect_resolution);
        let mut shot = Shot::new(self.width.unwrap_or(width), self.height.unwrap_or(height));
        (shot.camera, shot.mode, shot.detailed, shot.batched) =
            (&self.camera, self.mode, true, !self.no_batch);
        let mut studio = Studio::new(self.cpus.map_or(0, usize::from));
        studio.set_vector_path(if self.no_simd {
            VectorPath::Plain
        } else {
            VectorPath::Best
        });
        let picture = shoot(&mut studio, &mut run, &shot, bundle.as_deref());
        output::log(&mut run);
        let mut picture = picture?;
        let adapter = on_gpu
            .then(|| redraw_on_gpu(studio.frame(), &mut picture.image))
            .transpose()?;
        write_atomic(&out, &picture.image.encode_png())?;

        let seen = picture.seen().into_iter().filter_map(|(id, shown)| {
            Some(Seen {
                id,
                name: run.world().entity(id).ok()?.name(),
                pixels: shown.pixels,
            })
        });
        output::report(&Report {
            adapter,
            bundle: bundle.as_deref().map(output::path),
            camera: CameraInfo::new(&self.camera, &studio.frame().view.camera),
            draw: studio.counts(),
            entities: seen.collect(),
            height: shot.height,
            mode: self.mode,
            ok: true,
            out: output::path(&out),
            picture_hash: picture.hash(),
            origin,
            seed: scenario.seed,
            stats: picture.stats,
            tick,
            trace_hash: verdict.trace_hash,
            width: shot.width,
        })?;
        Ok(Status::Success)
    }

    /// Checks the places of the PNG and of the bundle, if one is wanted.
    fn claim(&self, out: &Path) -> Result<(PathBuf, Option<PathBuf>)> {
        let bundle = self.bundle.then(|| out.with_extension("vframe"));
        if bundle.as_deref() == Some(out) {
            return Err(Error::usage(
                "--out names the PNG; the bundle goes beside it",
            ));
        }
        let mut outputs = self.run.outputs(&self.game);
        outputs.claim(out)?;
        outputs.claim_all(&bundle)?;
        Ok((out.into(), bundle))
    }
}

fn shoot(
    studio: &mut Studio,
    run: &mut Run,
    shot: &Shot,
    bundle_path: Option<&Path>,
) -> Result<Picture> {
    let Some(path) = bundle_path else {
        studio.shoot(run, shot)?;
        return Ok(studio.take_picture());
    };
    let bundle = studio.bundle(run, shot)?;
    write_atomic(path, &bundle.to_bytes())?;
    Ok(bundle.picture)
}

/// Returns the adapter's name.
#[cfg(feature = "player")]
fn redraw_on_gpu(frame: &Frame, image: &mut Image) -> Result<String> {
    let mut gpu = vitrine_gpu::Gpu::headless().map_err(Error::new)?;
    gpu.render(frame).map_err(Error::new)?;
    gpu.read_back(image).map_err(Error::new)?;
    Ok(gpu.adapter().into())
}

#[cfg(not(feature = "player"))]
fn redraw_on_gpu(_: &Frame, _: &mut Image) -> Result<String> {
    Err(Error::new(
        "this vitrine was built without the feature `player`; use --renderer software",
    ))
}
