//! Collect coins, and keep away from the slimes.

use vitrine_sdk::prelude::*;

/// In units a tick. The screen is 16 by 12 units.
const HERO_SPEED: f32 = 0.125;
const SLIME_SPEED: f32 = 0.0625;

#[derive(Default)]
struct MyGame {
    score: u32,
    best: u32,
}

impl Game for MyGame {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Hero>("hero");
        game.behaviour::<Slime>("slime");
        game.invariant("best_is_kept", |game| game.best >= game.score);
    }

    fn update(&mut self) {
        if input::just_pressed(Button::Cancel) {
            run::quit();
        }
    }

    fn draw(&self) {
        hud::text(&format!("Score {}  Best {}", self.score, self.best)).draw(vec2(4.0, 4.0));
    }
}

/// A behaviour's fields are its entity's `state`, which scenarios can check.
#[derive(Default, Serialize)]
struct Hero {
    score: u32,
}

impl Behaviour<MyGame> for Hero {
    fn update(&mut self, me: Entity, game: &mut MyGame) {
        let to = me.xy() + input::dpad() * HERO_SPEED;
        me.set_xy(vec2(to.x.clamp(-7.5, 7.5), to.y.clamp(-5.5, 5.5)));

        for coin in me.overlapping_tagged("coin") {
            self.score += 1;
            event!("coin", score = self.score);
            let (column, row) = (random::below(15) as f32, random::below(10) as f32);
            coin.set_xy(vec2(column - 7.0, row - 5.0));
        }
        if self.score > 0 && !me.overlapping_tagged("slime").is_empty() {
            event!("caught", score = self.score);
            self.score = 0;
        }
        game.score = self.score;
        game.best = game.best.max(self.score);
    }
}

#[derive(Default, Serialize)]
struct Slime {
    leftward: bool,
}

impl Behaviour<MyGame> for Slime {
    fn update(&mut self, me: Entity, _game: &mut MyGame) {
        let x = me.xy().x;
        if x.abs() >= 7.0 {
            self.leftward = x > 0.0;
        }
        let direction = if self.leftward { -1.0 } else { 1.0 };
        me.translate_xy(vec2(direction * SLIME_SPEED, 0.0));
    }
}

vitrine_sdk::export!(MyGame);
