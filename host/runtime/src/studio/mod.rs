//! Takes pictures of a run.

mod between;
pub mod cameras;
mod compose;
mod effects;
mod particles;
mod scenery;
pub mod sheet;
pub mod shot;
pub mod sketch;
mod spray;
mod tiles;

use vitrine_render::{
    Bundle, BundleEntity, BundleHeader, CameraInfo, Frame, Mode, Picture, RenderError,
    RenderLimits, Renderer, SceneCounts, VectorPath,
};

use self::between::Earlier;
use self::shot::{Shot, ShotError};
use crate::error::RunError;
use crate::failure::Failure;
use crate::float_mode::StandardFloats;
use crate::footprint::Part;
use crate::run::Run;
use crate::stage::Stage;

/// A renderer with its buffers. One serves any number of runs, and a steady frame allocates nothing.
pub struct Studio {
    /// Lent to the host while the game draws.
    stage: Option<Box<Stage>>,
    renderer: Renderer,
    picture: Picture,
    earlier: Earlier,
}

impl Studio {
    /// A studio that renders on this many threads; 0 is one for each core.
    pub fn new(threads: usize) -> Self {
        // Threads inherit the floating-point mode.
        let _floats = StandardFloats::enter();
        Self {
            stage: None,
            renderer: Renderer::new(threads),
            picture: Picture::new(false),
            earlier: Earlier::default(),
        }
    }

    /// Picks the vector instructions. All give the same picture.
    pub fn set_vector_path(&mut self, path: VectorPath) {
        self.renderer.path = path;
    }

    /// Notes where everything is now. After the run's next tick, a [`Shot`] can lie `between` the two.
    pub fn remember(&mut self, run: &Run) {
        self.earlier.keep(&run.host);
    }

    /// Describes a frame of the run as it stands, for any renderer.
    ///
    /// # Errors
    /// See [`ShotError`].
    pub fn compose(&mut self, run: &mut Run, shot: &Shot) -> Result<&Frame, ShotError> {
        let _floats = StandardFloats::enter();
        if [shot.width, shot.height]
            .iter()
            .any(|side| !(1..=Renderer::MAX_SIDE).contains(side))
        {
            let error = RenderError::Size(shot.width, shot.height);
            return Err(ShotError::BadShot(error.to_string()));
        }
        let moment = self.earlier.toward(&run.host, shot.between);
        let camera = cameras::find(run, shot, &moment)?;
        (self.stage.get_or_insert_default())
            .set(&run.host, shot, camera, &moment)
            .map_err(|failure| too_heavy(run, failure))?;
        if shot.mode == Mode::Color {
            run.draw(&mut self.stage)?;
        }
        Ok(self.stage().finish())
    }

    /// Checks the frame that was last [composed](Self::compose) of `run` before a GPU draws it, so
    /// that a game cannot keep the GPU busy without end.
    ///
    /// # Errors
    /// [`ShotError::TooHeavy`].
    pub fn admit(&mut self, run: &Run) -> Result<&Frame, ShotError> {
        let stage = self.stage.get_or_insert_default();
        stage.frame.overlay.finish();
        let admitted = self
            .renderer
            .admit(&stage.frame, &render_limits(run, stage));
        admitted.map_err(|error| render_error(run, stage, error))?;
        Ok(&stage.frame)
    }

    /// Renders the run as it stands, in software.
    ///
    /// # Errors
    /// See [`ShotError`].
    pub fn shoot(&mut self, run: &mut Run, shot: &Shot) -> Result<&Picture, ShotError> {
        self.compose(run, shot)?;
        self.develop(run, shot)
    }

    /// As [`shoot`](Self::shoot), with all that `query` needs.
    ///
    /// # Errors
    /// See [`ShotError`].
    pub fn bundle(&mut self, run: &mut Run, shot: &Shot) -> Result<Bundle, ShotError> {
        self.shoot(
            run,
            &Shot {
                detailed: true,
                ..*shot
            },
        )?;
        let picture = self.take_picture();
        let _floats = StandardFloats::enter();
        let stage = self.stage.get_or_insert_default();
        let frame = &stage.frame;
        let footprints = self.renderer.footprints(frame, &render_limits(run, stage));
        let footprints = footprints.map_err(|error| render_error(run, stage, error))?;
        let entities = run
            .world()
            .entities()
            .filter(|entity| entity.model().or(entity.sprite()).is_some())
            .map(|entity| {
                let alone = footprints.get(&entity.id()).copied().unwrap_or_default();
                BundleEntity {
                    id: entity.id(),
                    name: entity.name().into(),
                    kind: entity.kind().into(),
                    projected: alone.pixels,
                    bbox: alone.bbox,
                }
            });
        let [view, proj] = BundleHeader::matrices(&frame.view);
        let header = BundleHeader {
            width: shot.width,
            height: shot.height,
            scene: run.world().scene().into(),
            tick: run.tick(),
            seed: run.seed(),
            mode: shot.mode,
            camera: CameraInfo::new(shot.camera, &frame.view.camera),
            view,
            proj,
            entities: entities.collect(),
        };
        Ok(Bundle { header, picture })
    }

    /// Gives away the last picture, instead of keeping its buffers for the next.
    pub fn take_picture(&mut self) -> Picture {
        std::mem::replace(&mut self.picture, Picture::new(false))
    }

    /// The last frame, to add to before it is [developed](Self::develop).
    pub fn frame(&mut self) -> &mut Frame {
        &mut self.stage().frame
    }

    /// What became of the entities in the last frame.
    pub fn counts(&self) -> SceneCounts {
        self.stage
            .as_ref()
            .map(|stage| stage.entity_counts)
            .unwrap_or_default()
    }

    /// Renders the frame that was last [composed](Self::compose) of `run`.
    ///
    /// # Errors
    /// [`ShotError::TooHeavy`].
    pub fn develop(&mut self, run: &mut Run, shot: &Shot) -> Result<&Picture, ShotError> {
        let _floats = StandardFloats::enter();
        self.picture.detailed = shot.detailed;
        self.frame().overlay.finish();
        let stage = self.stage.get_or_insert_default();
        let limits = render_limits(run, stage);
        let rendered = (self.renderer).render(&stage.frame, shot.mode, &limits, &mut self.picture);
        rendered.map_err(|error| render_error(run, stage, error))?;
        let stats = &self.picture.stats;
        let counted = run
            .host
            .check_bytes(Part::Frame, stage.held_bytes() + stats.bytes);
        counted.map_err(|failure| too_heavy(run, failure))?;
        let covered = stats.covered.div_ceil(enlargement(run, &stage.frame));
        let peaks = &mut run.peaks;
        peaks.triangles = peaks.triangles.max(stats.triangles).max(stats.drawn);
        peaks.covered_pixels = peaks.covered_pixels.max(covered);
        Ok(&self.picture)
    }

    fn stage(&mut self) -> &mut Stage {
        self.stage.get_or_insert_default()
    }
}

fn too_heavy(run: &Run, failure: Failure) -> ShotError {
    ShotError::TooHeavy(RunError {
        export: "game.draw",
        tick: run.tick(),
        failure,
        note: None,
    })
}

/// How many times larger than the game's own size the host's owner has had a frame drawn, in whole
/// 2²⁰ pixels. No size that the game chooses makes it more than 1.
fn enlargement(run: &Run, frame: &Frame) -> u64 {
    let megapixels =
        |[width, height]: [u32; 2]| (u64::from(width) * u64::from(height)).div_ceil(1 << 20);
    let manifest = &run.game().project().manifest;
    let own = megapixels(manifest.resolution).max(megapixels(manifest.inspect_resolution));
    megapixels([frame.width, frame.height]).div_ceil(own)
}

fn render_limits(run: &Run, stage: &Stage) -> RenderLimits {
    let room = run.host.room_for(Part::Frame);
    let limits = run
        .game()
        .limits()
        .render(room.saturating_sub(stage.held_bytes()));
    RenderLimits {
        covered_pixels: (limits.covered_pixels).saturating_mul(enlargement(run, &stage.frame)),
        ..limits
    }
}

fn render_error(run: &Run, stage: &Stage, error: RenderError) -> ShotError {
    let error = match error {
        RenderError::Size(..) => return ShotError::BadShot(error.to_string()),
        // The renderer knows only the enlarged value.
        RenderError::Limit {
            name: name @ "covered_pixels",
            ..
        } => RenderError::Limit {
            name,
            value: run.game().limits().covered_pixels,
        },
        other => other,
    };
    too_heavy(
        run,
        run.host
            .render_failure(error, (Part::Frame, stage.held_bytes())),
    )
}
