//! Tells which sprites may cover one another, under an orthographic camera.

use crate::Frame;
use crate::vector::{Vec3, axes, dot, floor};

/// A grid may always have this many cells, and two more for each item.
const LEAST_CELLS: u64 = 1024;
/// A finer grid than that is not used if the items would cover more than this many cells each.
const CELLS_PER_ITEM: u64 = 16;
/// In pixels: more than snapping and rounding move an edge.
const MARGIN: f32 = 0.25;

/// The last batch that may cover each square of some pixels.
#[derive(Default)]
pub struct Grid {
    /// For each item, the first and last column and row of the pixels that it may cover.
    pixels: Vec<[u16; 4]>,
    /// A cell has two to this power of pixels a side.
    shift: u32,
    columns: usize,
    cells: Vec<u32>,
    /// How many items are in `cells`.
    marked: usize,
}

impl Grid {
    /// Makes it empty, for items with these centres and half extents.
    pub fn begin(&mut self, frame: &Frame, boxes: impl Iterator<Item = (Vec3, Vec3)>) {
        let size = [frame.width, frame.height].map(|side| side.clamp(1, u16::MAX.into()));
        let sides = [0, 1].map(|axis| Side::new(frame.view.to_clip[axis], size[axis]));
        let (mut area, mut outline) = (0, 0);
        self.pixels.clear();
        self.pixels.extend(boxes.map(|bounds| {
            let ([left, right], [low, high]) = (sides[0].span(bounds), sides[1].span(bounds));
            let (across, down) = (u64::from(right - left), u64::from(high - low));
            (area, outline) = (area + across * down, outline + across + down);
            [left, low, right, high]
        }));

        let items = self.pixels.len() as u64;
        let cells_along = |shift: u32| size.map(|side| u64::from((side - 1) >> shift) + 1);
        let fits = |&shift: &u32| {
            let (cells, covered) = (
                cells_along(shift),
                (area >> (2 * shift)) + (outline >> shift),
            );
            let cells = cells[0] * cells[1];
            cells <= LEAST_CELLS || (cells <= 2 * items && covered <= CELLS_PER_ITEM * items)
        };
        self.shift = (0..16).find(fits).unwrap_or(16);
        let [columns, rows] = cells_along(self.shift).map(|count| count as usize);
        (self.columns, self.marked) = (columns, 0);
        self.cells.clear();
        self.cells.resize(columns * rows, 0);
    }

    /// The last batch that may be under an item, given the batches of all the items before it.
    #[inline]
    pub fn last_batch_under(&mut self, batches: &[u32]) -> u32 {
        for (item, &batch) in batches.iter().enumerate().skip(self.marked) {
            self.each_cell(item, |cell| *cell = batch.max(*cell));
        }
        self.marked = batches.len();
        let mut last = 0;
        self.each_cell(batches.len(), |cell| last = last.max(*cell));
        last
    }

    #[inline(always)]
    fn each_cell(&mut self, item: usize, mut visit: impl FnMut(&mut u32)) {
        let [left, low, right, high] = self.pixels[item].map(|at| usize::from(at) >> self.shift);
        if (left, low) == (right, high) {
            return visit(&mut self.cells[low * self.columns + left]);
        }
        for row in low..high + 1 {
            let cells = &mut self.cells[row * self.columns..][left..right + 1];
            cells.iter_mut().for_each(&mut visit);
        }
    }
}

/// From the world to the pixels along one side of the frame, whose centres are the integers.
struct Side {
    slope: Vec3,
    offset: f32,
    last: f32,
}

impl Side {
    fn new(to_clip: [f32; 4], pixels: u32) -> Self {
        let half = pixels as f32 / 2.0;
        Self {
            slope: axes(&to_clip).map(|value| value * half),
            offset: (to_clip[3] + 1.0) * half - 0.5,
            last: (pixels - 1) as f32,
        }
    }

    /// The first and the last pixel that a box may cover, or one beside it if there is none.
    #[inline(always)]
    fn span(&self, (center, half): (Vec3, Vec3)) -> [u16; 2] {
        let middle = dot(self.slope, center) + self.offset;
        let reach = dot(self.slope.map(f32::abs), half) + MARGIN;
        // What is no number covers everything.
        let (low, high) = (middle - reach + 1.0, middle + reach);
        let low = if low > 0.0 { low } else { 0.0 };
        let high = if high < self.last { high } else { self.last };
        let last = floor(if high > 0.0 { high } else { 0.0 });
        let first = floor(if low < self.last { low } else { self.last });
        [first.min(last) as u16, last as u16]
    }
}
