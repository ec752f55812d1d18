//! Those who come to a room: players as the product has them, and bare connections.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::{Error, Message, WebSocket};
use vitrine_format::{Button, PlayerInput, Scenario};
use vitrine_host::{Game, Hash, Options, Playthrough};
use vitrine_net::rollback::{MatchError, Multiplayer, Phase};
use vitrine_net::room::message::{End, Notice, Request};
use vitrine_net::room::{Invitation, RoomMatch};

use super::server::{Api, text};
use crate::support::eventually;

/// Follows a room's link, and taps A in every fifth tick. It gives the hash of its own trace.
pub fn bot(
    api: &Api,
    room: &Value,
    ending: &str,
    secret: Option<&str>,
) -> JoinHandle<Result<Hash, MatchError>> {
    let link = format!("{}/r/{}{ending}", api.origin, text(&room["code"]));
    let invitation: Invitation = link.parse().unwrap();
    let game = Game::load(
        &invitation.download_game(u64::MAX).unwrap(),
        &Options::default(),
    )
    .unwrap();
    let place = invitation.enter(game.hash(), secret).unwrap();
    std::thread::spawn(move || {
        let start = Scenario::parse_for("", place.start.as_bytes(), game.controls()).unwrap();
        let mut play = Playthrough::start(&game, game.start_of(&start)).unwrap();
        let mut room = RoomMatch::new(&play, place.socket, place.key, 2)?;
        let mut taps = |tick: u64| {
            let mut input = PlayerInput::default();
            input.buttons.held = Button::A.bit() * u8::from(tick.is_multiple_of(5));
            input.into()
        };
        let began = Instant::now();
        while room.advance(&mut play, began.elapsed(), &mut taps)? != Phase::Finished {
            while room.confirm(&mut play) {}
            assert!(began.elapsed().as_secs() < 600, "the match never ends");
            std::thread::sleep(Duration::from_secs_f32(
                1.0 / game.project().manifest.tick_rate,
            ));
        }
        Ok(play.trace_hash().unwrap())
    })
}

pub fn seat_key(api: &Api, room: &Value) -> String {
    let line = format!("POST /api/rooms/{}/seats", text(&room["code"]));
    text(&api.ask("", &line, "").ok()["key"]).into()
}

/// A connection that says whatever a test likes.
pub struct Bare(pub WebSocket<TcpStream>);

impl Bare {
    pub fn connect(api: &Api, room: &Value) -> Self {
        let host = api.origin.strip_prefix("http://").unwrap();
        let stream = TcpStream::connect(host).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{host}{}", text(&room["socket"])), stream).unwrap();
        socket.get_ref().set_nonblocking(true).unwrap();
        Self(socket)
    }

    pub fn enter(api: &Api, room: &Value, key: Option<&str>) -> Self {
        let mut bare = Self::connect(api, room);
        bare.say(&Request::Hello {
            game: text(&room["game_hash"]).parse().unwrap(),
            key: key.map(Into::into),
            tick: 0,
        });
        bare
    }

    pub fn say(&mut self, request: &Request) {
        // What comes back shows whether the room is still listening.
        let _ = self.0.send(request.to_bytes().into());
    }

    /// Waits for a notice that `pick` wants. `None` if the connection ends first.
    pub fn hear<T>(&mut self, mut pick: impl FnMut(Notice) -> Option<T>) -> Option<T> {
        eventually("a notice", || {
            loop {
                match self.0.read() {
                    Ok(Message::Binary(bytes)) => match pick(Notice::read(&bytes).unwrap()) {
                        None => {}
                        found => return Some(found),
                    },
                    Ok(_) => {}
                    Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return None,
                    Err(_) => return Some(None),
                }
            }
        })
    }

    /// Why it is turned away.
    #[track_caller]
    pub fn refusal(mut self) -> String {
        let why = self.hear(|notice| match notice {
            Notice::Refused(why) => Some(why),
            _ => None,
        });
        assert_eq!(self.hear(Some), None, "it goes on after {why:?}");
        why.expect("a refusal")
    }

    pub fn end(&mut self) -> Option<End> {
        self.hear(|notice| match notice {
            Notice::End(end) => Some(end),
            _ => None,
        })
    }
}
