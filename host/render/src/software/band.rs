//! Draws one row of tiles.

use std::collections::BTreeMap;

use vitrine_assets::{Alpha, Material};
use vitrine_format::ColorSpace;

use super::debug_shading::{BLACK, OVERDRAW};
use super::geometry::Chunk;
use super::maps::MapSampler;
use super::outdoor::SplatSamplers;
use super::pass::{Job, Pass};
use super::raster::{Block, Surface, Visitor};
use super::sampler::Sampler;
use super::shading::{Painter, is_plain, opacity, texel};
use super::smooth::{Sketcher, Texture};
use super::tile::{
    LANE_X, LANE_Y, SRGB, TILE_HEIGHT, TILE_WIDTH, Tile, copy_in, copy_out, encode, pack, put,
    to_byte,
};
use super::waiting::Waiting;
use crate::simd::{Floats, Ints, Kernel, LANES};
use crate::{Footprint, Mode};

/// A band's rows of a picture's other buffers.
#[derive(Default)]
pub struct Details<'a> {
    pub depth: &'a mut [f32],
    pub ids: &'a mut [u32],
    pub normals: &'a mut [u32],
}

impl Details<'_> {
    #[inline(always)]
    pub fn copy_from(&mut self, tile: &Tile, place: (usize, usize)) {
        copy_out(&tile.depth, self.depth, place, |depth| depth);
        copy_out(&tile.ids, self.ids, place, i32::cast_unsigned);
        copy_out(&tile.normals, self.normals, place, i32::cast_unsigned);
    }
}

/// Draws its tiles, and returns the fragments written. In a physical frame, whose scene is in
/// `colors` already, it adds only the overlay.
pub struct Band<'a> {
    pub job: &'a Job<'a>,
    pub chunks: &'a [Chunk],
    pub row: usize,
    pub colors: &'a mut [u32],
    pub details: Option<Details<'a>>,
}

pub fn origin(column: usize, row: usize) -> [i32; 2] {
    [(column * TILE_WIDTH) as i32, (row * TILE_HEIGHT) as i32]
}

impl Kernel for Band<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<F: Floats>(mut self) -> u64 {
        let (job, mut tile, mut fragments) = (self.job, Tile::EMPTY, 0);
        let background = background::<F>(job);
        let (scene, overlay) = self.chunks.split_at(
            self.chunks
                .partition_point(|chunk| chunk.pass == Pass::Scene),
        );
        for column in 0..job.columns {
            let index = self.row * job.columns + column;
            let is_linear = job.space == ColorSpace::Linear
                && scene.iter().any(|chunk| !chunk.in_tile(index).is_empty());
            let place = (column * TILE_WIDTH, job.frame.width as usize);
            match is_linear {
                _ if job.is_physical => {
                    if overlay.iter().all(|chunk| chunk.in_tile(index).is_empty()) {
                        continue;
                    }
                    copy_in(&mut tile.bytes, self.colors, place);
                }
                true => tile
                    .linear
                    .fill(job.frame.background.map(|value| [value; LANES])),
                false => tile.bytes.fill(background),
            }
            tile.depth.fill([1.0; LANES]);
            if job.detailed {
                tile.ids.fill([0; LANES]);
                tile.normals.fill([0; LANES]);
            }
            for (pass, chunks) in [(Pass::Scene, scene), (Pass::Overlay, overlay)] {
                for chunk in chunks {
                    let list = chunk.in_tile(index);
                    if !list.is_empty() {
                        let (origin, tile) = (origin(column, self.row), &mut tile);
                        fragments += Triangles {
                            job,
                            chunk,
                            list,
                            origin,
                            tile,
                        }
                        .draw();
                    }
                }
                if pass == Pass::Scene && is_linear {
                    tile.encode_linear::<F>();
                } else if pass == Pass::Scene && job.mode == Mode::Overdraw {
                    tile.bytes.iter_mut().for_each(|counts| {
                        *counts = F::Ints::load(counts).gather(&OVERDRAW).to_array()
                    });
                }
            }
            copy_out(&tile.bytes, self.colors, place, i32::cast_unsigned);
            if let Some(details) = &mut self.details {
                details.copy_from(&tile, place);
            }
        }
        fragments
    }
}

#[inline(always)]
pub fn background<F: Floats>(job: &Job) -> [i32; LANES] {
    let color = job.frame.background;
    match job.frame.color_space {
        _ if job.mode == Mode::Overdraw => [0; LANES],
        _ if job.mode.is_on_black() => [BLACK as i32; LANES],
        ColorSpace::Linear => encode::<F>(&SRGB, &color.map(|value| [value; LANES])).to_array(),
        ColorSpace::Direct => pack(color.map(|value| to_byte(F::splat(value * 255.0)))).to_array(),
    }
}

/// Some of a chunk's triangles, to be drawn in the tile whose top left pixel is `origin`.
pub struct Triangles<'a> {
    pub job: &'a Job<'a>,
    pub chunk: &'a Chunk,
    pub list: &'a [u32],
    pub origin: [i32; 2],
    pub tile: &'a mut Tile,
}

impl Triangles<'_> {
    /// Returns the fragments written. It is a kernel of its own so that its code exists once.
    #[inline(never)]
    pub fn draw(self) -> u64 {
        self.job.path.run(self)
    }
}

impl Kernel for Triangles<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<F: Floats>(self) -> u64 {
        let (job, pass, mut fragments) = (self.job, self.chunk.pass, 0);
        let mut waiting = Waiting::new();
        for &triangle in self.list {
            let surface = Surface::new(self.chunk, triangle);
            let material = pass.material(job.frame, surface.triangle.command as usize);
            let (sampler, is_plain) = (Sampler::new(material, &surface), is_plain(job, material));
            let smooth = sampler.filter(|sampler| is_plain && sampler.is_bilinear());
            if waiting.is_full() || (smooth.is_none() && !waiting.is_empty()) {
                job.path.run(Texture(&mut waiting, self.tile));
            }
            let brush = (job, pass, material, sampler);
            if let Some(sampler) = smooth {
                let mut sketcher = Sketcher {
                    owner: waiting.owner(sampler),
                    tile: self.tile,
                    fragments: 0,
                };
                surface.walk::<F>(self.origin, &mut sketcher);
                fragments += sketcher.fragments;
            } else if is_plain {
                fragments += paint::<F, true>(brush, &surface, self.origin, self.tile);
            } else {
                fragments += paint::<F, false>(brush, &surface, self.origin, self.tile);
            }
        }
        if !waiting.is_empty() {
            job.path.run(Texture(&mut waiting, self.tile));
        }
        fragments
    }
}

#[inline(always)]
fn paint<F: Floats, const PLAIN: bool>(
    (job, pass, material, sampler): (&Job, Pass, &Material, Option<Sampler>),
    surface: &Surface,
    origin: [i32; 2],
    tile: &mut Tile,
) -> u64 {
    let linear = (!PLAIN && pass == Pass::Scene && job.space == ColorSpace::Linear).then(|| &*SRGB);
    let mut painter = Painter::<PLAIN> {
        job,
        pass,
        material,
        sampler,
        glow_map: if PLAIN {
            None
        } else {
            MapSampler::of_glow(material, surface)
        },
        splat: match PLAIN || job.mode == Mode::UvChecker {
            true => None,
            false => SplatSamplers::new(material, surface, job.frame.view.camera.position),
        },
        linear,
        tile,
        fragments: 0,
    };
    surface.walk::<F>(origin, &mut painter);
    painter.fragments
}

/// Counts, in a row of tiles, the pixels of each entity. The triangles must be in id order.
pub struct Footprints<'a> {
    pub job: &'a Job<'a>,
    pub chunks: &'a [Chunk],
    pub row: usize,
}

impl Kernel for Footprints<'_> {
    type Output = BTreeMap<u32, Footprint>;

    #[inline(always)]
    fn run<F: Floats>(self) -> Self::Output {
        let (mut found, mut tile) = (Self::Output::new(), Tile::EMPTY);
        for column in 0..self.job.columns {
            tile.ids.fill([0; LANES]);
            for chunk in self.chunks {
                for &triangle in chunk.in_tile(self.row * self.job.columns + column) {
                    let surface = Surface::new(chunk, triangle);
                    let material = chunk
                        .pass
                        .material(self.job.frame, surface.triangle.command as usize);
                    let (alpha, sampler) = (material.alpha, Sampler::new(material, &surface));
                    let mut counter = Counter {
                        alpha,
                        sampler,
                        tile: &mut tile,
                        footprint: Footprint::default(),
                    };
                    surface.walk::<F>(origin(column, self.row), &mut counter);
                    if counter.footprint.pixels > 0 {
                        found
                            .entry(surface.triangle.id)
                            .or_default()
                            .merge(counter.footprint);
                    }
                }
            }
        }
        found
    }
}

struct Counter<'a> {
    alpha: Alpha,
    sampler: Option<Sampler<'a>>,
    tile: &'a mut Tile,
    footprint: Footprint,
}

impl<F: Floats> Visitor<F> for Counter<'_> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let (id, last) = (
            F::Ints::splat(surface.triangle.id as i32),
            &mut self.tile.ids[block.index],
        );
        let mut mask =
            block.covered & (id.greater(F::Ints::load(last)) | F::Ints::load(last).greater(id));
        mask = mask & surface.depth(block.weights).less(F::splat(1.0));
        if let Alpha::Cutout(cutoff) = self.alpha {
            let weights = surface.in_perspective(block.weights);
            let alpha = opacity(texel(self.sampler, surface, weights), surface, weights);
            mask = alpha
                .less(F::splat(cutoff * 255.0))
                .select(F::Ints::splat(0), mask);
        }
        put(last, mask, id);
        let lanes = mask.signs();
        for lane in (0..LANES).filter(|lane| lanes >> lane & 1 == 1) {
            self.footprint.add_pixel(
                (block.at[0] + LANE_X[lane]) as u32,
                (block.at[1] + LANE_Y[lane]) as u32,
            );
        }
    }
}
