//! World matrices and boxes, worked out only for what has changed.

use super::{Entities, EntityId, ModelBounds, Slot};
use crate::{
    Collision, TickWork, Transform,
    broad::NOWHERE,
    transform::{same_box, world_box},
};

impl Entities {
    #[inline]
    pub fn set_transform(&mut self, slot: Slot, local: Transform) {
        if !self.transforms.get(slot).same_bits(&local) {
            *self.transforms.get_mut(slot) = local;
            self.mark_stale(slot);
        }
    }

    pub fn set_models(&mut self, models: ModelBounds) {
        self.models = models;
        let living: Vec<Slot> = self.iter().map(|entity| entity.slot).collect();
        living
            .into_iter()
            .for_each(|slot| self.update_local_box(slot));
    }

    pub(super) fn update_local_box(&mut self, slot: Slot) {
        let Some(record) = self.records.get(slot) else {
            return;
        };
        let local_box = record
            .hitbox
            .or_else(|| (self.models)(record.model.as_ref()?));
        if !same_box(&self.nodes[slot as usize].local_box, &local_box) {
            self.nodes[slot as usize].local_box = local_box;
            self.mark_stale(slot);
        }
    }

    #[inline]
    pub(super) fn mark_stale(&mut self, slot: Slot) {
        self.revise(slot);
        if !std::mem::replace(&mut self.nodes[slot as usize].stale, true) {
            self.stale.push(slot);
        }
    }

    /// Gives a new entity its matrix and box at once, from its parent's matrix as it is stored.
    /// It stays stale and fresh for the end of the tick.
    pub(super) fn place_spawned(&mut self, slot: Slot) {
        self.compute(slot);
        let node = &self.nodes[slot as usize];
        self.broad.forest(node.is_static).stage(slot, node.bounds);
    }

    #[inline]
    pub fn is_settled(&self) -> bool {
        self.stale.is_empty() && self.dead.is_empty()
    }

    /// Brings matrices and boxes up to date. Overlaps that begin here are no collisions.
    pub fn place_quietly(&mut self) {
        self.place_stale();
        self.broad.settle();
    }

    /// Drops the dead too.
    pub fn settle(&mut self) {
        self.place_quietly();
        self.drop_dead();
    }

    /// As [`settle`](Self::settle), but lists the overlaps that begin, unsorted. Stops looking once
    /// there are more than `max_contacts`.
    pub fn collide(&mut self, collisions: &mut Vec<Collision>, max_contacts: usize) -> TickWork {
        self.drop_dead();
        let placed = self.place_stale();
        let contacts = self.broad.find_contacts(max_contacts);
        let before = |(slot, changed): (Slot, bool)| {
            if changed {
                self.previous_bounds[slot as usize]
            } else {
                self.nodes[slot as usize].bounds.unwrap_or(NOWHERE)
            }
        };
        collisions.clear();
        for &[a, b] in contacts {
            if !before(a).overlaps(&before(b)) {
                let [a, b] = [a, b].map(|(slot, _)| self.nodes[slot as usize].id);
                collisions.push(Collision {
                    a: a.min(b),
                    b: a.max(b),
                });
            }
        }
        TickWork {
            placed,
            contacts: contacts.len(),
        }
    }

    /// Places each stale entity and its descendants once, parents first. Returns how many.
    fn place_stale(&mut self) -> usize {
        let mut placed = 0;
        self.pending.clear();
        for index in 0..self.stale.len() {
            let slot = self.stale[index];
            let node = &mut self.nodes[slot as usize];
            node.stale &= node.alive;
            if !node.stale {
                continue;
            }
            let stale_ancestors = self
                .lineage(slot)
                .filter(|&slot| self.nodes[slot as usize].stale);
            let mut next = stale_ancestors.last();
            while let Some(slot) = next {
                self.place(slot);
                placed += 1;
                let children = &self.nodes[slot as usize].children;
                if !children.is_empty() {
                    self.pending.extend(children.values());
                }
                next = self.pending.pop();
            }
        }
        self.stale.clear();
        placed
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let before = self.nodes[slot as usize].bounds;
        self.compute(slot);
        let node = &mut self.nodes[slot as usize];
        if node.fresh || !same_box(&before, &node.bounds) {
            self.previous_bounds[slot as usize] = before.filter(|_| !node.fresh).unwrap_or(NOWHERE);
            self.broad.forest(node.is_static).stage(slot, node.bounds);
        }
        (node.stale, node.fresh) = (false, false);
    }

    #[inline]
    fn compute(&mut self, slot: Slot) {
        let parent = self.nodes[slot as usize]
            .parent
            .map(|slot| &self.nodes[slot as usize].matrix);
        let matrix = self.transforms.get(slot).matrix(parent);
        let node = &mut self.nodes[slot as usize];
        node.matrix = matrix;
        node.bounds = node
            .local_box
            .as_ref()
            .map(|local| world_box(&matrix, local));
        self.revise(slot);
        self.touch(slot);
    }

    /// Fills `found` with the other living entities whose stored boxes overlap this one's.
    pub fn overlapping(&mut self, slot: Slot, found: &mut Vec<EntityId>) {
        found.clear();
        let Some(bounds) = self.nodes[slot as usize].bounds else {
            return;
        };
        self.broad.query(&bounds, |other| {
            found.extend((other != slot).then(|| self.nodes[other as usize].id));
        });
        found.sort_unstable();
    }
}
