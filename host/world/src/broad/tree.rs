//! One bounding-volume tree, with eight children to a node and no pointers.
//!
//! Block `n` holds the boxes of the children of node `n`, which are the nodes `8n + 1` to `8n + 8`.
//! The nodes of the last level are the items.

use super::block::{Block, LANES};
use crate::{bounds::Bounds, entities::Slot};

/// How many steps of queries, for each box, pay for building a changed tree again.
const STEPS_PER_REBUILD: usize = 200;

#[derive(Default)]
pub(super) struct Tree {
    blocks: Vec<Block>,
    /// By item.
    slots: Vec<Slot>,
    /// The node of item 0.
    first_item: usize,
    /// The items that are not removed.
    pub live: usize,
    /// The steps that queries have taken since a box first moved in it, if one has.
    wear: Option<usize>,
}

/// The block and the lane that hold the box of any node but the root.
#[inline]
fn home(node: usize) -> (usize, usize) {
    ((node - 1) / LANES, (node - 1) % LANES)
}

impl Tree {
    /// Fills an empty tree with arranged boxes.
    pub fn build<'a>(&mut self, boxes: impl ExactSizeIterator<Item = &'a (Slot, Bounds)>) {
        let (mut first_leaf, mut room) = (0, LANES);
        while room < boxes.len() {
            (first_leaf, room) = (first_leaf * LANES + 1, room * LANES);
        }
        (self.first_item, self.live) = (first_leaf * LANES + 1, boxes.len());
        self.blocks
            .resize(first_leaf + self.live.div_ceil(LANES), Block::EMPTY);
        self.slots.reserve(self.live);
        for (node, (slot, bounds)) in (self.first_item..).zip(boxes) {
            let (block, lane) = home(node);
            self.blocks[block].set(lane, bounds);
            self.slots.push(*slot);
        }
        for node in (1..self.blocks.len()).rev() {
            let ((block, lane), union) = (home(node), self.blocks[node].union());
            self.blocks[block].set(lane, &union);
        }
    }

    /// Empties it, keeping its buffers, and adds its live boxes to `out`.
    pub fn drain_into(&mut self, out: &mut Vec<(Slot, Bounds)>) {
        let items = (self.first_item..).zip(&self.slots);
        out.extend(
            items
                .map(|(node, &slot)| (slot, self.bounds(node)))
                .filter(|(_, bounds)| bounds.is_somewhere()),
        );
        self.blocks.clear();
        self.slots.clear();
        (self.live, self.wear) = (0, None);
    }

    /// By item.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// How many boxes its buffers hold.
    pub fn room(&self) -> usize {
        self.slots.capacity()
    }

    /// Whether it has lost half of its boxes, or movement may have spoilt it.
    #[inline]
    pub fn needs_rebuilding(&self) -> bool {
        self.live * 2 < self.slots.len() || self.wear > Some(self.live * STEPS_PER_REBUILD)
    }

    #[inline]
    fn bounds(&self, node: usize) -> Bounds {
        let (block, lane) = home(node);
        self.blocks[block].get(lane)
    }

    /// Gives an item a new box, unless that has left the item's neighbours behind.
    #[inline]
    pub fn try_move(&mut self, item: usize, bounds: &Bounds) -> bool {
        let (leaf, _) = home(self.first_item + item);
        let stays = leaf == 0 || self.bounds(leaf).meets(bounds);
        if stays {
            self.wear.get_or_insert(0);
            self.write(item, *bounds);
        }
        stays
    }

    pub fn remove(&mut self, item: usize) {
        self.live -= 1;
        self.write(item, Bounds::NOWHERE);
    }

    #[inline]
    fn write(&mut self, item: usize, mut bounds: Bounds) {
        let mut node = self.first_item + item;
        loop {
            let (block, lane) = home(node);
            self.blocks[block].set(lane, &bounds);
            if block == 0 {
                return;
            }
            (node, bounds) = (block, self.blocks[block].union());
            let old = self.bounds(node);
            if (old.min.cmpeq(bounds.min) & old.max.cmpeq(bounds.max)).all() {
                return;
            }
        }
    }

    /// The first slot whose box overlaps `bounds` and that `accept` takes, and the steps taken.
    #[inline]
    pub fn find(
        &mut self,
        bounds: &Bounds,
        accept: &mut impl FnMut(Slot) -> bool,
    ) -> (Option<Slot>, usize) {
        // Each of at most eleven levels leaves fewer than eight nodes waiting.
        let mut waiting = [0_u32; 11 * LANES];
        let (mut count, mut steps, mut found) = (1, 0, None);
        while count > 0 && found.is_none() {
            (count, steps) = (count - 1, steps + 1);
            let block = waiting[count] as usize;
            let mut lanes = self.blocks[block].overlapping(bounds);
            while lanes != 0 && found.is_none() {
                let node = block * LANES + 1 + lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                match node.checked_sub(self.first_item) {
                    Some(item) => found = Some(self.slots[item]).filter(|&slot| accept(slot)),
                    None => (waiting[count], count) = (node as u32, count + 1),
                }
            }
        }
        self.wear = self.wear.map(|wear| wear + steps);
        (found, steps)
    }
}
