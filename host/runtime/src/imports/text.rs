//! Shaped text, which only `draw` can lay out.

use std::sync::Arc;

use vitrine_assets::text::{Align, Direction, Layout, Style, VerticalAlign};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::cost;
use crate::fault::Fault;
use crate::stage::Stage;
use crate::tags::draw_measure as setting;
use crate::wit::{Text, WordList};
use crate::words::{Words, bad_setting};

const INTERFACE: &str = "draw";

const MAX_BYTES: usize = 1 << 16;
const MAX_FONTS: usize = 8;

imports!(
    fn measure(
        call: Call,
        fonts: Text,
        size: f32,
        text: Text,
        settings: WordList,
    ) -> (f32, f32, u32) {
        call.on_stage(|call, stage| {
            let layout = lay_out(call, stage, (&fonts, size), &text, &style(settings)?)?;
            Ok((layout.extent[0], layout.extent[1], layout.lines))
        })
    }
);

/// The settings that end a command, after the number of their words.
pub fn counted_style(words: &mut Words) -> Reply<Style> {
    let count = words.word()? as usize;
    style(words.list(count)?)
}

fn style(settings: &[u32]) -> Reply<Style> {
    let mut words = Words(settings);
    let mut style = Style::default();
    while let Some(tag) = words.next() {
        match tag {
            setting::WIDTH => {
                style.width = Some(words.within::<1>("a text's width", 0.0..=1e6)?[0])
            }
            setting::ALIGN => {
                use Align::{Center, End, Left, Right, Start};
                style.align = Some(choice(&mut words, tag, &[Left, Center, Right, Start, End])?);
            }
            setting::VERTICAL_ALIGN => {
                use VerticalAlign::{Bottom, Middle, Top};
                style.vertical_align = choice(&mut words, tag, &[Top, Middle, Bottom])?;
            }
            setting::LINE_SPACING => {
                [style.line_spacing] = words.within("a text's line spacing", 0.0..=100.0)?;
            }
            setting::DIRECTION => {
                use Direction::{LeftToRight, RightToLeft};
                style.direction = Some(choice(&mut words, tag, &[LeftToRight, RightToLeft])?);
            }
            _ => return Err(bad_setting(tag).into()),
        }
    }
    Ok(style)
}

fn choice<T: Copy>(words: &mut Words, tag: u32, choices: &[T]) -> Reply<T> {
    let chosen = choices.get(words.word()? as usize);
    Ok(*chosen.ok_or_else(|| bad_setting(tag))?)
}

/// Lays out a text in fonts whose names have commas between them, and charges for it.
pub fn lay_out(
    call: &Call,
    stage: &mut Stage,
    (names, size): (&str, f32),
    text: &str,
    style: &Style,
) -> Reply<Arc<Layout>> {
    if text.len() > MAX_BYTES {
        return Err(misuse(format!(
            "a shaped text has {} bytes; draw it in parts of at most {MAX_BYTES}",
            text.len()
        )));
    }
    call.charge(1, cost::SEARCH)?;
    call.charge(names.len() + text.len(), cost::GLYPH)?;
    // An array, so that a text that is already laid out allocates nothing.
    let built_in = call.font("", size)?;
    let mut fonts: [_; MAX_FONTS] = std::array::from_fn(|_| built_in.clone());
    let mut count = 0;
    for name in names.split(',') {
        let too_many = || misuse(format!("a text has more than {MAX_FONTS} fonts; use fewer"));
        *fonts.get_mut(count).ok_or_else(too_many)? = call.font(name.trim(), size)?;
        count += 1;
    }
    let allowance = call.fuel.0.get().max(0) as u64 / cost::SHAPING_STEP;
    let typesetter = &mut stage.frame.overlay.typesetter;
    let layout = typesetter.lay_out((&fonts[..count], size), text, style, allowance);
    let steps = layout.as_ref().map_or(allowance + 1, |it| it.steps);
    call.fuel.charge(steps * cost::SHAPING_STEP)?;
    layout.ok_or(Fault::Fuel)
}
