//! Assembles, clips and bins a chunk of a frame's triangles.

use std::ops::Range;

use super::cell::Cell;
use super::clip::{Corner, NOT_FINITE, Polygon, UvPlane, outcode};
use super::deform::{Deformed, Shape};
use super::pass::{Command, Job, Pass};
use super::placement::Placement;
use super::tile::{TILE_HEIGHT, TILE_WIDTH};
use super::upright::{Found, Quad, Style};
use crate::simd::{Floats, Kernel};
use crate::vector::transform;
use crate::{Stats, VectorPath};

/// Small enough to share out, large enough that tiles visit few chunks.
const CHUNK_TRIANGLES: usize = 2048;
const CACHED_VERTICES: usize = 1024;
/// Positions are snapped to sixteenths of a pixel.
pub const SUBPIXELS: i32 = 16;
/// Marks the index of a quad among those of triangles.
pub const QUAD: u32 = 1 << 31;

/// What is interpolated across a triangle, at the offsets below.
pub type Attributes = [f32; 12];
pub const COLOR: usize = 0;
pub const UV: usize = 4;
pub const NORMAL: usize = 6;
/// From the surface to the eye.
pub const TO_EYE: usize = 9;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Vertex {
    /// In subpixels.
    pub at: [i32; 2],
    pub depth: f32,
    pub inverse_w: f32,
    pub attributes: Attributes,
}

/// A triangle whose corners go clockwise on the screen.
#[derive(Clone, Copy)]
pub struct Triangle {
    pub corners: [u16; 3],
    /// Which of its chunk's cells. Past their end, it may show all of its texture.
    pub cell: u16,
    pub command: u32,
    pub id: u32,
    /// The first and last column and row whose centres it may cover.
    pub pixels: [u16; 4],
    pub is_back: bool,
    /// For each corner, whether the edge opposite is the mesh's own and not made by clipping.
    pub real_edges: [bool; 3],
}

/// Fixed here, since they decide a failure and sizes could differ between hosts.
const VERTEX_BYTES: usize = 64;
const TRIANGLE_BYTES: usize = 32;
const CELL_BYTES: usize = 12;
const _: () = assert!(
    size_of::<Vertex>() <= VERTEX_BYTES
        && size_of::<Triangle>() <= TRIANGLE_BYTES
        && size_of::<Cell>() <= CELL_BYTES
        && size_of::<Quad>() <= 3 * VERTEX_BYTES + TRIANGLE_BYTES
);
// Clipping leaves a triangle at most nine corners, and they are counted in 16 bits.
const _: () = assert!(9 * CHUNK_TRIANGLES <= u16::MAX as usize);

/// What some triangles add to a chunk's stats and memory.
#[derive(Default)]
pub struct Tally {
    pub culled: u64,
    pub clipped: u64,
    drawn: u64,
    covered: u64,
    pub vertices: usize,
    pub triangles: usize,
    binned: usize,
}

impl Tally {
    /// Counts triangles that have these [pixels](pixels_of), and says whether they have any.
    #[inline(always)]
    pub fn add_triangles(&mut self, count: usize, [left, top, right, bottom]: [i32; 4]) -> bool {
        let area = (right - left) as u64 * (bottom - top) as u64;
        self.drawn += count as u64;
        self.covered += count as u64 * area;
        if area > 0 {
            self.triangles += count;
            self.binned +=
                count * tiles_under([left, top, right - 1, bottom - 1].map(|at| at as u16));
        }
        area > 0
    }
}

#[inline(always)]
fn tiles_under(pixels: [u16; 4]) -> usize {
    let [left, top, right, bottom] = pixels.map(usize::from);
    (right / TILE_WIDTH + 1 - left / TILE_WIDTH) * (bottom / TILE_HEIGHT + 1 - top / TILE_HEIGHT)
}

/// In square subpixels; negative if the corners go anticlockwise.
#[inline(always)]
pub fn twice_the_area([a, b, c]: [[i32; 2]; 3]) -> i64 {
    i64::from(b[0] - a[0]) * i64::from(c[1] - a[1])
        - i64::from(b[1] - a[1]) * i64::from(c[0] - a[0])
}

/// The first column and row whose centres a triangle on the screen may cover, and those after the
/// last.
#[inline(always)]
pub fn pixels_of([a, b, c]: [[i32; 2]; 3]) -> [i32; 4] {
    let pixel = |subpixel: i32| subpixel >> SUBPIXELS.ilog2();
    let first = |axis: usize| pixel(a[axis].min(b[axis]).min(c[axis]) + SUBPIXELS / 2 - 1);
    let end = |axis: usize| pixel(a[axis].max(b[axis]).max(c[axis]) + SUBPIXELS / 2);
    [first(0), first(1), end(0), end(1)]
}

/// A place among a pass's triangles.
#[derive(Clone, Copy, Default)]
struct Cursor {
    command: usize,
    /// Counts through all the command's instances.
    triangle: usize,
}

#[derive(Default)]
pub struct Chunk {
    pub pass: Pass,
    start: Cursor,
    count: usize,
    pub vertices: Vec<Vertex>,
    /// For each vertex, up to the last whose material takes them.
    pub second_uvs: Vec<[f32; 2]>,
    pub triangles: Vec<Triangle>,
    pub cells: Vec<Cell>,
    pub quads: Vec<Quad>,
    /// What the quads stand for.
    in_quads: Tally,
    /// Whether each row of tiles is binned as one tile, which is how quads are drawn.
    pub is_by_rows: bool,
    /// For each tile, where its list ends in `binned`.
    bin_ends: Vec<u32>,
    binned: Vec<u32>,
    pub stats: Stats,
    /// The most of `stats.bytes` in any frame.
    most_bytes: u64,
}

/// Frees the chunks' buffers if they hold far more than their last frame needed. Otherwise each
/// could keep the most that any frame ever put in it.
pub fn forget_if_bloated(chunks: &mut Vec<Chunk>) {
    const MOST_SPARE_BYTES: u64 = 16 << 20;
    let spare = |chunk: &Chunk| chunk.most_bytes - chunk.stats.bytes;
    if chunks.iter().map(spare).sum::<u64>() > MOST_SPARE_BYTES {
        chunks.clear();
    }
}

/// Shares a frame's triangles out, and returns how many chunks that takes.
pub fn divide(job: &Job, chunks: &mut Vec<Chunk>) -> usize {
    let mut used = 0;
    for pass in [Pass::Scene, Pass::Overlay] {
        let mut room = 0;
        for index in 0..pass.commands(job) {
            let command = pass.command(job, index);
            let (mut triangle, total) = (0, command.triangles.len() * command.instances.len());
            while triangle < total {
                if room == 0 {
                    chunks.resize_with(chunks.len().max(used + 1), Chunk::default);
                    let chunk = &mut chunks[used];
                    (chunk.pass, chunk.start, chunk.count) = (
                        pass,
                        Cursor {
                            command: index,
                            triangle,
                        },
                        0,
                    );
                    (used, room) = (used + 1, CHUNK_TRIANGLES);
                }
                let taken = room.min(total - triangle);
                chunks[used - 1].count += taken;
                (triangle, room) = (triangle + taken, room - taken);
            }
        }
    }
    for unused in &mut chunks[used..] {
        unused.stats.bytes = 0;
    }
    used
}

impl Chunk {
    pub fn fill(&mut self, job: &Job) {
        self.vertices.clear();
        self.second_uvs.clear();
        self.triangles.clear();
        self.cells.clear();
        self.quads.clear();
        self.in_quads = Tally::default();
        self.stats = Stats::default();
        job.quads.unwrap_or(VectorPath::Plain).run(Filler {
            job,
            chunk: self,
            cache: &mut [Cached::default(); CACHED_VERTICES],
            stamp: 0,
        });
        self.stats.quads = self.quads.len() as u64;
        self.stats.bytes = self.bytes_once_binned(job);
        self.most_bytes = self.most_bytes.max(self.stats.bytes);
    }

    #[inline(always)]
    fn add_quad(&mut self, Found { quad, cell, tally }: Found) {
        self.stats.culled += tally.culled;
        self.stats.clipped += tally.clipped;
        self.stats.drawn += tally.drawn;
        self.stats.covered += tally.covered;
        self.in_quads.vertices += tally.vertices;
        self.in_quads.triangles += tally.triangles;
        self.in_quads.binned += tally.binned;
        self.add_cell(cell);
        if let Some(quad) = quad {
            let after = self.triangles.len() as u32;
            self.quads.push(Quad { after, ..quad });
        }
    }

    /// Sets those of the vertices from `first` on.
    #[cold]
    fn set_second_uvs(&mut self, first: u32, uvs: impl IntoIterator<Item = [f32; 2]>) {
        self.second_uvs.resize(first as usize, [0.0; 2]);
        self.second_uvs.extend(uvs);
    }

    /// Returns a triangle's [`cell`](Triangle::cell).
    #[inline(always)]
    fn add_cell(&mut self, cell: Option<Cell>) -> u16 {
        cell.map_or(u16::MAX, |cell| {
            if self.cells.last() != Some(&cell) {
                self.cells.push(cell);
            }
            self.cells.len() as u16 - 1
        })
    }

    fn bytes_once_binned(&self, job: &Job) -> u64 {
        let tiles = self
            .triangles
            .iter()
            .map(|triangle| tiles_under(triangle.pixels));
        let binned = job.columns * job.rows + tiles.sum::<usize>() + self.in_quads.binned;
        let in_use = VERTEX_BYTES * (self.vertices.len() + self.in_quads.vertices)
            + TRIANGLE_BYTES * (self.triangles.len() + self.in_quads.triangles)
            + CELL_BYTES * self.cells.len()
            + size_of_val(&self.second_uvs[..]);
        // A list that has grown leaves its smaller self behind.
        (in_use + in_use / 2 + 4 * binned) as u64
    }

    /// Lists what each tile draws, by a counting sort that keeps the order.
    pub fn bin(&mut self, job: &Job) {
        let mut ends = std::mem::take(&mut self.bin_ends);
        let mut binned = std::mem::take(&mut self.binned);
        ends.clear();
        ends.resize(job.columns * job.rows, 0);
        self.each_entry(job.columns, |tile, _| ends[tile] += 1);
        let mut total = 0;
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        binned.resize(total as usize, 0);
        self.each_entry(job.columns, |tile, entry| {
            binned[ends[tile] as usize] = entry;
            ends[tile] += 1;
        });
        (self.bin_ends, self.binned) = (ends, binned);
    }

    /// Visits each triangle and quad, in order, with each of its tiles.
    #[inline(always)]
    fn each_entry(&self, columns: usize, mut visit: impl FnMut(usize, u32)) {
        let rows = |[_, top, _, bottom]: [u16; 4]| {
            usize::from(top) / TILE_HEIGHT..usize::from(bottom) / TILE_HEIGHT + 1
        };
        let mut quads = (QUAD..).zip(&self.quads).peekable();
        for (index, triangle) in (0..).zip(&self.triangles) {
            if self.is_by_rows {
                while let Some((entry, quad)) = quads.next_if(|(_, quad)| quad.after <= index) {
                    rows(quad.pixels).for_each(|row| visit(row, entry));
                }
                rows(triangle.pixels).for_each(|row| visit(row, index));
                continue;
            }
            let [left, _, right, _] = triangle.pixels.map(usize::from);
            for row in rows(triangle.pixels) {
                (left / TILE_WIDTH..right / TILE_WIDTH + 1)
                    .for_each(|column| visit(row * columns + column, index));
            }
        }
        for (entry, quad) in quads {
            rows(quad.pixels).for_each(|row| visit(row, entry));
        }
    }

    pub fn least_depth(&self) -> f32 {
        let depths = self.vertices.iter().map(|vertex| vertex.depth);
        depths.fold(1.0, f32::min)
    }

    #[inline(always)]
    pub fn in_tile(&self, tile: usize) -> &[u32] {
        let start = tile
            .checked_sub(1)
            .map_or(0, |before| self.bin_ends[before]);
        &self.binned[start as usize..self.bin_ends[tile] as usize]
    }
}

/// Goes through a chunk's share of the instances.
struct Filler<'a> {
    job: &'a Job<'a>,
    chunk: &'a mut Chunk,
    cache: &'a mut [Cached; CACHED_VERTICES],
    /// Counts the instances.
    stamp: u32,
}

impl Kernel for Filler<'_> {
    type Output = ();

    #[inline(always)]
    fn run<F: Floats>(mut self) {
        let (pass, mut cursor, mut left) = (self.chunk.pass, self.chunk.start, self.chunk.count);
        while left > 0 {
            let command = pass.command(self.job, cursor.command);
            let (index, each) = (cursor.command as u32, command.triangles.len());
            let style = Style::<F>::new(self.job, (pass, index), (command.mesh, command.material));
            let style = style.filter(|_| command.poses.is_empty());
            let skipped = cursor.triangle.checked_div(each).unwrap_or(usize::MAX);
            let mut first = cursor.triangle.checked_rem(each).unwrap_or(0);
            for (nth, instance) in command.instances.iter().enumerate().skip(skipped) {
                let (start, count) = (command.triangles.start + first, left.min(each - first));
                let (mut next, end) = (start, start + count);
                self.stamp += 1;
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
            cursor = Cursor {
                command: cursor.command + 1,
                triangle: 0,
            };
        }
    }
}

impl Filler<'_> {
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
        let mut assembler = Assembler {
            placement: Placement::new(self.job, self.chunk.pass, pair, &command.instances[nth]),
            shape,
            chunk: self.chunk,
            cache: self.cache,
            stamp: self.stamp,
            command: index,
        };
        assembler.run(triangles);
    }
}

/// A vertex of the current instance that has been through the matrix.
#[derive(Clone, Copy, Default)]
struct Cached {
    /// The instance's stamp and the vertex's index.
    key: (u32, u32),
    clip: [f32; 4],
    outcode: u8,
    at: [i32; 2],
    /// Its index in the chunk, once a visible triangle has needed it.
    emitted: Option<u32>,
}

struct Assembler<'a, S> {
    placement: Placement<'a>,
    shape: S,
    chunk: &'a mut Chunk,
    cache: &'a mut [Cached; CACHED_VERTICES],
    stamp: u32,
    command: u32,
}

impl<S: Shape> Assembler<'_, S> {
    fn run(&mut self, triangles: Range<usize>) {
        let (all, _) = self.placement.mesh.indices.as_chunks::<3>();
        for &[a, b, c] in &all[triangles] {
            let corners = [self.project(a), self.project(b), self.project(c)];
            let vertex = a;
            let [a, b, c] = [corners[0].outcode, corners[1].outcode, corners[2].outcode];
            if a & b & c != 0 || (a | b | c) & NOT_FINITE != 0 {
                self.chunk.stats.culled += 1;
            } else if a | b | c != 0 {
                self.clip(&corners);
            } else if let Some(triangle) = self.face([corners[0].at, corners[1].at, corners[2].at])
            {
                let emitted = [
                    self.emit(&corners[0]),
                    self.emit(&corners[1]),
                    self.emit(&corners[2]),
                ];
                self.push(triangle, (emitted, vertex), [true; 3]);
            }
        }
    }

    #[inline(always)]
    fn project(&mut self, index: u32) -> Cached {
        let slot = index as usize % CACHED_VERTICES;
        if self.cache[slot].key != (self.stamp, index) {
            self.project_anew(index);
        }
        self.cache[slot]
    }

    #[inline(never)]
    fn project_anew(&mut self, index: u32) {
        let mut clip = transform(&self.placement.to_clip, self.shape.position(index as usize));
        // What is nearer the sun than the map reaches is flattened against its near plane.
        if self.placement.job.is_shadow && clip[2] < -1.0 {
            clip[2] = -1.0;
        }
        self.cache[index as usize % CACHED_VERTICES] = Cached {
            key: (self.stamp, index),
            clip,
            outcode: outcode(clip),
            at: self.placement.snap(clip),
            emitted: None,
        };
    }

    #[inline(always)]
    fn emit(&mut self, corner: &Cached) -> u32 {
        corner.emitted.unwrap_or_else(|| self.emit_anew(corner))
    }

    #[inline(never)]
    fn emit_anew(&mut self, corner: &Cached) -> u32 {
        let index = corner.key.1 as usize;
        let attributes = self.placement.attributes(&self.shape, index);
        let emitted = self.add_vertex(corner.clip, corner.at, attributes);
        if let Some(uvs) = self.placement.second_uvs {
            self.chunk.set_second_uvs(emitted, [uvs[index]]);
        }
        let cached = &mut self.cache[index % CACHED_VERTICES];
        if cached.key == corner.key {
            cached.emitted = Some(emitted);
        }
        emitted
    }

    #[inline]
    fn add_vertex(&mut self, [_, _, z, w]: [f32; 4], at: [i32; 2], attributes: Attributes) -> u32 {
        self.chunk.vertices.push(Vertex {
            at,
            depth: z / w * 0.5 + 0.5,
            inverse_w: 1.0 / w,
            attributes,
        });
        self.chunk.vertices.len() as u32 - 1
    }

    #[cold]
    fn clip(&mut self, corners: &[Cached; 3]) {
        self.chunk.stats.clipped += 1;
        let whole = corners.map(|corner| Corner {
            clip: corner.clip.map(f64::from),
            attributes: self
                .placement
                .attributes(&self.shape, corner.key.1 as usize),
            real_edge: true,
        });
        let polygon = Polygon::clipped(whole);
        let (vertex, placement) = (corners[0].key.1, &self.placement);
        let texels = (placement.is_flat && placement.image.is_some()).then(|| {
            let place = |corner: Cached| placement.place(corner.clip).map(f32::floor);
            UvPlane::new(corners.map(place), whole.map(|corner| corner.attributes))
        });
        let first = self.chunk.vertices.len() as u32;
        if let Some(uvs) = placement.second_uvs {
            // Attributes have no room for them. The same places give the same polygon again.
            let mut again = whole;
            for (copy, corner) in again.iter_mut().zip(corners) {
                copy.attributes[UV..UV + 2].copy_from_slice(&uvs[corner.key.1 as usize]);
            }
            let uv = |corner: &Corner| [corner.attributes[UV], corner.attributes[UV + 1]];
            let again = Polygon::clipped(again);
            (self.chunk).set_second_uvs(first, again.corners().iter().map(uv));
        }
        let corners = polygon.corners();
        let drawn = self.chunk.triangles.len();
        for corner in corners {
            let (clip, mut attributes) = (corner.clip.map(|value| value as f32), corner.attributes);
            let at = self.placement.snap(clip);
            if let Some(Some(texels)) = &texels {
                attributes[UV..UV + 2].copy_from_slice(&texels.at(at));
            }
            self.add_vertex(clip, at, attributes);
        }
        for third in 2..corners.len() {
            let fan = [0, third - 1, third].map(|corner| first + corner as u32);
            let closes = third + 1 == corners.len() && corners[third].real_edge;
            let real_edges = [
                corners[third - 1].real_edge,
                closes,
                third == 2 && corners[0].real_edge,
            ];
            if let Some(triangle) =
                self.face(fan.map(|corner| self.chunk.vertices[corner as usize].at))
            {
                self.push(triangle, (fan, vertex), real_edges);
            }
        }
        if self.chunk.triangles.len() == drawn {
            self.chunk.vertices.truncate(first as usize);
        }
    }

    /// The pixels of a triangle that is to be drawn, and whether it goes anticlockwise.
    #[inline]
    fn face(&mut self, corners: [[i32; 2]; 3]) -> Option<([u16; 4], bool)> {
        let area = twice_the_area(corners);
        let anticlockwise = area < 0;
        if area == 0 || (anticlockwise == self.placement.mirrored && !self.placement.keeps_backs) {
            self.chunk.stats.culled += 1;
            return None;
        }
        self.chunk.stats.drawn += 1;
        let [left, top, right, bottom] = pixels_of(corners);
        let area = (right - left) as u64 * (bottom - top) as u64;
        self.chunk.stats.covered += area * self.placement.weight;
        (area > 0).then(|| {
            (
                [left, top, right - 1, bottom - 1].map(|pixel| pixel as u16),
                anticlockwise,
            )
        })
    }

    #[inline]
    fn push(
        &mut self,
        (pixels, anticlockwise): ([u16; 4], bool),
        (mut corners, mesh_vertex): ([u32; 3], u32),
        mut real_edges: [bool; 3],
    ) {
        if anticlockwise {
            corners.swap(1, 2);
            real_edges.swap(1, 2);
        }
        let (command, id) = (self.command, self.placement.instance.id);
        let is_back = anticlockwise == self.placement.mirrored;
        let cell = self.chunk.add_cell(self.placement.cell(mesh_vertex));
        self.chunk.triangles.push(Triangle {
            corners: corners.map(|corner| corner as u16),
            cell,
            command,
            id,
            pixels,
            is_back,
            real_edges,
        });
    }
}
