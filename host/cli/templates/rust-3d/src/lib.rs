//! Run about, and jump for the gems.

use vitrine_sdk::prelude::*;

/// In metres a tick.
const HERO_SPEED: f32 = 0.125;
const JUMP_SPEED: f32 = 0.25;
/// The speed lost in each tick.
const GRAVITY: f32 = 0.015625;

#[derive(Default)]
struct MyGame {
    score: u32,
    best: u32,
}

impl Game for MyGame {
    fn register(game: &mut Registry<Self>) {
        game.behaviour::<Hero>("hero");
        game.invariant("best_is_kept", |game| game.best >= game.score);
    }

    fn update(&mut self) {
        if input::just_pressed(Button::Cancel) {
            run::quit();
        }
    }

    fn draw(&self) {
        let text = format!("Gems {}", self.score);
        hud::text(&text).size(16.0).draw(vec2(8.0, 8.0));
    }
}

/// A behaviour's fields are its entity's `state`, which scenarios can check.
#[derive(Default, Serialize)]
struct Hero {
    score: u32,
    rising: f32,
}

impl Behaviour<MyGame> for Hero {
    fn update(&mut self, me: Entity, game: &mut MyGame) {
        let (from, dpad) = (me.position(), input::dpad());
        if from.y > 0.0 {
            self.rising -= GRAVITY;
        } else if input::just_pressed(Button::A) {
            self.rising = JUMP_SPEED;
        } else {
            self.rising = 0.0;
        }
        let x = (from.x + dpad.x * HERO_SPEED).clamp(-7.5, 7.5);
        let z = (from.z - dpad.y * HERO_SPEED).clamp(-7.5, 7.5);
        me.set_position(vec3(x, (from.y + self.rising).max(0.0), z));
        animate(me, dpad);
        view::set_camera(Camera::looking_at(vec3(x, 4.0, z + 6.5), vec3(x, 1.0, z)));

        for gem in me.overlapping_tagged("gem") {
            self.score += 1;
            event!("gem", score = self.score);
            let (column, row) = (random::below(13) as f32, random::below(13) as f32);
            gem.set_position(vec3(column - 6.0, 2.0, row - 6.0));
        }
        game.score = self.score;
        game.best = game.best.max(self.score);
    }
}

/// Turns the hero the way it runs, in eighths of a turn. Its model faces +Z.
fn animate(me: Entity, dpad: Vec2) {
    let is_moving = dpad != Vec2::ZERO;
    if dpad.x != 0.0 {
        me.set_rotation_degrees(vec3(0.0, dpad.x * (90.0 + 45.0 * dpad.y), 0.0));
    } else if is_moving {
        me.set_rotation_degrees(vec3(0.0, 90.0 + 90.0 * dpad.y, 0.0));
    }
    let on_foot = if is_moving { "run" } else { "idle" };
    let is_in_air = me.position().y > 0.0;
    me.fade_to(if is_in_air { "jump" } else { on_foot }, 0.15);
}

vitrine_sdk::export!(MyGame);
