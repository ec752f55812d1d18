//! Where boxes are in the middle of a tick. The stored ones are those of the last tick's end.

use glam::Vec3A;
use vitrine_format::Aabb;

use super::{Entities, Entity, Slot};
use crate::{
    Matrix,
    bounds::Bounds,
    broad::Forest,
    transform::{apply, turned_box},
};

/// The boxes that have changed in this tick, as of the last query. A tick without one keeps none.
#[derive(Default)]
pub(super) struct Moved {
    forest: Forest,
    listed: Vec<Slot>,
    /// How many of the stale entities are in `forest`.
    taken: usize,
    /// Those of them that have changed again.
    pub again: Vec<Slot>,
}

impl Entities {
    /// The box around an entity's position as the tick's end would place it now, and that position.
    /// Adds the entities that it walks to `work`.
    pub fn present_place(&self, slot: Slot, work: &mut usize) -> Option<(Aabb, [f32; 3])> {
        let local = self.details[slot as usize].local_box.as_ref()?;
        let node = &self.nodes[slot as usize];
        let position = |slot| Vec3A::from_array(*self.positions.get(slot));
        *work += 1;
        if !node.turned && node.parent.get().is_none() {
            let turned = self.places[slot as usize].turned_box;
            return Some((turned.into(), position(slot).into()));
        }
        *work += self.lineage(slot).count() - 1;
        let (axes, origin) = self.present_axes(slot);
        Some((turned_box(&axes, local).into(), origin.into()))
    }

    /// Its axes and its origin in the world, from the local transforms as they are now.
    fn present_axes(&self, slot: Slot) -> ([Vec3A; 3], Vec3A) {
        let own = |slot: Slot| {
            let position = Vec3A::from_array(*self.positions.get(slot));
            self.in_parent(slot, position)
        };
        if self.nodes[slot as usize].parent.get().is_none() {
            return own(slot);
        }
        let lineage: Vec<Slot> = self.lineage(slot).collect();
        let placed = lineage
            .into_iter()
            .rev()
            .map(own)
            .reduce(|parent, (axes, at)| {
                let matrix = (&parent.0, parent.1);
                (
                    axes.map(|axis| apply(matrix, axis, 0.0)),
                    apply(matrix, at, 1.0),
                )
            });
        placed.unwrap_or_else(|| own(slot))
    }

    /// Its box as the tick's end would place it now.
    pub fn present_box(&self, slot: Slot, work: &mut usize) -> Option<Bounds> {
        let (local, origin) = self.present_place(slot, work)?;
        Some(Bounds::from(local.moved(origin)))
    }

    /// Adds to `found` each slot whose present box may overlap `area`, some of them twice.
    pub fn find_present(&mut self, area: &Bounds, found: &mut Vec<Slot>, work: &mut usize) {
        let mut moved = std::mem::take(&mut self.moved);
        moved.again.extend(&self.stale[moved.taken..]);
        moved.taken = self.stale.len();
        while let Some(changed) = moved.again.pop() {
            // From the highest that has changed, so that each subtree is walked once.
            let is_due = |&slot: &Slot| {
                let node = &self.nodes[slot as usize];
                node.stale && !node.is_taken
            };
            if !is_due(&changed) {
                continue;
            }
            let due = self.lineage(changed).filter(is_due);
            let root = due.last().unwrap_or(changed);
            let mut next = Some(root);
            while let Some(slot) = next {
                let bounds = self.present_box(slot, work).unwrap_or(Bounds::NOWHERE);
                moved.forest.set(slot, &bounds);
                let node = &mut self.nodes[slot as usize];
                node.is_taken = node.stale;
                if !std::mem::replace(&mut node.is_listed, true) {
                    moved.listed.push(slot);
                }
                *work += 1;
                next = self.next_beneath(root, slot);
            }
        }
        moved.forest.find(area, |slot| {
            found.push(slot);
            false
        });
        self.moved = moved;
        self.broad.query_area(area, |slot| found.push(slot));
    }

    /// The stale entities are about to be placed.
    #[inline]
    pub(super) fn forget_moved(&mut self) {
        self.moved.taken = 0;
        self.moved.again.clear();
        while let Some(slot) = self.moved.listed.pop() {
            self.moved.forest.remove(slot);
            let node = &mut self.nodes[slot as usize];
            node.is_taken = false;
            node.is_listed = false;
        }
    }
}

impl Entity<'_> {
    /// How many ancestors it has.
    #[inline]
    pub fn depth(self) -> usize {
        self.entities.lineage(self.slot).count() - 1
    }

    /// Whether it or an ancestor has changed since it was placed.
    #[inline]
    fn is_stale(self) -> bool {
        let mut lineage = self.entities.lineage(self.slot);
        lineage.any(|slot| self.entities.nodes[slot as usize].stale)
    }

    /// Its [world matrix](Self::world_matrix) as the tick's end would place it now.
    pub fn present_matrix(self) -> Matrix {
        if !self.is_stale() {
            return self.world_matrix();
        }
        let ([x, y, z], origin) = self.entities.present_axes(self.slot);
        std::array::from_fn(|row| [x[row], y[row], z[row], origin[row]])
    }

    /// Likewise its [bounds](Self::bounds).
    #[inline]
    pub fn present_bounds(self) -> Option<Aabb> {
        if !self.is_stale() {
            return self.bounds();
        }
        self.entities.present_box(self.slot, &mut 0).map(Aabb::from)
    }
}
