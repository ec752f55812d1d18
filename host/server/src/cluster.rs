//! Other machines, over NATS: workers that replay runs, and servers that hold rooms.
//!
//! `docs/spec/protocols.md` gives the subjects and the messages.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep, timeout};
use vitrine_host::Hash;
use vitrine_host::format::{MAX_JSON_BYTES, write_atomic};
use vitrine_net::queue::async_nats::{self, RequestErrorKind, Subscriber};
use vitrine_net::queue::{Client, Connection, Event};

use crate::error::ServeError;
use crate::random;
use crate::refusal::{Kind, Refusal, Result, internal, no_such};
use crate::rooms::Rooms;
use crate::rooms::order::{Closed, Order, Reply};
use crate::settings::{PublicUrl, Settings};
use crate::store::rooms::MatchResult;
use crate::sync::{blocking, lock};

const BEAT: Duration = Duration::from_secs(1);
const FORGOTTEN_AFTER: Duration = Duration::from_secs(5);
/// How long another server may take to answer, and to fetch a game before it opens a room.
const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_TO_OPEN: Duration = Duration::from_secs(30);

#[derive(Serialize, Deserialize)]
#[serde(tag = "vitrine")]
enum Message {
    #[serde(rename = "room-host/1")]
    Host {
        id: String,
        url: String,
        space: usize,
    },
    #[serde(rename = "room-order/1")]
    Order { code: String, order: Order },
    #[serde(rename = "room-result/1")]
    Result {
        code: String,
        result: Option<MatchResult>,
        recording: Option<Hash>,
    },
}

/// A server that holds rooms for this arcade.
struct Host {
    url: PublicUrl,
    space: usize,
    heard: Instant,
}

pub struct Cluster {
    pub client: Client,
    settings: Arc<Settings>,
    prefix: String,
    hosts: Mutex<HashMap<String, Host>>,
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("messages have string keys")
}

fn away(why: impl std::fmt::Display) -> Refusal {
    Kind::Busy.because(format_args!(
        "another machine of this arcade does not answer ({why}); try again"
    ))
}

impl Cluster {
    pub async fn connect(
        connection: &Connection,
        settings: Arc<Settings>,
    ) -> std::result::Result<Self, ServeError> {
        let log = settings.log.clone();
        let tell = move |event| match event {
            Event::Connected => log("connected to the NATS server".into()),
            Event::Disconnected => log("warning: the NATS server is away; reconnecting".into()),
            _ => {}
        };
        Ok(Self {
            client: Client::connect(connection, tell).await?,
            prefix: format!("vitrine.{}.rooms", connection.queue),
            hosts: Mutex::default(),
            settings,
        })
    }

    pub fn is_connected(&self) -> bool {
        self.client.nats().connection_state() == async_nats::connection::State::Connected
    }

    /// Puts a game where the other machines find it.
    pub async fn share(&self, build: Hash) -> Result {
        if !self.client.has_file(build).await.map_err(away)? {
            let file = tokio::fs::read(self.settings.build_path(build))
                .await
                .map_err(internal)?;
            self.client.put_file(build, &file).await.map_err(away)?;
        }
        Ok(())
    }

    fn hosts(&self) -> MutexGuard<'_, HashMap<String, Host>> {
        let mut hosts = lock(&self.hosts);
        hosts.retain(|_, host| host.heard.elapsed() < FORGOTTEN_AFTER);
        hosts
    }

    /// The address and id of the host with the most space, if that is more than `own`.
    pub fn roomiest(&self, own: usize) -> Option<(String, String)> {
        let mut hosts = self.hosts();
        let roomier = hosts.iter_mut().filter(|(_, host)| host.space > own);
        let (id, host) = roomier.max_by_key(|(_, host)| host.space)?;
        // Its next beat says so too, but many rooms may open before that.
        host.space -= 1;
        Some((host.url.socket_origin(), id.clone()))
    }

    /// Has a host do something to one of its rooms.
    pub async fn order(&self, host: &str, code: &str, order: Order) -> Result<Reply> {
        let mut patience = PATIENCE;
        if let Order::Open(plan) = &order {
            timeout(PATIENCE_TO_OPEN, self.share(plan.build))
                .await
                .map_err(away)??;
            patience = PATIENCE_TO_OPEN;
        }
        let code = code.into();
        self.request(
            &format!("host.{host}"),
            &Message::Order { code, order },
            patience,
        )
        .await
    }

    async fn request<T: DeserializeOwned>(
        &self,
        subject: &str,
        message: &Message,
        time: Duration,
    ) -> Result<T> {
        let request = async_nats::Request::new()
            .payload(encode(message).into())
            .timeout(Some(time));
        let answer = self
            .client
            .nats()
            .send_request(format!("{}.{subject}", self.prefix), request);
        let answer = answer.await.map_err(|error| match error.kind() {
            RequestErrorKind::NoResponders => no_such("room"),
            _ => away(error),
        })?;
        serde_json::from_slice(&answer.payload).map_err(internal)?
    }

    async fn subscribe(&self, subject: &str) -> std::io::Result<Subscriber> {
        let subscribed = self
            .client
            .nats()
            .subscribe(format!("{}.{subject}", self.prefix));
        subscribed.await.map_err(std::io::Error::other)
    }

    /// Answers each message on a task of its own.
    fn answer<T: Serialize + Send, F: Future<Output = Result<T>> + Send>(
        self: &Arc<Self>,
        mut messages: Subscriber,
        handle: impl Fn(Arc<Self>, Message) -> F + Clone + Send + 'static,
    ) {
        let cluster = self.clone();
        tokio::spawn(async move {
            while let Some(async_nats::Message { payload, reply, .. }) = messages.next().await {
                let cluster = cluster.clone();
                let handle = handle.clone();
                tokio::spawn(async move {
                    let answer = match serde_json::from_slice(&payload) {
                        Ok(message) => handle(cluster.clone(), message).await,
                        Err(why) => Err(internal(format_args!(
                            "another server has another version: {why}"
                        ))),
                    };
                    if let Some(subject) = reply {
                        // If it is lost, the other side asks again or gives up.
                        let _ = cluster
                            .client
                            .nats()
                            .publish(subject, encode(&answer).into())
                            .await;
                    }
                });
            }
        });
    }

    /// Listens for hosts, and has `keep` store their results.
    pub async fn be_arcade<F: Future<Output = Result> + Send>(
        self: &Arc<Self>,
        keep: impl Fn(Closed) -> F + Clone + Send + Sync + 'static,
    ) -> std::io::Result<()> {
        self.answer(self.subscribe("arcade").await?, move |cluster, message| {
            let keep = keep.clone();
            async move {
                match message {
                    Message::Host { id, url, space } => cluster.note_host(id, &url, space),
                    Message::Result {
                        code,
                        result,
                        recording,
                    } => {
                        let recording = match recording {
                            Some(hash) => Some(
                                cluster
                                    .client
                                    .get_file(hash, MAX_JSON_BYTES)
                                    .await
                                    .map_err(away)?,
                            ),
                            None => None,
                        };
                        keep(Closed {
                            code,
                            result,
                            recording,
                        })
                        .await
                    }
                    Message::Order { .. } => Err(no_such("room")),
                }
            }
        });
        Ok(())
    }

    fn note_host(&self, id: String, url: &str, space: usize) -> Result {
        let url: PublicUrl = url.parse().map_err(internal)?;
        let origin = url.origin().to_owned();
        let heard = Instant::now();
        if self
            .hosts()
            .insert(id, Host { url, space, heard })
            .is_none()
        {
            (self.settings.log)(format!("{origin} holds rooms for this arcade"));
        }
        Ok(())
    }

    /// Offers `rooms` to the arcade, for as long as the process lives.
    pub async fn be_host(
        self: &Arc<Self>,
        rooms: Arc<Rooms>,
        url: PublicUrl,
    ) -> std::io::Result<()> {
        let id = random::token();
        let held = rooms.clone();
        self.answer(
            self.subscribe(&format!("host.{id}")).await?,
            move |cluster, message| {
                let rooms = held.clone();
                async move {
                    let Message::Order { code, order } = message else {
                        return Err(no_such("room"));
                    };
                    if let Order::Open(plan) = &order {
                        cluster.fetch(plan.build).await?;
                    }
                    rooms.obey(&code, order).await
                }
            },
        );
        let cluster = self.clone();
        tokio::spawn(async move {
            loop {
                let beat = Message::Host {
                    id: id.clone(),
                    url: url.origin().into(),
                    space: rooms.space(),
                };
                let subject = format!("{}.arcade", cluster.prefix);
                let _ = cluster
                    .client
                    .nats()
                    .publish(subject, encode(&beat).into())
                    .await;
                sleep(BEAT).await;
            }
        });
        Ok(())
    }

    async fn fetch(&self, build: Hash) -> Result {
        let path = self.settings.build_path(build);
        if !path.exists() {
            let largest = self.settings.options.limits.largest_game_file();
            let file = self.client.get_file(build, largest).await.map_err(away)?;
            blocking(move || write_atomic(path, &file).map_err(internal)).await?;
        }
        Ok(())
    }

    /// Hands a result to the arcade, again and again until that has stored it.
    pub async fn report(&self, closed: Closed) {
        let hash = closed.recording.as_deref().map(Hash::of);
        let message = Message::Result {
            code: closed.code,
            result: closed.result,
            recording: hash,
        };
        let deliver = || async {
            if let Some((hash, file)) = hash.zip(closed.recording.as_deref()) {
                self.client.put_file(hash, file).await.map_err(away)?;
            }
            self.request::<()>("arcade", &message, PATIENCE_TO_OPEN)
                .await
        };
        while deliver().await.is_err() {
            sleep(BEAT).await;
        }
    }
}
