//! Why numbers do not make a terrain, or a question about one.

use super::Area;

/// What was wrong with a terrain's layout, its heights, or a question about it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TerrainError {
    /// A side is too short or too long.
    #[error("a terrain of {columns} by {rows} samples is out of range; use 3 to 65537 a side")]
    Size {
        /// Samples along x.
        columns: u32,
        /// Samples along z.
        rows: u32,
    },
    /// The grid cannot be cut into such chunks.
    #[error(
        "{columns} by {rows} samples do not divide into chunks of {chunk_size} cells; use a power \
         of two from 2 as the chunk size, and a multiple of it plus 1 for each side"
    )]
    ChunkSize {
        /// The cells a side of a chunk.
        chunk_size: u32,
        /// Samples along x.
        columns: u32,
        /// Samples along z.
        rows: u32,
    },
    /// A chunk cannot have this many levels.
    #[error("{levels} levels are out of range; chunks of this size allow 1 to {most}")]
    Levels {
        /// How many were asked for.
        levels: u32,
        /// How many fit.
        most: u32,
    },
    /// A setting is out of range.
    #[error("{what} is {value:?}; use {least:?} to 1e9")]
    Number {
        /// Which one.
        what: &'static str,
        /// Its value.
        value: f32,
        /// The least that is allowed.
        least: f32,
    },
    /// There are too few or too many heights.
    #[error("{found} heights do not fill {} by {} samples", size[0], size[1])]
    Count {
        /// How many there are.
        found: usize,
        /// The columns and rows to fill.
        size: [u32; 2],
    },
    /// A height is NaN or too large.
    #[error("the height in column {}, row {} is {value:?}; use -1e9 to 1e9", at[0], at[1])]
    Height {
        /// Its column and row in the terrain.
        at: [u32; 2],
        /// Its value.
        value: f32,
    },
    /// An area passes an edge.
    #[error(
        "{} by {} samples from column {}, row {} pass the edge of a terrain of {} by {}",
        area.size[0], area.size[1], area.first[0], area.first[1], size[0], size[1]
    )]
    Area {
        /// The area.
        area: Area,
        /// The terrain's columns and rows.
        size: [u32; 2],
    },
    /// Part of a question is infinite or NaN.
    #[error("{0} is not finite")]
    NotFinite(&'static str),
}
