//! Replays the runs that wait, and writes their verdicts.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Semaphore, broadcast};
use tokio::time::{Instant, sleep, timeout};
use vitrine_host::{RejectionKind, Rules, Verification};
use vitrine_net::queue::Outcome;

use crate::cluster::Cluster;
use crate::helper::process::{Helper, Lost};
use crate::helper::protocol::{Answer, Replay, Task};
use crate::metrics::{self, Metrics};
use crate::refusal::{Result, internal};
use crate::settings::Settings;
use crate::store::Store;
use crate::store::runs::{self, Job, Rejection, Verdict};
use crate::sync::lock;

/// More runs than this are refused until some are done.
pub const MOST_WAITING: i64 = 2000;
/// How many are with the workers at once.
const WITH_WORKERS: usize = 64;
const TRIES: usize = 3;
const IDLE: Duration = Duration::from_secs(120);
const RETRY_AFTER: Duration = Duration::from_secs(2);

/// The ids of the runs of each game. Games take turns, so a slow one holds up no other for long.
#[derive(Default)]
struct Turns(VecDeque<(String, VecDeque<String>)>);

impl Turns {
    fn push(&mut self, game: String, run: String) {
        match self.0.iter_mut().find(|(known, _)| *known == game) {
            Some((_, runs)) => runs.push_back(run),
            None => self.0.push_back((game, [run].into())),
        }
    }

    fn pop(&mut self) -> Option<String> {
        let (game, mut runs) = self.0.pop_front()?;
        let run = runs.pop_front();
        if !runs.is_empty() {
            self.0.push_back((game, runs));
        }
        run
    }
}

pub struct Judging {
    settings: Arc<Settings>,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
    cluster: Option<Arc<Cluster>>,
    turns: Mutex<Turns>,
    /// As many as there are runs in `turns`.
    waiting: Semaphore,
    /// The id of each run that has got its verdict.
    pub verdicts: broadcast::Sender<String>,
}

impl Judging {
    /// Takes up the runs that an earlier process has left.
    pub async fn start(
        settings: Arc<Settings>,
        store: Arc<Store>,
        metrics: Arc<Metrics>,
        cluster: Option<Arc<Cluster>>,
    ) -> Result<Arc<Self>> {
        let judges = cluster.as_ref().map_or(settings.jobs, |_| WITH_WORKERS);
        let judging = Arc::new(Self {
            settings,
            store,
            metrics,
            cluster,
            turns: Mutex::default(),
            waiting: Semaphore::new(0),
            verdicts: broadcast::Sender::new(WITH_WORKERS),
        });
        for (game, run) in judging.store.read(runs::unjudged).await? {
            judging.add(game, run);
        }
        for _ in 0..judges {
            tokio::spawn(judging.clone().judge());
        }
        Ok(judging)
    }

    pub fn is_full(&self) -> bool {
        self.metrics.waiting_runs.get() >= MOST_WAITING
    }

    /// The run must be in the store.
    pub fn add(&self, game: String, run: String) {
        self.metrics.waiting_runs.inc();
        lock(&self.turns).push(game, run);
        self.waiting.add_permits(1);
    }

    async fn next(&self) -> Option<String> {
        self.waiting.acquire().await.ok()?.forget();
        lock(&self.turns).pop()
    }

    async fn judge(self: Arc<Self>) {
        let mut helper = None;
        loop {
            let Ok(Some(run)) = timeout(IDLE, self.next()).await else {
                helper = None;
                continue;
            };
            // The run is stored, so trouble with the disk or the queue only delays it.
            while let Err(why) = self.settle(&run, &mut helper).await {
                (self.settings.log)(format!("warning: a run must wait: {why}"));
                sleep(RETRY_AFTER).await;
            }
            self.metrics.waiting_runs.dec();
            let _ = self.verdicts.send(run);
        }
    }

    async fn settle(&self, run: &str, helper: &mut Option<Helper>) -> Result {
        let id = run.to_owned();
        let Some(mut job) = self.store.read(move |db| runs::job(db, &id)).await? else {
            return Ok(());
        };
        let began = Instant::now();
        let recording = std::mem::take(&mut job.recording);
        let found = match &self.cluster {
            Some(cluster) => {
                self.warn_if_slow(replay_afar(cluster, &job, &recording))
                    .await?
            }
            None => self.replay_here(&job, recording, helper).await,
        };
        self.metrics
            .replay_seconds
            .observe(began.elapsed().as_secs_f64());
        let verdict = verdict(&job, found);
        let status = verdict.status();
        let id = run.to_owned();
        self.store
            .write(move |db| runs::judge(db, &id, &verdict))
            .await?;
        metrics::count(&self.metrics.runs, "status", status);
        Ok(())
    }

    async fn warn_if_slow<T>(&self, replay: impl Future<Output = T>) -> T {
        let mut replay = std::pin::pin!(replay);
        if let Ok(found) = timeout(self.settings.deadline, &mut replay).await {
            return found;
        }
        let seconds = self.settings.deadline.as_secs_f64();
        (self.settings.log)(format!(
            "warning: a run has waited {seconds} s; check that enough workers are running"
        ));
        replay.await
    }

    async fn replay_here(
        &self,
        job: &Job,
        recording: Vec<u8>,
        helper: &mut Option<Helper>,
    ) -> Found {
        let task = Task::Score(Replay {
            file: self.settings.build_path(job.build),
            rules: job.rules.clone().into(),
            recording,
            seed: job.seed,
        });
        let mut lost = Lost::Died;
        for _ in 0..TRIES {
            match self.ask(&task, helper).await {
                Ok(Answer::Verdict(json)) => {
                    return serde_json::from_str(&json?).map_err(|it| it.to_string());
                }
                Ok(_) => {}
                Err(why) => lost = why,
            }
            *helper = None;
            self.metrics.lost_helpers.inc();
            // Another try at a slow run would hold this place for as long.
            if let Lost::Late(_) = lost {
                break;
            }
        }
        Err(lost.to_string())
    }

    async fn ask(
        &self,
        task: &Task,
        helper: &mut Option<Helper>,
    ) -> std::result::Result<Answer, Lost> {
        let helper = match helper {
            Some(helper) => helper,
            none => none.insert(Helper::start(&self.settings, false).await?),
        };
        // It may have to load the game first.
        helper
            .ask(task, self.settings.deadline.saturating_mul(2))
            .await
    }
}

/// The error says why the machine gave no verification.
type Found = std::result::Result<Verification, String>;

async fn replay_afar(cluster: &Cluster, job: &Job, recording: &[u8]) -> Result<Found> {
    cluster.share(job.build).await?;
    let scored = cluster
        .client
        .score(job.build, job.rules.as_bytes(), recording, job.seed);
    match scored.await.map_err(internal)? {
        Outcome::Verified(found) => Ok(Ok(*found)),
        Outcome::Failed(why) => Ok(Err(why)),
        Outcome::Pending => Err(internal("its job is still pending")),
    }
}

fn verdict(job: &Job, found: Found) -> Verdict {
    let because = |kind: &str, reason| Rejection {
        kind: kind.into(),
        reason,
    };
    let found = match found {
        Ok(found) => found,
        Err(why) => return Verdict::Failed(because("system", why)),
    };
    if let Some(rejection) = found.rejection {
        let kind = serde_json::json!(rejection.kind);
        let why = because(kind.as_str().unwrap_or_default(), rejection.reason);
        return match rejection.kind {
            RejectionKind::System => Verdict::Failed(why),
            _ => Verdict::Rejected(why),
        };
    }
    // The ticket's age was held against the length that the door read.
    if found.ticks != u64::from(job.ticks) {
        return Verdict::Rejected(because("unreadable", "its length is ambiguous".into()));
    }
    let rules = Rules::parse("rules", job.rules.as_bytes()).unwrap_or_default();
    let scored = rules.scoring().and_then(|scoring| {
        let score = found.values.get(&scoring.value)?;
        Some((score.clone(), score.as_f64()?, scoring.lowest_wins))
    });
    let Some((score, number, lowest_wins)) = scored else {
        return Verdict::Rejected(because("value", "the rules' score is not a number".into()));
    };
    match job.claim {
        Some(claim) if claim != number => Verdict::Rejected(because(
            "claim",
            format!("the run scores {score}, and not the {claim} that was claimed"),
        )),
        _ => Verdict::Ranked {
            score,
            cost: if lowest_wins { number } else { -number },
            values: found.values,
        },
    }
}

#[cfg(test)]
mod tests {
    use vitrine_host::Overdue;

    use super::*;

    #[test]
    fn games_take_turns() {
        let mut turns = Turns::default();
        for run in ["a1", "a2", "a3", "b1", "c1", "b2"] {
            turns.push(run[..1].into(), run.into());
        }
        let order: Vec<_> = std::iter::from_fn(|| turns.pop()).collect();
        assert_eq!(order, ["a1", "b1", "c1", "a2", "b2", "a3"]);
    }

    #[test]
    fn a_machine_that_gives_up_rejects_no_run() {
        let job = Job {
            build: vitrine_host::Hash([0; 32]),
            seed: 0,
            rules: String::new(),
            ticks: 1,
            claim: None,
            recording: Vec::new(),
        };
        let late = Verification::overdue(&Overdue::Late(Duration::ZERO));
        let found = [
            Ok(late),
            Err("lost".into()),
            Ok(Verification::unreadable("")),
        ];
        let statuses = found.map(|found| verdict(&job, found).status());
        assert_eq!(statuses, ["failed", "failed", "rejected"]);
    }
}
