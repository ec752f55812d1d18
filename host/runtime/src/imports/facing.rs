//! The imports that draw what faces the eye: billboards, labels and lines.

use vitrine_assets::text::Align;
use vitrine_render::{Billboard, Label, LabelText, Look};

use super::call::{Call, Reply, misuse};
use super::camera::view_of;
use super::declare::imports;
use super::text::{counted_style, lay_out};
use crate::cost;
use crate::stage::Stage;
use crate::tags::draw_marks as mark;
use crate::wit::{Camera, Color, Text, WordList};
use crate::words::{BRIGHTNESS, Words, options, within};

const INTERFACE: &str = "draw";

imports!(
    fn billboards(call: Call, texture: Text, bits: u32, layer: i32, words: WordList) {
        call.on_stage(|call, stage| {
            let [smooth, lit, cutout, on_top, upright] = options(bits)?;
            let texture = call.library().texture(&texture);
            let look = Look {
                texture,
                smooth,
                lit,
                cutout,
                on_top,
            };
            let mut words = Words(words);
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
                call.host.check_stage(stage)?;
            }
            Ok(())
        })
    }

    fn marks(call: Call, words: WordList, strings: Text) {
        call.on_stage(|call, stage| {
            let mut words = Words(words);
            while let Some(tag) = words.next() {
                match tag {
                    mark::LABEL => label(call, stage, false, &mut words, &strings)?,
                    mark::SHAPED_LABEL => label(call, stage, true, &mut words, &strings)?,
                    mark::LINE => line(call, stage, &mut words)?,
                    _ => return Err(misuse(format!("there is no command {tag}"))),
                }
                call.host.check_stage(stage)?;
            }
            Ok(())
        })
    }

    #[cost(SEARCH)]
    fn frustum(call: Call, camera: Camera, aspect: f32, color: Color) {
        call.on_stage(|call, stage| {
            within("a line's colour", color, BRIGHTNESS)?;
            for ends in view_of(call, camera, (aspect, 1.0))?.edges() {
                call.charge(1, cost::QUEUED)?;
                stage.queue.add_line(&stage.frame, ends, color);
            }
            Ok(call.host.check_stage(stage)?)
        })
    }
);

fn label(
    call: &Call,
    stage: &mut Stage,
    is_shaped: bool,
    words: &mut Words,
    strings: &str,
) -> Reply {
    let name = words.string(strings)?;
    let text = words.string(strings)?;
    let position = words.finite("a label's position")?;
    let [size] = words.floats()?;
    let font = call.font(name, size)?;
    let mut label = Label {
        text: LabelText::Plain(&font, size, text),
        position,
        scale: words.within::<1>("a label's scale", 0.0..=1e6)?[0],
        color: words.within("a label's colour", BRIGHTNESS)?,
        on_top: words.options::<1>()?[0],
        layer: words.word()? as i32,
    };
    let layout;
    if is_shaped {
        let mut style = counted_style(words)?;
        style.align.get_or_insert(Align::Center);
        layout = lay_out(call, stage, (name, size), text, &style)?;
        label.text = LabelText::Shaped(&layout);
    } else {
        call.charge(1, cost::SEARCH)?;
        call.charge(text.len(), cost::GLYPH)?;
    }
    let count = |work| call.count_glyph(&mut stage.glyph_texels, work);
    Ok(stage.queue.add_label(&stage.frame, &label, count)?)
}

fn line(call: &Call, stage: &mut Stage, words: &mut Words) -> Reply {
    let ends = [words.finite("a line's end")?, words.finite("a line's end")?];
    let color = words.within("a line's colour", BRIGHTNESS)?;
    call.charge(1, cost::QUEUED)?;
    stage.queue.add_line(&stage.frame, ends, color);
    Ok(())
}
