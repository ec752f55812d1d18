//! The helper that plays all the rooms of one game.
//!
//! It only follows what the rooms have ordered, so no player waits for it. If it is lost, each
//! room has a new one play its ticks again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, Weak};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use vitrine_host::Hash;

use crate::helper::process::{Helper, Lost};
use crate::helper::protocol::{Answer, Outcome, Pulse, Report, RoomTask, Task, encode};
use crate::metrics::Metrics;
use crate::settings::Settings;
use crate::sync::lock;

/// It sends two pulses a second.
const LONGEST_SILENCE: Duration = Duration::from_secs(15);
const MOST_TASKS_A_WRITE: usize = 1024;

/// What a room hears of its run.
pub enum News {
    /// A tick, and the state at its end.
    State(u64, Vec<u8>),
    Ended(Outcome),
    /// The match cannot go on, for this reason.
    Broken(String),
    /// The helper is gone. With no reason, that was another room's doing.
    Lost(Option<Lost>),
}

struct Followed {
    /// It tells one helper from another.
    tasks: UnboundedSender<Task>,
    news: UnboundedSender<News>,
    bytes: u64,
}

#[derive(Default)]
struct Registry {
    helpers: HashMap<Hash, mpsc::WeakUnboundedSender<Task>>,
    rooms: HashMap<u64, Followed>,
    last_id: u64,
}

pub struct Followers {
    settings: Arc<Settings>,
    metrics: Arc<Metrics>,
    registry: Mutex<Registry>,
}

/// A room's run. A helper ends with the last of these.
pub struct Follower {
    id: u64,
    tasks: UnboundedSender<Task>,
    pub news: UnboundedReceiver<News>,
    followers: Weak<Followers>,
}

impl Follower {
    pub fn send(&self, task: RoomTask) {
        // If the helper is gone, news of that is on its way.
        let _ = self.tasks.send(Task::Room(self.id, task));
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.send(RoomTask::Forget);
        if let Some(followers) = self.followers.upgrade() {
            let mut registry = followers.registry();
            registry.rooms.remove(&self.id);
            followers.metrics.room_bytes.set(registry.bytes() as i64);
        }
    }
}

impl Registry {
    fn bytes(&self) -> u64 {
        self.rooms.values().map(|room| room.bytes).sum()
    }

    fn tell(&self, id: u64, news: News) {
        if let Some(room) = self.rooms.get(&id) {
            let _ = room.news.send(news);
        }
    }
}

impl Followers {
    pub fn new(settings: Arc<Settings>, metrics: Arc<Metrics>) -> Self {
        let registry = Mutex::default();
        Self {
            settings,
            metrics,
            registry,
        }
    }

    fn registry(&self) -> MutexGuard<'_, Registry> {
        lock(&self.registry)
    }

    /// Whether the runs leave the memory for another.
    pub fn has_room(&self) -> bool {
        self.registry().bytes() < self.settings.room_bytes / 4 * 3
    }

    pub fn follow(self: &Arc<Self>, build: Hash, start: &str, rules: &str) -> Follower {
        let mut registry = self.registry();
        registry
            .helpers
            .retain(|_, tasks| tasks.upgrade().is_some_and(|it| !it.is_closed()));
        let running = registry
            .helpers
            .get(&build)
            .and_then(|tasks| tasks.upgrade());
        let tasks = running.unwrap_or_else(|| {
            let (tasks, inbox) = mpsc::unbounded_channel();
            registry.helpers.insert(build, tasks.downgrade());
            tokio::spawn(self.clone().supervise(inbox));
            tasks
        });
        registry.last_id += 1;
        let id = registry.last_id;
        let (sender, news) = mpsc::unbounded_channel();
        let followed = Followed {
            tasks: tasks.clone(),
            news: sender,
            bytes: 0,
        };
        registry.rooms.insert(id, followed);
        let followers = Arc::downgrade(self);
        let follower = Follower {
            id,
            tasks,
            news,
            followers,
        };
        follower.send(RoomTask::Open {
            file: self.settings.build_path(build),
            start: start.into(),
            rules: rules.into(),
        });
        follower
    }

    async fn supervise(self: Arc<Self>, mut inbox: UnboundedReceiver<Task>) {
        let lost = match self.talk(&mut inbox).await {
            Ok(None) => return,
            Ok(Some(culprit)) => {
                let why = "the game has taken too long over one step for this server";
                self.registry().tell(culprit, News::Broken(why.into()));
                None
            }
            Err(lost) => Some(lost),
        };
        self.metrics.lost_helpers.inc();
        let mut registry = self.registry();
        inbox.close();
        for (_, room) in registry.rooms.extract_if(|_, room| room.tasks.is_closed()) {
            let _ = room.news.send(News::Lost(lost.clone()));
        }
    }

    /// Ends with the last room, or with the one that is stuck.
    async fn talk(&self, inbox: &mut UnboundedReceiver<Task>) -> Result<Option<u64>, Lost> {
        let mut helper = Helper::start(&self.settings, true).await?;
        let feed = async {
            let mut tasks = Vec::new();
            while inbox.recv_many(&mut tasks, MOST_TASKS_A_WRITE).await > 0 {
                let messages = tasks.drain(..).map(|task| encode(&task));
                let messages: std::io::Result<Vec<_>> = messages.collect();
                let bytes = messages.map_err(|_| Lost::Died)?.concat();
                helper
                    .input
                    .write_all(&bytes)
                    .await
                    .map_err(|_| Lost::Died)?;
            }
            Ok(None)
        };
        let listen = async {
            loop {
                match helper.answers.next(LONGEST_SILENCE).await? {
                    Answer::Room(id, Report::Stuck) => return Ok(Some(id)),
                    Answer::Room(id, Report::State(tick, file)) => {
                        self.registry().tell(id, News::State(tick, file))
                    }
                    Answer::Room(id, Report::Ended(outcome)) => {
                        self.registry().tell(id, News::Ended(outcome))
                    }
                    Answer::Pulse(pulse) => self.note_pulse(&pulse),
                    _ => return Err(Lost::Died),
                }
            }
        };
        tokio::select! {
            ended = feed => ended,
            ended = listen => ended,
        }
    }

    fn note_pulse(&self, pulse: &Pulse) {
        self.metrics.ticks.inc_by(pulse.ticks);
        self.metrics.late_ticks.inc_by(pulse.late_ticks);
        let mut registry = self.registry();
        for (id, bytes) in &pulse.bytes {
            if let Some(room) = registry.rooms.get_mut(id) {
                room.bytes = *bytes;
            }
        }
        while registry.bytes() > self.settings.room_bytes
            && let Some(largest) = registry.rooms.values_mut().max_by_key(|room| room.bytes)
        {
            largest.bytes = 0;
            let why = "the server's rooms have run out of memory, and this one took the most";
            let _ = largest.news.send(News::Broken(why.into()));
        }
        self.metrics.room_bytes.set(registry.bytes() as i64);
    }
}
