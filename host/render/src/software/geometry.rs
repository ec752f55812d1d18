//! A chunk of a frame's triangles, and the lists of those that each tile draws.

use super::casters::{Caster, Casters, Run};
use super::cell::Cell;
use super::pass::{Job, Pass};
use super::tile::{TILE_HEIGHT, TILE_WIDTH, around_both, tiles_under};
use super::upright::{Found, Quad};
use crate::Stats;

/// Small enough to share out, large enough that tiles visit few chunks.
const CHUNK_TRIANGLES: usize = 2048;
/// Positions are snapped to sixteenths of a pixel.
pub const SUBPIXELS: i32 = 16;
/// Marks the index of a quad among those of triangles.
pub const QUAD: u32 = 1 << 31;
/// And that of a [`Run`] of casters.
pub const CASTER: u32 = 1 << 30;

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
const RUN_BYTES: usize = 12;
const _: () = assert!(
    size_of::<Vertex>() <= VERTEX_BYTES
        && size_of::<Triangle>() <= TRIANGLE_BYTES
        && size_of::<Caster>() <= TRIANGLE_BYTES
        && size_of::<Run>() <= RUN_BYTES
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

/// Which of a pass's triangles a chunk has.
#[derive(Clone, Copy, Default)]
pub struct Share {
    /// The first command.
    pub command: usize,
    /// Those of it, through all its instances, that earlier chunks have.
    pub skipped: usize,
    pub count: usize,
}

#[derive(Default)]
pub struct Chunk {
    pub pass: Pass,
    pub share: Share,
    pub vertices: Vec<Vertex>,
    /// For each vertex, up to the last whose material takes them.
    pub second_uvs: Vec<[f32; 2]>,
    pub triangles: Vec<Triangle>,
    pub casters: Casters,
    /// In a shadow map, the pixels around all of its triangles.
    pub reach: [u16; 4],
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
                    chunk.pass = pass;
                    chunk.share = Share {
                        command: index,
                        skipped: triangle,
                        count: 0,
                    };
                    (used, room) = (used + 1, CHUNK_TRIANGLES);
                }
                let taken = room.min(total - triangle);
                chunks[used - 1].share.count += taken;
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
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.second_uvs.clear();
        self.triangles.clear();
        self.casters.clear();
        self.cells.clear();
        self.quads.clear();
        self.in_quads = Tally::default();
        self.stats = Stats::default();
    }

    /// Completes its stats, once it is filled.
    pub fn close(&mut self, job: &Job) {
        self.casters.make_runs();
        self.stats.quads = self.quads.len() as u64;
        self.stats.bytes = self.bytes_once_binned(job);
        self.most_bytes = self.most_bytes.max(self.stats.bytes);
    }

    #[inline(always)]
    pub fn add_quad(&mut self, Found { quad, cell, tally }: Found) {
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
    pub fn set_second_uvs(&mut self, first: usize, uvs: impl IntoIterator<Item = [f32; 2]>) {
        self.second_uvs.resize(first, [0.0; 2]);
        self.second_uvs.extend(uvs);
    }

    /// Returns a triangle's [`cell`](Triangle::cell).
    #[inline(always)]
    pub fn add_cell(&mut self, cell: Option<Cell>) -> u16 {
        cell.map_or(u16::MAX, |cell| {
            if self.cells.last() != Some(&cell) {
                self.cells.push(cell);
            }
            self.cells.len() as u16 - 1
        })
    }

    #[inline(always)]
    fn all_pixels(&self) -> impl Iterator<Item = [u16; 4]> {
        let triangles = self.triangles.iter().map(|triangle| triangle.pixels);
        triangles.chain(self.casters.runs.iter().map(|run| run.pixels))
    }

    /// For an entry of a tile's list that is no quad.
    #[inline(always)]
    pub fn pixels_of(&self, entry: u32) -> [u16; 4] {
        match entry.checked_sub(CASTER) {
            Some(index) => self.casters.runs[index as usize].pixels,
            None => self.triangles[entry as usize].pixels,
        }
    }

    fn bytes_once_binned(&self, job: &Job) -> u64 {
        let tiles = self.all_pixels().map(tiles_under);
        let binned = job.columns * job.rows + tiles.sum::<usize>() + self.in_quads.binned;
        let in_use = VERTEX_BYTES * (self.vertices.len() + self.in_quads.vertices)
            + TRIANGLE_BYTES
                * (self.triangles.len() + self.casters.all.len() + self.in_quads.triangles)
            + RUN_BYTES * self.casters.runs.len()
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
        if job.is_shadow {
            self.reach = (self.all_pixels()).fold([u16::MAX, u16::MAX, 0, 0], around_both);
        }
    }

    /// Visits each triangle and quad, in order, with each of its tiles.
    #[inline(always)]
    fn each_entry(&self, columns: usize, mut visit: impl FnMut(usize, u32)) {
        let rows = |[_, top, _, bottom]: [u16; 4]| {
            usize::from(top) / TILE_HEIGHT..usize::from(bottom) / TILE_HEIGHT + 1
        };
        if self.is_by_rows {
            let mut quads = (QUAD..).zip(&self.quads).peekable();
            for (index, triangle) in (0..).zip(&self.triangles) {
                while let Some((entry, quad)) = quads.next_if(|(_, quad)| quad.after <= index) {
                    rows(quad.pixels).for_each(|row| visit(row, entry));
                }
                rows(triangle.pixels).for_each(|row| visit(row, index));
            }
            for (entry, quad) in quads {
                rows(quad.pixels).for_each(|row| visit(row, entry));
            }
            return;
        }
        let mut visit_tiles = |entry: u32, pixels: [u16; 4]| {
            let [left, _, right, _] = pixels.map(usize::from);
            for row in rows(pixels) {
                (left / TILE_WIDTH..right / TILE_WIDTH + 1)
                    .for_each(|column| visit(row * columns + column, entry));
            }
        };
        for (entry, triangle) in (0..).zip(&self.triangles) {
            visit_tiles(entry, triangle.pixels);
        }
        for (entry, run) in (CASTER..).zip(&self.casters.runs) {
            visit_tiles(entry, run.pixels);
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
