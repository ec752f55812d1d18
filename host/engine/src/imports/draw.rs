//! The interface `draw`.

use vitrine_assets::Filter;
use vitrine_render::Rect;
use wasmtime::component::{WasmList, WasmStr};

use super::abi::Camera;
use super::assets::font;
use super::call::{Call, Interface, Reply, misuse};
use super::{cost, effects, facing, instances};
use crate::Failure;
use crate::studio::Stage;
use crate::words::Words;

const DEBUG_TEXT_SIZE: f32 = 14.0;

pub fn define(draw: &mut Interface) -> wasmtime::Result<()> {
    draw.ask("frame-size", |call, ()| {
        on_stage(call, |_, stage| Ok((stage.frame.width, stage.frame.height)))
    })?;
    draw.ask("has-display", |call, ()| {
        on_stage(call, |_, stage| Ok(stage.has_display))
    })?;
    draw.tell("instances", |call, arguments| {
        on_stage(call, |call, stage| instances::plain(call, stage, arguments))
    })?;
    draw.tell_lifted(
        "lod-instances",
        instances::lift_levels,
        |call, arguments| {
            on_stage(call, |call, stage| {
                instances::by_distance(call, stage, arguments)
            })
        },
    )?;
    draw.tell("impostors", |call, arguments| {
        on_stage(call, |call, stage| {
            instances::impostors(call, stage, arguments)
        })
    })?;
    draw.tell("billboards", |call, arguments| {
        on_stage(call, |call, stage| {
            facing::billboards(call, stage, arguments)
        })
    })?;
    draw.tell("marks", |call, arguments| {
        on_stage(call, |call, stage| facing::marks(call, stage, arguments))
    })?;
    draw.tell("frustum", |call, arguments| {
        on_stage(call, |call, stage| facing::frustum(call, stage, arguments))
    })?;
    draw.tell("effects", |call, (words,): (WasmList<u32>,)| {
        on_stage(call, |call, stage| {
            effects::set(stage, Words(call.words(&words)?))
        })
    })?;
    draw.ask("camera", |call, ()| {
        on_stage(call, |_, stage| Ok(Camera::from(stage.frame.view.camera)))
    })?;
    draw.ask("stats", |call, ()| on_stage(call, stats))?;
    draw.tell(
        "overlay",
        |call, (words, strings): (WasmList<u32>, WasmStr)| {
            on_stage(call, |call, stage| {
                let (mut words, strings) = (Words(call.words(&words)?), call.text(&strings)?);
                while let Some(tag) = words.next() {
                    overlay_command(call, stage, tag, (&mut words, &strings))?;
                    stage.check_size(call.host)?;
                }
                Ok(())
            })
        },
    )
}

fn on_stage<R>(call: &mut Call, draw: impl FnOnce(&Call, &mut Stage) -> Reply<R>) -> Reply<R> {
    let mut stage = call
        .host
        .stage
        .take()
        .ok_or_else(|| misuse("only `draw` may call it"))?;
    let reply = draw(call, &mut stage).and_then(|reply| {
        stage.count_bytes(call.host)?;
        Ok(reply)
    });
    call.host.stage = Some(stage);
    reply
}

fn stats(call: &Call, stage: &mut Stage) -> Reply<(u64, u64, u64)> {
    // Each call may make the next new glyph copy its page.
    const MOST_CALLS: u32 = 8;
    stage.times_counted += 1;
    if stage.times_counted > MOST_CALLS {
        return Err(misuse(format!(
            "a frame may ask at most {MOST_CALLS} times; keep the answer"
        )));
    }
    call.charge(stage.queue.items(), cost::COUNTED)?;
    let counts = stage.queue.count(&mut stage.frame);
    Ok((counts.draws, counts.instances, counts.culled))
}

/// Adds a glyph's work to the frame's `texels`, and holds them to their limit.
pub fn count_glyph(call: &Call, texels: &mut u64, work: u64) -> Result<(), Failure> {
    let (name, value) = ("glyph_texels", call.host.content.limits.glyph_texels);
    *texels += work.max(cost::LEAST_GLYPH_TEXELS);
    match *texels > value {
        true => Err(Failure::Limit { name, value }),
        false => Ok(()),
    }
}

fn text(
    call: &Call,
    stage: &mut Stage,
    (name, size): (&str, f32),
    placed: (&str, [f32; 2]),
    color: [f32; 4],
) -> Reply {
    let font = font(call.host, name, size)?;
    call.charge(placed.0.len(), cost::GLYPH)?;
    let count = |work| count_glyph(call, &mut stage.glyph_texels, work);
    Ok(stage
        .frame
        .overlay
        .text((&font, size), placed, color, count)?)
}

fn color(words: &mut Words) -> Reply<[f32; 4]> {
    let [a, r, g, b] = words.word()?.to_be_bytes();
    Ok([r, g, b, a].map(|byte| f32::from(byte) / 255.0))
}

pub fn string<'a>(words: &mut Words, strings: &'a str) -> Reply<&'a str> {
    let (start, length) = (words.word()? as usize, words.word()? as usize);
    strings
        .get(start..start + length)
        .ok_or_else(|| misuse("a string lies outside `strings`, or within a character"))
}

fn overlay_command(
    call: &Call,
    stage: &mut Stage,
    tag: u32,
    (words, strings): (&mut Words, &str),
) -> Reply {
    let quads = match tag {
        1..=3 => 1,
        4 => 9,
        _ => 0,
    };
    call.charge(quads, cost::QUAD)?;
    let overlay = &mut stage.frame.overlay;
    match tag {
        1 => overlay.rect(words.floats()?, color(words)?),
        2 => overlay.line(
            words.floats()?,
            words.floats()?,
            words.floats::<1>()?[0],
            color(words)?,
        ),
        3 | 4 => {
            let texture = call.host.session.library.texture(string(words, strings)?);
            let (source, target, tint): (Rect, Rect, _) =
                (words.floats()?, words.floats()?, color(words)?);
            let filter = if words.word()? == 1 {
                Filter::Bilinear
            } else {
                Filter::Nearest
            };
            let slices = if tag == 4 {
                Some((words.floats()?, words.floats::<1>()?[0]))
            } else {
                None
            };
            let Some((texture, full)) =
                texture.and_then(|texture| Some((texture, texture.levels.first()?)))
            else {
                return Ok(());
            };
            let source = if source == [0.0; 4] {
                [0.0, 0.0, full.width as f32, full.height as f32]
            } else {
                source
            };
            match slices {
                Some(slices) => {
                    overlay.nine_slice((texture, filter), [source, target], slices, tint)
                }
                None => overlay.image((texture, filter), source, target, tint),
            }
        }
        5 => {
            let (name, shown) = (string(words, strings)?, string(words, strings)?);
            let [x, y, size] = words.floats()?;
            text(call, stage, (name, size), (shown, [x, y]), color(words)?)?;
        }
        6 | 7 => {
            let (font, shown) = (
                (string(words, strings)?, DEBUG_TEXT_SIZE),
                string(words, strings)?,
            );
            let size = [stage.frame.width, stage.frame.height].map(|side| side as f32);
            let place = match tag {
                6 => Some(words.finite("a text's place")?),
                _ => stage
                    .frame
                    .view
                    .project(words.finite("a text's anchor")?, size),
            };
            if let (Some([x, y]), color) = (place, color(words)?) {
                let shade = [0.0, 0.0, 0.0, 0.8 * color[3]];
                text(call, stage, font, (shown, [x + 1.0, y + 1.0]), shade)?;
                text(call, stage, font, (shown, [x, y]), color)?;
            }
        }
        _ => return Err(misuse(format!("there is no command {tag}"))),
    }
    Ok(())
}
