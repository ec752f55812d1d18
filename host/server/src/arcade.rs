//! What the API and the pages share: the games, the store, and the rooms wherever they are held.

use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use vitrine_host::Hash;
use vitrine_net::room::message::{Occupant, Roster};

use crate::cluster::Cluster;
use crate::judging::Judging;
use crate::library::Library;
use crate::library::listing::Listing;
use crate::random;
use crate::refusal::{Kind, Result, internal, no_such};
use crate::rooms::Rooms;
use crate::rooms::order::{Closed, Order, Plan, Reply};
use crate::settings::Settings;
use crate::store::builds::{self, Build};
use crate::store::columns::now;
use crate::store::rooms::{self, Ending, MatchResult};
use crate::store::{Store, runs};

const MOST_LISTED_ROOMS: u32 = 20;

pub struct Arcade {
    pub settings: Arc<Settings>,
    pub store: Arc<Store>,
    pub library: Arc<Library>,
    pub judging: Arc<Judging>,
    pub rooms: Arc<Rooms>,
    pub cluster: Option<Arc<Cluster>>,
}

/// A room, and its match.
#[derive(Serialize, ToSchema)]
pub struct Room {
    pub code: String,
    /// The page to share. It is a path, unless the server has a `--url`.
    pub link: String,
    pub game: String,
    #[schema(value_type = String)]
    pub game_hash: Hash,
    pub status: Status,
    /// Whether the game's page shows it to everyone.
    pub listed: bool,
    /// In milliseconds since 1970.
    pub created: i64,
    /// A scenario that begins as the match does.
    #[schema(value_type = Object)]
    pub start: Box<RawValue>,
    /// Its WebSocket: a path on this server, or the address of another.
    pub socket: String,
    /// The last tick that is ordered.
    pub tick: u64,
    /// Until it is over, each seat's `{name, present}`, or null if it is free.
    #[schema(value_type = Vec<Option<Object>>)]
    pub seats: Vec<Option<Occupant>>,
    pub watchers: u32,
    /// Once it is over.
    pub result: Option<MatchResult>,
    /// Whether the server has kept a recording of its match.
    pub has_recording: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = RoomStatus)]
pub enum Status {
    Waiting,
    Playing,
    Over,
}

/// Stores what is left of a room.
pub async fn keep(store: &Store, closed: Closed) -> Result {
    let Closed {
        code,
        result,
        recording,
    } = closed;
    let Some(result) = result else {
        return store.write(move |db| rooms::remove(db, &code)).await;
    };
    // On a full disk, a result without its recording is better than none.
    let bare = (code.clone(), result.clone());
    match store
        .write(move |db| rooms::finish(db, &code, &result, recording.as_deref()))
        .await
    {
        Err(why) if why.kind == Kind::DiskFull => {
            store
                .write(move |db| rooms::finish(db, &bare.0, &bare.1, None))
                .await
        }
        stored => stored,
    }
}

impl Arcade {
    /// A path, as those outside know it.
    pub fn link(&self, path: &str) -> String {
        let origin = self.settings.url.as_ref().map_or("", |url| url.origin());
        format!("{origin}{path}")
    }

    /// A build of a game that is listed. Nothing of a removed game is served.
    pub async fn build(&self, hash: Hash) -> Result<Build> {
        let found = self
            .store
            .read(move |db| Ok((builds::find(db, hash)?, builds::games(db, hash)?)));
        let (build, games) = found.await?;
        let is_listed = games.iter().any(|game| self.library.get(game).is_ok());
        build.filter(|_| is_listed).ok_or_else(|| no_such("build"))
    }

    pub async fn run(&self, id: &str) -> Result<runs::Run> {
        let id = id.to_owned();
        let run = self.store.read(move |db| runs::find(db, &id)).await?;
        self.library.get(&run.game).map(|_| run)
    }

    /// How many entries a game's board has, and some of them.
    pub async fn board(
        &self,
        game: &Listing,
        skipped: u32,
        count: u32,
    ) -> Result<(u32, Vec<runs::Run>)> {
        let board = game.board()?;
        let id = game.id.clone();
        self.store
            .read(move |db| runs::board(db, &id, &board, skipped, count))
            .await
    }

    pub async fn open_room(
        &self,
        game: &Listing,
        seats: u8,
        last_tick: u64,
        listed: bool,
    ) -> Result<Room> {
        let plan = Plan {
            build: game.build.hash,
            start: game.start(random::seed())?,
            rules: game.rules.text.clone(),
            seats,
            tick_rate: game.build.facts.tick_rate,
            last_tick,
        };
        let host = self
            .cluster
            .as_ref()
            .and_then(|it| it.roomiest(self.rooms.space()));
        // If another machine fails, this one may still have space.
        if host.is_some() {
            match self.open_room_on(host, &game.id, &plan, listed).await {
                Ok(room) => return Ok(room),
                Err(why) => {
                    (self.settings.log)(format!("warning: a room is kept here, since {why}"))
                }
            }
        }
        self.open_room_on(None, &game.id, &plan, listed).await
    }

    async fn open_room_on(
        &self,
        host: Option<(String, String)>,
        game: &str,
        plan: &Plan,
        listed: bool,
    ) -> Result<Room> {
        let mut row = rooms::Room {
            code: String::new(),
            game: game.into(),
            build: plan.build,
            host,
            listed,
            created: now(),
            start: plan.start.clone(),
            result: None,
            has_recording: false,
        };
        loop {
            row.code = random::code();
            let new = row.clone();
            if self.store.write(move |db| rooms::add(db, &new)).await? {
                break;
            }
        }
        if let Err(why) = self.order(&row, Order::Open(Box::new(plan.clone()))).await {
            self.store
                .write(move |db| rooms::remove(db, &row.code))
                .await?;
            return Err(why);
        }
        self.look_into(row).await
    }

    /// By its code, however that is typed.
    pub async fn find_room(&self, typed: &str) -> Result<rooms::Room> {
        let code = random::code_of(typed);
        let row = self.store.read(move |db| rooms::find(db, &code)).await?;
        self.library.get(&row.game).map(|_| row)
    }

    /// A game's newest rooms that are open to all.
    pub async fn listed_rooms(&self, game: &Listing) -> Result<Vec<Room>> {
        let id = game.id.clone();
        let rows = self
            .store
            .read(move |db| rooms::listed(db, &id, MOST_LISTED_ROOMS))
            .await?;
        let rooms = futures_util::future::join_all(rows.into_iter().map(|row| self.look_into(row)));
        // One whose machine does not answer is left out.
        Ok(rooms.await.into_iter().flatten().collect())
    }

    pub async fn order(&self, row: &rooms::Room, order: Order) -> Result<Reply> {
        match (&row.host, &self.cluster) {
            (Some((_, host)), Some(cluster)) => cluster.order(host, &row.code, order).await,
            _ => self.rooms.obey(&row.code, order).await,
        }
    }

    pub async fn look_into(&self, mut row: rooms::Room) -> Result<Room> {
        let mut live = (Roster::default(), Status::Over, 0);
        if row.result.is_none() {
            match self.order(&row, Order::Look).await {
                Ok(Reply::Room {
                    roster,
                    has_begun,
                    tick,
                }) => {
                    live = (
                        roster,
                        if has_begun {
                            Status::Playing
                        } else {
                            Status::Waiting
                        },
                        tick,
                    );
                }
                Ok(_) => return Err(internal("a room has answered out of turn")),
                Err(why) if why.kind == Kind::NotFound => row.result = Some(lost()),
                Err(why) => return Err(why),
            }
        }
        let (roster, status, tick) = live;
        let origin = row.host.as_ref().map_or("", |(origin, _)| origin);
        Ok(Room {
            link: self.link(&format!("/r/{}", row.code)),
            socket: format!("{origin}/api/rooms/{}/socket", row.code),
            code: row.code,
            game: row.game,
            game_hash: row.build,
            status,
            listed: row.listed,
            created: row.created,
            start: RawValue::from_string(row.start).map_err(internal)?,
            tick: row.result.as_ref().map_or(tick, |result| result.ticks),
            seats: roster.seats,
            watchers: roster.watchers,
            result: row.result,
            has_recording: row.has_recording,
        })
    }
}

/// It is not stored, because a machine that was only cut off may yet bring the real one.
fn lost() -> MatchResult {
    MatchResult {
        ending: Ending::Failed,
        error: Some("the server that held this room has stopped".into()),
        ticks: 0,
        trace_hash: None,
        values: Default::default(),
        players: Vec::new(),
    }
}
