//! Puts one triangle on a canvas.

use vitrine_assets::{Alpha, Material, Shading};

use super::super::debug_shading::normal_color;
use super::super::geometry::{COLOR, NORMAL, TO_EYE, UV};
use super::super::maps::MapSampler;
use super::super::raster::{Block, Surface, Visitor};
use super::super::sampler::Sampler;
use super::super::shading::{blinn_phong, glow_of, opacity, texel, unit, write_linear};
use super::super::tile::{BLOCKS, BlockSet, SRGB, Srgb, put, put_floats};
use super::super::waiting::{Owner, Waiting};
use super::canvas::{Canvas, Finish, finish_all};
use super::light::{BATCH, BRIGHTEST};
use super::splat::{SplatSamplers, color_of};
use super::surface_maps::{ApplyMaps, MapSamplers};
use crate::simd::{Floats, Ints, LANES, Lanes3, Triple, any};

/// The pixels of a block that a triangle shows.
#[derive(Clone, Copy)]
pub struct Fragments<F: Floats> {
    /// The block's index, and the lanes.
    place: [u8; 2],
    /// In perspective.
    weights: [F; 2],
    texel: F::Ints,
}

impl<F: Floats> Fragments<F> {
    #[inline(always)]
    pub fn none() -> Self {
        Self {
            place: [0; 2],
            weights: [F::splat(0.0); 2],
            texel: F::Ints::splat(0),
        }
    }

    #[inline(always)]
    fn index(&self) -> usize {
        self.place[0].into()
    }

    #[inline(always)]
    fn mask(&self) -> F::Ints {
        F::Ints::from_signs(self.place[1].into())
    }
}

/// Lists what a triangle shows, and keeps its depths.
struct Tester<'a, F: Floats> {
    material: &'a Material,
    sampler: Option<Sampler<'a>>,
    depths: &'a mut [[f32; LANES]; BLOCKS],
    shown: &'a mut [Fragments<F>; BLOCKS],
    count: usize,
}

#[inline(always)]
fn writes_depth(material: &Material) -> bool {
    !material.alpha.is_blended() && !material.on_top
}

impl<F: Floats> Visitor<F> for Tester<'_, F> {
    #[inline(always)]
    fn visit(&mut self, surface: &Surface, block: Block<F>) {
        let (material, mut mask) = (self.material, block.covered);
        let (depth, nearest) = (surface.depth(block.weights), &mut self.depths[block.index]);
        if !material.on_top {
            mask = mask & depth.less(F::load(nearest));
        }
        if !any(mask) {
            return;
        }
        let weights = surface.in_perspective(block.weights);
        let texel = texel(self.sampler, surface, weights);
        if let Alpha::Cutout(cutoff) = material.alpha {
            let is_hole = opacity(texel, surface, weights).less(F::splat(cutoff * 255.0));
            mask = is_hole.select(F::Ints::splat(0), mask);
        }
        if writes_depth(material) {
            put_floats(nearest, mask, depth);
        }
        self.shown[self.count % BLOCKS] = Fragments {
            place: [block.index as u8, mask.signs() as u8],
            weights,
            texel,
        };
        self.count += usize::from(any(mask));
    }
}

/// Puts what a triangle shows on the canvas, and returns how many pixels that is.
#[inline(always)]
pub fn draw<'s, F: Floats>(
    canvas: &mut Canvas,
    splats: &mut Waiting<SplatSamplers<'s>>,
    (material, surface): (&'s Material, &Surface),
    spare: &mut [Fragments<F>; BLOCKS],
) -> u64 {
    let mut tester = Tester {
        material,
        sampler: Sampler::new(material, surface),
        depths: &mut canvas.tile.depth,
        shown: spare,
        count: 0,
    };
    surface.walk::<F>(canvas.origin, &mut tester);
    let count = tester.count;
    let shown = &spare[..count];
    if shown.is_empty() {
        return 0;
    }
    // What is blended or free of fog cannot wait.
    let is_urgent = material.alpha.is_blended() || !material.fogged;
    if is_urgent {
        let mut blocks = BlockSet::EMPTY;
        shown.iter().for_each(|shown| blocks.insert(shown.index()));
        canvas.job.path.run(Finish {
            canvas,
            splats,
            blocks: &blocks,
        });
    }
    let maps = (material.maps.get()).map(|maps| MapSamplers::new(maps, surface));
    let mut splat = SplatSamplers::new(material, surface, canvas.job.frame.view.camera.position);
    let may_wait = !is_urgent && maps.is_none() && material.shading == Shading::Pbr;
    let waiting = splat.take_if(|_| may_wait);
    if waiting.is_some() && splats.is_full() {
        finish_all(canvas, splats);
    }
    let mut collector = Collector {
        material,
        glow_map: MapSampler::of_glow(material, surface),
        maps: maps.as_ref(),
        splat: splat.as_ref(),
        owner: waiting.map(|splat| splats.owner(splat)),
        srgb: &SRGB,
    };
    let mut count = 0;
    for fragments in shown {
        count += u64::from(fragments.place[1].count_ones());
        collector.collect(canvas, surface, fragments);
        if !is_urgent {
            canvas.light_later(fragments.index(), fragments.place[1]);
        }
    }
    if is_urgent {
        for batch in shown.chunks(BATCH) {
            paint_now(canvas, (material, surface), batch);
        }
    }
    if canvas.job.detailed && writes_depth(material) {
        for fragments in shown {
            let (index, mask) = (fragments.index(), fragments.mask());
            let id = F::Ints::splat(surface.triangle.id as i32);
            let normal = normal_color(unit(surface.vector(fragments.weights, NORMAL)));
            put(&mut canvas.tile.ids[index], mask, id);
            put(&mut canvas.tile.normals[index], mask, normal);
        }
    }
    count
}

/// Lights some points that were just collected, and mixes them into the tile.
#[inline(always)]
fn paint_now<F: Floats>(
    canvas: &mut Canvas,
    (material, surface): (&Material, &Surface),
    batch: &[Fragments<F>],
) {
    let mut places = [[0; 2]; BATCH];
    for (place, fragments) in places.iter_mut().zip(batch) {
        *place = fragments.place;
    }
    let places = &places[..batch.len()];
    // What lies behind an added surface has the light of the air already, which black would get too.
    let lacks_air = material.alpha == Alpha::Add && material.fogged;
    if material.fogged {
        canvas.light(places);
    }
    let mut with_air = None;
    if lacks_air {
        with_air = Some(canvas.lit);
        for fragments in batch {
            let points = &mut canvas.points[fragments.index()];
            (points.is_pbr, points.glow) = Default::default();
        }
        canvas.light(places);
    }
    for (at, fragments) in batch.iter().enumerate() {
        let (index, last) = (fragments.index(), Triple::<F>::load(&canvas.lit[at].color));
        let color = match &with_air {
            Some(with_air) => Triple::load(&with_air[at].color) - last,
            None if material.fogged => last,
            None => Triple::load(&canvas.points[index].glow),
        };
        let alpha = opacity(fragments.texel, surface, fragments.weights);
        let (color, alpha) = (color.clamp(0.0, BRIGHTEST), (material.alpha, alpha));
        write_linear(
            &mut canvas.tile.linear[index],
            fragments.mask(),
            color.0,
            alpha,
        );
    }
}

/// Works out the points of one triangle.
struct Collector<'a> {
    material: &'a Material,
    glow_map: Option<MapSampler<'a>>,
    maps: Option<&'a MapSamplers<'a>>,
    /// A splat that is applied at once, or the owner of one that is waited for.
    splat: Option<&'a SplatSamplers<'a>>,
    owner: Option<Owner<'a>>,
    srgb: &'a Srgb,
}

#[inline(always)]
fn put_triple<F: Floats>(lanes: &mut Lanes3, mask: F::Ints, values: Triple<F>) {
    for (lanes, values) in lanes.iter_mut().zip(values.0) {
        put_floats(lanes, mask, values);
    }
}

impl Collector<'_> {
    #[inline(always)]
    fn collect<F: Floats>(&mut self, canvas: &mut Canvas, surface: &Surface, shown: &Fragments<F>) {
        let (index, mask, weights) = (shown.index(), shown.mask(), shown.weights);
        let (material, points) = (self.material, &mut canvas.points[index]);
        let base = Triple(surface.vector(weights, COLOR));
        let (mut albedo, mut roughness) = (base, F::splat(material.roughness));
        if let Some(owner) = &mut self.owner {
            owner.claim(&mut canvas.tile.owners, index, mask);
            for (axis, lanes) in canvas.tile.uvs[index].iter_mut().enumerate() {
                put_floats(lanes, mask, surface.attribute(weights, UV + axis));
            }
        } else {
            put(&mut canvas.tile.owners[index], mask, F::Ints::splat(0));
            if let Some(splat) = self.splat {
                let layers;
                (layers, roughness) = splat.splat(surface, weights, Some(self.srgb));
                albedo = albedo * layers;
            } else if material
                .texture
                .as_ref()
                .is_some_and(|it| !it.levels.is_empty())
            {
                albedo = albedo * color_of(shown.texel, Some(self.srgb));
            }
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
                if canvas.around.has_maps {
                    put_triple(&mut points.mesh_normal, mask, normal);
                    put_floats(&mut points.ambient_share, mask, F::splat(1.0));
                }
                if let Some(samplers) = self.maps {
                    canvas.job.path.run(ApplyMaps {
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
                Triple(blinn_phong((canvas.job, material), albedo.0, ways, 1.0))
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
