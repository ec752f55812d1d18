//! `draw.overlay`.

use vitrine_assets::Filter;
use vitrine_render::Rect;

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use super::text::{counted_style, lay_out};
use crate::cost;
use crate::stage::Stage;
use crate::tags::draw_overlay as command;
use crate::wit::{Text, WordList};
use crate::words::Words;

const INTERFACE: &str = "draw";

imports!(
    fn overlay(call: Call, words: WordList, strings: Text) {
        call.on_stage(|call, stage| {
            let mut words = Words(words);
            while let Some(tag) = words.next() {
                draw(call, stage, tag, &mut words, &strings)?;
                call.host.check_stage(stage)?;
            }
            Ok(())
        })
    }
);

fn draw(call: &Call, stage: &mut Stage, tag: u32, words: &mut Words, strings: &str) -> Reply {
    let overlay = &mut stage.frame.overlay;
    match tag {
        command::RECTANGLE => {
            call.charge(1, cost::QUAD)?;
            overlay.rect(words.floats()?, color(words)?);
        }
        command::LINE => {
            call.charge(1, cost::QUAD)?;
            let from = words.floats()?;
            let to = words.floats()?;
            let [thickness] = words.floats()?;
            overlay.line(from, to, thickness, color(words)?);
        }
        command::IMAGE | command::NINE_SLICE => {
            image(call, stage, tag == command::NINE_SLICE, words, strings)?;
        }
        command::TEXT => {
            let font = words.string(strings)?;
            let shown = words.string(strings)?;
            let [x, y, size] = words.floats()?;
            text(call, stage, (font, size), (shown, [x, y]), color(words)?)?;
        }
        command::SHAPED_TEXT => shaped_text(call, stage, words, strings)?,
        command::DEBUG_TEXT | command::ANCHORED_DEBUG_TEXT => {
            let is_anchored = tag == command::ANCHORED_DEBUG_TEXT;
            debug_text(call, stage, is_anchored, words, strings)?;
        }
        _ => return Err(misuse(format!("there is no command {tag}"))),
    }
    Ok(())
}

fn image(
    call: &Call,
    stage: &mut Stage,
    is_sliced: bool,
    words: &mut Words,
    strings: &str,
) -> Reply {
    call.charge(if is_sliced { 9 } else { 1 }, cost::QUAD)?;
    let texture = call.library().texture(words.string(strings)?);
    let mut source: Rect = words.floats()?;
    let target: Rect = words.floats()?;
    let tint = color(words)?;
    let filter = if words.word()? == 1 {
        Filter::Bilinear
    } else {
        Filter::Nearest
    };
    let slices = if is_sliced {
        Some((words.floats()?, words.floats::<1>()?[0]))
    } else {
        None
    };
    let Some((texture, full)) = texture.and_then(|it| Some((it, it.levels.first()?))) else {
        return Ok(());
    };
    if source == [0.0; 4] {
        source = [0.0, 0.0, full.width as f32, full.height as f32];
    }
    let overlay = &mut stage.frame.overlay;
    match slices {
        Some(slices) => overlay.nine_slice((texture, filter), [source, target], slices, tint),
        None => overlay.image((texture, filter), source, target, tint),
    }
    Ok(())
}

fn debug_text(
    call: &Call,
    stage: &mut Stage,
    is_anchored: bool,
    words: &mut Words,
    strings: &str,
) -> Reply {
    const SIZE: f32 = 14.0;
    let font = (words.string(strings)?, SIZE);
    let shown = words.string(strings)?;
    let place = if is_anchored {
        let size = [stage.frame.width, stage.frame.height].map(|side| side as f32);
        stage
            .frame
            .view
            .project(words.finite("a text's anchor")?, size)
    } else {
        Some(words.finite("a text's place")?)
    };
    let color = color(words)?;
    let Some([x, y]) = place else { return Ok(()) };
    let shade = [0.0, 0.0, 0.0, 0.8 * color[3]];
    text(call, stage, font, (shown, [x + 1.0, y + 1.0]), shade)?;
    text(call, stage, font, (shown, [x, y]), color)
}

fn text(
    call: &Call,
    stage: &mut Stage,
    (name, size): (&str, f32),
    placed: (&str, [f32; 2]),
    color: [f32; 4],
) -> Reply {
    let font = call.font(name, size)?;
    call.charge(placed.0.len(), cost::GLYPH)?;
    let count = |work| call.count_glyph(&mut stage.glyph_texels, work);
    Ok(stage
        .frame
        .overlay
        .text((&font, size), placed, color, count)?)
}

fn shaped_text(call: &Call, stage: &mut Stage, words: &mut Words, strings: &str) -> Reply {
    let fonts = words.string(strings)?;
    let shown = words.string(strings)?;
    let [x, y, size] = words.floats()?;
    let color = color(words)?;
    let layout = lay_out(call, stage, (fonts, size), shown, &counted_style(words)?)?;
    let count = |work| call.count_glyph(&mut stage.glyph_texels, work);
    let overlay = &mut stage.frame.overlay;
    Ok(overlay.shaped_text(&layout, [x, y], color, count)?)
}

fn color(words: &mut Words) -> Reply<[f32; 4]> {
    let [a, r, g, b] = words.word()?.to_be_bytes();
    Ok([r, g, b, a].map(|byte| f32::from(byte) / 255.0))
}
