//! Puts a queue's items in drawing order, and then in batches.

use std::ops::Range;

use super::{Item, Phase, Queue};
use crate::View;
use crate::vector::{Vec3, axes, dot, transform};

/// The cells a side of the grid that tells which sprites may cover one another.
const CELLS: usize = 32;
/// The low bits of a run, which hold the index of its first item.
const START_BITS: u32 = 30;

/// A stable sort that keeps its buffers. It moves each run of equal items as one, since a map's
/// layer or a crowd of sprites is mostly such a run.
#[derive(Default)]
pub struct Sorter {
    runs: Vec<u128>,
    sorted: Vec<Item>,
}

impl Sorter {
    fn sort(&mut self, items: &mut [Item], key: impl Fn(&Item) -> u128) {
        self.runs.clear();
        let mut last = None;
        for (start, key) in (0..).zip(items.iter().map(&key)) {
            if last.replace(key) != Some(key) {
                self.runs.push(key << START_BITS | start);
            }
        }
        if self.runs.is_sorted() {
            return;
        }
        self.runs.sort_unstable();
        self.sorted.clear();
        for run in &self.runs {
            let rest = &items[(run % (1 << START_BITS)) as usize..];
            let members = rest
                .iter()
                .take_while(|item| key(item) == run >> START_BITS);
            self.sorted.extend(members);
        }
        items.copy_from_slice(&self.sorted);
    }
}

/// A number that falls as `value` rises.
#[inline]
fn falling(value: f32) -> u128 {
    let bits = value.to_bits();
    let rest = if value.is_sign_negative() {
        0
    } else {
        u32::MAX >> 1
    };
    (bits ^ rest).into()
}

impl Item {
    /// By layer and phase, then from far to near, and then from high to low.
    #[inline]
    fn place(&self) -> u128 {
        let layer = u128::from(self.layer.abs_diff(i32::MIN));
        (layer << 2 | self.phase as u128) << 64 | falling(self.depth) << 32 | falling(self.height)
    }
}

impl Queue {
    /// Leaves the items of each batch together, and the batches in drawing order.
    pub(super) fn order(&mut self, view: &View) {
        self.sorter.sort(&mut self.items, Item::place);
        self.assign_batches(view);
        self.sorter.sort(&mut self.items, |item| item.batch.into());
    }

    /// A part joins the last batch of its mesh and material unless being drawn that early could
    /// show. It cannot for opaque parts of one layer, where depth decides, except under a 2D camera,
    /// where sprites tie in depth all the time.
    fn assign_batches(&mut self, view: &View) {
        self.pairs.iter_mut().for_each(|pair| pair.2 = None);
        let mut grid = Grid([[0; CELLS]; CELLS]);
        let (mut batches, mut first_of_pass, mut pass, mut marked) = (0u32, 0, None, 0);
        for at in 0..self.items.len() {
            let item = self.items[at];
            if pass.replace((item.layer, item.phase)) != Some((item.layer, item.phase)) {
                first_of_pass = batches;
            }
            let last = &mut self.pairs[item.pair as usize].2;
            let mut may_join = |batch: u32| {
                if batch + 1 == batches {
                    return true;
                }
                if !view.is_orthographic() {
                    return item.phase == Phase::Solid && batch >= first_of_pass;
                }
                // The grid is brought up to date only now, as many frames never ask it.
                let cells = |item: &Item| cells_under(view, self.bounds[item.index as usize]);
                for earlier in &self.items[std::mem::replace(&mut marked, at)..at] {
                    grid.mark(cells(earlier), earlier.batch);
                }
                batch >= grid.last_batch_over(cells(&item))
            };
            let batch = last.filter(|&batch| !self.unbatched && may_join(batch));
            let batch = batch.unwrap_or(batches);
            batches = batches.max(batch + 1);
            (*last, self.items[at].batch) = (Some(batch), batch);
        }
    }
}

/// The last batch that may cover each cell of the view.
struct Grid([[u32; CELLS]; CELLS]);

impl Grid {
    fn mark(&mut self, [columns, rows]: [Range<usize>; 2], batch: u32) {
        for row in &mut self.0[rows] {
            row[columns.clone()].fill(batch);
        }
    }

    fn last_batch_over(&self, [columns, rows]: [Range<usize>; 2]) -> u32 {
        let covered = self.0[rows].iter().flat_map(|row| &row[columns.clone()]);
        covered.copied().max().unwrap_or(0)
    }
}

/// The columns and rows of the grid that a box covers under an orthographic camera.
fn cells_under(view: &View, (center, half): (Vec3, Vec3)) -> [Range<usize>; 2] {
    [0, 1].map(|axis| {
        let row = view.to_clip[axis];
        let (middle, reach) = (
            transform(&[row], center)[0],
            dot(axes(&row).map(f32::abs), half),
        );
        let cell = |at: f32| (((at + 1.0) * (CELLS / 2) as f32) as usize).min(CELLS - 1);
        cell(middle - reach).min(cell(middle + reach))..cell(middle + reach) + 1
    })
}
