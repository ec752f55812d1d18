//! A ray at the triangles that a terrain is drawn with, at full detail.

use vitrine_format::Aabb;

use super::{Chunk, Terrain};
use crate::ray::{Hit, Ray};
use crate::vector::narrow;

impl Terrain {
    /// The nearest triangle that a ray meets. `spend` may end the search. It is told of each row of
    /// chunks, each chunk of a row that the ray crosses, and each cell that it crosses within the
    /// height of that cell's chunk.
    ///
    /// # Errors
    /// If `spend` fails.
    pub fn cast<E>(
        &self,
        ray: &Ray,
        mut spend: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Option<Hit>, E> {
        let mut best = None;
        spend(self.rows.len())?;
        let crosses = |bounds: Aabb| ray.enters(&bounds).is_some();
        for row in self.rows.iter().filter(|row| crosses(row.bounds)) {
            spend(row.chunks.len())?;
            for chunk in row.chunks.iter().filter(|chunk| crosses(chunk.bounds())) {
                let mut search = Search {
                    chunk,
                    ray,
                    cells: 0,
                    best: None,
                };
                search.visit([0, 0], self.grid.chunk_size);
                spend(search.cells)?;
                best = Hit::nearer(best, search.best.map(|(hit, _)| hit));
            }
        }
        Ok(best)
    }
}

struct Search<'a> {
    chunk: &'a Chunk,
    ray: &'a Ray,
    /// How many the ray has crossed.
    cells: usize,
    /// With its cell's row and column, which settle a tie.
    best: Option<(Hit, [u32; 2])>,
}

impl Search<'_> {
    /// Searches a square of cells, whose side is a power of two.
    fn visit(&mut self, [column, row]: [u32; 2], side: u32) {
        let corner = |across, down| narrow(self.chunk.position([column + across, row + down]));
        let first = corner(0, 0);
        let last = corner(side, side);
        let Aabb { min, max } = self.chunk.bounds();
        let bounds = Aabb {
            min: [first[0], min[1], first[2]],
            max: [last[0], max[1], last[2]],
        };
        if self.ray.enters(&bounds).is_none() {
            return;
        }
        if side > 1 {
            let half = side / 2;
            for [across, down] in [[0, 0], [half, 0], [0, half], [half, half]] {
                self.visit([column + across, row + down], half);
            }
            return;
        }
        let triangles = [[first, corner(0, 1), last], [first, last, corner(1, 0)]];
        self.cells += 1;
        let cell = [row, column];
        if let Some(hit) = self.ray.first_of(triangles)
            && (self.best).is_none_or(|(best, its)| (hit.distance, cell) < (best.distance, its))
        {
            self.best = Some((hit, cell));
        }
    }
}
