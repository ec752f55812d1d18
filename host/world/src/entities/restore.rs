//! Keeping the entities, and going back to them.

use std::sync::Arc;

use super::{Entities, Record, column::Frozen};
use crate::{
    Transform,
    transform::{Pose, same_bits},
};

pub(crate) struct FrozenEntities {
    records: Frozen<Option<Arc<Record>>>,
    positions: Frozen<[f32; 3]>,
    poses: Frozen<Pose>,
}

impl FrozenEntities {
    pub fn of(entities: Vec<(Record, Transform)>) -> Self {
        let positions = Frozen::of(entities.iter().map(|(_, local)| local.position));
        let poses = Frozen::of(entities.iter().map(|(_, local)| local.split().1));
        let records = Frozen::of(
            entities
                .into_iter()
                .map(|(record, _)| Some(Arc::new(record))),
        );
        Self {
            records,
            positions,
            poses,
        }
    }

    pub fn in_id_order(&self) -> Vec<(&Record, Transform)> {
        let locals = self.poses.values().zip(self.positions.values());
        let locals = locals.map(|(pose, &position)| pose.at(position));
        let slots = self.records.values().zip(locals);
        let mut held: Vec<_> = slots
            .filter_map(|(record, local)| Some((record.as_deref()?, local)))
            .collect();
        held.sort_unstable_by_key(|(record, _)| record.id);
        held
    }
}

impl Entities {
    /// The living entities.
    pub fn freeze(&mut self) -> FrozenEntities {
        let mut records = self.records.freeze();
        self.dead.iter().for_each(|&slot| records.set(slot, None));
        FrozenEntities {
            records,
            positions: self.positions.freeze(),
            poses: self.poses.freeze(),
        }
    }

    pub fn restore(&mut self, frozen: &FrozenEntities) {
        self.drop_dead();
        while self.nodes.len() < frozen.records.len() {
            self.grow();
        }
        let (mut replaced, mut moved, mut turned) = (Vec::new(), Vec::new(), Vec::new());
        self.records.restore(
            &frozen.records,
            |old, new| old.as_ref().map(Arc::as_ptr) == new.as_ref().map(Arc::as_ptr),
            |slot, old| replaced.push((slot, old)),
        );
        (self.positions).restore(&frozen.positions, same_bits, |slot, _| moved.push(slot));
        (self.poses).restore(&frozen.poses, Pose::same_bits, |slot, _| turned.push(slot));

        // Ids and names may have changed slots, so all leave before any returns. A child whose
        // record is the very same stays attached: its parent cannot have left its slot either.
        for (slot, old) in &replaced {
            if let Some(old) = old {
                self.retire(*slot, old);
                self.release(*slot, old);
            }
        }
        replaced.iter().for_each(|&(slot, _)| self.link(slot));
        replaced.iter().for_each(|&(slot, _)| self.attach(slot));
        turned.into_iter().for_each(|slot| self.mark_stale(slot));
        moved.into_iter().for_each(|slot| self.mark_moved(slot));
        if !replaced.is_empty() {
            self.prune_behaviours();
            let returned = replaced.iter().filter_map(|&(slot, _)| self.living(slot));
            let added = returned
                .filter_map(|e| Some((e.id(), e.behaviour()?)))
                .collect();
            self.index.behaviours.merge(added);
        }
        self.place_quietly();
    }
}
