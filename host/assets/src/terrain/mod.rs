//! Ground made of a grid of heights, cut into chunks with levels of detail.

mod cast;
mod chunk;
mod error;
mod grid;
mod query;

use std::sync::Arc;

use vitrine_format::Aabb;

pub use chunk::Chunk;
pub use error::TerrainError;
pub use grid::{Area, Grid};

use crate::mesh::bounds_of;

/// A height field. A clone shares all chunks, and an edit replaces only those that it touches.
#[derive(Clone, Debug)]
pub struct Terrain {
    grid: Grid,
    rows: Vec<Arc<Row>>,
    bounds: Aabb,
}

/// One row of chunks, so that an edit need not copy the list of them all.
#[derive(Debug)]
struct Row {
    chunks: Vec<Arc<Chunk>>,
    bounds: Aabb,
}

impl Row {
    fn new(chunks: impl Iterator<Item = Arc<Chunk>>) -> Arc<Self> {
        let chunks: Vec<_> = chunks.collect();
        let bounds = union(chunks.iter().map(|chunk| chunk.bounds()));
        Arc::new(Self { chunks, bounds })
    }
}

fn union(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    bounds_of(boxes.flat_map(|Aabb { min, max }| [min, max]))
}

impl Terrain {
    /// A terrain of these heights, row by row.
    ///
    /// # Errors
    /// If the grid fails its [check](Grid::check), or the heights do not fill it or are out of range.
    pub fn new(grid: Grid, heights: &[f32]) -> Result<Self, TerrainError> {
        grid.check()?;
        check_heights(grid.samples(), heights)?;
        let height = |[column, row]: [u32; 2]| {
            heights[row as usize * grid.size[0] as usize + column as usize]
        };
        let chunk = |place| Arc::new(Chunk::new(&grid, place, height));
        let row = |row| Row::new(grid.chunks().span(0).map(|column| chunk([column, row])));
        let rows: Vec<_> = grid.chunks().span(1).map(row).collect();
        let bounds = union(rows.iter().map(|row| row.bounds));
        Ok(Self { grid, rows, bounds })
    }

    /// Its layout.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The box around all its chunks.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    /// Its chunks, row by row.
    pub fn chunks(&self) -> impl Iterator<Item = &Arc<Chunk>> {
        self.rows.iter().flat_map(|row| &row.chunks)
    }

    /// The chunk with this number in [`chunks`](Self::chunks).
    pub fn chunk(&self, number: u32) -> Option<&Arc<Chunk>> {
        let columns = self.grid.chunks().size[0];
        let row = self.rows.get((number / columns) as usize)?;
        row.chunks.get((number % columns) as usize)
    }

    /// The heights of an area, row by row.
    ///
    /// # Errors
    /// If the area passes an edge.
    pub fn heights(&self, area: Area) -> Result<impl Iterator<Item = f32>, TerrainError> {
        self.grid.check_area(area)?;
        let rows = if area.count() == 0 { 0 } else { area.size[1] };
        let size = [area.size[0], rows];
        Ok(Area { size, ..area }.places().map(|at| self.sample(at)))
    }

    /// Replaces the heights of an area, and returns how many chunks that rebuilt.
    ///
    /// # Errors
    /// If the area passes an edge, or the heights do not fill it or are out of range. Nothing then
    /// changes.
    pub fn set_heights(&mut self, area: Area, heights: &[f32]) -> Result<u64, TerrainError> {
        let touched = self.grid.chunks_touching(area)?;
        check_heights(area, heights)?;
        for row in touched.span(1) {
            let height = |at| match area.index_of(at) {
                Some(index) => heights[index],
                None => self.sample(at),
            };
            let old = (0..).zip(&self.rows[row as usize].chunks);
            let new = Row::new(
                old.map(|(column, old)| match touched.span(0).contains(&column) {
                    true => Arc::new(Chunk::new(&self.grid, [column, row], height)),
                    false => old.clone(),
                }),
            );
            self.rows[row as usize] = new;
        }
        self.bounds = union(self.rows.iter().map(|row| row.bounds));
        Ok(touched.count())
    }

    /// A chunk that holds a sample, and the sample's place in it.
    fn locate(&self, at: [u32; 2]) -> (&Chunk, [u32; 2]) {
        let shift = self.grid.chunk_size.trailing_zeros();
        let place = [0, 1].map(|axis| at[axis].min(self.grid.size[axis] - 2) >> shift);
        (
            &self.rows[place[1] as usize].chunks[place[0] as usize],
            [0, 1].map(|axis| at[axis] - (place[axis] << shift)),
        )
    }

    fn sample(&self, at: [u32; 2]) -> f32 {
        let (chunk, within) = self.locate(at);
        chunk.sample(within)
    }
}

fn check_heights(area: Area, heights: &[f32]) -> Result<(), TerrainError> {
    if heights.len() as u64 != area.count() {
        return Err(TerrainError::Count {
            found: heights.len(),
            size: area.size,
        });
    }
    let is_bad = |(value, _): &(&f32, _)| !(-grid::LARGEST..=grid::LARGEST).contains(*value);
    match heights.iter().zip(area.places()).find(is_bad) {
        Some((&value, at)) => Err(TerrainError::Height { at, value }),
        None => Ok(()),
    }
}
