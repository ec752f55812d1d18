//! The bar along the top, and the panel that ends a game.

use vitrine_sdk::prelude::*;

use crate::{Coins, Phase};

const GOLD: Color = Color::hex(0xffd23c);

pub fn draw(game: &Coins) {
    // The layout is for 240 rows, and scales with the frame.
    let (frame, unit) = (hud::size(), hud::size().y / 240.0);
    let size = (8.0 * unit.round()).clamp(8.0, 512.0);
    let seconds = |ticks: u32| format!("{:.1} s", ticks as f32 * dt());

    hud::rect(Vec2::ZERO, vec2(frame.x, 14.0 * unit), Color::hex(0x14141e));
    for life in 0..game.lives {
        hud::image("heart").smooth().draw(
            vec2(3.0 + 12.0 * life as f32, 2.0) * unit,
            Vec2::splat(10.0 * unit),
        );
    }
    let left = format!("{} to go", scene::tagged("coin").len());
    hud::text(&left)
        .size(size)
        .color(GOLD)
        .draw_centered(vec2(frame.x / 2.0, 7.0 * unit));
    let time = seconds(game.ticks);
    let time = hud::text(&time).size(size);
    time.draw(vec2(frame.x - 3.0 * unit, 7.0 * unit) - time.measure() * vec2(1.0, 0.5));

    let message = match game.phase {
        Phase::Playing => return,
        Phase::Won => format!(
            "Voilà, every coin!\n\nBest: {}",
            seconds(game.best.unwrap_or(game.ticks))
        ),
        Phase::Lost => "The slimes got you.".into(),
    } + "\n\nA: play again";
    let message = hud::text(&message).size(size);
    let panel = message.measure() + 24.0 * unit;
    hud::image("panel")
        .nine_slice([4.0; 4], 2.0 * unit)
        .draw((frame - panel) / 2.0, panel);
    message.draw_centered(frame / 2.0);
}
