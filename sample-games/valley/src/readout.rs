//! The text and the crosshair over the picture.

use vitrine_sdk::prelude::*;

use crate::spade::Spade;
use crate::{FONT, Valley};

const WATCHED_CHUNK: u32 = 8;

pub fn draw(valley: &Valley, trees_skipped: u32) {
    let draw::Stats {
        draws,
        instances,
        culled,
    } = draw::stats();
    let level = valley.ground.terrain.level(WATCHED_CHUNK);
    let mut counts = format!(
        "draws {draws}   instances {instances}   culled {culled}   \
         trees skipped {trees_skipped}   chunk {WATCHED_CHUNK} at level {level}"
    );
    if let Some(feature) = valley.controls.off {
        counts += &format!("   {feature:?} off");
    }
    let controls = format!(
        "Right drag: orbit   Wheel: zoom   Click or A: dig   D-pad: {}   B: change D-pad   \
         Select: switch off an effect   Esc: quit",
        format!("{:?}", valley.controls.job).to_lowercase()
    );
    hud::debug_text(&counts).font(FONT).draw(vec2(10.0, 10.0));
    hud::debug_text(&controls).font(FONT).draw(vec2(10.0, 28.0));
    if let Some(spade) = scene::find("spade") {
        spade.with(|spade: &mut Spade| spade.draw_crosshair());
    }
}
