//! Decides whether two triangles can be drawn as a quad, and makes it.

use std::array::from_fn;

use vitrine_assets::{Image, Material, Mesh, Shading};
use vitrine_format::ColorSpace;

use super::outline::{Outline, is_between};
use super::ruler::{Ruler, Side};
use super::shape::{Finish, Shape, TwoRows, halves, the_only};
use crate::simd::{Floats, Ints, LANES};
use crate::software::cell::Cell;
use crate::software::geometry::Tally;
use crate::software::pass::{Job, Pass};
use crate::vector::{Vec3, dot, normal_matrix, normalize};
use crate::{Instance, Mode};

/// An upright rectangle of pixels with one depth and one tint.
#[derive(Clone, Copy)]
pub struct Quad {
    /// Its first and last column and row.
    pub pixels: [u16; 4],
    /// Along u and along v.
    pub rulers: [Ruler; 2],
    /// Whether the texture's columns run across the screen.
    pub is_turned: bool,
    pub tint: [f32; 4],
    pub depth: f32,
    /// Only in a detailed picture.
    pub normal: Vec3,
    pub id: u32,
    pub command: u32,
    /// How many of its chunk's triangles are drawn before it.
    pub after: u32,
}

/// What two triangles come to.
#[derive(Default)]
pub struct Found {
    /// `None` if they cover no pixel.
    pub quad: Option<Quad>,
    pub cell: Option<Cell>,
    pub tally: Tally,
}

/// What the quads of one command share.
pub struct Style<'a, F> {
    job: &'a Job<'a>,
    pass: Pass,
    command: u32,
    mesh: &'a Mesh,
    material: &'a Material,
    /// The first level of its texture.
    image: Option<&'a Image>,
    has_levels: bool,
    /// From the world to x and y in clip space, and to z and w.
    view: [TwoRows<F>; 2],
    /// Its mesh, if that is one quad.
    only: Option<(Shape, Finish)>,
}

impl<'a, F: Floats> Style<'a, F> {
    /// `None` if a pixel's colour could be more than its texel times a tint.
    #[inline(always)]
    pub fn new(
        job: &'a Job,
        (pass, command): (Pass, u32),
        (mesh, material): (&'a Mesh, &'a Material),
    ) -> Option<Self> {
        let is_flat_scene = job.frame.view.is_orthographic()
            && job.mode == Mode::Color
            && job.space == ColorSpace::Direct
            && job.fog.is_none();
        let is_bare = material.shading == Shading::Unlit
            && material.emission == 0.0
            && material.glow.get().is_none()
            && material.splat.is_none();
        let fits = job.finds_quads && job.size[0] >= LANES as u32;
        let levels = (material.texture.as_ref()).map_or(&[][..], |texture| &texture.levels);
        if !(fits && is_bare && (is_flat_scene || pass == Pass::Overlay)) {
            return None;
        }
        let to_clip = pass.to_clip(job);
        let only = Shape::new(mesh, 0).filter(|_| mesh.indices.len() == 6);
        Some(Self {
            view: [TwoRows::new(&to_clip, 0), TwoRows::new(&to_clip, 2)],
            only: only.and_then(|shape| Some((shape, shape.finish(mesh)?))),
            job,
            pass,
            command,
            mesh,
            material,
            image: levels.first(),
            has_levels: levels.len() > 1,
        })
    }

    /// What an instance's triangle `first` and the next come to, unless they must stay triangles.
    #[inline(always)]
    pub fn find(&self, instance: &Instance, first: usize) -> Option<Found> {
        let own_shape;
        let shape = if let Some((shape, _)) = &self.only {
            shape
        } else {
            own_shape = Shape::new(self.mesh, first)?;
            &own_shape
        };
        let clip = shape.through(&self.view[0].times(&instance.matrix));
        let z_and_w = shape.through(&self.view[1].times(&instance.matrix));
        if !is_between(z_and_w, halves(-1.0, 1.0), 1.0) {
            return None;
        }
        // Four bits for each side of the view, one for each corner that is beyond it.
        let beyond = F::splat(1.0).less(clip).signs() << 8 | clip.less(F::splat(-1.0)).signs();
        let mut found = Found::default();
        if beyond & beyond >> 1 & beyond >> 2 & beyond >> 3 & 0x1111 != 0 {
            found.tally.culled = 2;
            return Some(found);
        }
        let outline = Outline::new(clip, self.job.size)?;
        let [a, b, c, d, ..] = z_and_w.scaled(0.5).plus(0.5).to_array();
        let depth = the_only([a, b, c, d])?;
        if !self.material.two_sided && outline.is_anticlockwise == instance.is_mirrored() {
            return None;
        }
        let thin = outline.count(shape, &mut found.tally)?;
        let [left, top, right, bottom] = outline.pixels();
        let range = match self.pass {
            Pass::Scene => (instance.uv != Instance::PLAIN.uv).then_some(instance.uv),
            Pass::Overlay => Some(self.job.frame.overlay.cell_at(shape.vertex())),
        };
        if let (Some(image), Some(range), 1..) = (self.image, range, found.tally.triangles) {
            found.cell = Some(Cell::new(image, range));
        }
        if left < right && top < bottom {
            let own_finish;
            let finish = if let Some((_, finish)) = &self.only {
                finish
            } else {
                own_finish = shape.finish(self.mesh)?;
                &own_finish
            };
            let mut quad = Quad {
                pixels: [left as u16, top as u16, right as u16 - 1, bottom as u16 - 1],
                rulers: Default::default(),
                is_turned: false,
                tint: self.tint(finish, instance)?,
                depth,
                normal: [0.0; 3],
                id: instance.id,
                command: self.command,
                after: 0,
            };
            if self.job.detailed {
                let rows = normal_matrix(&instance.matrix);
                quad.normal = normalize(rows.map(|row| dot(row, finish.normal)));
            }
            if let Some(image) = self.image {
                quad.is_turned = finish.first_edge_keeps_u? != outline.first_edge_keeps_x;
                let wrap = self.material.texture.as_ref()?.wrap;
                let [x, y] = outline.at;
                let across = ([x[0], x[2]], [left, right - left]);
                let down = ([y[0], y[2]], [top, bottom - top]);
                let [along_u, along_v] = if quad.is_turned {
                    [down, across]
                } else {
                    [across, down]
                };
                let ([wide, high, u, v], [from, to]) = (instance.uv, finish.uvs);
                let Cell(spans) = found.cell.unwrap_or(Cell([None; 2]));
                let sides = [
                    Side {
                        ends: along_u.0,
                        coordinates: [from[0] * wide + u, to[0] * wide + u],
                        pixels: along_u.1,
                        texels: image.width,
                        wrap: wrap[0],
                        span: spans[0],
                    },
                    Side {
                        ends: along_v.0,
                        coordinates: [from[1] * high + v, to[1] * high + v],
                        pixels: along_v.1,
                        texels: image.height,
                        wrap: wrap[1],
                        span: spans[1],
                    },
                ];
                quad.rulers = self.rulers(&sides, thin)?;
            }
            found.quad = Some(quad);
        }
        Some(found)
    }

    #[inline(always)]
    fn tint(&self, finish: &Finish, instance: &Instance) -> Option<[f32; 4]> {
        let albedo = self.material.albedo.direct;
        let paint = finish.paint.map_or([1.0; 4], |paint| paint.direct);
        let tint: [f32; 4] = from_fn(|at| albedo[at] * instance.tint[at] * paint[at]);
        (tint.iter().fold(true, |all, it| all & it.is_finite())).then_some(tint)
    }

    /// `None` also if a triangle might take a smaller mip level.
    #[inline(always)]
    fn rulers(&self, [u, v]: &[Side; 2], thin: f32) -> Option<[Ruler; 2]> {
        let u = Ruler::measure(u, self.material.filter, thin)?;
        let v = Ruler::measure(v, self.material.filter, thin)?;
        // The second level begins at four texels a pixel, as rounding leaves it for the least of
        // the triangles that clipping makes.
        let doubt = 512.0 * (u.error * v.step + v.error * u.step);
        let is_first_level = !self.has_levels || u.step * v.step + doubt < 3.9;
        is_first_level.then_some([u.ruler, v.ruler])
    }
}
