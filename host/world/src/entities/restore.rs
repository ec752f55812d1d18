//! Keeping the entities, and going back to them.

use std::sync::Arc;

use super::{Entities, Record, column::Frozen};
use crate::Transform;

pub(crate) struct FrozenEntities {
    records: Frozen<Option<Arc<Record>>>,
    transforms: Frozen<Transform>,
}

impl FrozenEntities {
    pub fn of(entities: Vec<(Record, Transform)>) -> Self {
        let transforms = Frozen::of(entities.iter().map(|&(_, local)| local));
        let records = Frozen::of(
            entities
                .into_iter()
                .map(|(record, _)| Some(Arc::new(record))),
        );
        Self {
            records,
            transforms,
        }
    }

    pub fn in_id_order(&self) -> Vec<(&Record, &Transform)> {
        let slots = self.records.values().zip(self.transforms.values());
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
            transforms: self.transforms.freeze(),
        }
    }

    pub fn restore(&mut self, frozen: &FrozenEntities) {
        self.drop_dead();
        while self.nodes.len() < frozen.records.len() {
            self.grow();
        }
        let (mut replaced, mut moved) = (Vec::new(), Vec::new());
        self.records.restore(&frozen.records, |slot, old, new| {
            if old.as_ref().map(Arc::as_ptr) != new.as_ref().map(Arc::as_ptr) {
                replaced.push((slot, old.clone()));
            }
        });
        self.transforms
            .restore(&frozen.transforms, |slot, old, new| {
                moved.extend((!old.same_bits(new)).then_some(slot));
            });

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
        moved.into_iter().for_each(|slot| self.mark_stale(slot));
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
