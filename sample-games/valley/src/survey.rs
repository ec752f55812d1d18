//! What the scene `survey` adds, so that scenarios and tests can measure the valley.

use vitrine_sdk::prelude::*;

use crate::Valley;
use crate::ground::{self, Ground};

/// Puts the ground at its position into the trace.
#[derive(Default, Serialize)]
pub struct Probe {
    height: f32,
    normal: [f32; 3],
    splat: [u8; 4],
}

impl Behaviour<Valley> for Probe {
    fn update(&mut self, me: Entity, game: &mut Valley) {
        let Vec3 { x, z, .. } = me.position();
        self.height = game.ground.terrain.height(x, z);
        self.normal = game.ground.terrain.normal(x, z).into();
        self.splat = game.ground.splat_at(x, z);
    }
}

/// Logs what only a frame knows, and so no trace holds.
pub fn log_frame(ground: &Ground) {
    let level = |chunk| ground.terrain.level(chunk).to_string();
    let levels: String = (0..ground::CHUNKS).map(level).collect();
    log::info(format!("levels {levels}, draws {}", draw::stats().draws));
}
