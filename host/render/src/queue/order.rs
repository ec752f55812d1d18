//! Puts a queue's items in drawing order.

use super::Item;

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
    pub fn sort(&mut self, items: &mut [Item]) {
        self.runs.clear();
        let mut start = 0;
        for run in items.chunk_by(Item::ties_with) {
            self.runs.push(run[0].place() << START_BITS | start as u128);
            start += run.len();
        }
        if self.runs.is_sorted() {
            return;
        }
        self.runs.sort_unstable();
        self.sorted.clear();
        for run in &self.runs {
            let rest = &items[(run % (1 << START_BITS)) as usize..];
            let members = rest.iter().take_while(|item| item.ties_with(&rest[0]));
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
    #[inline]
    fn ties_with(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.layer, it.phase, it.depth.to_bits(), it.height.to_bits());
        key(self) == key(other)
    }

    /// By layer and phase, then from far to near, and then from high to low.
    #[inline]
    fn place(&self) -> u128 {
        let layer = u128::from(self.layer.abs_diff(i32::MIN));
        (layer << 2 | self.phase as u128) << 64 | falling(self.depth) << 32 | falling(self.height)
    }
}
