//! The software renderer.
//!
//! A frame's triangles are cut into chunks, which are transformed, clipped and binned to tiles on
//! all cores. Then each tile draws its triangles, chunk by chunk in order, in a buffer that fits
//! the cache. No result depends on which thread did what. The quads of a 2D game take a shorter way,
//! in `upright`, to the same pixels.

mod assemble;
mod band;
mod casters;
mod cell;
mod clip;
mod debug_shading;
mod deform;
mod geometry;
mod maps;
mod outdoor;
mod pass;
mod physical;
mod placement;
mod project;
mod raster;
mod sampler;
mod shading;
mod smooth;
mod tile;
mod upright;
mod waiting;
mod weight;
#[cfg_attr(not(feature = "threads"), path = "one_worker.rs")]
mod workers;

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::{Footprint, Frame, Mode, Picture, Stats, VectorPath};
use assemble::Fill;
use band::{Band, Details};
use geometry::Chunk;
pub use outdoor::SkyLight;
use pass::{Job, Pass};
use tile::TILE_HEIGHT;
use upright::Rows;
use workers::Workers;

/// The limits are checked after this many chunks, so that a flood stops early.
const WAVE: usize = 32;

/// A frame whose loose bound is within this many times the limit is not counted exactly for a GPU.
const GPU_HEADROOM: u64 = 16;

/// How much one frame may ask for.
#[derive(Clone, Copy, Debug)]
pub struct RenderLimits {
    /// Triangles submitted, with [the work of deforming them](crate::InstancePose::work), and
    /// triangles left after clipping.
    pub triangles: u64,
    /// [`Stats::covered`], and four times as many for each shadow map.
    pub covered_pixels: u64,
    /// [`Stats::bytes`].
    pub bytes: u64,
}

impl Default for RenderLimits {
    fn default() -> Self {
        Self {
            triangles: 2_000_000,
            covered_pixels: 400_000_000,
            bytes: u64::MAX,
        }
    }
}

/// Why a frame is not rendered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    /// The size is out of range.
    #[error("a frame of {0} by {1} pixels cannot be rendered; use 1 to {max} a side", max = Renderer::MAX_SIDE)]
    Size(u32, u32),
    /// The frame asks for too much.
    #[error("the frame passes the limit `{name}` of {value}")]
    Limit {
        /// The field of [`RenderLimits`].
        name: &'static str,
        /// Its value.
        value: u64,
    },
    /// The frame needs at least this much memory, which is past [`RenderLimits::bytes`].
    #[error("the frame needs {0} bytes of memory, which is more than it may take")]
    Memory(u64),
}

/// The software renderer. It keeps its threads and buffers, so a steady frame allocates nothing.
pub struct Renderer {
    /// The instructions to use. All give the same picture.
    pub path: VectorPath,
    /// Whether unlit quads that are upright on the screen take their fast path. The picture is the
    /// same without it.
    pub finds_quads: bool,
    workers: Workers,
    chunks: Vec<Chunk>,
    /// A band's depths for each thread, where quads are drawn and the picture keeps none.
    spare_depths: Mutex<Vec<Vec<f32>>>,
    physical: physical::Buffers,
}

impl Renderer {
    /// The most pixels along either side of a frame.
    pub const MAX_SIDE: u32 = 8192;

    /// A renderer with this many threads; 0 is one for each core. With 1, or if no thread can be
    /// started, it works on its caller's.
    pub fn new(threads: usize) -> Self {
        Self {
            path: VectorPath::Best,
            finds_quads: true,
            workers: Workers::new(threads),
            spare_depths: Mutex::default(),
            chunks: Vec::new(),
            physical: Default::default(),
        }
    }

    /// Draws `frame` into `picture`.
    ///
    /// # Errors
    /// If the frame's size is out of range or it passes a limit, which is known before any pixel
    /// is drawn.
    pub fn render(
        &mut self,
        frame: &Frame,
        mode: Mode,
        limits: &RenderLimits,
        picture: &mut Picture,
    ) -> Result<(), RenderError> {
        (self.workers.gate()).enter(|| self.draw(frame, mode, limits, picture))
    }

    fn draw(
        &mut self,
        frame: &Frame,
        mode: Mode,
        limits: &RenderLimits,
        picture: &mut Picture,
    ) -> Result<(), RenderError> {
        let detailed = picture.detailed || mode == Mode::Depth;
        let job = Job {
            finds_quads: self.finds_quads,
            detailed,
            ..Job::new(frame, mode, self.path)
        };
        let (used, mut stats) = prepare(&job, limits, 0, &self.workers, &mut self.chunks)?;

        let pixels = frame.width as usize * frame.height as usize;
        (picture.image.width, picture.image.height) = (frame.width, frame.height);
        picture.image.pixels.resize(pixels, 0);
        let detail_pixels = if detailed { pixels } else { 0 };
        picture.depth.resize(detail_pixels, 1.0);
        picture.ids.resize(detail_pixels, 0);
        picture.normals.resize(detail_pixels, 0);

        stats.fragments = match job.is_physical {
            true => self.draw_physical(&job, used, (limits, &mut stats.bytes), picture)?,
            false => self.draw_bands(&job, &self.chunks[..used], picture, detailed),
        };
        picture.stats = stats;
        if mode == Mode::Depth {
            debug_shading::paint_depth(picture, &frame.view);
        }
        Ok(())
    }

    fn draw_bands(
        &self,
        job: &Job,
        chunks: &[Chunk],
        picture: &mut Picture,
        detailed: bool,
    ) -> u64 {
        let (tiled, chunks) = chunks.split_at(chunks.partition_point(|chunk| !chunk.is_by_rows));
        let has_scene = chunks
            .first()
            .is_some_and(|chunk| chunk.pass == Pass::Scene);
        let path = self.path;
        self.workers
            .sum(rows_of(picture).enumerate(), |(row, (colors, details))| {
                let details = details.filter(|_| detailed);
                let draw_rows = |colors: &mut [u32], scene: Option<Details>| {
                    path.run(Rows {
                        job,
                        chunks,
                        row,
                        colors,
                        scene,
                    })
                };
                if has_scene && detailed {
                    draw_rows(colors, details)
                } else if has_scene {
                    self.with_spare_depths(colors.len(), |depth| {
                        draw_rows(
                            colors,
                            Some(Details {
                                depth,
                                ..Details::default()
                            }),
                        )
                    })
                } else {
                    let fragments = path.run(Band {
                        job,
                        chunks: tiled,
                        row,
                        colors,
                        details,
                    });
                    fragments
                        + if chunks.is_empty() {
                            0
                        } else {
                            draw_rows(colors, None)
                        }
                }
            })
    }

    fn with_spare_depths(&self, count: usize, draw: impl FnOnce(&mut [f32]) -> u64) -> u64 {
        let spare = || (self.spare_depths.lock()).unwrap_or_else(|poisoned| poisoned.into_inner());
        let mut depths = spare().pop().unwrap_or_default();
        depths.resize(count.max(depths.len()), 1.0);
        let fragments = draw(&mut depths[..count]);
        spare().push(depths);
        fragments
    }

    /// Checks that `frame` is light enough to hand to a GPU, which cannot be stopped once it has
    /// begun. A frame that [`render`](Self::render) takes always passes.
    ///
    /// # Errors
    /// If it covers many times the limit's pixels, and perhaps if it passes a limit at all.
    pub fn admit(&mut self, frame: &Frame, limits: &RenderLimits) -> Result<(), RenderError> {
        let (scene, cascades) = (Job::new(frame, Mode::Color, self.path), frame.cascades());
        let casters = cascades.iter().flatten().zip(&frame.casters);
        let shadows = casters.map(|(cascade, casters)| scene.for_shadow(casters, cascade));
        for job in shadows.chain([scene]) {
            if job.triangles() + job.deforming_work() > limits.triangles
                || weight::most_covered(&job)
                    > job
                        .allowance(limits.covered_pixels)
                        .saturating_mul(GPU_HEADROOM)
            {
                prepare(&job, limits, 0, &self.workers, &mut self.chunks)?;
            }
        }
        Ok(())
    }

    /// What each entity would cover if it were drawn alone, by id. Blended parts do not count.
    ///
    /// # Errors
    /// As for [`render`](Self::render).
    pub fn footprints(
        &mut self,
        frame: &Frame,
        limits: &RenderLimits,
    ) -> Result<BTreeMap<u32, Footprint>, RenderError> {
        // With each entity's triangles together, a pixel need only remember the last that covered it.
        let draws = frame
            .draws
            .iter()
            .filter(|draw| !draw.material.alpha.is_blended());
        let mut parts: Vec<_> = draws
            .flat_map(|draw| {
                let poses = frame.poses_of(draw);
                let instances = frame.instances[draw.instances.clone()].iter().enumerate();
                instances.map(move |(at, &instance)| (draw, instance, poses.get(at)))
            })
            .collect();
        parts.retain(|(_, instance, _)| instance.id != 0);
        parts.sort_by_key(|(_, instance, _)| instance.id);
        let mut sorted = Frame {
            view: frame.view,
            ..Frame::new(frame.width, frame.height, frame.view.camera)
        };
        sorted.poses.joints.clone_from(&frame.poses.joints);
        sorted.poses.morphs.clone_from(&frame.poses.morphs);
        for (draw, instance, pose) in parts {
            sorted.add(&draw.mesh, &draw.material, [instance]);
            if let Some(pose) = pose {
                sorted.pose_last_draw([pose.clone()]);
            }
        }

        let job = Job::new(&sorted, Mode::Silhouette, self.path);
        let (used, _) = prepare(&job, limits, 0, &self.workers, &mut self.chunks)?;
        let all = Mutex::new(BTreeMap::<u32, Footprint>::new());
        self.workers.sum(0..job.rows, |row| {
            let found = self.path.run(band::Footprints {
                job: &job,
                chunks: &self.chunks[..used],
                row,
            });
            let mut all = all.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            found
                .into_iter()
                .for_each(|(id, footprint)| all.entry(id).or_default().merge(footprint));
            0
        });
        Ok(all
            .into_inner()
            .unwrap_or_else(|poisoned| poisoned.into_inner()))
    }
}

/// Fills and bins the chunks, and returns how many are in use. `bytes` of memory are taken already.
fn prepare(
    job: &Job,
    limits: &RenderLimits,
    bytes: u64,
    workers: &Workers,
    chunks: &mut Vec<Chunk>,
) -> Result<(usize, Stats), RenderError> {
    let frame = job.frame;
    if [frame.width, frame.height]
        .iter()
        .any(|side| !(1..=Renderer::MAX_SIDE).contains(side))
    {
        return Err(RenderError::Size(frame.width, frame.height));
    }
    let mut stats = Stats {
        commands: frame.commands(),
        triangles: job.triangles(),
        instances: frame
            .draws
            .iter()
            .map(|draw| draw.instances.len() as u64)
            .sum(),
        bytes,
        ..Stats::default()
    };
    let too_many_triangles = RenderError::Limit {
        name: "triangles",
        value: limits.triangles,
    };
    if stats.triangles + job.deforming_work() > limits.triangles {
        return Err(too_many_triangles);
    }
    geometry::forget_if_bloated(chunks);
    let used = geometry::divide(job, chunks);
    let chunks = &mut chunks[..used];
    for wave in chunks.chunks_mut(WAVE) {
        workers.for_each(wave, |chunk| {
            chunk.clear();
            job.path.run(Fill(job, chunk));
            chunk.close(job);
        });
        for Chunk { stats: own, .. } in wave.iter() {
            stats.culled += own.culled;
            stats.clipped += own.clipped;
            stats.drawn += own.drawn;
            stats.quads += own.quads;
            stats.covered += own.covered;
            stats.bytes += own.bytes;
        }
        if stats.drawn > limits.triangles {
            return Err(too_many_triangles);
        }
        if stats.covered > job.allowance(limits.covered_pixels) {
            return Err(RenderError::Limit {
                name: "covered_pixels",
                value: limits.covered_pixels,
            });
        }
        if stats.bytes > limits.bytes {
            return Err(RenderError::Memory(stats.bytes));
        }
    }
    // From the first pass that has a quad, everything is drawn in the picture's own rows.
    let first = chunks.iter().find(|chunk| !chunk.quads.is_empty());
    let first = first.map(|chunk| chunk.pass);
    for chunk in chunks.iter_mut() {
        chunk.is_by_rows = first == Some(Pass::Scene) || first == Some(chunk.pass);
    }
    workers.for_each(chunks, |chunk| chunk.bin(job));
    Ok((used, stats))
}

/// A picture's bands: their colours, and their other buffers if it has any.
fn rows_of(
    picture: &mut Picture,
) -> impl Iterator<Item = (&mut [u32], Option<Details<'_>>)> + Send {
    let size = picture.image.width as usize * TILE_HEIGHT;
    let details = (picture.depth.chunks_mut(size))
        .zip(picture.ids.chunks_mut(size))
        .zip(picture.normals.chunks_mut(size));
    let mut details = details.map(|((depth, ids), normals)| Details {
        depth,
        ids,
        normals,
    });
    let colors = picture.image.pixels.chunks_mut(size);
    colors.map(move |colors| (colors, details.next()))
}
