//! Keeping a moment, and going back to it.

use std::{fmt, sync::Arc};

use vitrine_format::InvariantSpec;

use super::{Globals, World};
use crate::entities::FrozenEntities;

/// A world between two ticks. It shares with the world all that has not changed since.
#[derive(Clone)]
pub struct Snapshot(pub(super) Arc<Contents>);

pub(super) struct Contents {
    pub globals: Globals,
    pub entities: FrozenEntities,
    pub failing: Vec<InvariantSpec>,
}

impl Snapshot {
    /// The tick at whose end it was taken.
    pub fn tick(&self) -> u64 {
        self.0.globals.tick
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot")
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}

impl World {
    /// Keeps this moment, which should be between ticks, after the invariants were checked.
    /// Nothing that can be seen changes; `&mut` is for marking storage as shared.
    ///
    /// One taken during a tick restores as if [`settle`](Self::settle) had come first.
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot(Arc::new(Contents {
            globals: self.globals.clone(),
            entities: self.entities.freeze(),
            failing: self.invariants.failing(),
        }))
    }

    /// Returns to a snapshot of this or any other world, even from the middle of a failed tick.
    /// Given the same configuration and calls, later ticks repeat the original byte for byte.
    /// The events of the snapshot's own tick are not brought back.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        let Contents {
            globals,
            entities,
            failing,
        } = &*snapshot.0;
        self.globals = globals.clone();
        self.entities.restore(entities);
        self.invariants.set_failing(failing);
        self.loading = None;
        self.is_quiet = false;
        self.forget_tick();
    }
}
