//! World matrices and boxes, worked out only for what has changed.

use glam::Vec3A;

use super::{Entities, EntityId, ModelBounds, Slot};
use crate::{
    Collision, TickWork,
    bounds::Bounds,
    sprite::Sheets,
    transform::{Axes, Pose, apply, canonical_vector, columns, same_bits, same_box, turned_box},
};

impl Entities {
    /// `position` holds no NaN but the canonical one.
    #[inline(always)]
    pub fn set_position(&mut self, slot: Slot, position: [f32; 3]) {
        if !same_bits(self.positions.get(slot), &position) {
            *self.positions.get_mut(slot) = position;
            self.mark_moved(slot);
        }
    }

    /// `pose` holds no NaN but the canonical one.
    #[inline]
    pub fn set_pose(&mut self, slot: Slot, pose: Pose) {
        if !self.poses.get(slot).same_bits(&pose) {
            *self.poses.get_mut(slot) = pose;
            self.mark_stale(slot);
        }
    }

    pub fn set_models(&mut self, models: ModelBounds) {
        self.models = models;
        self.update_local_boxes();
    }

    pub fn set_sheets(&mut self, sheets: Sheets) {
        self.sheets = sheets;
        if self.sprite_count > 0 {
            self.update_local_boxes();
        }
    }

    fn update_local_boxes(&mut self) {
        let living: Vec<Slot> = self.iter().map(|entity| entity.slot).collect();
        living
            .into_iter()
            .for_each(|slot| self.update_local_box(slot));
    }

    pub(super) fn update_local_box(&mut self, slot: Slot) {
        let Some(record) = self.records.get(slot) else {
            return;
        };
        let local_box = record.hitbox.or_else(|| match &record.sprite {
            Some(sprite) if sprite.texture.is_some() => sprite.bounds(&self.sheets),
            _ => (self.models)(record.model.as_ref()?),
        });
        let details = &mut self.details[slot as usize];
        if !same_box(&details.local_box, &local_box) {
            details.local_box = local_box;
            self.mark_stale(slot);
        }
    }

    /// Notes that the position alone has changed.
    #[inline]
    pub(super) fn mark_moved(&mut self, slot: Slot) {
        let node = &mut self.nodes[slot as usize];
        if !std::mem::replace(&mut node.stale, true) {
            self.stale.push(slot);
        } else if std::mem::take(&mut node.is_taken) {
            self.moved.again.push(slot);
        }
    }

    #[inline]
    pub(super) fn mark_stale(&mut self, slot: Slot) {
        self.revise(slot);
        self.nodes[slot as usize].turned = true;
        self.mark_moved(slot);
    }

    /// Gives a new entity its matrix and box at once, from its parent's matrix as it is stored.
    /// It stays stale and fresh for the end of the tick.
    pub(super) fn place_spawned(&mut self, slot: Slot) {
        let bounds = self.compute(slot);
        let is_static = self.details[slot as usize].is_static;
        self.broad.preview(slot, is_static, bounds);
    }

    #[inline]
    pub fn is_settled(&self) -> bool {
        self.stale.is_empty() && self.dead.is_empty()
    }

    /// Brings matrices and boxes up to date. Overlaps that begin here are no collisions.
    pub fn place_quietly(&mut self) -> usize {
        let placed = self.place_stale();
        self.broad.settle();
        placed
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
        let (contacts, begun) = self.broad.find_contacts(max_contacts);
        collisions.clear();
        collisions.extend(begun.iter().map(|pair| {
            let [a, b] = pair.map(|slot| self.nodes[slot as usize].id);
            Collision {
                a: a.min(b),
                b: a.max(b),
            }
        }));
        TickWork { placed, contacts }
    }

    /// Places each stale entity and its descendants once, parents first. Returns how many.
    fn place_stale(&mut self) -> usize {
        self.forget_moved();
        let mut placed = 0;
        let mut stale = std::mem::take(&mut self.stale);
        for &slot in &stale {
            let node = &mut self.nodes[slot as usize];
            node.stale &= node.alive;
            if !node.stale {
                continue;
            }
            let stale_lineage =
                (self.lineage(slot)).filter(|&slot| self.nodes[slot as usize].stale);
            let root = stale_lineage.last().unwrap_or(slot);
            let mut next = Some(root);
            while let Some(slot) = next {
                self.place(slot);
                placed += 1;
                next = self.next_beneath(root, slot);
            }
        }
        stale.clear();
        self.stale = stale;
        placed
    }

    #[inline(always)]
    fn place(&mut self, slot: Slot) {
        let bounds = self.compute(slot);
        let node = &mut self.nodes[slot as usize];
        node.stale = false;
        if std::mem::take(&mut node.fresh) {
            let is_static = self.details[slot as usize].is_static;
            self.broad.arrive(slot, is_static, bounds);
        } else {
            self.broad.shift(slot, bounds);
        }
    }

    /// Stores an entity's matrix, and returns its box.
    #[inline(always)]
    fn compute(&mut self, slot: Slot) -> Bounds {
        let node = &self.nodes[slot as usize];
        let mut origin = Vec3A::from_array(*self.positions.get(slot));
        if node.turned | node.parent.get().is_some() {
            origin = self.turn(slot, origin);
        }
        self.revise(slot);
        self.touch(slot);
        let place = &mut self.places[slot as usize];
        place.origin = origin;
        match self.nodes[slot as usize].has_box {
            true => Bounds {
                min: canonical_vector(place.turned_box.min + origin),
                max: canonical_vector(place.turned_box.max + origin),
            },
            false => Bounds::NOWHERE,
        }
    }

    /// Works out the part of a place that a root's position has no bearing on. Returns the origin.
    #[inline(never)]
    fn turn(&mut self, slot: Slot, position: Vec3A) -> Vec3A {
        let ([mut x, mut y, mut z], position) = self.in_parent(slot, position);
        let mut origin = position;
        let node = &mut self.nodes[slot as usize];
        if let Some(parent) = node.parent.get() {
            let parent = parent as usize;
            let matrix = (&self.details[parent].axes, self.places[parent].origin);
            (x, y, z) = (
                apply(matrix, x, 0.0),
                apply(matrix, y, 0.0),
                apply(matrix, z, 0.0),
            );
            origin = canonical_vector(apply(matrix, position, 1.0));
        }
        let details = &mut self.details[slot as usize];
        details.axes = [
            canonical_vector(x),
            canonical_vector(y),
            canonical_vector(z),
        ];
        (node.turned, node.has_box) = (false, details.local_box.is_some());
        if let Some(local) = &details.local_box {
            self.places[slot as usize].turned_box = turned_box(&details.axes, local);
        }
        origin
    }

    /// An entity's axes and position in its parent's space, which differ from its own if it hangs
    /// on a node.
    #[inline(always)]
    pub(super) fn in_parent(&self, slot: Slot, position: Vec3A) -> (Axes, Vec3A) {
        let axes = self.poses.get(slot).axes();
        if !self.details[slot as usize].is_mounted {
            return (axes, position);
        }
        let record = (self.records.get(slot).as_ref()).filter(|it| it.parent.is_some());
        let Some(mount) = record.and_then(|it| it.mount()) else {
            return (axes, position);
        };
        let (node_axes, node_origin) = columns(&mount.matrix);
        let node = (&node_axes, node_origin);
        let axes = axes.map(|axis| apply(node, axis, 0.0));
        (axes, apply(node, position, 1.0))
    }

    /// Fills `found` with the other living entities whose stored boxes overlap this one's.
    pub fn overlapping(&mut self, slot: Slot, found: &mut Vec<EntityId>) {
        found.clear();
        self.broad
            .query(slot, |other| found.push(self.nodes[other as usize].id));
        found.sort_unstable();
    }
}
