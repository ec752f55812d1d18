//! Rooms and their seats.

use std::sync::Arc;

use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::callers::Owner;
use crate::arcade::{Arcade, Room};
use crate::http::listener::Peer;
use crate::random;
use crate::refusal::{Kind, Result, internal};
use crate::rooms::Rooms;
use crate::rooms::order::{Order, Reply};
use crate::store::players::Player;
use crate::store::rooms;

/// A faster game would send more messages than a server can fairly spend on one room.
const FASTEST: f32 = 240.0;

/// How a room is to be.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRoom {
    /// How many play. By default, and at most, the game's `players`.
    seats: Option<u8>,
    /// Where the match ends if the game has not quit. By default, and at most, the rules' `max_ticks`.
    ticks: Option<u64>,
    /// Whether the game's page shows it to everyone. Otherwise only its code leads to it.
    #[serde(default)]
    listed: bool,
}

/// Some rooms.
#[derive(Serialize, ToSchema)]
pub struct RoomList {
    rooms: Vec<Room>,
}

/// A seat.
#[derive(Serialize, ToSchema)]
pub struct Seat {
    /// From 0, as players count in a game.
    seat: u8,
    /// Whoever gives it to the room's WebSocket speaks for the seat.
    key: String,
}

/// Open a room.
///
/// Its match starts when every seat is taken and its player is there, or when a player asks.
#[utoipa::path(post, path = "/api/games/{game}/rooms", params(("game" = String, Path)), request_body = NewRoom,
    responses((status = CREATED, description = "The room", body = Room)))]
pub async fn open_room(
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
    Json(wanted): Json<NewRoom>,
) -> Result<(StatusCode, Json<Room>)> {
    let listing = arcade.library.get(&game)?;
    let facts = &listing.build.facts;
    let most_ticks = listing.rules.rules.max_ticks();
    let seats = wanted.seats.unwrap_or(facts.players);
    let ticks = wanted.ticks.unwrap_or(most_ticks);
    if !(1..=facts.players).contains(&seats) {
        return Err(
            Kind::Invalid.because(format_args!("seats must be from 1 to {}", facts.players))
        );
    } else if !(1..=most_ticks).contains(&ticks) {
        return Err(Kind::Invalid.because(format_args!("ticks must be from 1 to {most_ticks}")));
    } else if facts.tick_rate > FASTEST {
        return Err(Kind::BadGame.because(format_args!(
            "a room plays at most {FASTEST} ticks a second"
        )));
    }
    let room = arcade
        .open_room(&listing, seats, ticks, wanted.listed)
        .await?;
    Ok((StatusCode::CREATED, Json(room)))
}

/// List a game's 20 newest rooms that are open to all.
#[utoipa::path(get, path = "/api/games/{game}/rooms", params(("game" = String, Path)),
    responses((status = OK, description = "The rooms", body = RoomList)))]
pub async fn list_rooms(
    State(arcade): State<Arc<Arcade>>,
    Path(game): Path<String>,
) -> Result<Json<RoomList>> {
    let rooms = arcade.listed_rooms(&*arcade.library.get(&game)?).await?;
    Ok(Json(RoomList { rooms }))
}

/// Look into a room, or read the result of its match.
#[utoipa::path(get, path = "/api/rooms/{code}", params(("code" = String, Path)),
    responses((status = OK, description = "The room", body = Room)))]
pub async fn get_room(
    State(arcade): State<Arc<Arcade>>,
    Path(code): Path<String>,
) -> Result<Json<Room>> {
    arcade
        .look_into(arcade.find_room(&code).await?)
        .await
        .map(Json)
}

/// End a room's match or, if that is over, remove it with its result.
#[utoipa::path(delete, path = "/api/rooms/{code}", params(("code" = String, Path)), security(("owner" = [])),
    responses((status = NO_CONTENT, description = "It is ending, or gone")))]
pub async fn close_room(
    _: Owner,
    State(arcade): State<Arc<Arcade>>,
    Path(code): Path<String>,
) -> Result<StatusCode> {
    // Even if its game has been removed.
    let code = random::code_of(&code);
    let row = arcade.store.read(move |db| rooms::find(db, &code)).await?;
    if row.result.is_none() {
        match arcade.order(&row, Order::Close).await {
            Err(why) if why.kind == Kind::NotFound => {}
            closed => return closed.map(|_| StatusCode::NO_CONTENT),
        }
    }
    arcade
        .store
        .write(move |db| rooms::remove(db, &row.code))
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Take a seat, as a player or as a guest.
///
/// A player who has lost their connection gets their own seat again, with a new key.
#[utoipa::path(post, path = "/api/rooms/{code}/seats", params(("code" = String, Path)), security((), ("player" = [])),
    responses((status = CREATED, description = "The seat", body = Seat)))]
pub async fn take_seat(
    player: Option<Player>,
    State(arcade): State<Arc<Arcade>>,
    Path(code): Path<String>,
) -> Result<(StatusCode, Json<Seat>)> {
    let row = arcade.find_room(&code).await?;
    if row.result.is_some() {
        return Err(Kind::NoSeat.because("the match is over"));
    }
    match arcade.order(&row, Order::Seat(player)).await? {
        Reply::Seat { seat, key } => Ok((StatusCode::CREATED, Json(Seat { seat, key }))),
        _ => Err(internal("a room has answered out of turn")),
    }
}

/// Download the server's recording of a match that is over.
#[utoipa::path(get, path = "/api/rooms/{code}/recording", params(("code" = String, Path)),
    responses((status = OK, description = "The recording", body = Object)))]
pub async fn get_match_recording(
    State(arcade): State<Arc<Arcade>>,
    Path(code): Path<String>,
) -> Result<impl IntoResponse> {
    let row = arcade.find_room(&code).await?;
    let file = arcade
        .store
        .read(move |db| rooms::recording(db, &row.code))
        .await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], file))
}

/// Play or watch, by WebSocket.
///
/// Connect to the room's `socket`, which may be on another server.
#[utoipa::path(get, path = "/api/rooms/{code}/socket", params(("code" = String, Path)),
    responses((status = SWITCHING_PROTOCOLS, description = "The room's protocol follows")))]
pub async fn connect(
    State(rooms): State<Arc<Rooms>>,
    Extension(peer): Extension<Arc<Peer>>,
    Path(code): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    rooms.connect(&random::code_of(&code), upgrade, peer)
}

/// A server that only holds rooms has this much of the API.
pub fn socket_route(rooms: Arc<Rooms>) -> Router {
    Router::new()
        .route("/api/rooms/{code}/socket", get(connect))
        .with_state(rooms)
}
