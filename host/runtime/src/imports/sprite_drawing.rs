//! `draw.sprite-instances`.

use vitrine_format::SpriteStyle;
use vitrine_render::Sprite;
use vitrine_world::WorldError;

use super::call::Reply;
use super::declare::imports;
use crate::cost;
use crate::wit::{Text, WordList};
use crate::words::{BRIGHTNESS, Words};

const INTERFACE: &str = "draw";

imports!(
    fn sprite_instances(call: Call, texture: Text, layer: i32, words: WordList) {
        call.on_stage(|call, stage| {
            let texture = call.library().texture(&texture);
            let mut words = Words(words);
            while !words.0.is_empty() {
                let [x, y, z] = words.finite("a position")?;
                let [radians] = words.finite("a turn")?;
                let tint = words.within("a tint", BRIGHTNESS)?;
                let frame = Some(words.word()? as i32);
                let style = style(&mut words)?;
                let Some(texture) = texture else { continue };
                call.charge(1, cost::QUEUED)?;
                let sin = vitrine_math::sin(radians.into()) as f32;
                let cos = vitrine_math::cos(radians.into()) as f32;
                let sprite = Sprite {
                    texture,
                    frame,
                    style,
                    pixels_per_unit: call.manifest().pixels_per_unit,
                    matrix: [[cos, -sin, 0.0, x], [sin, cos, 0.0, y], [0.0, 0.0, 1.0, z]],
                    tint,
                    layer,
                    id: 0,
                };
                stage.queue.add_sprite(&stage.frame, &sprite);
                call.host.check_stage(stage)?;
            }
            Ok(())
        })
    }
);

fn style(words: &mut Words) -> Reply<SpriteStyle> {
    let size = words.floats()?;
    let pivot = words.floats()?;
    let region = [words.word()?, words.word()?, words.word()?, words.word()?];
    let mut style = SpriteStyle {
        size: (size != [0.0; 2]).then_some(size),
        pivot,
        region: (region != [0; 4]).then_some(region),
        ..SpriteStyle::default()
    };
    style.set_options(words.options()?);
    if !style.is_valid() {
        return Err(WorldError::BadSprite(style).into());
    }
    Ok(style)
}
