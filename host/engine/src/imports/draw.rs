//! The interface `draw`.

use vitrine_assets::Filter;
use vitrine_render::{Placed, Rect};
use wasmtime::component::{WasmList, WasmStr};

use super::assets::font;
use super::call::{Call, Interface, Reply, misuse};
use super::cost;
use crate::Failure;
use crate::studio::Stage;
use crate::words::Words;

pub fn define(draw: &mut Interface) -> wasmtime::Result<()> {
    draw.ask("frame-size", |call, ()| {
        on_stage(call, |_, stage| Ok((stage.frame.width, stage.frame.height)))
    })?;
    draw.ask("has-display", |call, ()| {
        on_stage(call, |_, stage| Ok(stage.has_display))
    })?;
    draw.tell("instances", |call, arguments| {
        on_stage(call, |call, stage| instances(call, stage, arguments))
    })?;
    draw.tell(
        "overlay",
        |call, (words, strings): (WasmList<u32>, WasmStr)| {
            on_stage(call, |call, stage| {
                let (mut words, strings) = (Words(call.words(&words)?), call.text(&strings)?);
                while let Some(tag) = words.next() {
                    overlay_command(call, stage, tag, (&mut words, &strings))?;
                    stage.check_triangles(&call.host.content.limits)?;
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
    let reply = draw(call, &mut stage);
    call.host.stage = Some(stage);
    reply
}

fn instances(
    call: &Call,
    stage: &mut Stage,
    (model, material, layer, words): (WasmStr, WasmStr, i32, WasmList<u32>),
) -> Reply {
    let (library, mut words) = (&call.host.session.library, Words(call.words(&words)?));
    let material = library.material(&call.text(&material)?);
    let Some(model) = library.model(&call.text(&model)?) else {
        return Ok(());
    };
    while !words.0.is_empty() {
        let (columns, tint, cell): ([f32; 12], _, _) =
            (words.floats()?, words.floats()?, words.word()?);
        let matrix = [0, 1, 2].map(|row| [0, 1, 2, 3].map(|column| columns[column * 3 + row]));
        let cell = Some(cell as u16).filter(|&cell| cell != 0);
        stage.queue.add(
            &stage.frame.view,
            &Placed {
                model,
                material,
                matrix,
                tint,
                cell,
                layer,
                id: 0,
            },
        );
        stage.check_triangles(&call.host.content.limits)?;
    }
    Ok(())
}

fn color(words: &mut Words) -> Reply<[f32; 4]> {
    let [a, r, g, b] = words.word()?.to_be_bytes();
    Ok([r, g, b, a].map(|byte| f32::from(byte) / 255.0))
}

fn string<'a>(words: &mut Words, strings: &'a str) -> Reply<&'a str> {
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
            let (name, text, [x, y, size]) = (
                string(words, strings)?,
                string(words, strings)?,
                words.floats()?,
            );
            let (font, color) = (font(call.host, name, size)?, color(words)?);
            call.charge(text.len(), cost::GLYPH)?;
            let (texels, value) = (
                &mut stage.glyph_texels,
                call.host.content.limits.glyph_texels,
            );
            overlay.text((&font, size), (text, [x, y]), color, |work| {
                *texels += work.max(cost::LEAST_GLYPH_TEXELS);
                if *texels > value {
                    Err(Failure::Limit {
                        name: "glyph_texels",
                        value,
                    })
                } else {
                    Ok(())
                }
            })?;
        }
        _ => return Err(misuse(format!("there is no command {tag}"))),
    }
    Ok(())
}
