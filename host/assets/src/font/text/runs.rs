//! Shapes one line: splits it into runs of one font, script and level, and joins their glyphs in
//! the order in which they show.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use harfrust::{Direction, Script, ShapePlan};
use unicode_bidi::{BidiInfo, Level};

use crate::font::{Face, Font, shaper::Run};

/// Bounds the memory that a font's rules can take while they are applied.
const LONGEST_RUN: usize = 512;
const PLANS_KEPT: usize = 32;
const STEPS_PER_GLYPH: u64 = 128;

/// By font, script and whether it is from right to left.
pub type Plans = BTreeMap<(u64, Script, bool), Option<Arc<ShapePlan>>>;

/// What the characters of a run share.
#[derive(Clone, Copy, PartialEq)]
pub struct Class {
    pub font: usize,
    pub script: Script,
    pub level: Level,
}

pub struct Shaped {
    pub font: usize,
    pub index: u32,
    /// The first of the line's characters that it stands for.
    pub cluster: usize,
    pub advance: f64,
    /// From the pen, with y downwards.
    pub offset: [f64; 2],
}

/// What shaping one text works with.
pub struct Shaping<'a> {
    pub fonts: &'a [Arc<Font>],
    pub size: f32,
    pub plans: &'a mut Plans,
    /// The steps of work that are left. Whatever would take more gives `None`.
    pub allowance: u64,
}

impl Shaping<'_> {
    pub fn spend(&mut self, steps: u64) -> Option<()> {
        self.allowance = self.allowance.checked_sub(steps)?;
        Some(())
    }

    /// The glyphs of a line, from left to right.
    pub fn line(&mut self, characters: &[char], classes: &[Class]) -> Option<Vec<Shaped>> {
        let mut runs = Vec::new();
        let mut start = 0;
        while let Some(class) = classes.get(start) {
            let alike = classes[start..].iter().take_while(|&next| next == class);
            let mut length = alike.take(LONGEST_RUN).count();
            if length == LONGEST_RUN {
                let space = characters[start..][..length]
                    .iter()
                    .rposition(|&it| it == ' ');
                length = space.map_or(length, |at| at + 1);
            }
            runs.push(start..start + length);
            start += length;
        }
        let levels: Vec<_> = runs.iter().map(|run| classes[run.start].level).collect();
        let mut glyphs = Vec::new();
        for index in BidiInfo::reorder_visual(&levels) {
            let run = runs[index].clone();
            let before = glyphs.len();
            self.run(characters, run.clone(), classes[run.start], &mut glyphs)?;
            self.spend((glyphs.len() - before).max(run.len()) as u64 * STEPS_PER_GLYPH)?;
        }
        Some(glyphs)
    }

    fn run(
        &mut self,
        line: &[char],
        range: Range<usize>,
        class: Class,
        glyphs: &mut Vec<Shaped>,
    ) -> Option<()> {
        let font = &self.fonts[class.font];
        let (Face::Scalable(face), Some(shaper)) = (&font.face, &font.shaper) else {
            self.add_unshaped(line, range, class, glyphs);
            return Some(());
        };
        self.spend(shaper.steps_for(range.len()))?;
        if self.plans.len() > PLANS_KEPT {
            self.plans.clear();
        }
        let direction = if class.level.is_rtl() {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let plan = (self.plans)
            .entry((font.id, class.script, class.level.is_rtl()))
            .or_insert_with(|| shaper.plan(class.script, direction).map(Arc::new));
        let (buffer, steps) = plan.as_deref().map_or((None, 0), |plan| {
            let run = Run {
                characters: &line[range.clone()],
                context: [&line[..range.start], &line[range.end..]],
                plan,
            };
            shaper.shape(face.as_ref(), &run, self.allowance)
        });
        self.spend(steps)?;
        let Some(buffer) = buffer else {
            // It may have filled all the room that harfrust allows.
            self.spend(64 * shaper.steps_for(range.len()))?;
            self.add_unshaped(line, range, class, glyphs);
            return Some(());
        };
        let pixels = |units: i32| f64::from(units) * face.scale(self.size);
        let placed = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs.extend(placed.map(|(info, position)| Shaped {
            font: class.font,
            index: info.glyph_id,
            cluster: range.start + info.cluster as usize,
            advance: pixels(position.x_advance),
            offset: [pixels(position.x_offset), -pixels(position.y_offset)],
        }));
        Some(())
    }

    /// A glyph for each character that shows.
    fn add_unshaped(
        &self,
        line: &[char],
        range: Range<usize>,
        class: Class,
        glyphs: &mut Vec<Shaped>,
    ) {
        let first = glyphs.len();
        for cluster in range.filter(|&at| !is_invisible(line[at])) {
            let character = if class.level.is_rtl() {
                mirrored(line[cluster])
            } else {
                line[cluster]
            };
            let (index, advance) = self.fonts[class.font].glyph_for(character, self.size);
            glyphs.push(Shaped {
                font: class.font,
                index,
                cluster,
                advance,
                offset: [0.0; 2],
            });
        }
        if class.level.is_rtl() {
            glyphs[first..].reverse();
        }
    }
}

/// Whether a character only steers breaking, joining or direction.
pub fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
    )
}

/// For the brackets of the built-in font.
fn mirrored(character: char) -> char {
    const PAIRS: [char; 12] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»', '‹', '›'];
    let at = PAIRS.iter().position(|&bracket| bracket == character);
    at.map_or(character, |at| PAIRS[at ^ 1])
}
