//! Not a game to play: each scene exercises one side of the host, for the tests and benchmarks.

mod chaos;
mod gallery;
mod lands;
mod lock;
mod meddler;
mod outdoors;
mod played;
mod questions;
mod rivals;
mod swarm;
mod tour;

use vitrine_sdk::prelude::*;

#[derive(Default)]
struct Testbed {
    /// The first scene, which picks what the game does.
    mode: String,
    chaos: chaos::Chaos,
    lands: lands::Lands,
    lock: lock::Lock,
    meddler: meddler::Meddler,
    rivals: rivals::Rivals,
}

impl Game for Testbed {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<tour::Counter>("counter")
            .behaviour::<swarm::Mover>("mover");
        game.behaviour::<meddler::Witness>("witness")
            .behaviour::<chaos::Spark>("spark");
        game.behaviour::<lands::Pebble>("pebble");
        game.function("loader", tour::load_from_behaviour);
        game.invariant("odd_tick", |_| tick() % 2 == 1);
        game.invariant("meddles", |game| game.meddler.meddle());
    }

    fn init(&mut self) -> Result {
        self.mode = scene::name();
        log::info(format_args!("starting {}", self.mode));
        match self.mode.as_str() {
            "bad-init" => Err("the map is missing".into()),
            "swarm" => swarm::spawn(),
            "gallery" => gallery::make(),
            "outdoors" => outdoors::make(),
            "yard" | "isle" => self.lands.init(),
            "survey" => lands::survey(),
            _ => Ok(()),
        }
    }

    fn update(&mut self) {
        match self.mode.as_str() {
            "tour" => tour::update(),
            "panic" => assert!(tick() < 3, "tick {} is too late", tick()),
            "chaos" => self.chaos.update(),
            "meddler" => self.meddler.update(),
            "lock" | "lock-draw" | "lock-long" | "lock-spawn" => self.lock.update(&self.mode),
            "lock-click" => lock::click(),
            "rivals" => self.rivals.update(),
            "questions" => questions::update(),
            "yard" | "isle" => self.lands.update().unwrap(),
            "echo" => played::echo(),
            "farewell" | "stuck-draw" => played::say_farewell(),
            "stuck-tick" => {
                played::say_farewell();
                played::hang_after(1);
            }
            _ => {}
        }
    }

    fn draw(&self) {
        self.meddler.meddle();
        if self.mode == "stuck-draw" {
            played::hang_after(0);
        }
        if self.mode == "lock-draw" {
            self.lock.draw();
        }
        if self.mode == "gallery" {
            gallery::draw();
        }
        if self.mode == "outdoors" {
            outdoors::draw();
        }
    }
}

vitrine_sdk::export!(Testbed);
