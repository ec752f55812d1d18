//! Draws a row of tiles by collecting the nearest surfaces and lighting them afterwards.

use std::cell::RefCell;

use vitrine_assets::{Alpha, Material, Shading};

use super::super::band::{Details, origin};
use super::super::debug_shading::normal_color;
use super::super::geometry::{COLOR, Chunk, NORMAL, TO_EYE};
use super::super::maps::MapSampler;
use super::super::pass::Job;
use super::super::raster::{Block, Surface, Visitor};
use super::super::sampler::Sampler;
use super::super::shading::{blinn_phong, glow_of, opacity, texel, unit, write_linear};
use super::super::tile::{
    BLOCK_HEIGHT, BLOCK_WIDTH, BLOCKS, BLOCKS_ACROSS, LANE_X, LANE_Y, SRGB, Srgb, TILE_WIDTH, Tile,
    copy_out, put, put_floats,
};
use super::light::{BRIGHTEST, Light, Points, Surroundings};
use super::splat::{SplatSamplers, color_of};
use super::surface_maps::{ApplyMaps, MapSamplers};
use crate::VectorPath;
use crate::simd::{Floats, Ints, Kernel, LANES, Lanes3, Triple, any};
use crate::vector::axes;

/// Where a band's colours go.
pub enum Output<'a> {
    /// Its rows of the picture.
    Encoded(&'a mut [u32]),
    /// For each of its rows, the reds, the greens and the blues.
    Light(&'a mut [f32]),
}

/// Draws its tiles, and returns the fragments written.
pub struct LitBand<'a> {
    pub job: &'a Job<'a>,
    pub around: &'a Surroundings<'a>,
    pub path: VectorPath,
    pub chunks: &'a [Chunk],
    pub row: usize,
    pub output: Output<'a>,
    pub details: Option<Details<'a>>,
}

thread_local! {
    /// Too large for a stack.
    static POINTS: RefCell<Vec<Points>> = const { RefCell::new(Vec::new()) };
}

/// A tile, some of whose pixels have no colour yet.
struct Canvas<'a> {
    around: &'a Surroundings<'a>,
    path: VectorPath,
    origin: [i32; 2],
    tile: Tile,
    points: Vec<Points>,
    /// Masks of the lanes whose `points` are still to be lit, and of those that show the sky.
    unlit: [[i32; LANES]; BLOCKS],
    empty: [[i32; LANES]; BLOCKS],
}

impl Kernel for LitBand<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<F: Floats>(mut self) -> u64 {
        let (job, frame, mut fragments) = (self.job, self.job.frame, 0);
        let mut canvas = Canvas {
            around: self.around,
            path: self.path,
            origin: [0; 2],
            tile: Tile::EMPTY,
            points: POINTS.take(),
            unlit: [[0; LANES]; BLOCKS],
            empty: [[0; LANES]; BLOCKS],
        };
        canvas.points.resize(BLOCKS, Points::default());
        for column in 0..job.columns {
            canvas.begin(job, origin(column, self.row));
            for chunk in self.chunks {
                for &triangle in chunk.in_tile(self.row * job.columns + column) {
                    let surface = Surface::new(chunk, triangle);
                    let material = &*job.draws[surface.triangle.command as usize].material;
                    let maps = material
                        .maps
                        .get()
                        .map(|maps| MapSamplers::new(maps, &surface));
                    let mut collector = Collector {
                        job,
                        material,
                        sampler: Sampler::new(material, &surface),
                        glow_map: MapSampler::of_glow(material, &surface),
                        maps: maps.as_ref(),
                        splat: SplatSamplers::new(material, &surface, frame.view.camera.position),
                        srgb: &SRGB,
                        canvas: &mut canvas,
                        fragments: 0,
                    };
                    surface.walk::<F>(origin(column, self.row), &mut collector);
                    fragments += collector.fragments;
                }
            }
            for index in 0..BLOCKS {
                canvas.finish::<F>(index);
            }
            let place = (column * TILE_WIDTH, frame.width as usize);
            match &mut self.output {
                Output::Encoded(colors) => {
                    canvas.tile.encode_linear::<F>();
                    copy_out(&canvas.tile.bytes, colors, place, i32::cast_unsigned);
                }
                Output::Light(rows) => copy_light(&canvas.tile, rows, column, job.columns),
            }
            if let Some(details) = &mut self.details {
                details.copy_from(&canvas.tile, place);
            }
        }
        POINTS.set(canvas.points);
        fragments
    }
}

#[inline(always)]
fn copy_light(tile: &Tile, rows: &mut [f32], column: usize, columns: usize) {
    for (index, plane) in rows.chunks_exact_mut(columns * TILE_WIDTH).enumerate() {
        let (y, channel) = (index / 3, index % 3);
        let blocks = &tile.linear[y / BLOCK_HEIGHT * BLOCKS_ACROSS..][..BLOCKS_ACROSS];
        let (runs, _) = plane[column * TILE_WIDTH..].as_chunks_mut::<BLOCK_WIDTH>();
        for (run, block) in runs.iter_mut().zip(blocks) {
            *run = block[channel].as_chunks().0[y % BLOCK_HEIGHT];
        }
    }
}

impl Canvas<'_> {
    #[inline(always)]
    fn begin(&mut self, job: &Job, origin: [i32; 2]) {
        let has_backdrop = job.frame.effects.sky.is_some_and(|sky| sky.backdrop);
        let background = job.frame.background.map(|value| [value; LANES]);
        self.origin = origin;
        self.tile.linear.fill(background);
        self.tile.depth.fill([1.0; LANES]);
        self.empty.fill([-i32::from(has_backdrop); LANES]);
        if job.detailed {
            self.tile.ids.fill([0; LANES]);
            self.tile.normals.fill([0; LANES]);
        }
    }

    /// Gives every lane of a block its colour.
    #[inline(always)]
    fn finish<F: Floats>(&mut self, index: usize) {
        let opaque = (Alpha::Opaque, F::splat(255.0));
        let unlit = F::Ints::load(&std::mem::take(&mut self.unlit[index]));
        if any(unlit) {
            let points = &mut self.points[index];
            // Stale lanes would cost time, and depend on the thread's last tile.
            put(&mut points.is_pbr, not(unlit), F::Ints::splat(0));
            let color = Triple::<F>::load(&self.path.run(Light(self.around, points)));
            write_linear(&mut self.tile.linear[index], unlit, color.0, opaque);
        }
        let empty = F::Ints::load(&std::mem::take(&mut self.empty[index]));
        if any(empty) {
            let x = self.origin[0] + (index % BLOCKS_ACROSS * BLOCK_WIDTH) as i32;
            let y = self.origin[1] + (index / BLOCKS_ACROSS * BLOCK_HEIGHT) as i32;
            let color = Triple::<F>::load(&self.path.run(Backdrop(self.around, [x, y])));
            write_linear(&mut self.tile.linear[index], empty, color.0, opaque);
        }
    }
}

#[inline(always)]
fn not<I: Ints>(mask: I) -> I {
    I::splat(-1) - mask
}

/// The sky behind the block whose top left pixel this is.
struct Backdrop<'a>(&'a Surroundings<'a>, [i32; 2]);

impl Kernel for Backdrop<'_> {
    type Output = Lanes3;

    #[inline(always)]
    fn run<F: Floats>(self) -> Lanes3 {
        let Self(around, [x, y]) = self;
        let Some(air) = around.air() else {
            return Lanes3::default();
        };
        let (frame, [right, up, back]) = (around.frame, &around.frame.view.to_eye);
        let [across, down] = frame.view.spread();
        let x = F::from_ints(F::Ints::load(&LANE_X)).plus(x as f32 + 0.5);
        let y = F::from_ints(F::Ints::load(&LANE_Y)).plus(y as f32 + 0.5);
        let x = x.scaled(2.0 / frame.width as f32).plus(-1.0).scaled(across);
        let y = y.scaled(-2.0 / frame.height as f32).plus(1.0).scaled(down);
        let way = Triple::splat(axes(right)).times(x) + Triple::splat(axes(up)).times(y)
            - Triple::splat(axes(back));
        let color = air.backdrop(way.unit(), frame.lighting.color);
        color.clamp(0.0, BRIGHTEST).to_arrays()
    }
}

struct Collector<'a, 'c> {
    job: &'a Job<'a>,
    material: &'a Material,
    sampler: Option<Sampler<'a>>,
    glow_map: Option<MapSampler<'a>>,
    maps: Option<&'a MapSamplers<'a>>,
    splat: Option<SplatSamplers<'a>>,
    srgb: &'a Srgb,
    canvas: &'a mut Canvas<'c>,
    fragments: u64,
}

#[inline(always)]
fn put_triple<F: Floats>(lanes: &mut Lanes3, mask: F::Ints, values: Triple<F>) {
    *lanes = Triple::select(mask, values, Triple::load(lanes)).to_arrays();
}

impl<F: Floats> Visitor<F> for Collector<'_, '_> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let (material, index, mut mask) = (self.material, block.index, block.covered);
        let depth = surface.depth(block.weights);
        if !material.on_top {
            mask = mask & depth.less(F::load(&self.canvas.tile.depth[index]));
        }
        if !any(mask) {
            return;
        }
        let weights = surface.in_perspective(block.weights);
        let texel = texel(self.sampler, surface, weights);
        let alpha = opacity(texel, surface, weights);
        if let Alpha::Cutout(cutoff) = material.alpha {
            mask = mask & not(alpha.less(F::splat(cutoff * 255.0)));
            if !any(mask) {
                return;
            }
        }
        self.fragments += u64::from(mask.signs().count_ones());

        // What is blended or free of fog cannot wait.
        let is_blended = material.alpha.is_blended();
        let is_urgent = is_blended || !material.fogged;
        if is_urgent {
            self.canvas.finish::<F>(index);
        }
        self.collect(surface, (index, mask), weights, texel);
        let canvas = &mut *self.canvas;
        if is_urgent {
            let points = &mut canvas.points[index];
            put(&mut points.is_pbr, not(mask), F::Ints::splat(0));
            let mut color = Triple::<F>::load(&match material.fogged {
                true => canvas.path.run(Light(canvas.around, points)),
                false => points.glow,
            });
            if material.alpha == Alpha::Add && material.fogged {
                // What lies behind has the light of the air already, which black would get too.
                (points.is_pbr, points.glow) = Default::default();
                color = color - Triple::load(&canvas.path.run(Light(canvas.around, points)));
            }
            let (color, alpha) = (color.clamp(0.0, BRIGHTEST), (material.alpha, alpha));
            write_linear(&mut canvas.tile.linear[index], mask, color.0, alpha);
        } else {
            put(&mut canvas.unlit[index], mask, mask);
            put(&mut canvas.empty[index], mask, F::Ints::splat(0));
        }
        if !is_blended && !material.on_top {
            put_floats(&mut canvas.tile.depth[index], mask, depth);
            if self.job.detailed {
                let id = F::Ints::splat(surface.triangle.id as i32);
                let normal = normal_color(unit(surface.vector(weights, NORMAL)));
                put(&mut canvas.tile.ids[index], mask, id);
                put(&mut canvas.tile.normals[index], mask, normal);
            }
        }
    }
}

impl Collector<'_, '_> {
    #[inline(always)]
    fn collect<F: Floats>(
        &mut self,
        surface: &Surface,
        (index, mask): (usize, F::Ints),
        weights: [F; 2],
        texel: F::Ints,
    ) {
        let (material, points) = (self.material, &mut self.canvas.points[index]);
        let base = Triple(surface.vector(weights, COLOR));
        let (mut albedo, mut roughness) = (base, F::splat(material.roughness));
        if let Some(splat) = &self.splat {
            let layers;
            (layers, roughness) = splat.splat(surface, weights, Some(self.srgb));
            albedo = albedo * layers;
        } else if self.sampler.is_some() {
            albedo = albedo * color_of(texel, Some(self.srgb));
        }
        let to_eye = Triple(surface.vector(weights, TO_EYE));
        let side = F::splat(if surface.triangle.is_back { -1.0 } else { 1.0 });
        let normal = Triple(surface.vector(weights, NORMAL)).times(side);
        let emitted = base.times(F::splat(material.emission));
        let mut glow = match material.shading {
            Shading::Pbr => {
                put_triple(&mut points.albedo, mask, albedo);
                put_triple(&mut points.normal, mask, normal);
                put_floats(&mut points.roughness, mask, roughness);
                put_floats(&mut points.metallic, mask, F::splat(material.metallic));
                if self.canvas.around.has_maps {
                    put_triple(&mut points.mesh_normal, mask, normal);
                    put_floats(&mut points.ambient_share, mask, F::splat(1.0));
                }
                if let Some(samplers) = self.maps {
                    self.canvas.path.run(ApplyMaps {
                        samplers,
                        weights: [weights[0].to_array(), weights[1].to_array()],
                        mask: mask.to_array(),
                        points,
                    });
                }
                emitted
            }
            Shading::BlinnPhong => {
                let ways = [normal.unit().0, to_eye.unit().0];
                Triple(blinn_phong((self.job, material), albedo.0, ways, 1.0))
            }
            Shading::Unlit => albedo + emitted,
            Shading::Vertex => albedo,
        };
        if let Some(own) = material.glow.get() {
            glow = glow + glow_of((own, self.glow_map.as_ref()), Some(self.srgb), weights);
        }
        let is_pbr = F::Ints::splat(-i32::from(material.shading == Shading::Pbr));
        put(&mut points.is_pbr, mask, is_pbr);
        put_triple(&mut points.glow, mask, glow);
        put_triple(&mut points.to_eye, mask, to_eye);
    }
}
