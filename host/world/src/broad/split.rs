//! The order in which a tree holds its boxes.
//!
//! A box is a point in six dimensions: its centre and its size on each axis. Each split is along
//! the dimension in which the boxes differ most, measured in their mean size on that axis. So rods
//! are not cut along their length, flat boxes are parted by their planes first, and huge boxes are
//! set apart before they can inflate every node above them.

use glam::Vec3A;

use super::block::LANES;
use crate::{bounds::Bounds, entities::Slot};

/// Coordinates are made finite and scaled by this, so that sums over a whole tree stay finite too.
const SHRINK: f32 = 1.0 / (1 << 24) as f32;

/// Orders boxes without moving them. It keeps its buffer.
#[derive(Default)]
pub(super) struct Splitter {
    /// The key of the current split in the high half, and the index of a box in the low one.
    order: Vec<u64>,
}

impl Splitter {
    /// Gives the boxes so that each aligned run of 8, 64, 512 and so on lies close together.
    pub fn arrange<'a>(
        &'a mut self,
        boxes: &'a [(Slot, Bounds)],
    ) -> impl ExactSizeIterator<Item = &'a (Slot, Bounds)> {
        self.order.clear();
        self.order.extend(0..boxes.len() as u64);
        split(&mut self.order, boxes);
        self.order.iter().map(|&entry| &boxes[index(entry)])
    }
}

#[inline]
fn index(entry: u64) -> usize {
    entry as u32 as usize
}

#[inline]
fn centre_and_size(bounds: &Bounds) -> [Vec3A; 2] {
    let shrunk = |corner: Vec3A| corner.clamp(Vec3A::MIN, Vec3A::MAX) * SHRINK;
    let (min, max) = (shrunk(bounds.min), shrunk(bounds.max));
    [(min + max) * 0.5, max - min]
}

/// An integer that sorts as the float does.
#[inline]
fn rank(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

fn split(order: &mut [u64], boxes: &[(Slot, Bounds)]) {
    if order.len() <= LANES {
        return;
    }
    let measure = |entry: u64| centre_and_size(&boxes[index(entry)].1);
    let dimension = widest_dimension(order.iter().copied().map(measure));
    for entry in order.iter_mut() {
        let key = rank(measure(*entry)[dimension / 3][dimension % 3]);
        // Ties go by index, which keeps the boxes of one plane of a grid from being shuffled.
        *entry = u64::from(key) << 32 | index(*entry) as u64;
    }
    let run = LANES.pow((order.len() - 1).ilog(LANES));
    let middle = order.len().div_ceil(run) / 2 * run;
    order.select_nth_unstable(middle);
    let (below, above) = order.split_at_mut(middle);
    split(below, boxes);
    split(above, boxes);
}

fn widest_dimension(points: impl Iterator<Item = [Vec3A; 2]>) -> usize {
    let (mut low, mut high, mut total_size) = ([Vec3A::MAX; 2], [Vec3A::MIN; 2], Vec3A::ZERO);
    for point in points {
        for part in 0..2 {
            (low[part], high[part]) = (low[part].min(point[part]), high[part].max(point[part]));
        }
        total_size += point[1];
    }
    let mut widest = (0, 0.0);
    for dimension in 0..6 {
        let (part, axis) = (dimension / 3, dimension % 3);
        let spread = f64::from(high[part][axis] - low[part][axis]);
        let score = spread / (f64::from(total_size[axis]) + 1e-60);
        if score > widest.1 {
            widest = (dimension, score);
        }
    }
    widest.0
}
