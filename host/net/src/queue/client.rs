//! A queue as an async program sees it.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{Instant, sleep};
use vitrine_host::{Hash, Verification};

use super::connection::Connection;
use super::error::{QueueError, Result};
use super::log::Event;
use super::messages::{Job, decode};
use super::storage::{Storage, patiently};

pub const POLL: Duration = Duration::from_millis(100);
/// How often the queue is asked whether the open jobs are still in it.
pub const ROLL_CALL: Duration = Duration::from_secs(1);
const EXPIRED: &str =
    "the job has left the queue and has no result, as after an age limit; submit it again";

/// What has become of a job.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// A worker verified it.
    Verified(Box<Verification>),
    /// It was taken out of the queue, for this reason.
    Failed(String),
    /// Neither, so far.
    Pending,
}

/// A connection to a queue, for a program that runs tokio.
pub struct Client {
    pub(super) storage: Storage,
}

impl Client {
    /// Connects, and makes the queue if it is missing. `log` hears what becomes of the connection.
    ///
    /// # Errors
    /// If no server lets it in, or the server has no JetStream.
    pub async fn connect(
        connection: &Connection,
        log: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self> {
        let client = connection.open(Arc::new(log)).await?;
        let storage = Storage::open(client, &connection.queue).await?;
        Ok(Self { storage })
    }

    /// The connection itself, for subjects that are the caller's own.
    pub fn nats(&self) -> &async_nats::Client {
        &self.storage.client
    }

    /// Whether the object store has a fresh copy of the file with this hash.
    ///
    /// # Errors
    /// If the server stays away for a minute.
    pub async fn has_file(&self, hash: Hash) -> Result<bool> {
        patiently(|| self.storage.is_fresh(hash)).await
    }

    /// Puts a file in the object store, under its `hash`.
    ///
    /// # Errors
    /// If the server stays away or full for a minute.
    pub async fn put_file(&self, hash: Hash, file: &[u8]) -> Result<()> {
        patiently(|| self.storage.upload(hash, file, false)).await
    }

    /// Downloads a file of at most `largest` bytes.
    ///
    /// # Errors
    /// If it is missing, damaged or larger, or the server stays away for a minute.
    pub async fn get_file(&self, hash: Hash, largest: u64) -> Result<Vec<u8>> {
        patiently(|| self.storage.download("file", hash, largest)).await
    }

    /// Has a worker [score](vitrine_host::Game::score) a recording of a game that is
    /// [in the store](Self::put_file), and waits until the job is no longer pending.
    ///
    /// # Errors
    /// If the server stays away or full for a minute before the job is queued.
    pub async fn score(
        &self,
        game: Hash,
        rules: &[u8],
        recording: &[u8],
        seed: u64,
    ) -> Result<Outcome> {
        let storage = &self.storage;
        let enqueue = || async {
            let job = Job::Score {
                game,
                recording: storage.pack("recording", recording, false).await?,
                rules: storage.pack("rules file", rules, false).await?,
                seed,
            };
            if !storage.has_result(job.id()).await? {
                if storage.failure(job.id()).await?.is_some() {
                    storage.forget_failure(job.id()).await?;
                }
                storage.enqueue(&job).await?;
            }
            Ok(job.id())
        };
        let job = patiently(enqueue).await?;
        let began = Instant::now();
        loop {
            // Most runs take moments, and those that wait in a long queue need no haste.
            sleep((began.elapsed() / 4).clamp(POLL / 10, ROLL_CALL)).await;
            let outcome = self.outcome(job, began.elapsed() > ROLL_CALL).await;
            if let Some(ended) = outcome.filter(|it| *it != Outcome::Pending) {
                return Ok(ended);
            }
        }
    }

    /// `None` if the server does not answer. With `calls_roll`, a job that is gone has failed.
    pub(super) async fn outcome(&self, job: Hash, calls_roll: bool) -> Option<Outcome> {
        let outcome = self.stored_outcome(job).await?;
        if outcome != Outcome::Pending
            || !calls_roll
            || self.storage.is_queued(job).await.unwrap_or(true)
        {
            return Some(outcome);
        }
        // It may have ended a moment ago, and a replica may not know yet.
        sleep(5 * POLL).await;
        Some(match self.stored_outcome(job).await? {
            Outcome::Pending => Outcome::Failed(EXPIRED.into()),
            ended => ended,
        })
    }

    async fn stored_outcome(&self, job: Hash) -> Option<Outcome> {
        let look = async {
            if let Some(json) = self.storage.result(job).await? {
                return decode("result", &json).map(Outcome::Verified);
            }
            let failure = self.storage.failure(job).await?;
            Ok(failure.map_or(Outcome::Pending, Outcome::Failed))
        };
        match look.await {
            Ok(outcome) => Some(outcome),
            Err(QueueError::Server { .. }) => None,
            Err(error) => Some(Outcome::Failed(error.to_string())),
        }
    }
}
