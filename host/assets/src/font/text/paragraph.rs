//! Finds the direction, script and font of each character of a paragraph, and breaks it into lines.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::runs::{Class, Shaped, Shaping, is_invisible};
use super::style::Direction;

const SOFT_HYPHEN: char = '\u{ad}';
const STEPS_PER_PARAGRAPH: u64 = 256;

/// Text between two explicit line breaks.
pub struct Paragraph {
    text: String,
    characters: Vec<char>,
    classes: Vec<Class>,
    pub is_right_to_left: bool,
}

pub struct Line {
    /// From left to right.
    pub glyphs: Vec<Shaped>,
    /// In whole pixels.
    pub width: f64,
}

/// The paragraphs of a text, of which there is at least one.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    const BREAKS: [char; 7] = [
        '\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}',
    ];
    text.split("\r\n").flat_map(|part| part.split(BREAKS))
}

impl Paragraph {
    pub fn new(text: &str, direction: Option<Direction>, shaping: &mut Shaping) -> Option<Self> {
        let characters: Vec<_> = (text.chars())
            .map(|character| if character == '\t' { ' ' } else { character })
            .filter(|character| !character.is_control())
            .collect();
        let text: String = characters.iter().collect();
        let level = match direction {
            None => None,
            Some(Direction::LeftToRight) => Some(Level::ltr()),
            Some(Direction::RightToLeft) => Some(Level::rtl()),
        };
        // Around brackets and invisible characters, finding levels may search all that is near.
        let searches = (characters.iter())
            .filter(|&&it| is_invisible(it) || !(it.is_alphanumeric() || it == ' '))
            .count() as u64;
        shaping.spend(STEPS_PER_PARAGRAPH + searches * characters.len() as u64 / 4)?;
        let bidi = ParagraphBidiInfo::new(&text, level);
        let levels = if text.is_empty() {
            Vec::new()
        } else {
            bidi.reordered_levels_per_char(0..text.len())
        };
        Some(Self {
            classes: classify(&characters, &levels, shaping),
            is_right_to_left: bidi.paragraph_level.is_rtl(),
            characters,
            text,
        })
    }

    /// Its lines, each as full as `width` allows.
    pub fn lines(&self, width: Option<f32>, shaping: &mut Shaping) -> Option<Vec<Line>> {
        let count = self.characters.len();
        let width = width.map_or(f64::INFINITY, f64::from);
        let whole = self.line(0..count, shaping)?;
        if whole.width <= width {
            return Some(vec![whole]);
        }
        let breaks = Breaks::new(self, &whole);
        let mut lines = Vec::new();
        let mut start = 0;
        while start < count {
            // Letters kern and join otherwise at the end of a line, so each try is shaped anew.
            let mut last_tried = None;
            for end in breaks.ends(&self.characters, start, width) {
                let line = self.line(without_spaces(&self.characters, start..end), shaping)?;
                let fits = line.width <= width;
                last_tried = Some((line, end));
                if fits {
                    break;
                }
            }
            let (line, end) = last_tried?;
            lines.push(line);
            let spaces = self.characters[end..]
                .iter()
                .take_while(|&&it| is_space(it));
            start = end + spaces.count();
        }
        Some(lines)
    }

    fn line(&self, range: Range<usize>, shaping: &mut Shaping) -> Option<Line> {
        let mut characters = self.characters[range.clone()].to_vec();
        let is_within_word = (self.characters.get(range.end)).is_some_and(|&next| !is_space(next));
        if is_within_word && let Some(last @ &mut SOFT_HYPHEN) = characters.last_mut() {
            *last = '-';
        }
        let glyphs = shaping.line(&characters, &self.classes[range])?;
        let width = glyphs.iter().fold(0.0, |sum, glyph| sum + glyph.advance);
        Some(Line {
            glyphs,
            width: libm::round(width).max(0.0),
        })
    }
}

/// Spaces, digits, punctuation and marks go with the letters before them, or else the first ones.
fn classify(characters: &[char], levels: &[Level], shaping: &Shaping) -> Vec<Class> {
    let fonts = shaping.fonts;
    let script_of = |character: char| harfrust::unicode::script(character.into());
    let is_shared = |script| [Script::COMMON, Script::INHERITED].contains(&script);
    let mut scripts = characters.iter().map(|&character| script_of(character));
    let mut script = (scripts.find(|&it| !is_shared(it))).unwrap_or(Script::COMMON);
    let mut font = 0;
    let classify = |(&character, &level)| {
        let own = script_of(character);
        if !is_shared(own) {
            script = own;
        }
        let stays = own == Script::INHERITED
            || is_invisible(character)
            || own == Script::COMMON && fonts[font].has(character);
        if !stays {
            font = fonts.iter().position(|it| it.has(character)).unwrap_or(0);
        }
        Class {
            font,
            script,
            level,
        }
    };
    characters.iter().zip(levels).map(classify).collect()
}

/// What is known before each character of a paragraph, and after its last.
struct Breaks {
    /// The advances so far, when it is all on one line.
    pens: Vec<f64>,
    /// Whether Unicode's rules allow a break.
    between_words: Vec<bool>,
    /// Whether a break would leave each mark with its letter, and each ligature whole.
    between_clusters: Vec<bool>,
}

impl Breaks {
    fn new(paragraph: &Paragraph, whole: &Line) -> Self {
        let count = paragraph.characters.len();
        let mut pens = vec![0.0; count + 1];
        let mut between_clusters = vec![false; count + 1];
        between_clusters[count] = true;
        for glyph in &whole.glyphs {
            pens[glyph.cluster + 1] += glyph.advance;
            between_clusters[glyph.cluster] = true;
        }
        for at in 0..count {
            pens[at + 1] += pens[at];
        }
        let text = &paragraph.text;
        let mut allowed = unicode_linebreak::linebreaks(text).peekable();
        let offsets = text.char_indices().map(|(offset, _)| offset);
        let is_allowed = |offset| allowed.next_if(|&(at, _)| at == offset).is_some();
        Self {
            pens,
            between_words: offsets.chain([text.len()]).map(is_allowed).collect(),
            between_clusters,
        }
    }

    /// Where the line from `start` might end, best first. There is at least one place.
    fn ends(&self, characters: &[char], start: usize, width: f64) -> impl Iterator<Item = usize> {
        let is_within = |at: usize| {
            let reach = libm::round(self.pens[at + 1] - self.pens[start]);
            reach <= width || is_space(characters[at]) || !self.between_clusters[at]
        };
        let count = characters.len();
        let far = (start + 1..count)
            .find(|&at| !is_within(at))
            .unwrap_or(count);
        let ends = (start + 1..=far).rev();
        let indent = characters[start..far]
            .iter()
            .take_while(|&&it| is_space(it));
        let first_word = start + indent.count();
        let ends_word = move |&end: &usize| self.between_words[end] && end > first_word;
        let words = ends.clone().filter(ends_word);
        // Ends among spaces would all give the same line.
        let is_new = move |end: usize| end == far || !is_space(characters[end - 1]);
        words.chain(ends.filter(move |&end| self.between_clusters[end] && is_new(end)))
    }
}

/// Spaces at the end of a wrapped line take no room.
fn without_spaces(characters: &[char], range: Range<usize>) -> Range<usize> {
    let last = characters[range.clone()]
        .iter()
        .rposition(|&it| !is_space(it));
    range.start..range.start + last.map_or(0, |at| at + 1)
}

fn is_space(character: char) -> bool {
    character.is_whitespace() && !matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
