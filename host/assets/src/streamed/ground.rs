//! The ground of one chunk, and its height and water at any point.

use super::{
    land::Vertex,
    noise::{ease, root},
    placement::Placement,
    plan::Plan,
    rect::Rect,
    spacing::Spacing,
    structures::Search,
    work::{Excess, NOISE},
};

const MAX_STEP: i64 = 16;
/// How many millimetres a vertex may lie from a coarser surface.
const TOLERANCE: i64 = 60;
/// Points farther than this many cells from the origin count as being there.
const FARTHEST: f64 = (1 << 30) as f64;
/// No less than the memory of a placement.
pub(super) const PLACEMENT_BYTES: usize = 192;

/// The ground of one chunk, flattened under its structures.
#[derive(Debug, PartialEq)]
pub struct Ground {
    /// The cells a side of the squares that its surface is made of.
    pub step: u32,
    /// The sites and places that touch it, by key.
    pub structures: Vec<Placement>,
    /// The steps that making it takes, whether or not it came from a cache.
    pub work: u64,
    pub(super) cells: Rect,
    cell: f32,
    /// Its own, and a ring around them, which normals need.
    ringed: Rect,
    vertices: Vec<Vertex>,
    biomes: Vec<u8>,
}

/// A coordinate in cells. NaN counts as 0.
pub(super) fn in_cells(metres: f32, cell: f32) -> f64 {
    let cells = f64::from(metres) / f64::from(cell);
    if cells.is_nan() {
        return 0.0;
    }
    cells.clamp(-FARTHEST, FARTHEST)
}

impl Ground {
    pub(super) fn new(plan: &Plan, chunk: [i32; 2], mut search: Search) -> Result<Self, Excess> {
        let cells = plan.cells_of(chunk);
        let ringed = cells.vertices().grown(1);
        let patch = plan.land.patch(ringed);
        let steps = patch.work(ringed.count()) + 2 * NOISE * cells.count();
        search.work.add(steps, patch.blamed())?;
        let mut vertices: Vec<_> = ringed.points().map(|at| patch.at(at)).collect();
        let mut structures = Vec::new();
        // A structure's slope reaches one vertex beyond its own, and the ring is one more.
        for structure in search.clashing(cells.grown(3), &Spacing::default())? {
            let placement = structure.placement;
            let slope = placement.rect().vertices().grown(1).within(ringed);
            search.work.add(slope.count(), patch.blamed())?;
            for at in slope.points() {
                flatten(&mut vertices[ringed.index(at)], at, &placement);
            }
            structures.extend(placement.rect().meets(cells).then_some(placement));
        }
        let mut ground = Self {
            step: 1,
            structures,
            work: search.work.steps,
            cells,
            cell: plan.cell,
            ringed,
            vertices,
            biomes: cells.points().map(|at| plan.biomes.at(at)).collect(),
        };
        ground.step = ground.coarsest_step(plan) as u32;
        Ok(ground)
    }

    /// The height in metres at a point of this chunk. Any other point gives that of its border.
    pub fn height(&self, x: f32, z: f32) -> f32 {
        let step = i64::from(self.step);
        let cell = self.cell_at(x, z);
        let first = [0, 1].map(|axis| cell[axis] - (cell[axis] - self.cells.min[axis]) % step);
        let point = [x, z].map(|metres| in_cells(metres, self.cell));
        let share = |axis: usize| (point[axis] - first[axis] as f64) / step as f64;
        let [u, v] = [0, 1].map(|axis| share(axis).clamp(0.0, 1.0));
        let corners = self.corners(first, step);
        let [a, b, c, e] = corners.map(|corner| f64::from(corner.height) / 1000.0);
        if u + v <= 1.0 {
            (a + (b - a) * u + (c - a) * v) as f32
        } else {
            (e + (c - e) * (1.0 - u) + (b - e) * (1.0 - v)) as f32
        }
    }

    /// The level of the water in metres at a point of this chunk, if the ground is below it.
    pub fn water(&self, x: f32, z: f32) -> Option<f32> {
        let level = (f64::from(self.water_of(self.cell_at(x, z))?) / 1000.0) as f32;
        (self.height(x, z) < level).then_some(level)
    }

    /// One of its vertices, or of those next to them, by its place in the world.
    pub fn vertex(&self, at: [i32; 2]) -> Option<Vertex> {
        let at = at.map(i64::from);
        Rect::at(at).meets(self.ringed).then(|| self.at(at))
    }

    pub(super) fn at(&self, vertex: [i64; 2]) -> Vertex {
        self.vertices[self.ringed.index(vertex)]
    }

    pub(super) fn biome(&self, cell: [i64; 2]) -> u8 {
        self.biomes[self.cells.index(cell)]
    }

    /// The first biome that has a cell's material.
    pub(super) fn material(&self, plan: &Plan, cell: [i64; 2]) -> u8 {
        plan.ground_of[usize::from(self.biome(cell))]
    }

    /// The corners of a square, by rows.
    pub(super) fn corners(&self, [x, z]: [i64; 2], side: i64) -> [Vertex; 4] {
        [[x, z], [x + side, z], [x, z + side], [x + side, z + side]].map(|at| self.at(at))
    }

    /// The highest water of a cell's corners.
    pub(super) fn water_of(&self, cell: [i64; 2]) -> Option<i32> {
        self.corners(cell, 1).iter().filter_map(|it| it.water).max()
    }

    /// The first cell of each square of `step` cells, by rows.
    pub(super) fn squares(&self, step: i64) -> impl Iterator<Item = [i64; 2]> + use<> {
        let [x, z] = self.cells.min;
        let grid = Rect::new([0, 0], self.cells.size().map(|side| side / step));
        grid.points()
            .map(move |[i, j]| [x + i * step, z + j * step])
    }

    /// No less than its memory, and the same on every machine.
    pub(super) fn held_bytes(&self) -> usize {
        512 + 16 * self.vertices.len() + 2 * PLACEMENT_BYTES * self.structures.len()
    }

    fn cell_at(&self, x: f32, z: f32) -> [i64; 2] {
        let Rect { min, end } = self.cells;
        let cell = [x, z].map(|metres| libm::floor(in_cells(metres, self.cell)) as i64);
        [0, 1].map(|axis| cell[axis].clamp(min[axis], end[axis] - 1))
    }

    fn coarsest_step(&self, plan: &Plan) -> i64 {
        let first = self.at(self.cells.min).height;
        let is_flat = (self.cells.vertices().points()).all(|at| self.at(at).height == first);
        let has_one_material = |square: [i64; 2], step| {
            let mut cells = Rect::new(square, [step; 2]).points();
            cells.all(|cell| self.material(plan, cell) == self.material(plan, square))
        };
        let fits = |step: i64| {
            let minds_materials = is_flat || step > 2;
            self.squares(step).all(|square| {
                self.is_near_surface(square, step)
                    && (!minds_materials || has_one_material(square, step))
            })
        };
        let mut step = 1;
        while step < MAX_STEP && plan.chunk % (2 * step) == 0 && fits(2 * step) {
            step *= 2;
        }
        step
    }

    /// All is multiplied by `step`, to compare exactly.
    fn is_near_surface(&self, square: [i64; 2], step: i64) -> bool {
        let [a, b, c, e] = self.corners(square, step).map(|it| i64::from(it.height));
        Rect::new([0, 0], [step + 1; 2]).points().all(|[i, j]| {
            let surface = if i + j <= step {
                a * step + (b - a) * i + (c - a) * j
            } else {
                e * step + (c - e) * (step - i) + (b - e) * (step - j)
            };
            let height = i64::from(self.at([square[0] + i, square[1] + j]).height);
            (height * step - surface).abs() <= TOLERANCE * step
        })
    }
}

/// Draws a vertex that is on or next to a structure toward its level.
fn flatten(vertex: &mut Vertex, at: [i64; 2], structure: &Placement) {
    let Rect { min, end } = structure.rect();
    let [dx, dz] = [0, 1].map(|axis| at[axis] - at[axis].clamp(min[axis], end[axis]));
    let weight = ease(512 - root(dx * dx + dz * dz), 512);
    let height = i64::from(vertex.height);
    vertex.height = (height + (((i64::from(structure.level) - height) * weight) >> 16)) as i32;
}
