//! What a cell holds, and the text that a layer's cells are written as.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

/// How a tile is mirrored and turned: the sum of some of the constants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flips(pub u8);

impl Flips {
    /// Left becomes right.
    pub const X: u8 = 8;
    /// Top becomes bottom.
    pub const Y: u8 = 4;
    /// X and Y change places before those flips; on hexagons, a turn of 60° after them.
    pub const DIAGONAL: u8 = 2;
    /// On hexagons, a turn of 120°.
    pub const THIRD: u8 = 1;
    /// All of them.
    pub const ALL: u8 = 15;

    /// Whether it has one of the constants.
    #[inline]
    pub fn has(self, flip: u8) -> bool {
        self.0 & flip != 0
    }

    /// Where a vector from a tile's middle goes.
    #[inline]
    pub fn apply(self, [x, y]: [f64; 2], is_hexagonal: bool) -> [f64; 2] {
        let is_swapped = self.has(Self::DIAGONAL) && !is_hexagonal;
        let [x, y] = if is_swapped { [y, x] } else { [x, y] };
        let x = if self.has(Self::X) { -x } else { x };
        let y = if self.has(Self::Y) { -y } else { y };
        if !is_hexagonal {
            return [x, y];
        }
        let sixths = u8::from(self.has(Self::DIAGONAL)) + 2 * u8::from(self.has(Self::THIRD));
        rotated([x, y], 60.0 * f64::from(sixths))
    }
}

/// Turns clockwise, with +Y down. Quarter turns are exact.
pub(super) fn rotated([x, y]: [f64; 2], degrees: f64) -> [f64; 2] {
    let quarters = degrees / 90.0;
    if quarters == quarters as i32 as f64 {
        return [[x, y], [-y, x], [-x, -y], [y, -x]][(quarters as i32 & 3) as usize];
    }
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [x * cos - y * sin, x * sin + y * cos]
}

/// A tile's index and its flips.
pub type PlacedTile = (u32, Flips);

/// Cells as words with a space between them. A word is `[count*]number[/flips]`, where the number
/// is 0 for an empty cell, or else a tile's index plus 1. Cells after the last word are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellText(String);

impl CellText {
    /// Writes cells.
    pub fn new(cells: &[Option<PlacedTile>]) -> Self {
        let mut text = String::new();
        for run in cells.chunk_by(|a, b| a == b) {
            let (number, flips) = run[0].map_or((0, 0), |(tile, flips)| (tile + 1, flips.0));
            if run.len() > 1 {
                write!(text, "{}*", run.len()).ok();
            }
            write!(text, "{number}").ok();
            if flips != 0 {
                write!(text, "/{flips}").ok();
            }
            text.push(' ');
        }
        text.pop();
        Self(text)
    }

    /// Each run of equal cells, with its length.
    pub fn runs(&self) -> impl Iterator<Item = (u32, Option<PlacedTile>)> {
        self.words().flatten()
    }

    /// As [`runs`](Self::runs), with nothing for each word that is bad.
    pub(super) fn words(&self) -> impl Iterator<Item = Option<(u32, Option<PlacedTile>)>> {
        self.0.split_terminator(' ').map(|word| {
            let (count, rest) = word.split_once('*').unwrap_or(("1", word));
            let (number, flips) = rest.split_once('/').unwrap_or((rest, "0"));
            let flips = Flips(flips.parse().ok().filter(|&it| it <= Flips::ALL)?);
            let tile = number.parse::<u32>().ok()?.checked_sub(1);
            Some((count.parse().ok()?, tile.map(|tile| (tile, flips))))
        })
    }
}
