//! Collect every coin in the meadow and then in the cave, and keep away from the slimes.

mod actors;
mod status;

use actors::{Hero, Slime};
use vitrine_sdk::prelude::*;

const LEVELS: [&str; 2] = ["meadow", "cave"];
const LIVES: u32 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Playing,
    Won,
    Lost,
}

/// The save `best`.
#[derive(Serialize, Deserialize)]
struct Best {
    ticks: u32,
}

#[derive(Default)]
struct Coins {
    phase: Phase,
    lives: u32,
    ticks: u32,
    best: Option<u32>,
    music: Voice,
}

impl Coins {
    fn lose_life(&mut self) {
        self.lives -= 1;
        event!("hurt", lives = self.lives);
        sound::play("hurt");
        if self.lives == 0 {
            self.phase = Phase::Lost;
            self.music.stop();
            sound::play("lost");
            event!("lost");
        }
    }

    fn finish_level(&mut self) -> Result {
        let current = scene::name();
        if let Some(next) = LEVELS.iter().skip_while(|&&level| level != current).nth(1) {
            sound::play("level");
            return scene::load(next);
        }
        self.phase = Phase::Won;
        self.music.stop();
        sound::play("won");
        event!("won", ticks = self.ticks);
        if self.best.is_none_or(|best| self.ticks < best) {
            self.best = Some(self.ticks);
            saves::write("best", &Best { ticks: self.ticks });
        }
        Ok(())
    }

    fn restart(&mut self) -> Result {
        *self = Self {
            lives: LIVES,
            best: self.best,
            music: sound::start_loop("music"),
            ..Self::default()
        };
        scene::load(LEVELS[0])
    }
}

impl Game for Coins {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Hero>("hero").behaviour::<Slime>("slime");
        game.function("coin", actors::twinkle);
        game.invariant("lives_in_range", |game| game.lives <= LIVES);
    }

    fn init(&mut self) -> Result {
        self.lives = LIVES;
        self.music = sound::start_loop("music");
        self.best = saves::read::<Best>("best")?.map(|best| best.ticks);
        Ok(())
    }

    fn update(&mut self) {
        if input::just_pressed(Button::Cancel) {
            run::quit();
        }
        let loaded = match self.phase {
            Phase::Playing if scene::tagged("coin").is_empty() => self.finish_level(),
            Phase::Won | Phase::Lost if input::just_pressed(Button::A) => self.restart(),
            _ => Ok(()),
        };
        loaded.expect("every level has a scene");
        self.ticks += u32::from(self.phase == Phase::Playing);
    }

    fn draw(&self) {
        status::draw(self);
    }
}

vitrine_sdk::export!(Coins);
