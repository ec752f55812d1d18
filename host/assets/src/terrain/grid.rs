//! Where a terrain's samples lie, and how they are cut into chunks.

use std::ops::Range;

use super::TerrainError;

/// No length or height may pass this, so that all that is made of them is finite.
pub(super) const LARGEST: f32 = 1e9;
const LEAST_SPACING: f32 = 1e-6;
const MOST_SAMPLES_A_SIDE: u32 = 65_537;

/// The layout of a [`Terrain`](super::Terrain). Columns run along x and rows along z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// Samples along x and along z.
    pub size: [u32; 2],
    /// The distance between neighbouring samples.
    pub spacing: f32,
    /// The middle of the grid. Its y adds to every height.
    pub center: [f32; 3],
    /// The cells a side of a chunk.
    pub chunk_size: u32,
    /// The levels of detail; by default 4, or as many as a chunk allows.
    pub levels: Option<u32>,
    /// Where level 1 starts; by default 8 chunks away.
    pub detail_distance: Option<f32>,
}

/// A rectangle of samples, or of chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its first column and row.
    pub first: [u32; 2],
    /// How many columns and rows it has.
    pub size: [u32; 2],
}

impl Area {
    /// How many things it holds.
    pub fn count(&self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    pub(super) fn span(&self, axis: usize) -> Range<u32> {
        self.first[axis]..self.first[axis] + self.size[axis]
    }

    /// Each column and row, row by row.
    pub(super) fn places(self) -> impl Iterator<Item = [u32; 2]> {
        self.span(1)
            .flat_map(move |row| self.span(0).map(move |column| [column, row]))
    }

    pub(super) fn index_of(&self, [column, row]: [u32; 2]) -> Option<usize> {
        (self.span(0).contains(&column) && self.span(1).contains(&row)).then(|| {
            (row - self.first[1]) as usize * self.size[0] as usize
                + (column - self.first[0]) as usize
        })
    }
}

impl Grid {
    /// Samples 1 apart around the origin, in chunks of 32 cells.
    pub fn new(columns: u32, rows: u32) -> Self {
        Self {
            size: [columns, rows],
            spacing: 1.0,
            center: [0.0; 3],
            chunk_size: 32,
            levels: None,
            detail_distance: None,
        }
    }

    /// Checks every field. The methods that count chunks and vertices need a checked grid.
    ///
    /// # Errors
    /// The first field that is out of range.
    pub fn check(&self) -> Result<(), TerrainError> {
        let ([columns, rows], chunk_size) = (self.size, self.chunk_size);
        if columns.min(rows) < 3 || columns.max(rows) > MOST_SAMPLES_A_SIDE {
            return Err(TerrainError::Size { columns, rows });
        }
        let divides = self
            .size
            .iter()
            .all(|side| (side - 1).is_multiple_of(chunk_size));
        if chunk_size < 2 || !chunk_size.is_power_of_two() || !divides {
            return Err(TerrainError::ChunkSize {
                chunk_size,
                columns,
                rows,
            });
        }
        let (levels, most) = (self.level_count(), self.most_levels());
        if !(1..=most).contains(&levels) {
            return Err(TerrainError::Levels { levels, most });
        }
        within("the spacing", self.spacing, LEAST_SPACING)?;
        if let Some(distance) = self.detail_distance {
            within("the detail distance", distance, 0.0)?;
        }
        self.center
            .into_iter()
            .try_for_each(|value| within("a coordinate of the centre", value, -LARGEST))
    }

    fn most_levels(&self) -> u32 {
        self.chunk_size.trailing_zeros() + 1
    }

    /// How many meshes each chunk has.
    pub fn level_count(&self) -> u32 {
        self.levels.unwrap_or(self.most_levels().min(4))
    }

    /// All the samples.
    pub fn samples(&self) -> Area {
        Area {
            first: [0; 2],
            size: self.size,
        }
    }

    /// All the chunks.
    pub fn chunks(&self) -> Area {
        Area {
            first: [0; 2],
            size: self.size.map(|side| (side - 1) / self.chunk_size),
        }
    }

    /// The vertices of one chunk, in all its levels and their skirts.
    pub fn chunk_vertices(&self) -> u64 {
        let side = |level| u64::from(self.chunk_size >> level) + 1;
        (0..self.level_count())
            .map(|level| side(level) * (side(level) + 4))
            .sum()
    }

    /// The vertices of all chunks.
    pub fn vertices(&self) -> u64 {
        self.chunks().count() * self.chunk_vertices()
    }

    /// The chunks that an edit of these samples rebuilds. A sample shows in its neighbours'
    /// normals, and one on a border belongs to both sides.
    ///
    /// # Errors
    /// If the area passes an edge.
    pub fn chunks_touching(&self, area: Area) -> Result<Area, TerrainError> {
        self.check_area(area)?;
        let first = area
            .first
            .map(|first| first.saturating_sub(2) / self.chunk_size);
        let size = [0, 1].map(|axis| {
            let end = (area.span(axis).end / self.chunk_size + 1).min(self.chunks().size[axis]);
            if area.count() == 0 {
                0
            } else {
                end - first[axis]
            }
        });
        Ok(Area { first, size })
    }

    /// Checks that an area lies within the grid.
    ///
    /// # Errors
    /// If it passes an edge.
    pub fn check_area(&self, area: Area) -> Result<(), TerrainError> {
        let fits =
            |axis: usize| area.first[axis].saturating_add(area.size[axis]) <= self.size[axis];
        match fits(0) && fits(1) {
            true => Ok(()),
            false => Err(TerrainError::Area {
                area,
                size: self.size,
            }),
        }
    }

    /// The x of a column (axis 0), or the z of a row (axis 1).
    pub(super) fn coordinate(&self, axis: usize, index: u32) -> f64 {
        let from_middle = f64::from(index) - f64::from(self.size[axis] - 1) / 2.0;
        f64::from(self.center[2 * axis]) + from_middle * f64::from(self.spacing)
    }

    /// The inverse of [`coordinate`](Self::coordinate), clamped to the grid.
    pub(super) fn index(&self, axis: usize, coordinate: f64) -> f64 {
        let last = f64::from(self.size[axis] - 1);
        let from_middle = (coordinate - f64::from(self.center[2 * axis])) / f64::from(self.spacing);
        (from_middle + last / 2.0).clamp(0.0, last)
    }
}

fn within(what: &'static str, value: f32, least: f32) -> Result<(), TerrainError> {
    match (least..=LARGEST).contains(&value) {
        true => Ok(()),
        false => Err(TerrainError::Number { what, value, least }),
    }
}
