//! The software renderer.
//!
//! A frame's triangles are cut into chunks, which are transformed, clipped and binned to tiles on
//! all cores. Then each tile draws its triangles, chunk by chunk in order, in a buffer that fits
//! the cache. No result depends on which thread did what.

mod band;
mod clip;
mod debug_shading;
mod geometry;
mod pass;
mod raster;
mod sampler;
mod shading;
mod tile;
mod weight;
mod workers;

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::{Footprint, Frame, Mode, Picture, Stats, VectorPath};
use band::{Band, Details};
use geometry::Chunk;
use pass::Job;
use tile::TILE_HEIGHT;
use workers::Workers;

/// The limits are checked after this many chunks, so that a flood stops early.
const WAVE: usize = 64;

/// A frame whose loose bound is within this many times the limit is not counted exactly for a GPU.
const GPU_HEADROOM: u64 = 16;

fn megapixels(frame: &Frame) -> u64 {
    (u64::from(frame.width) * u64::from(frame.height)).div_ceil(1 << 20)
}

/// How much one frame may ask for.
#[derive(Clone, Copy, Debug)]
pub struct RenderLimits {
    /// Triangles submitted, and triangles left after clipping.
    pub triangles: u64,
    /// [`Stats::covered`], for each 2²⁰ pixels of the frame or part of that.
    pub covered_pixels: u64,
}

impl Default for RenderLimits {
    fn default() -> Self {
        Self {
            triangles: 2_000_000,
            covered_pixels: 400_000_000,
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
}

/// The software renderer. It keeps its threads and buffers, so a steady frame allocates nothing.
pub struct Renderer {
    /// The instructions to use. All give the same picture.
    pub path: VectorPath,
    workers: Workers,
    chunks: Vec<Chunk>,
}

impl Renderer {
    /// The most pixels along either side of a frame.
    pub const MAX_SIDE: u32 = 8192;

    /// A renderer with this many threads; 0 is one for each core. With 1, or if no thread can be
    /// started, it works on its caller's.
    pub fn new(threads: usize) -> Self {
        Self {
            path: VectorPath::Best,
            workers: Workers::new(threads),
            chunks: Vec::new(),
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
        let detailed = picture.detailed || mode == Mode::Depth;
        let job = Job::new(frame, mode, detailed);
        let (used, mut stats) = self.prepare(&job, limits)?;

        let pixels = frame.width as usize * frame.height as usize;
        (picture.image.width, picture.image.height) = (frame.width, frame.height);
        picture.image.pixels.resize(pixels, 0);
        let detail_pixels = if detailed { pixels } else { 0 };
        picture.depth.resize(detail_pixels, 1.0);
        picture.ids.resize(detail_pixels, 0);
        picture.normals.resize(detail_pixels, 0);

        let size = frame.width as usize * TILE_HEIGHT;
        let Picture {
            image,
            depth,
            ids,
            normals,
            ..
        } = picture;
        let details = depth
            .chunks_mut(size)
            .zip(ids.chunks_mut(size))
            .zip(normals.chunks_mut(size));
        let mut details = details.map(|((depth, ids), normals)| Details {
            depth,
            ids,
            normals,
        });
        let (job, chunks) = (&job, &self.chunks[..used]);
        let bands = image.pixels.chunks_mut(size).enumerate();
        let bands = bands.map(|(row, colors)| Band {
            job,
            chunks,
            row,
            colors,
            details: details.next(),
        });
        stats.fragments = self.workers.sum(bands, |band| self.path.run(band));
        picture.stats = stats;
        if mode == Mode::Depth {
            debug_shading::paint_depth(picture, &frame.view);
        }
        Ok(())
    }

    /// Checks that `frame` is light enough to hand to a GPU, which cannot be stopped once it has
    /// begun. A frame that [`render`](Self::render) takes always passes.
    ///
    /// # Errors
    /// If it covers many times the limit's pixels, and perhaps if it passes a limit at all.
    pub fn admit(&mut self, frame: &Frame, limits: &RenderLimits) -> Result<(), RenderError> {
        let allowed = limits.covered_pixels.saturating_mul(megapixels(frame));
        let is_light = frame.triangles() <= limits.triangles
            && weight::most_covered(frame) <= allowed.saturating_mul(GPU_HEADROOM);
        match is_light {
            true => Ok(()),
            false => self
                .prepare(&Job::new(frame, Mode::Color, false), limits)
                .map(drop),
        }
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
            .filter(|draw| draw.material.alpha != vitrine_assets::Alpha::Blend);
        let mut parts: Vec<_> = draws
            .flat_map(|draw| {
                draw.instances
                    .clone()
                    .map(move |at| (draw, frame.instances[at]))
            })
            .collect();
        parts.retain(|(_, instance)| instance.id != 0);
        parts.sort_by_key(|(_, instance)| instance.id);
        let mut sorted = Frame {
            view: frame.view,
            ..Frame::new(frame.width, frame.height, frame.view.camera)
        };
        parts
            .into_iter()
            .for_each(|(draw, instance)| sorted.add(&draw.mesh, &draw.material, [instance]));

        let job = Job::new(&sorted, Mode::Silhouette, false);
        let (used, _) = self.prepare(&job, limits)?;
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

    /// Fills and bins the chunks, and returns how many are in use.
    fn prepare(&mut self, job: &Job, limits: &RenderLimits) -> Result<(usize, Stats), RenderError> {
        let frame = job.frame;
        if [frame.width, frame.height]
            .iter()
            .any(|side| !(1..=Self::MAX_SIDE).contains(side))
        {
            return Err(RenderError::Size(frame.width, frame.height));
        }
        let mut stats = Stats {
            commands: frame.commands(),
            triangles: frame.triangles(),
            instances: frame.instances.len() as u64,
            ..Stats::default()
        };
        let too_many_triangles = RenderError::Limit {
            name: "triangles",
            value: limits.triangles,
        };
        if stats.triangles > limits.triangles {
            return Err(too_many_triangles);
        }
        let used = geometry::divide(frame, &mut self.chunks);
        let chunks = &mut self.chunks[..used];
        for wave in chunks.chunks_mut(WAVE) {
            self.workers.for_each(wave, |chunk| chunk.fill(job));
            for Chunk { stats: own, .. } in wave.iter() {
                stats.culled += own.culled;
                stats.clipped += own.clipped;
                stats.drawn += own.drawn;
                stats.covered += own.covered;
            }
            if stats.drawn > limits.triangles {
                return Err(too_many_triangles);
            }
            if stats.covered > limits.covered_pixels.saturating_mul(megapixels(frame)) {
                return Err(RenderError::Limit {
                    name: "covered_pixels",
                    value: limits.covered_pixels,
                });
            }
        }
        self.workers.for_each(chunks, |chunk| chunk.bin(job));
        Ok((used, stats))
    }
}
