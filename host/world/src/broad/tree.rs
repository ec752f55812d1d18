//! One bounding-volume tree, in flat arrays.

use std::array::from_fn;

use vitrine_format::Aabb;

use super::split;
use crate::entities::Slot;

const LEAF_SIZE: usize = 4;
/// How many lopsided splits a path from the root may take, each to set a few odd boxes apart.
const LOPSIDED_SPLITS: u32 = 16;
const REMOVED: Slot = Slot::MAX;

/// A box that overlaps nothing and adds nothing to a union.
pub(crate) const NOWHERE: Aabb = Aabb {
    min: [f32::INFINITY; 3],
    max: [f32::NEG_INFINITY; 3],
};

#[derive(Clone, Copy)]
pub(super) struct Item {
    /// Holds no NaN.
    pub bounds: Aabb,
    pub slot: Slot,
    /// Whether the next search must look at it.
    pub changed: bool,
}

impl Item {
    pub fn is_removed(&self) -> bool {
        self.slot == REMOVED
    }
}

/// Nodes are in preorder, so a left child directly follows its parent.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub bounds: Aabb,
    /// The first item beneath it.
    start: u32,
    /// The right child, unless this is a leaf.
    right: u32,
    /// The number of items in a leaf; otherwise 0.
    len: u8,
    /// Whether any item beneath it has changed.
    pub changed: bool,
}

pub(super) enum Beneath<'a> {
    Items(&'a [Item]),
    Nodes([usize; 2]),
}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub items: Vec<Item>,
    /// The items that are not removed.
    pub live: usize,
    /// New boxes for items. They are written later, in one loop whose cache misses overlap.
    pub staged: Vec<(u32, Aabb)>,
    /// Whether boxes have moved since it was built.
    pub refitted: bool,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.items.clear();
        self.staged.clear();
        self.live = 0;
        self.refitted = false;
    }

    /// Builds the nodes of a cleared tree over its items, which it reorders.
    pub fn build(&mut self) {
        self.live = self.items.len();
        // Enough for any shape, so that rebuilding as many items never allocates.
        self.nodes.reserve(2 * self.live);
        self.build_node(0, self.live, LOPSIDED_SPLITS);
    }

    fn build_node(&mut self, start: usize, end: usize, mut lopsided_left: u32) {
        let index = self.nodes.len();
        let node = Node {
            bounds: NOWHERE,
            start: start as u32,
            right: 0,
            len: 0,
            changed: false,
        };
        self.nodes.push(node);
        if end - start <= LEAF_SIZE {
            self.nodes[index].len = (end - start) as u8;
        } else {
            let middle = start + split::partition(&mut self.items[start..end], &mut lopsided_left);
            self.build_node(start, middle, lopsided_left);
            self.nodes[index].right = self.nodes.len() as u32;
            self.build_node(middle, end, lopsided_left);
        }
        self.fit(index);
    }

    /// Gives the items their staged boxes, which leaves the nodes wrong.
    pub fn write_staged(&mut self) {
        for &(item, bounds) in &self.staged {
            let item = &mut self.items[item as usize];
            (item.bounds, item.changed) = (bounds, true);
        }
    }

    /// Makes every node fit its items again.
    pub fn refit(&mut self) {
        for index in (0..self.nodes.len()).rev() {
            self.fit(index);
        }
        self.staged.clear();
        self.refitted = true;
    }

    pub fn remove(&mut self, item: usize) -> Item {
        let gap = Item {
            bounds: NOWHERE,
            slot: REMOVED,
            changed: false,
        };
        let removed = std::mem::replace(&mut self.items[item], gap);
        self.live -= 1;
        self.fit_path(0, item);
        removed
    }

    fn fit_path(&mut self, index: usize, item: usize) {
        if let Beneath::Nodes([left, right]) = self.beneath(index) {
            self.fit_path(
                if item < self.nodes[right].start as usize {
                    left
                } else {
                    right
                },
                item,
            );
        }
        self.fit(index);
    }

    #[inline]
    fn fit(&mut self, index: usize) {
        let (bounds, changed) = match self.beneath(index) {
            Beneath::Items(items) => items.iter().fold((NOWHERE, false), |(all, changed), item| {
                (union(&all, &item.bounds), changed | item.changed)
            }),
            Beneath::Nodes([left, right]) => {
                let (left, right) = (&self.nodes[left], &self.nodes[right]);
                (
                    union(&left.bounds, &right.bounds),
                    left.changed | right.changed,
                )
            }
        };
        let node = &mut self.nodes[index];
        (node.bounds, node.changed) = (bounds, changed);
    }

    pub fn forget_changes(&mut self) {
        if self.nodes.first().is_some_and(|root| root.changed) {
            self.nodes.iter_mut().for_each(|node| node.changed = false);
            self.items.iter_mut().for_each(|item| item.changed = false);
        }
    }

    #[inline]
    pub fn beneath(&self, index: usize) -> Beneath<'_> {
        match self.nodes[index] {
            Node { len: 0, right, .. } => Beneath::Nodes([index + 1, right as usize]),
            Node { start, len, .. } => Beneath::Items(&self.items[start as usize..][..len.into()]),
        }
    }

    /// The first slot beneath a node whose box overlaps `bounds` and that `accept` takes.
    pub fn find(
        &self,
        index: usize,
        bounds: &Aabb,
        accept: &mut impl FnMut(Slot) -> bool,
    ) -> Option<Slot> {
        if !self.nodes[index].bounds.overlaps(bounds) {
            return None;
        }
        match self.beneath(index) {
            Beneath::Items(items) => find_among(items, bounds, accept),
            Beneath::Nodes([left, right]) => self
                .find(left, bounds, accept)
                .or_else(|| self.find(right, bounds, accept)),
        }
    }
}

pub(super) fn find_among(
    items: &[Item],
    bounds: &Aabb,
    accept: &mut impl FnMut(Slot) -> bool,
) -> Option<Slot> {
    items
        .iter()
        .find(|item| item.bounds.overlaps(bounds) && accept(item.slot))
        .map(|item| item.slot)
}

#[inline]
fn union(a: &Aabb, b: &Aabb) -> Aabb {
    Aabb {
        min: from_fn(|axis| lesser(a.min[axis], b.min[axis])),
        max: from_fn(|axis| greater(a.max[axis], b.max[axis])),
    }
}

// One instruction each, unlike `f32::min` and `f32::max`, which must mind NaNs.
#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
