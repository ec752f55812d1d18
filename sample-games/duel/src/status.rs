//! The score, the messages, and the rings that show a brace or a clash.

use vitrine_sdk::prelude::*;

use crate::wrestler::DASH_REST_TICKS;
use crate::{COLORS, Duel, Phase, WINS_NEEDED, wrestlers};

const CLASH_TICKS: u32 = 12;
const DIM: Color = Color::hex(0x343a52);

fn halo(at: Vec2, size: f32, color: Color) {
    let sprite = draw::sprite("halo", at, Vec2::splat(size));
    sprite.at(at.extend(2.0)).tint(color).draw();
}

pub fn draw(game: &Duel) {
    // The layout is for 240 rows, and scales with the frame.
    let (frame, unit) = (hud::size(), hud::size().y / 240.0);
    for (seat, wrestler) in wrestlers().into_iter().enumerate() {
        if wrestler.is_braced() {
            halo(wrestler.at, 1.6, Color::WHITE);
        }
        let left = [6.0 * unit, frame.x - 46.0 * unit][seat];
        for win in 0..WINS_NEEDED {
            let color = if win < game.wins[seat] {
                COLORS[seat]
            } else {
                DIM
            };
            let corner = vec2(left + 14.0 * unit * win as f32, 6.0 * unit);
            hud::rect(corner, Vec2::splat(12.0 * unit), color);
        }
        let charge = 1.0 - wrestler.dash_rest as f32 / DASH_REST_TICKS as f32;
        hud::rect(
            vec2(left, 21.0 * unit),
            vec2(40.0 * charge, 3.0) * unit,
            COLORS[seat],
        );
    }
    if let Some((at, age)) = game.clash.filter(|&(_, age)| age < CLASH_TICKS) {
        let share = age as f32 / CLASH_TICKS as f32;
        halo(at, 0.5 + 2.0 * share, Color::WHITE.with_alpha(1.0 - share));
    }

    let message = match game.phase {
        Phase::Ready => "A: dash   B: brace",
        Phase::Fighting if game.ticks < 30 => "Push!",
        Phase::Fighting => return,
        Phase::Fallen(None) => "Both out",
        Phase::Fallen(Some(seat)) => ["Blue's bout", "Red's bout"][seat],
        Phase::Won(seat) => ["Blue wins! A: again", "Red wins! A: again"][seat],
    };
    let size = (8.0 * unit.round()).clamp(8.0, 512.0);
    let top = vec2(frame.x / 2.0, 12.0 * unit);
    hud::text(message).size(size).draw_centered(top);
}
