//! The order of work for a frame with PBR surfaces or effects.

use std::array::from_fn;

use super::geometry::Chunk;
use super::outdoor::{LitBand, Output, Patches, PostBuffers, ShadowMap, SkyLight, Surroundings};
use super::pass::{Job, Pass};
use super::{RenderError, RenderLimits, Renderer, prepare, rows_of};
use crate::{Cascade, Picture};

#[derive(Default)]
pub struct Buffers {
    sky_light: SkyLight,
    casters: [Vec<Chunk>; Cascade::COUNT],
    patches: [Patches; Cascade::COUNT],
    post: PostBuffers,
}

impl Renderer {
    /// Draws the first `used` chunks, and returns the fragments written. The memory of the
    /// shadows is added to `bytes`.
    pub(super) fn draw_physical(
        &mut self,
        job: &Job,
        used: usize,
        (limits, bytes): (&RenderLimits, &mut u64),
        picture: &mut Picture,
    ) -> Result<u64, RenderError> {
        let (frame, path, workers) = (job.frame, self.path, &self.workers);
        let (chunks, buffers) = (&self.chunks[..used], &mut self.physical);
        let (scene, overlay) =
            chunks.split_at(chunks.partition_point(|chunk| chunk.pass == Pass::Scene));
        buffers.sky_light.update(frame, path);

        let (cascades, mut jobs) = (frame.cascades(), [None; Cascade::COUNT]);
        if let Some(cascades) = &cascades {
            *bytes += SHADOW_MAP_BYTES;
            let nearest = scene.iter().map(Chunk::least_depth).fold(1.0, f32::min);
            let nearest = frame.view.linear_depth((nearest - DEPTH_MARGIN).max(0.0));
            for (index, cascade) in cascades.iter().enumerate() {
                // A map that serves nothing in view has nothing cast into it.
                let is_needed = cascade.end >= nearest * 0.99;
                let casters = if is_needed {
                    &frame.casters[index][..]
                } else {
                    &[]
                };
                let (job, chunks) = (
                    job.for_shadow(casters, cascade),
                    &mut buffers.casters[index],
                );
                let (used, stats) = prepare(&job, limits, *bytes, workers, chunks)?;
                (*bytes, jobs[index]) = (stats.bytes, Some((job, *cascade, used)));
                buffers.patches[index].clear();
            }
        }
        let shadows: [_; Cascade::COUNT] = from_fn(|index| {
            let (job, cascade, used) = jobs[index].as_ref()?;
            Some(ShadowMap {
                cascade: *cascade,
                job,
                casters: &buffers.casters[index][..*used],
                patches: &buffers.patches[index],
            })
        });

        let around = &Surroundings {
            frame,
            to_sun: job.to_light,
            sky_light: &buffers.sky_light,
            shadows: &shadows,
            has_maps: (frame.draws.iter()).any(|draw| draw.material.maps.get().is_some()),
        };
        let post = frame.effects.post;
        let mut light = post.map(|_| buffers.post.bands(job.size));
        let bands = rows_of(picture).enumerate();
        let bands = bands.map(|(row, (colors, details))| LitBand {
            job,
            around,
            chunks: scene,
            row,
            output: (light.as_mut().and_then(Iterator::next))
                .map_or(Output::Encoded(colors), Output::Light),
            details,
        });
        let fragments = workers.sum(bands, |band| path.run(band));
        drop(light);
        if let Some(post) = &post {
            buffers
                .post
                .develop(post, &mut picture.image, (workers, path));
        }
        Ok(fragments + self.draw_bands(job, overlay, picture, false))
    }
}

/// More than the rounding of a depth.
const DEPTH_MARGIN: f32 = 1e-6;

const SHADOW_MAP_BYTES: u64 = 4 * (Cascade::SIDE as u64).pow(2) * Cascade::COUNT as u64;
