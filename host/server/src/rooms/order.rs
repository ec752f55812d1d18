//! What can be asked of the process that holds a room. It may cross NATS, as JSON.

use serde::{Deserialize, Serialize};
use vitrine_host::Hash;
use vitrine_net::room::message::Roster;

use crate::store::players::Player;
use crate::store::rooms::MatchResult;

/// All that a room needs, apart from the game file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub build: Hash,
    /// A scenario, and a rules file.
    pub start: String,
    pub rules: String,
    pub seats: u8,
    pub tick_rate: f32,
    pub last_tick: u64,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Open(Box<Plan>),
    Look,
    /// For a player, or a guest.
    Seat(Option<Player>),
    Close,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Done,
    Room {
        roster: Roster,
        has_begun: bool,
        tick: u64,
    },
    Seat {
        seat: u8,
        key: String,
    },
}

/// What is to be kept of a room that is over.
pub struct Closed {
    pub code: String,
    /// `None` if nothing has happened in it.
    pub result: Option<MatchResult>,
    pub recording: Option<Vec<u8>>,
}
