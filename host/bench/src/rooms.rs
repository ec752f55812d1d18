//! 200 duels in a server on one core: the share of ticks that are not played before the next is due.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message, WebSocket};
use vitrine_host::format::binary::Reader;
use vitrine_host::format::{Button, PlayerInput};
use vitrine_host::world::Rng;
use vitrine_host::{Game, Rules};
use vitrine_net::room::message::{Notice, Request, read_seats};

use crate::arcade::{Arcade, folder, text, until};
use crate::measure::Bench;
use crate::{Result, sample};

const ROOMS: usize = 200;
const RATE: u64 = 60;
const WARM_UP: u64 = 5;
const SECONDS: u64 = 30;
/// Each player changes what they hold ten times a second, and pings as the real player does.
const CHANGE_EVERY: u64 = 6;
const PING_EVERY: u64 = 12;

/// It sends what a player would, and reads all that comes. It does not run the game.
struct Player {
    socket: WebSocket<TcpStream>,
    seat: u8,
    tick: u64,
}

impl Player {
    fn join(arcade: &Arcade, room: &Value, seat: u8) -> Result<Self> {
        let taken = arcade.post(
            &format!("/api/rooms/{}/seats", text(&room["code"])?),
            None,
            b"",
        )?;
        let stream = TcpStream::connect(&arcade.host)?;
        stream.set_nodelay(true)?;
        let address = format!("ws://{}{}", arcade.host, text(&room["socket"])?);
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = tungstenite::client::client_with_config(address, stream, Some(config))?;
        socket.get_ref().set_nonblocking(true)?;
        let mut player = Self {
            socket,
            seat,
            tick: 0,
        };
        player.say(&Request::Hello {
            game: text(&room["game_hash"])?.parse()?,
            key: Some(text(&taken["key"])?.into()),
            tick: 0,
        })?;
        Ok(player)
    }

    fn say(&mut self, request: &Request) -> Result {
        Ok(self.socket.send(request.to_bytes().into())?)
    }

    fn listen(&mut self) -> Result {
        loop {
            let notice = match self.socket.read() {
                Ok(Message::Binary(bytes)) => Notice::read(&bytes)?,
                Ok(_) => continue,
                Err(Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) => return Err(error.into()),
            };
            if let Notice::Ticks(after, inputs) = notice {
                assert_eq!(after, self.tick, "rooms: a tick is missing");
                let mut from = Reader(&inputs);
                while read_seats(&mut from).is_ok() {
                    self.tick += 1;
                }
            }
        }
    }

    fn take_turn(&mut self, turn: u64, dice: &mut Rng) -> Result {
        self.listen()?;
        if turn.is_multiple_of(PING_EVERY) {
            self.say(&Request::Ping(turn))?;
        }
        if turn.is_multiple_of(CHANGE_EVERY) {
            let mut input = PlayerInput::default();
            input.buttons.held = dice.u32() as u8 & (Button::Select.bit() - 1);
            self.say(&Request::Input {
                seat: self.seat,
                tick: self.tick + 6,
                input: input.into(),
            })?;
        }
        Ok(())
    }
}

fn play(players: &mut [Player], seconds: u64) -> Result {
    let mut dice = Rng::new(seconds);
    let began = Instant::now();
    for turn in 0..seconds * RATE {
        std::thread::sleep(
            (Duration::from_secs(turn) / RATE as u32).saturating_sub(began.elapsed()),
        );
        for (offset, player) in (0..).zip(&mut *players) {
            player.take_turn(turn + offset, &mut dice)?;
        }
    }
    Ok(())
}

/// The first core's ticks so far: those in which it was idle, and all.
fn core_time() -> Result<[f64; 2]> {
    let stat = std::fs::read_to_string("/proc/stat")?;
    let line = stat
        .lines()
        .find(|line| line.starts_with("cpu0 "))
        .unwrap_or_default();
    let times: Vec<f64> = line.split(' ').filter_map(|it| it.parse().ok()).collect();
    Ok([
        *times.get(3).ok_or("/proc/stat has no idle time")?,
        times.iter().sum(),
    ])
}

/// Keeps the calling thread off the server's core.
fn step_aside() -> Result {
    let thread = std::fs::read_link("/proc/thread-self")?;
    let id = thread.file_name().unwrap_or_default();
    let moved = Command::new("taskset")
        .args(["-cp", "1"])
        .arg(id)
        .output()?;
    Ok(moved
        .status
        .success()
        .then_some(())
        .ok_or("rooms needs two cores")?)
}

fn measure(bench: &mut Bench, game: &Game) -> Result {
    let folder = folder()?;
    let arcade = Arcade::start(folder.path(), "duel")?;
    step_aside()?;
    let rooms = (0..ROOMS).map(|_| arcade.post("/api/games/duel/rooms", None, b"{}"));
    let rooms = rooms.collect::<Result<Vec<_>>>()?;
    let seats = rooms
        .iter()
        .flat_map(|room| [0, 1].map(|seat| Player::join(&arcade, room, seat)));
    let mut players = seats.collect::<Result<Vec<_>>>()?;
    play(&mut players, WARM_UP)?;

    let counts = || -> Result<[f64; 4]> {
        let [idle, all] = core_time()?;
        let ticks = arcade.metric("vitrine_room_ticks_total")?;
        Ok([
            ticks,
            arcade.metric("vitrine_room_late_ticks_total")?,
            idle,
            all,
        ])
    };
    let before = counts()?;
    play(&mut players, SECONDS)?;
    let after = counts()?;
    let [ticks, late, idle, all] = std::array::from_fn(|at| after[at] - before[at]);
    let is_whole = |player: &Player| player.tick >= SECONDS * RATE;
    assert!(
        players.iter().all(is_whole),
        "rooms: a match has not kept its clock"
    );
    assert!(
        ticks > 0.95 * (ROOMS as u64 * SECONDS * RATE) as f64,
        "rooms: only {ticks} ticks were played"
    );
    let about = format!(
        "% of {ticks} ticks late; core {:.0}% busy",
        100.0 * (1.0 - idle / all)
    );
    bench.record_amount(("rooms", 0.1), 100.0 * late / ticks, &about);

    players[..2]
        .iter_mut()
        .try_for_each(|player| player.say(&Request::Leave))?;
    let path = format!("/api/rooms/{}/recording", text(&rooms[0]["code"])?);
    let recording = until("a result", || arcade.get(&path).ok())?;
    let found = game.verify(recording.as_bytes(), &Rules::default());
    assert!(
        found.ok && recording.len() > 10_000,
        "rooms: {:?}",
        found.rejection
    );
    Ok(())
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("rooms") {
        return Ok(());
    }
    let game = sample("duel")?;
    // On a thread of its own, which alone is then held to a core.
    let measure = || measure(bench, &game).map_err(|error| error.to_string());
    let measured = std::thread::scope(|scope| scope.spawn(measure).join());
    Ok(measured.map_err(|_| "rooms has panicked")??)
}
