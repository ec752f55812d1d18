//! What moves: the hero, the slimes and the coins.

use vitrine_sdk::prelude::*;

use crate::{Coins, Phase};

const HERO_SPEED: f32 = 4.5;
const SLIME_SPEED: f32 = 1.8;
/// How long the hero blinks, and cannot be hurt, after a hit.
const SAFE_TICKS: u32 = 45;
/// A little more than half of a walker's hitbox, so that it stops short of a wall.
const CLEARANCE: f32 = 0.41;

/// Moves by `step`, sliding along walls. Returns whether nothing was in the way.
fn walk(me: Entity, step: Vec2) -> bool {
    let walls: Vec<Aabb> = scene::tagged("wall")
        .into_iter()
        .filter_map(Entity::bounds)
        .collect();
    let mut free = true;
    for part in [vec3(step.x, 0.0, 0.0), vec3(0.0, step.y, 0.0)] {
        let to = me.position() + part;
        let hits = |wall: &Aabb| {
            to.cmpgt(wall.min - CLEARANCE).all() && to.cmplt(wall.max + CLEARANCE).all()
        };
        if walls.iter().any(hits) {
            free = false;
        } else {
            me.set_position(to);
        }
    }
    free
}

#[derive(Default, Serialize)]
enum Facing {
    Left,
    #[default]
    Right,
}

#[derive(Default, Serialize)]
pub struct Hero {
    coins: u32,
    facing: Facing,
    safe_ticks: u32,
}

impl Behaviour<Coins> for Hero {
    fn update(&mut self, me: Entity, game: &mut Coins) {
        if game.phase != Phase::Playing {
            return;
        }
        let dpad = input::dpad();
        walk(me, dpad.normalize_or_zero() * HERO_SPEED * dt());
        me.set_anim(if dpad == Vec2::ZERO { "stand" } else { "walk" });
        if dpad.x != 0.0 {
            self.facing = if dpad.x < 0.0 {
                Facing::Left
            } else {
                Facing::Right
            };
            me.set_scale(vec3(dpad.x, 1.0, 1.0));
        }
        for coin in me.overlapping_tagged("coin") {
            self.coins += 1;
            event!("coin", name = coin.name());
            Sound::new("coin").pan(me.position().x / 12.0).play();
            coin.despawn();
        }
        self.safe_ticks = self.safe_ticks.saturating_sub(1);
        if self.safe_ticks == 0 && !me.overlapping_tagged("slime").is_empty() {
            self.safe_ticks = SAFE_TICKS;
            game.lose_life();
        }
        me.set_visible(self.safe_ticks % 6 < 4);
    }
}

#[derive(Default, Serialize)]
pub struct Slime {
    heading: Vec2,
}

impl Slime {
    fn turn(&mut self) {
        self.heading = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][random::below(4)];
    }
}

impl Behaviour<Coins> for Slime {
    fn start(&mut self, _me: Entity) {
        self.turn();
    }

    fn update(&mut self, me: Entity, _game: &mut Coins) {
        if !walk(me, self.heading * SLIME_SPEED * dt()) || random::chance(0.02) {
            self.turn();
        }
    }
}

/// Turns a coin's face, which is its child, so that the coin's own hitbox stays as it is.
pub fn twinkle(me: Entity, _game: &mut Coins) {
    let width = math::cos(tick() as f64 * 0.15 + f64::from(me.position().x))
        .abs()
        .max(0.2) as f32;
    for face in me.children() {
        face.set_scale(vec3(0.7 * width, 0.7, 1.0));
    }
}
