//! The rooms that this process holds.

mod connection;
mod follower;
mod members;
pub mod order;
mod room;
mod seats;
mod states;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::response::Response;
use futures_util::future::{BoxFuture, join_all};
use tokio::sync::{Semaphore, mpsc, oneshot};
use tokio::time::{sleep, timeout};
use vitrine_net::room::message::LONGEST_REQUEST;

use self::follower::Followers;
use self::order::{Closed, Order, Plan, Reply};
use self::room::{Event, Room};
use crate::metrics::{self, Metrics};
use crate::refusal::{Kind, Result, no_such};
use crate::settings::Settings;
use crate::sync::lock;

const INBOX: usize = 256;
/// How long the end waits for its result to be kept, so that players find that when they look.
const KEEPING: Duration = Duration::from_secs(3);
/// One who was cut off at the end can come back for it.
const LINGER: Duration = Duration::from_secs(20);

/// Keeps a room's result, however long that takes.
pub type Keeper = Box<dyn Fn(Closed) -> BoxFuture<'static, ()> + Send + Sync>;

#[derive(Clone)]
struct Door {
    events: mpsc::Sender<Event>,
    tick_rate: f32,
}

pub struct Rooms {
    doors: Mutex<HashMap<String, Door>>,
    /// One for each room whose result is not yet kept.
    places: Arc<Semaphore>,
    most: usize,
    followers: Arc<Followers>,
    keeper: Keeper,
    metrics: Arc<Metrics>,
}

impl Rooms {
    pub fn new(settings: Arc<Settings>, metrics: Arc<Metrics>, keeper: Keeper) -> Self {
        Self {
            doors: Mutex::default(),
            places: Arc::new(Semaphore::new(settings.rooms)),
            most: settings.rooms,
            followers: Arc::new(Followers::new(settings, metrics.clone())),
            keeper,
            metrics,
        }
    }

    fn doors(&self) -> MutexGuard<'_, HashMap<String, Door>> {
        lock(&self.doors)
    }

    fn door(&self, code: &str) -> Result<Door> {
        self.doors()
            .get(code)
            .cloned()
            .ok_or_else(|| no_such("room"))
    }

    /// How many more it can hold.
    pub fn space(&self) -> usize {
        let is_open = self.followers.has_room() && !self.places.is_closed();
        self.places.available_permits() * usize::from(is_open)
    }

    /// For `Open`, the game file must be in the data folder.
    pub async fn obey(self: &Arc<Self>, code: &str, order: Order) -> Result<Reply> {
        if let Order::Open(plan) = order {
            return self.open(code.into(), *plan);
        }
        let (reply, replied) = oneshot::channel();
        // If the room has gone, the reply is dropped.
        let _ = self
            .door(code)?
            .events
            .send(Event::Order(order, reply))
            .await;
        replied.await.map_err(|_| no_such("room"))?
    }

    /// `held` lives as long as the connection.
    pub fn connect(
        &self,
        code: &str,
        upgrade: WebSocketUpgrade,
        held: impl Send + 'static,
    ) -> Response {
        let door = self
            .door(code)
            .ok()
            .map(|door| (door.events, door.tick_rate));
        let upgrade = upgrade
            .max_message_size(LONGEST_REQUEST)
            .max_frame_size(LONGEST_REQUEST);
        upgrade
            .read_buffer_size(4 * LONGEST_REQUEST)
            .on_upgrade(async move |socket| {
                connection::carry(socket, door).await;
                drop(held);
            })
    }

    /// Ends every match, and waits until their results are kept.
    pub async fn close_all(self: &Arc<Self>) {
        let codes: Vec<_> = self.doors().keys().cloned().collect();
        let closing = join_all(codes.iter().map(|code| self.obey(code, Order::Close)));
        // Those who wait for places come first, so no room opens meanwhile.
        let (_, places) = tokio::join!(closing, self.places.acquire_many(self.most as u32));
        self.places.close();
        drop(places);
    }

    fn open(self: &Arc<Self>, code: String, plan: Plan) -> Result<Reply> {
        let place = self.places.clone().try_acquire_owned().ok();
        let place = place.filter(|_| self.followers.has_room());
        let place = place.ok_or_else(|| {
            Kind::Busy.because("the server has no space for another room; try again later")
        })?;
        let (events, mut inbox) = mpsc::channel(INBOX);
        let tick_rate = plan.tick_rate;
        self.doors()
            .insert(code.clone(), Door { events, tick_rate });
        self.metrics.rooms.inc();
        let rooms = self.clone();
        tokio::spawn(async move {
            let mut room = Room::new(plan, rooms.followers.clone());
            let (result, recording) = room.play(&mut inbox).await.unzip();
            rooms.metrics.rooms.dec();
            if let Some(result) = &result {
                let ending = serde_json::json!(result.ending);
                metrics::count(
                    &rooms.metrics.matches,
                    "ending",
                    ending.as_str().unwrap_or_default(),
                );
            }
            let keep = (rooms.keeper)(Closed {
                code: code.clone(),
                result,
                recording: recording.flatten().map(String::into_bytes),
            });
            let mut kept = tokio::spawn(async move {
                keep.await;
                drop(place);
            });
            let is_kept = timeout(KEEPING, &mut kept).await.is_ok();
            let leave = async {
                sleep(LINGER).await;
                if !is_kept {
                    let _ = kept.await;
                }
            };
            room.linger(&mut inbox, leave).await;
            rooms.doors().remove(&code);
        });
        Ok(Reply::Done)
    }
}
