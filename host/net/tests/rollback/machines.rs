//! Several machines that take turns.

use std::sync::LazyLock;
use std::time::Duration;

use serde_json::{Value, json};
use vitrine_host::format::{Button, Buttons, PlayerInput};
use vitrine_host::world::Rng;
use vitrine_host::{Game, Input, Playthrough, SoundCommand, Start};
use vitrine_net::peers::{Match, Seating, Secret};
use vitrine_net::rollback::{MatchError, Multiplayer, Phase, SeatInput};

use crate::network::{Network, Plug};
use crate::support::{guest, in_scene, sample};

pub type Outcome = Result<Phase, MatchError>;
/// The buttons of a seat in a tick.
pub type Script = fn(usize, u64) -> Buttons;

pub static TESTBED: LazyLock<Game> = LazyLock::new(|| sample("testbed"));

pub fn rivals() -> Start {
    in_scene(&TESTBED, "rivals")
}

/// A game that does nothing with its controls.
pub fn game_with_controls(actions: usize, axes: usize) -> Game {
    let named = |prefix: &str, count| -> Value {
        let controls = (0..count).map(|index| (format!("{prefix}{index}"), json!({})));
        Value::Object(controls.collect())
    };
    let controls = json!({"actions": named("action", actions), "axes": named("axis", axes)});
    let manifest = json!({"vitrine": "project/1", "name": "g", "players": 4, "controls": controls});
    guest(json!({"files": {"vitrine.json": manifest}}), "")
}

pub fn holding(button: Button, is_held: bool) -> Buttons {
    Buttons {
        held: button.bit() * u8::from(is_held),
        ..Buttons::default()
    }
}

/// Holds A and Up at random, for a few ticks at a time.
pub fn busy(seat: usize, tick: u64) -> Buttons {
    let mut dice = Rng::new(tick / (3 + seat as u64) * 4 + seat as u64);
    Buttons {
        held: dice.u32() as u8 & (Button::A.bit() | Button::Up.bit()),
        ..Buttons::default()
    }
}

/// The same input on one machine, with no network.
pub fn alone(seats: usize, script: impl Fn(usize, u64) -> Buttons, ticks: u64) -> Playthrough {
    let mut play = Playthrough::start(&TESTBED, rivals()).unwrap();
    for tick in 1..=ticks {
        let mut input = Input::default();
        (0..seats).for_each(|seat| input.players[seat] = script(seat, tick));
        play.step(&input).unwrap();
    }
    play
}

pub struct Machine {
    pub play: Playthrough,
    pub game: Match,
    pub seat: usize,
    pub outcome: Outcome,
    pub sounds: Vec<String>,
    /// It takes no turns, as if its cable were pulled.
    pub is_frozen: bool,
}

impl Machine {
    pub fn is_done(&self) -> bool {
        self.is_frozen || matches!(self.outcome, Err(_) | Ok(Phase::Finished | Phase::Left(_)))
    }

    pub fn error(&self) -> String {
        self.outcome.clone().unwrap_err().to_string()
    }
}

pub struct Party {
    pub network: Network,
    pub machines: Vec<Machine>,
    pub script: Box<dyn Fn(usize, u64) -> SeatInput>,
    /// That of the next machine to join.
    pub secret: Secret,
}

/// Every seat has another input delay.
pub fn seating(seats: usize, local: usize, last_tick: u64) -> Seating {
    Seating {
        seats,
        local,
        input_delay: [0, 2, 10, 1][local],
        last_tick: Some(last_tick),
    }
}

impl Party {
    pub fn empty(script: Script) -> Self {
        Self {
            network: Network::new(),
            machines: Vec::new(),
            script: Box::new(move |seat, tick| PlayerInput::from(script(seat, tick)).into()),
            secret: Secret::default(),
        }
    }

    pub fn new(seats: usize, script: Script, last_tick: u64) -> Self {
        let mut party = Self::empty(script);
        (0..seats).for_each(|seat| party.join(&TESTBED, rivals(), seating(seats, seat, last_tick)));
        party
    }

    pub fn join(&mut self, game: &Game, start: Start, seating: Seating) {
        let play = Playthrough::start(game, start).unwrap();
        let wire = Box::new(Plug(self.network.clone(), self.machines.len()));
        self.machines.push(Machine {
            game: Match::new(&play, seating, wire, self.secret.clone()).unwrap(),
            play,
            seat: seating.local,
            outcome: Ok(Phase::Joining),
            sounds: Vec::new(),
            is_frozen: false,
        });
    }

    pub fn turn(&mut self) {
        self.network.air().turn += 1;
        let now = Duration::from_secs(self.network.air().turn as u64) / 60;
        for it in self.machines.iter_mut().filter(|it| !it.is_done()) {
            it.outcome = it
                .game
                .advance(&mut it.play, now, &mut |tick| (self.script)(it.seat, tick));
            while it.game.confirm(&mut it.play) {}
            for command in it.game.prediction().take_sounds() {
                if let SoundCommand::Play(voice) = command {
                    it.sounds.push(voice.sound.to_string());
                }
            }
        }
    }

    #[track_caller]
    pub fn until(&mut self, mut is_reached: impl FnMut(&mut [Machine]) -> bool) {
        while !is_reached(&mut self.machines) {
            assert!(self.network.air().turn < 20_000, "it never happened");
            self.turn();
        }
    }

    /// Keeps seat 1's input for tick 100 back until seat 0 has guessed it.
    #[track_caller]
    pub fn force_a_guess(&mut self, mut is_guessed: impl FnMut(&mut Match) -> bool) {
        self.until(|machines| machines[1].game.prediction().run().unwrap().tick() >= 95);
        self.machines[1].is_frozen = true;
        self.until(|machines| is_guessed(&mut machines[0].game));
        self.machines[1].is_frozen = false;
    }

    #[track_caller]
    pub fn finish(&mut self) {
        self.until(|machines| machines.iter().all(Machine::is_done));
    }

    /// Checks that everyone ends where one machine would with the same input.
    #[track_caller]
    pub fn agrees(&mut self, ticks: u64) {
        self.finish();
        let buttons = |seat, tick| (self.script)(seat, tick).player.buttons;
        let expected = alone(self.machines.len(), buttons, ticks)
            .trace_hash()
            .unwrap();
        for it in &self.machines {
            assert_eq!(it.outcome.clone().unwrap(), Phase::Finished);
            assert_eq!(
                (it.play.run().tick(), it.play.trace_hash()),
                (ticks, Some(expected))
            );
        }
    }
}
