//! Digging under the pointer, or under the pad's crosshair.

use vitrine_sdk::prelude::*;

use crate::Valley;
use crate::controls::DpadJob;
use crate::ground::{Dig, Ground};

const RADIUS: f32 = 5.0;
const DEPTH: f32 = 2.0;
const PIXELS_PER_SECOND: f32 = 300.0;

#[derive(Default, Serialize)]
pub struct Spade {
    /// In the project's resolution; none until the pad aims or digs.
    crosshair: Option<[f32; 2]>,
    last_dig: Option<Dig>,
}

fn resolution() -> Vec2 {
    run::resolution().as_vec2()
}

impl Spade {
    fn dig_under(&mut self, place: Vec2, ground: &Ground) {
        let ray = view::camera().screen_ray(resolution(), place);
        if let Some(hit) = ground.terrain.raycast(ray.origin, ray.direction) {
            self.last_dig = Some(ground.dig(vec2(hit.x, hit.z), RADIUS, DEPTH));
        }
    }

    pub fn draw_crosshair(&self) {
        let Some(place) = self.crosshair else { return };
        let center = (Vec2::from(place) / resolution() * hud::size()).round();
        for (thickness, color) in [(4.0, Color::BLACK.with_alpha(0.6)), (2.0, Color::WHITE)] {
            for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                hud::line(center + 5.0 * arm, center + 11.0 * arm, thickness, color);
            }
        }
    }
}

impl Behaviour<Valley> for Spade {
    fn update(&mut self, _: Entity, game: &mut Valley) {
        let pointer = input::pointer();
        if pointer.just_pressed(PointerButton::Left) {
            self.dig_under(pointer.position().as_vec2(), &game.ground);
        }

        let digs = input::just_pressed(Button::A);
        if digs || game.controls.job == DpadJob::Aim {
            let step =
                game.controls.dpad(DpadJob::Aim) * vec2(1.0, -1.0) * PIXELS_PER_SECOND * dt();
            let from = self.crosshair.map_or(resolution() / 2.0, Vec2::from);
            let place = (from + step).clamp(Vec2::ZERO, resolution());
            self.crosshair = Some(place.into());
            if digs {
                self.dig_under(place, &game.ground);
            }
        }
    }
}
