//! A match in a server's room, over the worker's WebSocket.

use serde::Serialize;
use vitrine_format::Hash;
use vitrine_net::rollback::{DEFAULT_INPUT_DELAY, LocalSeat, MatchError, Multiplayer, Phase};
use vitrine_net::room::message::{End, Roster};
use vitrine_net::room::{RoomMatch, Socket, SocketEvent};
use vitrine_player_core::Controller;
use vitrine_runtime::Playthrough;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::error::{Error, Result};

#[wasm_bindgen]
extern "C" {
    /// The class of that name in `page/room-socket.js`.
    pub type RoomSocket;
    #[wasm_bindgen(method, js_name = connect)]
    fn open(socket: &RoomSocket);
    #[wasm_bindgen(method, js_name = send)]
    fn write(socket: &RoomSocket, message: &[u8]);
    /// A message's bytes, whether a connection has opened or closed, or nothing.
    #[wasm_bindgen(method, js_name = receive)]
    fn read(socket: &RoomSocket) -> JsValue;
}

impl Socket for RoomSocket {
    fn connect(&mut self) {
        self.open();
    }

    fn send(&mut self, message: Vec<u8>) {
        self.write(&message);
    }

    fn receive(&mut self) -> Option<SocketEvent> {
        let event = self.read();
        match event.as_bool() {
            Some(true) => Some(SocketEvent::Opened),
            Some(false) => Some(SocketEvent::Closed),
            None => {
                (event.dyn_ref()).map(|it| SocketEvent::Message(js_sys::Uint8Array::to_vec(it)))
            }
        }
    }
}

/// `page/vitrine.d.ts` explains the fields.
#[derive(Serialize)]
pub struct RoomState {
    phase: &'static str,
    countdown: Option<u64>,
    seat: Option<usize>,
    #[serde(flatten)]
    roster: Roster,
    end: Option<End>,
    hash: Option<Hash>,
}

pub struct Room {
    pub play: Playthrough,
    pub game: RoomMatch<RoomSocket>,
    phase: Phase,
    local: LocalSeat,
    /// The room's clock goes on while the page's frames stand still.
    began: Instant,
}

impl Room {
    pub fn enter(play: Playthrough, socket: RoomSocket, key: Option<String>) -> Result<Self> {
        Ok(Self {
            game: RoomMatch::new(&play, socket, key, DEFAULT_INPUT_DELAY).map_err(reported)?,
            play,
            phase: Phase::Joining,
            local: LocalSeat::default(),
            began: Instant::now(),
        })
    }

    /// Takes the match's turn, and plays what has become final.
    pub fn step(&mut self, controller: &mut Controller) -> Result {
        let mut local = |_| self.local.next(controller.take(&self.local.last), 0);
        let advanced = (self.game).advance(&mut self.play, self.began.elapsed(), &mut local);
        self.phase = *advanced.as_ref().unwrap_or(&Phase::Finished);
        advanced.map_err(reported)?;
        while self.game.confirm(&mut self.play) {}
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Finished
    }

    pub fn state(&self) -> RoomState {
        let (phase, countdown) = match self.phase {
            Phase::Joining => ("waiting", None),
            Phase::Starting(seconds) => ("starting", Some(seconds)),
            Phase::Reconnecting => ("reconnecting", None),
            Phase::Finished => ("over", None),
            _ => ("playing", None),
        };
        RoomState {
            phase,
            countdown,
            seat: self.game.seat(),
            roster: self.game.roster().clone(),
            end: self.game.end().filter(|_| self.is_over()).cloned(),
            hash: self.is_over().then(|| self.play.trace_hash()).flatten(),
        }
    }
}

fn reported(error: MatchError) -> Error {
    match error {
        MatchError::Failed(error) => error.into(),
        other => Error::new(other),
    }
}
