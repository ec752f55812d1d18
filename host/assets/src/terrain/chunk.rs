//! One square of a terrain: its heights, its box, and its meshes.

use std::sync::{Arc, OnceLock};

use vitrine_format::Aabb;

use super::{Area, Grid};
use crate::Mesh;
use crate::vector::{self, UP, narrow};

/// A square of a [`Terrain`](super::Terrain). It never changes: an edit makes a new one.
#[derive(Debug)]
pub struct Chunk {
    grid: Grid,
    /// The column and row of its first sample.
    first: [u32; 2],
    /// Its samples and a ring of their neighbours, which its normals need.
    heights: Box<[f32]>,
    skirt: f32,
    bounds: Aabb,
    /// Each is built when it is first drawn.
    meshes: Box<[OnceLock<Arc<Mesh>>]>,
}

/// Interpolates the corners of a cell, given row by row.
pub(super) fn bilinear([a, b, c, d]: [f64; 4], [across, down]: [f64; 2]) -> f64 {
    let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
    mix(mix(a, b, across), mix(c, d, across), down)
}

fn square(side: u32) -> impl Iterator<Item = [u32; 2]> {
    let (first, size) = ([0; 2], [side; 2]);
    Area { first, size }.places()
}

impl Chunk {
    /// The chunk in a column and row of chunks. `height` is asked only for samples of the grid.
    pub(super) fn new(grid: &Grid, place: [u32; 2], height: impl Fn([u32; 2]) -> f32) -> Self {
        let (first, side) = (place.map(|at| at * grid.chunk_size), grid.chunk_size + 3);
        let mut heights = Vec::with_capacity(side as usize * side as usize);
        heights.extend(square(side).map(|ringed| {
            let index = |axis: usize| (first[axis] + ringed[axis]).clamp(1, grid.size[axis]) - 1;
            height([index(0), index(1)])
        }));
        let mut chunk = Self {
            grid: *grid,
            first,
            heights: heights.into(),
            skirt: 0.0,
            bounds: Aabb {
                min: [0.0; 3],
                max: [0.0; 3],
            },
            meshes: (0..grid.level_count()).map(|_| OnceLock::new()).collect(),
        };
        chunk.skirt = (2.0 * chunk.coarsening_error() + f64::from(grid.spacing) / 4.0) as f32;
        let (mut min, max) =
            vector::extremes(square(grid.chunk_size + 1).map(|at| chunk.position(at)));
        min[1] -= f64::from(chunk.skirt);
        (chunk.bounds.min, chunk.bounds.max) = (narrow(min), narrow(max));
        chunk
    }

    /// How far its borders extend downwards, to hide the gaps between levels.
    pub fn skirt(&self) -> f32 {
        self.skirt
    }

    /// The box around its samples and its skirt.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// The level of detail at which it is drawn for an eye.
    pub fn level(&self, eye: [f32; 3]) -> u32 {
        let (Aabb { min, max }, grid) = (self.bounds, &self.grid);
        let center = vector::scale(vector::add(min.map(f64::from), max.map(f64::from)), 0.5);
        let distance = vector::length(vector::sub(center, eye.map(f64::from)));
        let first = grid.detail_distance.map_or(
            8.0 * f64::from(grid.chunk_size) * f64::from(grid.spacing),
            f64::from,
        );
        let last = grid.level_count() - 1;
        (0..last)
            .find(|level| distance < first * f64::from(1 << level))
            .unwrap_or(last)
    }

    /// Its mesh for an eye, in the world's coordinates: the surface's triangles, then the skirt's.
    pub fn mesh(&self, eye: [f32; 3]) -> &Arc<Mesh> {
        let level = self.level(eye);
        self.meshes[level as usize].get_or_init(|| Arc::new(self.build_mesh(level)))
    }

    fn ringed(&self, column: u32, row: u32) -> f32 {
        self.heights[row as usize * (self.grid.chunk_size as usize + 3) + column as usize]
    }

    /// The height of a sample, counted from the chunk's first.
    pub(super) fn sample(&self, [column, row]: [u32; 2]) -> f32 {
        self.ringed(column + 1, row + 1)
    }

    /// The corners of the cell of `step` samples a side that starts at a sample.
    pub(super) fn cell(&self, [column, row]: [u32; 2], step: u32) -> [f64; 4] {
        [[0, 0], [step, 0], [0, step], [step, step]]
            .map(|[across, down]| f64::from(self.sample([column + across, row + down])))
    }

    pub(super) fn normal(&self, [column, row]: [u32; 2]) -> [f32; 3] {
        let near = |across, down| f64::from(self.ringed(column + across, row + down));
        let up = 2.0 * f64::from(self.grid.spacing);
        let normal = [near(0, 1) - near(2, 1), up, near(1, 0) - near(1, 2)];
        narrow(vector::unit(normal).unwrap_or(UP))
    }

    pub(super) fn position(&self, at: [u32; 2]) -> [f64; 3] {
        let along = |axis: usize| self.grid.coordinate(axis, self.first[axis] + at[axis]);
        let y = f64::from(self.grid.center[1]) + f64::from(self.sample(at));
        [along(0), y, along(1)]
    }

    /// The farthest that a sample lies from the surface of a coarser level.
    fn coarsening_error(&self) -> f64 {
        let (size, mut largest) = (self.grid.chunk_size, 0.0);
        for level in 1..self.grid.level_count() {
            let step = 1 << level;
            for corner in square(size >> level).map(|cell| cell.map(|index| index * step)) {
                let cell = self.cell(corner, step);
                for within in square(step + 1) {
                    let coarse = bilinear(cell, within.map(|at| f64::from(at) / f64::from(step)));
                    let fine = self.sample([corner[0] + within[0], corner[1] + within[1]]);
                    largest = (f64::from(fine) - coarse).abs().max(largest);
                }
            }
        }
        largest
    }

    fn build_mesh(&self, level: u32) -> Mesh {
        let cells = self.grid.chunk_size >> level;
        let (side, index) = (cells + 1, |[column, row]: [u32; 2]| {
            row * (cells + 1) + column
        });
        let vertices = side as usize * (side as usize + 4);
        let mut mesh = Mesh {
            positions: Vec::with_capacity(vertices),
            normals: Vec::with_capacity(vertices),
            uvs: Vec::with_capacity(vertices),
            second_uvs: Vec::new(),
            colors: Vec::new(),
            indices: Vec::with_capacity(6 * cells as usize * (cells as usize + 4)),
            bounds: self.bounds,
            tree: Default::default(),
        };
        for place in square(side) {
            self.add_vertex(&mut mesh, place.map(|at| at << level), 0.0);
        }
        for corner in square(cells).map(index) {
            let opposite = corner + side + 1;
            mesh.indices
                .extend([corner, opposite - 1, opposite, corner, opposite, corner + 1]);
        }
        // Each border is walked in the direction that makes its skirt face outwards.
        let border = |edge: usize, at: u32| {
            [[at, 0], [cells, at], [cells - at, cells], [0, cells - at]][edge]
        };
        for edge in 0..4 {
            let hem = mesh.positions.len() as u32;
            for at in 0..side {
                self.add_vertex(
                    &mut mesh,
                    border(edge, at).map(|at| at << level),
                    self.skirt,
                );
            }
            for at in 0..cells {
                let (top, next) = (index(border(edge, at)), index(border(edge, at + 1)));
                mesh.indices
                    .extend([top, next, hem + at, next, hem + at + 1, hem + at]);
            }
        }
        mesh
    }

    fn add_vertex(&self, mesh: &mut Mesh, at: [u32; 2], drop: f32) {
        let [x, y, z] = self.position(at);
        let share =
            |axis: usize| (self.first[axis] + at[axis]) as f32 / (self.grid.size[axis] - 1) as f32;
        mesh.positions.push(narrow([x, y - f64::from(drop), z]));
        mesh.normals.push(self.normal(at));
        mesh.uvs.push([share(0), share(1)]);
    }
}
