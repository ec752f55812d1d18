//! What a worker tells its owner.

use std::sync::Arc;

use serde::Serialize;
use vitrine_host::Hash;

/// One line of a worker's log. `job` is a job's id, and `delivery` counts from 1.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum Event {
    /// A server let the worker in, for the first time or again.
    Connected,
    /// The connection was lost.
    Disconnected,
    /// The worker takes up to `jobs` at once from `queue`.
    Ready { queue: String, jobs: u16 },
    /// A game was downloaded and compiled.
    Loaded { game: Hash },
    /// A job was taken.
    Started { job: Hash, delivery: i64 },
    /// A job's result was written, `ms` milliseconds after it was taken.
    Done { job: Hash, ms: u64 },
    /// A job had a result already.
    Duplicate { job: Hash },
    /// A job could not be done, and goes back in the queue.
    Retry { job: Hash, reason: String },
    /// A job was taken out of the queue, and is kept with its reason.
    Failed { job: Hash, reason: String },
    /// Something went wrong with the server. The worker carries on.
    Trouble { reason: String },
    /// The worker takes no more jobs, and finishes those that it has.
    Draining,
    /// The worker has ended.
    Stopped,
}

impl Event {
    pub(super) fn trouble(reason: impl ToString) -> Self {
        Self::Trouble {
            reason: reason.to_string(),
        }
    }
}

pub(super) type Log = Arc<dyn Fn(Event) + Send + Sync>;
