//! Stacks and aligns the lines of a text.

use std::sync::Arc;

use super::paragraph::{self, Paragraph};
use super::runs::Shaping;
use super::style::Style;
use crate::font::Font;

/// A text that is ready to draw with [`GlyphAtlas::place`](crate::GlyphAtlas::place).
#[derive(Debug)]
pub struct Layout {
    /// The fonts that it was given.
    pub fonts: Vec<Arc<Font>>,
    /// The height of their em, in pixels.
    pub size: f32,
    /// By lines, from left to right.
    pub glyphs: Vec<Glyph>,
    /// The width of the widest line and the height of all lines, in whole pixels.
    pub extent: [f32; 2],
    /// The left and right of the box that its lines are aligned in, or else of its lines.
    pub sides: [f32; 2],
    /// From the top of a line to its baseline.
    pub ascent: f32,
    /// How many lines it has.
    pub lines: u32,
    /// What making it costs, in steps of about a nanosecond. No cache changes that.
    pub steps: u64,
}

/// One glyph of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// Which of the fonts.
    pub font: usize,
    /// Its number in that font. In the built-in one, that is its character's.
    pub index: u32,
    /// Its origin on the baseline, in pixels from the text's anchor.
    pub at: [f32; 2],
}

impl Layout {
    pub(super) fn new(text: &str, style: &Style, mut shaping: Shaping) -> Option<Self> {
        let Shaping {
            fonts,
            size,
            allowance,
            ..
        } = shaping;
        let mut ascent = f64::MIN;
        let mut descent = f64::MIN;
        for font in fonts {
            ascent = ascent.max(font.ascent(size).into());
            descent = descent.max(font.line_height(size) - f64::from(font.ascent(size)));
        }
        let pitch = libm::round((ascent + descent) * f64::from(style.line_spacing));
        let room = style.width.map_or(0.0, f64::from);
        let mut glyphs = Vec::new();
        let mut lines = 0;
        let mut widest = 0.0_f64;
        let mut sides = [0.0_f64; 2];
        for text in paragraph::split(text) {
            let paragraph = Paragraph::new(text, style.direction, &mut shaping)?;
            let share = style.share_on_left(paragraph.is_right_to_left);
            for line in paragraph.lines(style.width, &mut shaping)? {
                let mut pen = libm::floor((room - line.width) * share);
                let baseline = ascent + f64::from(lines) * pitch;
                sides = [sides[0].min(pen), sides[1].max(pen + line.width)];
                for glyph in line.glyphs {
                    let [x, y] = glyph.offset;
                    glyphs.push(Glyph {
                        font: glyph.font,
                        index: glyph.index,
                        at: [(pen + x) as f32, (baseline + y) as f32],
                    });
                    pen += glyph.advance;
                }
                widest = widest.max(line.width);
                lines += 1;
            }
        }
        let height = f64::from(lines - 1) * pitch + ascent + descent;
        let above = libm::floor(height * style.share_above()) as f32;
        for glyph in &mut glyphs {
            glyph.at[1] -= above;
        }
        glyphs.shrink_to_fit();
        Some(Self {
            fonts: fonts.to_vec(),
            size,
            glyphs,
            extent: [widest as f32, height as f32],
            sides: (style.width).map_or(sides.map(|side| side as f32), |width| [0.0, width]),
            ascent: ascent as f32,
            lines,
            steps: allowance - shaping.allowance,
        })
    }
}
