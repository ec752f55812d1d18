//! Puts jobs in a queue, and waits for their results.

use std::collections::VecDeque;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::runtime::Runtime;
use tokio::sync::{Mutex, OnceCell};
use tokio::time::{Instant, sleep};
use vitrine_host::Hash;
use vitrine_host::format::MAX_GAME_BYTES;

use super::client::{Client, Outcome, POLL, ROLL_CALL};
use super::connection::{Connection, runtime};
use super::error::{QueueError, Result};
use super::messages::{Job, job_id};
use super::storage::patiently;

/// How many recordings are on their way, and so in memory, at once.
const SENT_AT_ONCE: usize = 16;
/// How many of the oldest open jobs are asked about at once. Workers take jobs in order.
const ASKED_AT_ONCE: usize = 64;

/// A connection for submitting jobs.
pub struct Submitter {
    client: Client,
    runtime: Runtime,
}

impl Submitter {
    /// Connects, and makes the queue if it is missing.
    ///
    /// # Errors
    /// If no server lets it in, or the server has no JetStream.
    pub fn connect(connection: &Connection) -> Result<Self> {
        let runtime = runtime(0)?;
        let client = runtime.block_on(Client::connect(connection, drop))?;
        Ok(Self { client, runtime })
    }

    /// Queues a job for each recording, and gives their ids in order. A job that has a result is
    /// left alone, and one that failed is tried again.
    ///
    /// # Errors
    /// If a file is too large, or the server stays away or full for a minute. Some jobs may have
    /// been queued by then.
    pub fn submit(
        &self,
        game_file: &[u8],
        rules: Option<&[u8]>,
        recordings: impl IntoIterator<Item = Vec<u8>>,
    ) -> Result<Vec<Hash>> {
        if game_file.len() as u64 > MAX_GAME_BYTES {
            return Err(QueueError::TooLarge("game", MAX_GAME_BYTES));
        }
        let storage = &self.client.storage;
        let game = Hash::of(game_file);
        let rules_hash = rules.map(Hash::of);
        let game_replaced = OnceCell::new();
        // Queueing may take longer than the server keeps a game.
        let checked = Mutex::new(None::<(Instant, Duration)>);
        let keep_game = async || -> Result<()> {
            let mut checked = checked.lock().await;
            if checked.is_none_or(|(when, freshness)| when.elapsed() > freshness) {
                storage.upload(game, game_file, false).await?;
                *checked = Some((Instant::now(), storage.freshness().await?));
            }
            Ok(())
        };
        let submit = async |recording: &[u8]| -> Result<Hash> {
            let id = job_id(game, Hash::of(recording), rules_hash);
            let (is_done, failure) = tokio::try_join!(storage.has_result(id), storage.failure(id))?;
            if is_done {
                return Ok(id);
            }
            keep_game().await?;
            // A damaged object may be why it failed.
            let replace = failure.is_some();
            if replace {
                let upload = || storage.upload(game, game_file, true);
                game_replaced.get_or_try_init(upload).await?;
                storage.forget_failure(id).await?;
            }
            let job = Job::V1 {
                game,
                recording: storage.pack("recording", recording, replace).await?,
                rules: match rules {
                    Some(rules) => Some(storage.pack("rules file", rules, replace).await?),
                    None => None,
                },
            };
            storage.enqueue(&job).await?;
            Ok(id)
        };
        let submit = &submit;
        self.runtime.block_on(async {
            stream::iter(recordings)
                .map(|recording| async move { patiently(|| submit(&recording)).await })
                .buffered(SENT_AT_ONCE)
                .try_collect()
                .await
        })
    }

    /// Waits until no job is pending, or `timeout` has passed, through any restart of the server.
    /// `settled` is called with the index of each job as it ends.
    pub fn wait(
        &self,
        jobs: &[Hash],
        timeout: Option<Duration>,
        mut settled: impl FnMut(usize),
    ) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Pending; jobs.len()];
        let mut open: VecDeque<_> = (0..jobs.len()).collect();
        let began = Instant::now();
        let mut next_roll_call = began + ROLL_CALL;
        self.runtime.block_on(async {
            while !open.is_empty() {
                // Once time is up, every open job gets one last look.
                let is_late = timeout.is_some_and(|timeout| began.elapsed() >= timeout);
                let asked: Vec<_> = open.drain(..open.len().min(ASKED_AT_ONCE)).collect();
                let calls_roll = Instant::now() > next_roll_call;
                let ask = |&index: &usize| self.client.outcome(jobs[index], calls_roll);
                let answers = join_all(asked.iter().map(ask)).await;
                let is_server_away = answers.iter().all(Option::is_none);
                let mut is_early = false;
                for (index, answer) in asked.into_iter().zip(answers).rev() {
                    match answer.filter(|outcome| *outcome != Outcome::Pending) {
                        Some(outcome) => {
                            outcomes[index] = outcome;
                            settled(index);
                        }
                        None if is_late => {}
                        None => {
                            open.push_front(index);
                            is_early = true;
                        }
                    }
                }
                if is_late && is_server_away {
                    break;
                }
                if is_early {
                    if calls_roll {
                        next_roll_call = Instant::now() + ROLL_CALL;
                    }
                    sleep(POLL).await;
                }
            }
        });
        outcomes
    }
}
