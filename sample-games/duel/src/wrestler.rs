//! How a wrestler moves. Speeds are in units a tick.

use vitrine_sdk::prelude::*;

use crate::Duel;

pub const RADIUS: f32 = 0.6;
const PUSH: f32 = 0.006;
const DASH_SPEED: f32 = 0.26;
pub const DASH_REST_TICKS: u32 = 50;
/// A brace lasts this long, and then cannot be used for as long again.
const BRACE_TICKS: u32 = 24;

/// What a wrestler is told in one tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orders {
    way: Vec2,
    dash: bool,
    brace: bool,
}

impl Orders {
    pub fn of_player(seat: u32) -> Self {
        let pad = input::player(seat);
        Self {
            way: pad.dpad(),
            dash: pad.just_pressed(Button::A),
            brace: pad.just_pressed(Button::B),
        }
    }

    /// Keeps off the edge, closes in, and now and then sees a dash coming.
    pub fn of_machine(me: &Wrestler, other: &Wrestler, ring: f32) -> Self {
        let apart = other.at - me.at;
        let is_safe = (me.at + me.speed * 14.0).length() < ring - RADIUS;
        let is_near = apart.length() < 2.5;
        Self {
            way: if is_safe { apart } else { -me.at },
            dash: is_safe && is_near && random::chance(0.04),
            brace: is_near && other.speed.length() > 0.15 && random::chance(0.08),
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Wrestler {
    pub at: Vec2,
    speed: Vec2,
    heading: Vec2,
    /// The ticks until it can dash, and until it can brace.
    pub dash_rest: u32,
    brace_rest: u32,
    size: f32,
}

impl Wrestler {
    pub fn facing(heading: Vec2) -> Self {
        Self {
            at: heading * -2.5,
            heading,
            size: 1.0,
            ..Self::default()
        }
    }

    pub fn is_braced(&self) -> bool {
        self.brace_rest > BRACE_TICKS
    }

    pub fn obey(&mut self, orders: Orders) {
        self.dash_rest = self.dash_rest.saturating_sub(1);
        self.brace_rest = self.brace_rest.saturating_sub(1);
        if orders.brace && self.brace_rest == 0 {
            self.brace_rest = 2 * BRACE_TICKS;
        }
        if self.is_braced() {
            self.speed *= 0.85;
        } else {
            let way = orders.way.try_normalize();
            self.heading = way.unwrap_or(self.heading);
            self.speed = self.speed * 0.94 + way.unwrap_or_default() * PUSH;
            if orders.dash && self.dash_rest == 0 {
                (self.speed, self.dash_rest) = (self.heading * DASH_SPEED, DASH_REST_TICKS);
                Sound::new("dash").pan(self.at.x / 8.0).play();
            }
        }
        self.at += self.speed;
    }

    /// Slides to a stop after a bout.
    pub fn coast(&mut self, is_falling: bool) {
        (self.speed, self.brace_rest) = (self.speed * 0.85, 0);
        self.at += self.speed;
        if is_falling {
            self.size *= 0.93;
        }
    }

    /// Bounces the two apart if they touch, and returns how hard they met if that was worth a sound.
    pub fn collide(&mut self, other: &mut Self) -> Option<f32> {
        let (normal, distance) = (other.at - self.at).normalize_and_length();
        if distance >= 2.0 * RADIUS {
            return None;
        }
        let [mine, theirs] = [&self, &other].map(|it| if it.is_braced() { 8.0 } else { 1.0 });
        let share = theirs / (mine + theirs);
        let closing = (self.speed - other.speed).dot(normal).max(0.0);
        // More comes out than went in, which keeps a bout lively.
        let (kick, overlap) = (normal * closing * 2.2, normal * (2.0 * RADIUS - distance));
        (self.speed, self.at) = (self.speed - kick * share, self.at - overlap * share);
        other.speed += kick * (1.0 - share);
        other.at += overlap * (1.0 - share);
        (closing > 0.03).then_some(closing)
    }
}

/// The game moves both at once, so that neither seat goes first. This only shows the result.
impl Behaviour<Duel> for Wrestler {
    fn update(&mut self, me: Entity, _game: &mut Duel) {
        me.set_position(self.at.extend(1.0));
        me.set_rotation(Quat::from_rotation_z(self.heading.to_angle()));
        me.set_scale(Vec2::splat(2.0 * RADIUS * self.size).extend(1.0));
    }
}
