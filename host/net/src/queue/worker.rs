//! Takes jobs from a queue and verifies them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use async_nats::connection::State;
use async_nats::jetstream::consumer::PullConsumer;
use async_nats::jetstream::{AckKind, Message};
use futures_util::StreamExt;
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};
use vitrine_host::{Hash, Options, RejectionKind, Rules};

use super::connection::{Connection, runtime};
use super::error::{QueueError, Result, cannot, process};
use super::games::Games;
use super::log::{Event, Log};
use super::messages::{FailedJob, Job, decode, encode};
use super::signals::Signals;
use super::storage::{Storage, patiently};
use super::timed::Timed;

/// A job is tried this often.
const MOST_DELIVERIES: i64 = 5;
/// From this delivery on a job has a worker to itself. If it is what kills workers, it then uses
/// up no other job's deliveries.
const ALONE_FROM: i64 = 3;
const HEARTBEAT: Duration = Duration::from_millis(500);
const RETRY_DELAY: Duration = Duration::from_millis(500);
/// How long one request for a job waits at the server.
const PULL: Duration = Duration::from_secs(1);
const LONGEST_REASON: usize = 2000;

/// A worker's settings.
#[derive(Clone, Debug)]
pub struct Worker {
    /// How many jobs run at once; at least one does.
    pub jobs: u16,
    /// How many loaded games are kept.
    pub games: usize,
    /// How long a worker may be silent before its jobs go to others, for the whole queue. Less
    /// than two seconds is taken as two.
    pub lease: Duration,
    /// How long loading a game may take, and again each recording. A job that takes longer fails
    /// without a result.
    pub deadline: Duration,
    /// How games are loaded. No job can change these limits.
    pub options: Options,
}

impl Worker {
    /// Works until the process gets `SIGTERM` or `SIGINT`, then finishes the jobs that it has.
    /// At a second signal it returns at once, and they go to other workers.
    ///
    /// # Errors
    /// If the queue cannot be opened at the start. Later trouble is logged and outlasted.
    pub fn run(
        mut self,
        connection: &Connection,
        log: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<()> {
        self.jobs = self.jobs.max(1);
        self.lease = self.lease.max(4 * HEARTBEAT);
        let runtime = runtime(self.jobs.into())?;
        let result = runtime.block_on(self.serve(connection, Arc::new(log)));
        runtime.shutdown_background();
        result
    }

    async fn serve(self, connection: &Connection, log: Log) -> Result<()> {
        let client = connection.open(log.clone()).await?;
        let storage = Storage::open(client, &connection.queue).await?;
        let consumer = storage.consumer(self.lease).await?;
        let mut signals = Signals::listen().map_err(process)?;
        log(Event::Ready {
            queue: connection.queue.clone(),
            jobs: self.jobs,
        });
        let shift = Arc::new(Shift {
            games: Games::new(self.options.clone(), self.games),
            timed: Timed::new(self.deadline, self.jobs.into()),
            settings: self,
            queue: connection.queue.clone(),
            is_draining: AtomicBool::new(false),
            storage,
            log,
        });
        let two_signals = async {
            signals.next().await;
            shift.is_draining.store(true, Relaxed);
            (shift.log)(Event::Draining);
            signals.next().await;
        };
        tokio::select! {
            () = two_signals => {}
            () = shift.take_jobs(&consumer) => {}
        }
        (shift.log)(Event::Stopped);
        Ok(())
    }
}

/// What the jobs of a running worker share.
struct Shift {
    settings: Worker,
    queue: String,
    storage: Storage,
    games: Games,
    timed: Timed,
    is_draining: AtomicBool,
    log: Log,
}

impl Shift {
    /// Asks for a job only when there is room to run it, so none waits here while others idle.
    async fn take_jobs(self: &Arc<Self>, consumer: &PullConsumer) {
        let all = u32::from(self.settings.jobs);
        let room = Arc::new(Semaphore::new(all as usize));
        while let Ok(place) = room.clone().acquire_owned().await {
            if self.is_draining.load(Relaxed) {
                break;
            }
            let Some(message) = self.next_message(consumer).await else {
                continue;
            };
            let delivery = message.info().map_or(1, |info| info.delivered);
            if delivery >= ALONE_FROM {
                let alone = async {
                    let _others = room.acquire_many(all - 1).await;
                    self.settle(&message, delivery).await;
                };
                holding(&message, alone).await;
            } else {
                let shift = self.clone();
                tokio::spawn(async move {
                    holding(&message, shift.settle(&message, delivery)).await;
                    drop(place);
                });
            }
        }
        let _finished = room.acquire_many(all).await;
        let _ = timeout(PULL, self.storage.client.flush()).await;
    }

    async fn next_message(&self, consumer: &PullConsumer) -> Option<Message> {
        let client = &self.storage.client;
        if client.connection_state() != State::Connected {
            sleep(Duration::from_millis(100)).await;
            return None;
        }
        let pull = async {
            let request = consumer.batch().max_messages(1).expires(PULL).messages();
            let mut batch = request.await.map_err(cannot("ask for a job"))?;
            batch.next().await.transpose().map_err(cannot("get a job"))
        };
        let pulled = timeout(3 * PULL, pull).await.map_err(cannot("get a job"));
        match pulled.flatten() {
            Ok(message) => return message,
            Err(error) => (self.log)(Event::trouble(error)),
        }
        // The server may have come back without its store.
        let mend = async {
            let storage = Storage::open(client.clone(), &self.queue).await?;
            storage.consumer(self.settings.lease).await
        };
        if let Ok(Err(error)) = timeout(3 * PULL, mend).await {
            (self.log)(Event::trouble(error));
        }
        sleep(RETRY_DELAY).await;
        None
    }

    /// Takes a message out of the queue only once its result, or its failure, is stored.
    async fn settle(&self, message: &Message, delivery: i64) {
        let parsed: Result<Job> = decode("job", &message.payload);
        // A submitter waits under the id in the subject, even for a job of a later version.
        let named = || message.subject.rsplit('.').next()?.parse().ok();
        let job = match &parsed {
            Ok(job) => job.id(),
            Err(_) => named().unwrap_or_else(|| Hash::of(&message.payload)),
        };
        (self.log)(Event::Started { job, delivery });
        let attempt = async { self.attempt(job, parsed?, delivery).await };
        let event = match attempt.await {
            Ok(event) => event,
            Err(error) => {
                let reason = error.to_string().chars().take(LONGEST_REASON).collect();
                // Another try at a slow job would hold another worker for as long.
                if delivery < MOST_DELIVERIES && !matches!(error, QueueError::Overdue(_)) {
                    Event::Retry { job, reason }
                } else {
                    self.give_up(job, message, delivery, reason).await
                }
            }
        };
        let answer = match event {
            Event::Retry { .. } => AckKind::Nak(Some(RETRY_DELAY)),
            _ => AckKind::Ack,
        };
        // If this is lost, the job comes again and is found settled.
        let _ = timeout(PULL, message.ack_with(answer)).await;
        (self.log)(event);
    }

    async fn attempt(&self, job: Hash, content: Job, delivery: i64) -> Result<Event> {
        let (storage, began) = (&self.storage, Instant::now());
        if patiently(|| storage.has_result(job)).await? {
            return Ok(Event::Duplicate { job });
        }
        if delivery > MOST_DELIVERIES {
            let why = format!(
                "no worker finished it in {MOST_DELIVERIES} deliveries; it may be what ends them"
            );
            return Err(QueueError::Unusable("job", why));
        }
        let (game, recording, rules, seed) = match content {
            Job::V1 {
                game,
                recording,
                rules,
            } => (game, recording, rules, None),
            Job::Score {
                game,
                recording,
                rules,
                seed,
            } => (game, recording, Some(rules), Some(seed)),
        };
        let game = self
            .games
            .get(game, storage, &self.timed, &self.log)
            .await?;
        let recording = storage.unpack("recording", recording).await?;
        let rules = match rules {
            Some(rules) => Some(storage.unpack("rules file", rules).await?),
            None => None,
        };
        let rules = rules.map_or(Ok(Rules::default()), |rules| Rules::parse("rules", &rules));
        let rules = rules.map_err(|error| QueueError::Unusable("rules file", error.to_string()))?;
        let verify = move |deadline: &mut vitrine_host::Deadline| match seed {
            Some(seed) => deadline.score(&game, recording, rules, seed),
            None => deadline.verify(&game, recording, &Arc::new(rules)),
        };
        let verification = self.timed.run(verify).await?;
        let verification = match &verification.rejection {
            // A result is for ever, and this one would be about the machine.
            Some(why) if why.kind == RejectionKind::System => return Err(process(why)),
            _ => encode(&verification),
        };
        let is_first = patiently(|| storage.write_result(job, &verification)).await?;
        let ms = began.elapsed().as_millis() as u64;
        Ok(match is_first {
            true => Event::Done { job, ms },
            false => Event::Duplicate { job },
        })
    }

    async fn give_up(
        &self,
        job: Hash,
        message: &Message,
        deliveries: i64,
        reason: String,
    ) -> Event {
        let keep = || async {
            let failure = FailedJob::V1 {
                reason: reason.clone(),
                deliveries,
                message: self.storage.pack("job", &message.payload, false).await?,
            };
            self.storage.write_failure(job, &failure).await
        };
        let kept = patiently(keep).await;
        match kept {
            Ok(()) => Event::Failed { job, reason },
            Err(error) => Event::Retry {
                job,
                reason: error.to_string(),
            },
        }
    }
}

/// Does `work` while telling the server that the message is in hand.
async fn holding(message: &Message, work: impl Future<Output = ()>) {
    let heartbeat = async {
        loop {
            sleep(HEARTBEAT).await;
            let _ = message.ack_with(AckKind::Progress).await;
        }
    };
    tokio::select! {
        biased;
        () = work => {}
        () = heartbeat => {}
    }
}
