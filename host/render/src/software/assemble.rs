//! Fills a chunk with its share of a frame's triangles, culled and clipped.

use std::ops::Range;

use super::casters::Caster;
use super::clip::{Corner, NOT_FINITE, Polygon, UvPlane};
use super::deform::{Deformed, Shape};
use super::geometry::{Chunk, Triangle, UV, Vertex, pixels_of, twice_the_area};
use super::pass::{Command, Job};
use super::placement::Placement;
use super::project::{PROJECTOR, Projected, Projector};
use super::upright::Style;
use crate::simd::{Floats, Kernel};

/// Goes through a chunk's share of the instances.
pub struct Fill<'a>(pub &'a Job<'a>, pub &'a mut Chunk);

impl Kernel for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(self) {
        let mut filler = Filler {
            job: self.0,
            chunk: self.1,
            projector: PROJECTOR.take(),
        };
        filler.run::<F>();
        PROJECTOR.set(filler.projector);
    }
}

struct Filler<'a> {
    job: &'a Job<'a>,
    chunk: &'a mut Chunk,
    projector: Projector,
}

impl Filler<'_> {
    #[inline(always)]
    fn run<F: Floats>(&mut self) {
        let (pass, share) = (self.chunk.pass, self.chunk.share);
        let (mut before, mut left) = (share.skipped, share.count);
        for index in share.command as u32.. {
            let command = pass.command(self.job, index as usize);
            let each = command.triangles.len();
            let style = Style::<F>::new(self.job, (pass, index), (command.mesh, command.material));
            let style = style.filter(|_| command.poses.is_empty());
            let skipped = before.checked_div(each).unwrap_or(usize::MAX);
            let mut first = before.checked_rem(each).unwrap_or(0);
            for (nth, instance) in command.instances.iter().enumerate().skip(skipped) {
                let (start, count) = (command.triangles.start + first, left.min(each - first));
                let (mut next, end) = (start, start + count);
                let mut pair = start + first % 2;
                while let Some(style) = &style
                    && pair + 2 <= end
                {
                    if let Some(found) = style.find(instance, pair) {
                        if next < pair {
                            self.add_triangles((index, &command), nth, next..pair);
                        }
                        self.chunk.add_quad(found);
                        next = pair + 2;
                    }
                    pair += 2;
                }
                if next < end {
                    self.add_triangles((index, &command), nth, next..end);
                }
                (first, left) = (0, left - count);
                if left == 0 {
                    return;
                }
            }
            before = 0;
        }
    }

    /// Adds some of those of a command's `nth` instance.
    #[inline(always)]
    fn add_triangles(
        &mut self,
        (index, command): (u32, &Command),
        nth: usize,
        triangles: Range<usize>,
    ) {
        match command.poses.get(nth) {
            Some(pose) => {
                let shape = Deformed::new(command.mesh, pose, &self.job.frame.poses);
                self.assemble((index, command), (nth, shape), triangles);
            }
            None => self.assemble((index, command), (nth, command.mesh), triangles),
        }
    }

    #[inline(never)]
    fn assemble(
        &mut self,
        (index, command): (u32, &Command),
        (nth, shape): (usize, impl Shape),
        triangles: Range<usize>,
    ) {
        let pair = (command.mesh, command.material);
        let placement = &Placement::new(self.job, self.chunk.pass, pair, &command.instances[nth]);
        let indices = &command.mesh.indices[3 * triangles.start..3 * triangles.end];
        let (corners, vertices) = self.projector.project(placement, shape, indices);
        let mut assembler = Assembler {
            placement,
            shape,
            chunk: self.chunk,
            command: index,
        };
        assembler.run(corners.as_chunks().0, vertices);
    }
}

/// A triangle that is to be drawn.
#[derive(Clone, Copy)]
struct Face {
    pixels: [u16; 4],
    is_anticlockwise: bool,
}

struct Assembler<'a, S> {
    placement: &'a Placement<'a>,
    shape: S,
    chunk: &'a mut Chunk,
    command: u32,
}

impl<S: Shape> Assembler<'_, S> {
    fn run(&mut self, triangles: &[[u32; 3]], vertices: &mut [Projected]) {
        for corners in triangles {
            let [first, second, third] = [0, 1, 2].map(|corner| corners[corner] as usize);
            let (a, b, c) = (&vertices[first], &vertices[second], &vertices[third]);
            let outside = a.outcode | b.outcode | c.outcode;
            if outside != 0 {
                if a.outcode & b.outcode & c.outcode != 0 || outside & NOT_FINITE != 0 {
                    self.chunk.stats.culled += 1;
                } else {
                    self.clip([a.index, b.index, c.index]);
                }
            } else if let Some(face) = self.face([a.at, b.at, c.at]) {
                if self.placement.is_bare {
                    self.push_caster(face, [a.at, b.at, c.at], [a.depth, b.depth, c.depth]);
                    continue;
                }
                let vertex = a.index;
                let emitted = [
                    self.emit(&mut vertices[first]),
                    self.emit(&mut vertices[second]),
                    self.emit(&mut vertices[third]),
                ];
                self.push(face, (emitted, vertex), [true; 3]);
            }
        }
    }

    #[inline(always)]
    fn emit(&mut self, vertex: &mut Projected) -> u16 {
        vertex.emitted.unwrap_or_else(|| self.emit_anew(vertex))
    }

    #[inline(never)]
    fn emit_anew(&mut self, vertex: &mut Projected) -> u16 {
        let (index, emitted) = (vertex.index as usize, self.chunk.vertices.len());
        self.chunk.vertices.push(Vertex {
            at: vertex.at,
            depth: vertex.depth,
            inverse_w: vertex.inverse_w,
            attributes: self.placement.attributes(&self.shape, index),
        });
        if let Some(uvs) = self.placement.second_uvs {
            self.chunk.set_second_uvs(emitted, [uvs[index]]);
        }
        *vertex.emitted.insert(emitted as u16)
    }

    /// Adds the fan that clipping leaves of the triangle with these vertices of the mesh.
    #[inline(never)]
    fn clip(&mut self, indices: [u32; 3]) {
        self.chunk.stats.clipped += 1;
        let placement = self.placement;
        let whole =
            indices.map(|index| placement.in_clip_space(self.shape.position(index as usize)));
        // Attributes are clipped only once a pixel wants them.
        let outline = Polygon::clipped(whole.map(|clip| clip.map(f64::from)));
        let mut corners = (outline.corners().iter()).map(|clip| {
            let clip = clip.map(|value| value as f32);
            (placement.snap(clip), depth_of(clip))
        });
        let (Some(a), Some(mut b)) = (corners.next(), corners.next()) else {
            return;
        };
        let (first, mut real_edges) = (self.chunk.vertices.len() as u16, None);
        for (third, c) in (2..).zip(corners) {
            let (at, depths) = ([a.0, b.0, c.0], [a.1, b.1, c.1]);
            b = c;
            match self.face(at) {
                None => {}
                Some(face) if placement.is_bare => self.push_caster(face, at, depths),
                Some(face) => {
                    let real = *real_edges.get_or_insert_with(|| self.emit_clipped(indices, whole));
                    let is_real = |corner: u16| real >> corner & 1 == 1;
                    let closes = usize::from(third) + 1 == outline.corners().len();
                    let edges = [
                        is_real(third - 1),
                        closes && is_real(third),
                        third == 2 && is_real(0),
                    ];
                    let fan = [first, first + third - 1, first + third];
                    self.push(face, (fan, indices[0]), edges);
                }
            }
        }
    }

    /// Adds the corners that clipping leaves. Returns a bit for each whose edge to the next is the
    /// triangle's own.
    fn emit_clipped(&mut self, indices: [u32; 3], clips: [[f32; 4]; 3]) -> u16 {
        let placement = self.placement;
        let whole = [0, 1, 2].map(|corner| Corner {
            clip: clips[corner].map(f64::from),
            attributes: placement.attributes(&self.shape, indices[corner] as usize),
            real_edge: true,
        });
        let texels = (placement.is_flat && placement.image.is_some()).then(|| {
            let places = clips.map(|clip| placement.place(clip).map(f32::floor));
            UvPlane::new(places, whole.map(|corner| corner.attributes))
        });
        if let Some(uvs) = placement.second_uvs {
            // Attributes have no room for them. The same places give the same polygon again.
            let mut again = whole;
            for (copy, index) in again.iter_mut().zip(indices) {
                copy.attributes[UV..UV + 2].copy_from_slice(&uvs[index as usize]);
            }
            let uv = |corner: &Corner| [corner.attributes[UV], corner.attributes[UV + 1]];
            let (first, again) = (self.chunk.vertices.len(), Polygon::clipped(again));
            (self.chunk).set_second_uvs(first, again.corners().iter().map(uv));
        }
        let mut real_edges = 0;
        for (bit, corner) in Polygon::clipped(whole).corners().iter().enumerate() {
            let (clip, mut attributes) = (corner.clip.map(|value| value as f32), corner.attributes);
            let at = placement.snap(clip);
            if let Some(Some(texels)) = &texels {
                attributes[UV..UV + 2].copy_from_slice(&texels.at(at));
            }
            self.chunk.vertices.push(Vertex {
                at,
                depth: depth_of(clip),
                inverse_w: 1.0 / clip[3],
                attributes,
            });
            real_edges |= u16::from(corner.real_edge) << bit;
        }
        real_edges
    }

    /// Counts a triangle, and says how it is drawn if it may cover a pixel.
    #[inline(always)]
    fn face(&mut self, corners: [[i32; 2]; 3]) -> Option<Face> {
        let area = twice_the_area(corners);
        let is_anticlockwise = area < 0;
        let is_back = is_anticlockwise == self.placement.mirrored;
        if area == 0 || (is_back & !self.placement.keeps_backs) {
            self.chunk.stats.culled += 1;
            return None;
        }
        self.chunk.stats.drawn += 1;
        let [left, top, right, bottom] = pixels_of(corners);
        let area = (right - left) as u64 * (bottom - top) as u64;
        self.chunk.stats.covered += area * self.placement.weight;
        (area > 0).then(|| Face {
            pixels: [left, top, right - 1, bottom - 1].map(|pixel| pixel as u16),
            is_anticlockwise,
        })
    }

    #[inline(always)]
    fn push_caster(&mut self, face: Face, at: [[i32; 2]; 3], depths: [f32; 3]) {
        self.chunk.casters.all.push(Caster {
            at: at.map(|at| at.map(|subpixels| subpixels as u16)),
            depths,
            pixels: face.pixels,
        });
    }

    #[inline(always)]
    fn push(
        &mut self,
        face: Face,
        (mut corners, mesh_vertex): ([u16; 3], u32),
        mut real_edges: [bool; 3],
    ) {
        if face.is_anticlockwise {
            corners.swap(1, 2);
            real_edges.swap(1, 2);
        }
        let cell = self.chunk.add_cell(self.placement.cell(mesh_vertex));
        self.chunk.triangles.push(Triangle {
            corners,
            cell,
            command: self.command,
            id: self.placement.instance.id,
            pixels: face.pixels,
            is_back: face.is_anticlockwise == self.placement.mirrored,
            real_edges,
        });
    }
}

#[inline]
fn depth_of([_, _, z, w]: [f32; 4]) -> f32 {
    z / w * 0.5 + 0.5
}
