//! A changing set of boxes, kept as a few trees.
//!
//! A box that moves a little stays in its tree. One that is new, or has jumped, goes into a new
//! tree, which swallows the trees no larger than about itself. So what comes and goes ends up
//! together, and what rests is left alone.

use super::{split::Splitter, tree::Tree};
use crate::{bounds::Bounds, entities::Slot};

/// The most boxes that a query looks through one by one.
const MAX_LOOSE: usize = 8;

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
    /// The boxes that are in no tree.
    loose: Vec<(Slot, Bounds)>,
    /// By slot.
    places: Vec<Place>,
    splitter: Splitter,
    /// The nodes that queries have opened, and the boxes that trees were built of.
    pub(super) steps: usize,
}

impl Forest {
    /// Adds or moves a box, or removes one that is nowhere.
    #[inline]
    pub fn set(&mut self, slot: Slot, bounds: &Bounds) {
        if !bounds.is_somewhere() {
            return self.remove(slot);
        }
        match self.place(slot) {
            Place::Loose { item } => self.loose[item as usize].1 = *bounds,
            Place::Tree { tree, item }
                if self.trees[usize::from(tree)].try_move(item as usize, bounds) => {}
            _ => {
                self.remove(slot);
                self.loose.push((slot, *bounds));
                self.note_loose(self.loose.len() - 1);
            }
        }
    }

    pub fn remove(&mut self, slot: Slot) {
        match self.place(slot) {
            Place::Absent => return,
            Place::Loose { item } => {
                self.loose.swap_remove(item as usize);
                if let Some(&(moved, _)) = self.loose.get(item as usize) {
                    self.places[moved as usize] = Place::Loose { item };
                }
            }
            Place::Tree { tree, item } => {
                self.trees[usize::from(tree)].remove(item as usize);
                self.fell_if_spoilt(tree.into());
            }
        }
        self.places[slot as usize] = Place::Absent;
    }

    /// The first slot whose box overlaps `bounds` and that `accept` takes.
    #[inline]
    pub fn find(&mut self, bounds: &Bounds, mut accept: impl FnMut(Slot) -> bool) -> Option<Slot> {
        self.tidy();
        let mut loose = self.loose.iter();
        if let Some(&(slot, _)) = loose.find(|(slot, its)| its.overlaps(bounds) && accept(*slot)) {
            return Some(slot);
        }
        (0..self.trees.len()).find_map(|index| {
            let tree = Some(&mut self.trees[index]).filter(|tree| tree.live > 0)?;
            let (found, steps) = tree.find(bounds, &mut accept);
            self.steps = self.steps.wrapping_add(steps);
            self.fell_if_spoilt(index);
            found
        })
    }

    /// Does now what the next query would have to do first.
    #[inline]
    pub fn tidy(&mut self) {
        if self.loose.len() > MAX_LOOSE {
            self.plant();
        }
    }

    #[inline]
    fn place(&self, slot: Slot) -> Place {
        self.places
            .get(slot as usize)
            .copied()
            .unwrap_or(Place::Absent)
    }

    /// Records the places of the loose boxes from `first` on.
    fn note_loose(&mut self, first: usize) {
        for (item, &(slot, _)) in (first as u32..).zip(&self.loose[first..]) {
            if slot as usize >= self.places.len() {
                self.places.resize(slot as usize + 1, Place::Absent);
            }
            self.places[slot as usize] = Place::Loose { item };
        }
    }

    #[inline]
    fn fell_if_spoilt(&mut self, tree: usize) {
        if self.trees[tree].needs_rebuilding() {
            let first = self.loose.len();
            self.trees[tree].drain_into(&mut self.loose);
            self.note_loose(first);
        }
    }

    /// Makes one tree of the loose boxes and of every tree that is not much larger.
    #[cold]
    fn plant(&mut self) {
        while let Some(tree) =
            (self.trees.iter_mut()).find(|tree| (1..=2 * self.loose.len()).contains(&tree.live))
        {
            tree.drain_into(&mut self.loose);
        }
        let index = self.spare_tree();
        let tree = &mut self.trees[index];
        tree.build(self.splitter.arrange(&self.loose));
        self.steps = self.steps.wrapping_add(self.loose.len());
        self.loose.clear();
        for (item, &slot) in (0..).zip(tree.slots()) {
            self.places[slot as usize] = Place::Tree {
                tree: index as u8,
                item,
            };
        }
    }

    /// The empty tree whose buffers best fit the loose boxes.
    fn spare_tree(&mut self) -> usize {
        let needed = self.loose.len();
        let misfit = |room: usize| (room < needed, room.abs_diff(needed));
        let spares = (self.trees.iter().enumerate()).filter(|(_, tree)| tree.live == 0);
        let best = spares.min_by_key(|(_, tree)| misfit(tree.room()));
        best.map(|(index, _)| index).unwrap_or_else(|| {
            self.trees.push(Tree::default());
            self.trees.len() - 1
        })
    }
}
