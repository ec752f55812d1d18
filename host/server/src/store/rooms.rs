//! Every room that was opened, and the result of each match.

use std::collections::BTreeMap;

use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use vitrine_host::Hash;

use super::columns::{Hex, Json};
use crate::refusal::{Kind, Result, no_such};

#[derive(Clone)]
pub struct Room {
    pub code: String,
    pub game: String,
    pub build: Hash,
    /// The address and id of the process that holds it, unless that is this one.
    pub host: Option<(String, String)>,
    pub listed: bool,
    pub created: i64,
    /// A scenario.
    pub start: String,
    pub result: Option<MatchResult>,
    pub has_recording: bool,
}

/// How the server's own run of a match has ended.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct MatchResult {
    pub ending: Ending,
    /// Why it has `failed`.
    pub error: Option<String>,
    pub ticks: u64,
    #[schema(value_type = Option<String>)]
    pub trace_hash: Option<Hash>,
    /// The values that the rules name, unless it has `failed`.
    pub values: BTreeMap<String, Value>,
    /// By seat; one that stayed free is null.
    pub players: Vec<Option<Contender>>,
}

/// Who had a seat.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Contender {
    /// A guest has none.
    pub name: Option<String>,
}

/// Why a match has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// The game quit.
    Quit,
    /// It reached its last tick, or the most input that a room keeps.
    LastTick,
    /// Every player has gone.
    Deserted,
    /// The owner closed it, or stopped the server.
    Closed,
    /// The game failed, or the server could not go on with it.
    Failed,
}

/// False if its code is taken.
pub fn add(db: &Connection, it: &Room) -> Result<bool> {
    let (url, id) = it.host.clone().unzip();
    let row = params![
        it.code,
        it.game,
        Hex(it.build),
        url,
        id,
        it.listed,
        it.created,
        it.start
    ];
    let statement =
        "INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL) ON CONFLICT DO NOTHING";
    Ok(db.prepare_cached(statement)?.execute(row)? > 0)
}

pub fn finish(
    db: &Connection,
    code: &str,
    result: &MatchResult,
    recording: Option<&[u8]>,
) -> Result {
    let statement = "UPDATE rooms SET result = ?, recording = ? WHERE code = ? AND result IS NULL";
    db.prepare_cached(statement)?
        .execute((Json(result), recording, code))?;
    Ok(())
}

pub fn remove(db: &Connection, code: &str) -> Result {
    db.prepare_cached("DELETE FROM rooms WHERE code = ?")?
        .execute([code])?;
    Ok(())
}

const ROOMS: &str = "SELECT code, game, build, host_url, host_id, listed, created, start, result,
    typeof(recording) = 'blob' AS has_recording FROM rooms";

fn read_room(row: &Row) -> rusqlite::Result<Room> {
    Ok(Room {
        code: row.get("code")?,
        game: row.get("game")?,
        build: row.get::<_, Hex>("build")?.0,
        host: Option::zip(row.get("host_url")?, row.get("host_id")?),
        listed: row.get("listed")?,
        created: row.get("created")?,
        start: row.get("start")?,
        result: row.get::<_, Json<_>>("result")?.0,
        has_recording: row.get("has_recording")?,
    })
}

pub fn find(db: &Connection, code: &str) -> Result<Room> {
    let found = db
        .prepare_cached(&format!("{ROOMS} WHERE code = ?"))?
        .query_row([code], read_room);
    found.optional()?.ok_or_else(|| {
        Kind::NotFound.because("there is no such room here; check its code, or open a new one")
    })
}

/// A game's newest rooms that are open to all.
pub fn listed(db: &Connection, game: &str, count: u32) -> Result<Vec<Room>> {
    let query = format!("{ROOMS} WHERE listed AND game = ? ORDER BY created DESC LIMIT ?");
    let mut query = db.prepare_cached(&query)?;
    let rooms = query.query_map((game, count), read_room)?;
    Ok(rooms.collect::<rusqlite::Result<_>>()?)
}

pub fn recording(db: &Connection, code: &str) -> Result<Vec<u8>> {
    let query = "SELECT recording FROM rooms WHERE code = ? AND recording NOT NULL";
    let found = db
        .prepare_cached(query)?
        .query_row([code], |row| row.get(0));
    found.optional()?.ok_or_else(|| no_such("recording"))
}
