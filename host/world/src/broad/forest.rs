//! A changing set of boxes, kept as a few trees.

use vitrine_format::Aabb;

use super::tree::{Item, Tree, find_among};
use crate::entities::Slot;

/// A tree is handled whole once one in this many of its boxes has changed.
const BUSY_SHARE: usize = 8;
/// The most boxes that a query looks through one by one.
const MAX_LOOSE: usize = 32;

#[derive(Clone, Copy)]
enum Place {
    Absent,
    Loose { item: u32 },
    Tree { tree: u8, item: u32 },
}

#[derive(Default)]
pub(crate) struct Forest {
    /// Each new tree is under half the size of any other, so there are few. Emptied ones stay, for
    /// their buffers.
    trees: Vec<Tree>,
    /// The boxes that are in no tree yet.
    loose: Vec<Item>,
    /// By slot.
    places: Vec<Place>,
}

impl Forest {
    /// Adds, moves or removes a box. A new or removed one shows in queries at once; a moved one
    /// only after [`commit`](Self::commit), before which it must not be staged or removed.
    #[inline]
    pub fn stage(&mut self, slot: Slot, bounds: Option<Aabb>) {
        // A box with a NaN overlaps nothing.
        let valid = |bounds: &Aabb| (0..3).all(|axis| bounds.min[axis] <= bounds.max[axis]);
        let Some(bounds) = bounds.filter(valid) else {
            return self.remove(slot);
        };
        let staged = Item {
            bounds,
            slot,
            changed: true,
        };
        match self.place(slot) {
            Place::Absent => self.add_loose(staged),
            Place::Loose { item } => self.loose[item as usize] = staged,
            Place::Tree { tree, item } => self.trees[usize::from(tree)].staged.push((item, bounds)),
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        match self.place(slot) {
            Place::Absent => return,
            Place::Loose { item } => {
                self.loose.swap_remove(item as usize);
                if let Some(moved) = self.loose.get(item as usize) {
                    self.places[moved.slot as usize] = Place::Loose { item };
                }
            }
            Place::Tree { tree, item } => drop(self.trees[usize::from(tree)].remove(item as usize)),
        }
        self.places[slot as usize] = Place::Absent;
    }

    /// Brings the trees up to date when no search will follow.
    pub fn settle(&mut self) {
        self.commit(false);
        self.forget_changes();
    }

    /// The first slot whose box overlaps `bounds` and that `accept` takes.
    pub fn find(&self, bounds: &Aabb, mut accept: impl FnMut(Slot) -> bool) -> Option<Slot> {
        find_among(&self.loose, bounds, &mut accept).or_else(|| {
            self.trees()
                .find_map(|tree| tree.find(0, bounds, &mut accept))
        })
    }

    pub(super) fn prepare_queries(&mut self) {
        if self.loose.len() > MAX_LOOSE {
            self.plant();
        }
    }

    /// Brings the trees up to date, leaving no box loose.
    pub(super) fn commit(&mut self, may_refit: bool) {
        for index in 0..self.trees.len() {
            let tree = &mut self.trees[index];
            tree.write_staged();
            let busy = !tree.staged.is_empty() && tree.staged.len() * BUSY_SHARE >= tree.live;
            if tree.live * 2 < tree.items.len() || (busy && !may_refit) {
                self.fell(index);
            } else if busy {
                tree.refit();
            } else {
                while let Some((item, _)) = self.trees[index].staged.pop() {
                    let item = self.trees[index].remove(item as usize);
                    self.add_loose(item);
                }
            }
        }
        self.plant();
    }

    pub(super) fn trees(&self) -> impl Iterator<Item = &Tree> {
        self.trees.iter().filter(|tree| tree.live > 0)
    }

    pub(super) fn refitted_boxes(&self) -> usize {
        self.trees()
            .filter(|tree| tree.refitted)
            .map(|tree| tree.live)
            .sum()
    }

    pub(super) fn rebuild_refitted(&mut self) {
        while let Some(index) = self.trees.iter().position(|tree| tree.refitted) {
            self.fell(index);
        }
        self.plant();
    }

    pub(super) fn forget_changes(&mut self) {
        self.trees.iter_mut().for_each(Tree::forget_changes);
    }

    #[inline]
    fn place(&self, slot: Slot) -> Place {
        self.places
            .get(slot as usize)
            .copied()
            .unwrap_or(Place::Absent)
    }

    fn add_loose(&mut self, item: Item) {
        let slot = item.slot as usize;
        if slot >= self.places.len() {
            self.places.resize(slot + 1, Place::Absent);
        }
        self.places[slot] = Place::Loose {
            item: self.loose.len() as u32,
        };
        self.loose.push(item);
    }

    /// Empties a tree into the loose boxes. [`plant`](Self::plant) must follow.
    fn fell(&mut self, index: usize) {
        let tree = &mut self.trees[index];
        self.loose
            .extend(tree.items.iter().filter(|item| !item.is_removed()));
        tree.clear();
    }

    /// Makes one tree of the loose boxes and of every tree that is not much larger.
    fn plant(&mut self) {
        if self.loose.is_empty() {
            return;
        }
        while let Some(index) = (self.trees.iter())
            .position(|tree| !tree.items.is_empty() && tree.live <= 2 * self.loose.len())
        {
            self.fell(index);
        }
        let index = self.spare_tree();
        let tree = &mut self.trees[index];
        tree.items.append(&mut self.loose);
        tree.build();
        for (item, Item { slot, .. }) in (0..).zip(&tree.items) {
            self.places[*slot as usize] = Place::Tree {
                tree: index as u8,
                item,
            };
        }
    }

    /// The empty tree whose buffers best fit the loose boxes.
    fn spare_tree(&mut self) -> usize {
        let needed = self.loose.len();
        let misfit = |room: usize| (room < needed, room.abs_diff(needed));
        let spares = self
            .trees
            .iter()
            .enumerate()
            .filter(|(_, tree)| tree.items.is_empty());
        let best = spares.min_by_key(|(_, tree)| misfit(tree.items.capacity()));
        best.map(|(index, _)| index).unwrap_or_else(|| {
            self.trees.push(Tree::default());
            self.trees.len() - 1
        })
    }
}
