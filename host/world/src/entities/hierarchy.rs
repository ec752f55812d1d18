//! Parents and children.

use std::cmp::Reverse;
use std::iter::successors;
use std::mem::{replace, take};

use super::{Entities, Entity, Slot};
use crate::{WorldError, limits::Gauge, limits::within};

/// An `Option<Slot>` of half the size.
#[derive(Clone, Copy)]
pub(super) struct Link(Slot);

impl Default for Link {
    fn default() -> Self {
        Self(Slot::MAX)
    }
}

impl Link {
    #[inline]
    pub fn get(self) -> Option<Slot> {
        (self.0 != Slot::MAX).then_some(self.0)
    }
}

impl Entities {
    /// `slot`, its parent, and so on up.
    #[inline]
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        successors(Some(slot), |&slot| self.nodes[slot as usize].parent.get())
    }

    /// The live children, in no particular order.
    pub(super) fn children(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        let first = self.nodes[slot as usize].first_child.get();
        successors(first, |&slot| self.nodes[slot as usize].next_sibling.get())
    }

    /// What follows `slot` in a walk through the subtree of `root`, parents first.
    #[inline]
    pub(super) fn next_beneath(&self, root: Slot, slot: Slot) -> Option<Slot> {
        self.nodes[slot as usize].first_child.get().or_else(|| {
            let mut below_root = self.lineage(slot).take_while(|&slot| slot != root);
            below_root.find_map(|slot| self.nodes[slot as usize].next_sibling.get())
        })
    }

    fn push_children(&mut self, slot: Slot) {
        let mut pending = take(&mut self.pending);
        pending.extend(self.children(slot));
        self.pending = pending;
    }

    /// Lists a living entity among the children of the parent in its record.
    pub(super) fn attach(&mut self, slot: Slot) {
        let parent = self.living(slot).and_then(Entity::parent);
        let Some(parent) = parent.and_then(|id| self.slot(id).ok()) else {
            return;
        };
        let next = replace(&mut self.nodes[parent as usize].first_child, Link(slot));
        let node = &mut self.nodes[slot as usize];
        (node.parent, node.next_sibling) = (Link(parent), next);
        if let Some(next) = next.get() {
            self.details[next as usize].previous_sibling = Link(slot);
        }
    }

    pub(super) fn detach(&mut self, slot: Slot) {
        let node = &mut self.nodes[slot as usize];
        let Some(parent) = take(&mut node.parent).get() else {
            return;
        };
        let next = take(&mut node.next_sibling);
        let previous = take(&mut self.details[slot as usize].previous_sibling);
        match previous.get() {
            Some(previous) => self.nodes[previous as usize].next_sibling = next,
            None => self.nodes[parent as usize].first_child = next,
        }
        if let Some(next) = next.get() {
            self.details[next as usize].previous_sibling = previous;
        }
    }

    /// Returns how many entities it looked at: the new ancestors, and the subtree that moves.
    pub fn set_parent(
        &mut self,
        slot: Slot,
        parent: Option<Slot>,
        limits: &Gauge,
    ) -> Result<usize, WorldError> {
        let parent_id = parent.map(|parent| self.at(parent).id());
        if let Some(dead) = parent
            .map(|parent| self.at(parent))
            .filter(|e| !e.is_alive())
        {
            return Err(WorldError::DeadParent(dead.id()));
        }
        if parent_id == self.at(slot).parent() {
            return Ok(0);
        }
        let mut walked = 0;
        if let Some(parent) = parent {
            if self.lineage(parent).any(|ancestor| ancestor == slot) {
                let (child, parent) = (self.at(slot).id(), self.at(parent).id());
                return Err(WorldError::ParentCycle { child, parent });
            }
            let ancestors = self.lineage(parent).count();
            let (size, height) = self.measure(slot);
            within!(limits, hierarchy_depth, ancestors + height)?;
            walked = ancestors + size;
        }
        self.detach(slot);
        self.edit(slot, |record| record.parent = parent_id);
        self.attach(slot);
        self.mark_stale(slot);
        Ok(walked)
    }

    /// The entities in a subtree, and the generations below its root.
    fn measure(&mut self, root: Slot) -> (usize, usize) {
        self.pending.clear();
        self.pending.push(root);
        let (mut generation, mut height) = (0..1, 0);
        loop {
            for index in generation.clone() {
                self.push_children(self.pending[index]);
            }
            generation = generation.end..self.pending.len();
            if generation.is_empty() {
                return (self.pending.len(), height);
            }
            height += 1;
        }
    }

    /// Kills an entity and its descendants, depth first in id order, and returns them.
    pub fn despawn(&mut self, root: Slot) -> impl ExactSizeIterator<Item = Entity<'_>> {
        let first = self.dead.len();
        self.pending.clear();
        self.pending
            .extend(self.nodes[root as usize].alive.then_some(root));
        while let Some(slot) = self.pending.pop() {
            let first_child = self.pending.len();
            self.push_children(slot);
            self.pending[first_child..]
                .sort_unstable_by_key(|&child| Reverse(self.nodes[child as usize].id));
            if let Some(record) = self.records.get(slot).clone() {
                self.retire(slot, &record);
            }
            self.dead.push(slot);
        }
        self.dead[first..].iter().map(|&slot| self.at(slot))
    }
}
