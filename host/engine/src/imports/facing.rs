//! The imports that draw what faces the eye: billboards, labels and lines.

use vitrine_render::{Billboard, Label, Look};
use wasmtime::component::{WasmList, WasmStr};

use super::abi::{Camera, Color};
use super::assets::font;
use super::call::{Call, Reply, misuse};
use super::draw::{count_glyph, string};
use super::{camera, cost};
use crate::studio::Stage;
use crate::words::{BRIGHTNESS, Words, options, within};

pub fn billboards(
    call: &Call,
    stage: &mut Stage,
    (texture, bits, layer, words): (WasmStr, u32, i32, WasmList<u32>),
) -> Reply {
    let [smooth, lit, cutout, on_top, upright] = options(bits)?;
    let texture = call.host.session.library.texture(&call.text(&texture)?);
    let (look, mut words) = (
        Look {
            texture,
            smooth,
            lit,
            cutout,
            on_top,
        },
        Words(call.words(&words)?),
    );
    while !words.0.is_empty() {
        let billboard = Billboard {
            position: words.finite("a position")?,
            size: words.finite("a size")?,
            offset: words.finite("an offset")?,
            tint: words.within("a tint", BRIGHTNESS)?,
            region: words.finite("a region")?,
            upright,
            layer,
        };
        stage
            .queue
            .add_billboard(&stage.frame.view, &look, &billboard);
        stage.check_size(call.host)?;
    }
    Ok(())
}

pub fn marks(call: &Call, stage: &mut Stage, (words, strings): (WasmList<u32>, WasmStr)) -> Reply {
    let (mut words, strings) = (Words(call.words(&words)?), call.text(&strings)?);
    while let Some(tag) = words.next() {
        match tag {
            1 => label(call, stage, &mut words, &strings)?,
            2 => {
                let ends = [words.finite("a line's end")?, words.finite("a line's end")?];
                let color = words.within("a line's colour", BRIGHTNESS)?;
                call.charge(1, cost::QUEUED)?;
                stage.queue.add_line(&stage.frame, ends, color);
            }
            _ => return Err(misuse(format!("there is no command {tag}"))),
        }
        stage.check_size(call.host)?;
    }
    Ok(())
}

fn label(call: &Call, stage: &mut Stage, words: &mut Words, strings: &str) -> Reply {
    let (name, text) = (string(words, strings)?, string(words, strings)?);
    let (position, [size]) = (words.finite("a label's position")?, words.floats()?);
    let label = Label {
        font: &font(call.host, name, size)?,
        size,
        text,
        position,
        scale: words.within::<1>("a label's scale", 0.0..=1e6)?[0],
        color: words.within("a label's colour", BRIGHTNESS)?,
        on_top: words.options::<1>()?[0],
        layer: words.word()? as i32,
    };
    call.charge(1, cost::SEARCH)?;
    call.charge(text.len(), cost::GLYPH)?;
    let count = |work| count_glyph(call, &mut stage.glyph_texels, work);
    Ok(stage.queue.add_label(&stage.frame, &label, count)?)
}

pub fn frustum(
    call: &Call,
    stage: &mut Stage,
    (camera, aspect, color): (Camera, f32, Color),
) -> Reply {
    let color = within("a line's colour", color.into(), BRIGHTNESS)?;
    call.charge(1, cost::SEARCH)?;
    for ends in camera::view_of(call, camera, (aspect, 1.0))?.edges() {
        call.charge(1, cost::QUEUED)?;
        stage.queue.add_line(&stage.frame, ends, color);
    }
    Ok(stage.check_size(call.host)?)
}
