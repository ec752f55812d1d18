//! How a tree divides its boxes.
//!
//! A box is a point in six dimensions: its centre and its size on each axis. The split is along
//! the dimension in which the boxes differ most, measured in their mean size on that axis. So rods
//! are not cut along their length, flat boxes are parted by their planes first, and a few huge
//! boxes are set apart before they can inflate every node above them.

use super::tree::{Item, greater, lesser};

/// Coordinates are made finite and scaled by this, so that sums over a whole tree stay finite too.
const SHRINK: f32 = 1.0 / (1 << 24) as f32;

#[inline]
fn key(item: &Item, dimension: usize) -> f32 {
    let shrunk = |value| lesser(greater(value, f32::MIN), f32::MAX) * SHRINK;
    let axis = dimension % 3;
    let (min, max) = (shrunk(item.bounds.min[axis]), shrunk(item.bounds.max[axis]));
    if dimension < 3 {
        (min + max) * 0.5
    } else {
        max - min
    }
}

/// Reorders two or more items into two groups that are not empty; returns the size of the first.
pub(super) fn partition(items: &mut [Item], lopsided_left: &mut u32) -> usize {
    let (dimension, middle) = widest_dimension(items);
    let mut below = 0;
    for index in 0..items.len() {
        // Swapping every time is faster than a branch that cannot be predicted.
        let is_below = key(&items[index], dimension) < middle;
        items.swap(below, index);
        below += usize::from(is_below);
    }
    let smaller = below.min(items.len() - below);
    if smaller * 4 >= items.len() {
        return below;
    }
    if smaller > 0 && *lopsided_left > 0 {
        *lopsided_left -= 1;
        return below;
    }
    let half = items.len() / 2;
    items.select_nth_unstable_by(half, |a, b| key(a, dimension).total_cmp(&key(b, dimension)));
    half
}

/// The dimension to split, and the middle of the items' range in it.
fn widest_dimension(items: &[Item]) -> (usize, f32) {
    let (mut low, mut high, mut total_size) = ([f32::MAX; 6], [f32::MIN; 6], [0.0_f32; 3]);
    for item in items {
        for axis in 0..3 {
            let (centre, size) = (key(item, axis), key(item, axis + 3));
            (low[axis], high[axis]) = (lesser(low[axis], centre), greater(high[axis], centre));
            low[axis + 3] = lesser(low[axis + 3], size);
            high[axis + 3] = greater(high[axis + 3], size);
            total_size[axis] += size;
        }
    }
    let mut widest = (0, 0.0);
    for dimension in 0..6 {
        let spread = f64::from(high[dimension] - low[dimension]);
        let score = spread / (f64::from(total_size[dimension % 3]) + 1e-60);
        if score > widest.1 {
            widest = (dimension, score);
        }
    }
    let (dimension, _) = widest;
    (dimension, (low[dimension] + high[dimension]) * 0.5)
}
