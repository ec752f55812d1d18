//! Counted limits on the work that a game asks of the world.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How much a game may ask for. Each limit counts something that the game can see, so any host
/// fails at the same call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorldLimits {
    /// Entities at once, counting those despawned in the current tick.
    pub entities: usize,
    /// Tags on one entity.
    pub tags_per_entity: usize,
    /// Ancestors of one entity.
    pub hierarchy_depth: usize,
    /// Overlapping pairs at the end of a tick, not both `static`, in which a box is new or differs
    /// from the tick before. Pairs at rest are free.
    pub contacts: usize,
    /// Events in one tick, other than collisions and invariant violations.
    pub events_per_tick: usize,
    /// Bytes of those events as the trace prints them, and of one event's fields as given.
    pub event_bytes_per_tick: usize,
    /// Bytes of all entities' states in one tick, as the game gives them.
    pub state_bytes: usize,
    /// Arrays and objects inside one another in a state, event or save. At most 100 takes effect.
    pub json_depth: usize,
    /// Saves at once.
    pub saves: usize,
    /// Bytes of one save, as given and as stored.
    pub save_bytes: usize,
    /// Bytes of all saves together, as stored.
    pub total_save_bytes: usize,
}

impl Default for WorldLimits {
    fn default() -> Self {
        Self {
            entities: 250_000,
            tags_per_entity: 32,
            hierarchy_depth: 64,
            contacts: 500_000,
            events_per_tick: 500_000,
            event_bytes_per_tick: 32 << 20,
            state_bytes: 32 << 20,
            json_depth: 64,
            saves: 256,
            save_bytes: 1 << 20,
            total_save_bytes: 32 << 20,
        }
    }
}

macro_rules! peaks {
    ($($field:ident),+) => {
        /// The most that has been counted against each limit.
        #[derive(Default)]
        pub(crate) struct Peaks {
            $(pub $field: AtomicUsize,)+
        }

        impl Peaks {
            pub fn entries(&self) -> impl Iterator<Item = (&'static str, u64)> + use<> {
                [$((stringify!($field), self.$field.load(Relaxed) as u64),)+].into_iter()
            }
        }
    };
}

peaks!(
    entities,
    tags_per_entity,
    hierarchy_depth,
    contacts,
    events_per_tick,
    event_bytes_per_tick,
    state_bytes,
    json_depth,
    saves,
    save_bytes,
    total_save_bytes
);

/// A world's limits, and how near it has come to them.
pub(crate) struct Gauge {
    limits: WorldLimits,
    pub peaks: Peaks,
}

impl Gauge {
    pub fn new(limits: WorldLimits) -> Self {
        Self {
            limits,
            peaks: Peaks::default(),
        }
    }

    /// Notes `count` in `peak`, and returns it.
    #[inline]
    pub fn note(peak: &AtomicUsize, count: usize) -> usize {
        if count > peak.load(Relaxed) {
            peak.store(count, Relaxed);
        }
        count
    }
}

impl Deref for Gauge {
    type Target = WorldLimits;

    fn deref(&self) -> &WorldLimits {
        &self.limits
    }
}

/// `Ok` if `$count` is within the limit `$limits.$field`, else the error that names it.
macro_rules! within {
    ($limits:expr, $field:ident, $count:expr) => {
        if $crate::limits::Gauge::note(&$limits.peaks.$field, $count) <= $limits.$field {
            Ok(())
        } else {
            Err($crate::WorldError::Limit {
                field: stringify!($field),
                value: $limits.$field,
            })
        }
    };
}
pub(crate) use within;
