//! Parents and children.

use std::iter::successors;

use super::{Entities, Entity, Slot};
use crate::{WorldError, limits::Gauge, limits::within};

impl Entities {
    /// `slot`, its parent, and so on up.
    #[inline]
    pub fn lineage(&self, slot: Slot) -> impl Iterator<Item = Slot> {
        successors(Some(slot), |&slot| self.nodes[slot as usize].parent)
    }

    /// Lists a living entity among the children of the parent in its record.
    pub(super) fn attach(&mut self, slot: Slot) {
        let Some(entity) = self.living(slot) else {
            return;
        };
        let (id, parent) = (
            entity.id(),
            entity.parent().and_then(|id| self.slot(id).ok()),
        );
        self.nodes[slot as usize].parent = parent;
        if let Some(parent) = parent {
            self.nodes[parent as usize].children.insert(id, slot);
        }
    }

    pub(super) fn detach(&mut self, slot: Slot) {
        let node = &mut self.nodes[slot as usize];
        let id = node.id;
        if let Some(parent) = node.parent.take() {
            self.nodes[parent as usize].children.remove(&id);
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
                let parent = self.pending[index];
                self.pending
                    .extend(self.nodes[parent as usize].children.values());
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
            self.pending
                .extend(self.nodes[slot as usize].children.values().rev());
            if let Some(record) = self.records.get(slot).clone() {
                self.retire(slot, &record);
            }
            self.dead.push(slot);
        }
        self.dead[first..].iter().map(|&slot| self.at(slot))
    }
}
