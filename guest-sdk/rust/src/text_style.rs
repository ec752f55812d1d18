//! How shaped text is wrapped and aligned.

use crate::tags::draw_measure as tag;

/// Where each line of a text lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
    /// Where its paragraph starts: on the left in English, and on the right in Arabic.
    Start,
    /// Where its paragraph ends.
    End,
}

/// Which part of a text is level with the point that it is drawn at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerticalAlign {
    /// The top of the first line.
    Top,
    /// Half way down.
    Middle,
    /// The bottom of the last line.
    Bottom,
}

/// Which way a paragraph reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// As English does.
    LeftToRight,
    /// As Arabic and Hebrew do.
    RightToLeft,
}

/// What is not set is left to the host.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub width: Option<f32>,
    pub align: Option<Align>,
    pub vertical_align: Option<VerticalAlign>,
    pub line_spacing: Option<f32>,
    pub direction: Option<Direction>,
}

impl Style {
    pub fn settings(self) -> impl Iterator<Item = u32> {
        let vertical_align = self.vertical_align.map(|align| align as u32);
        let settings = [
            (tag::WIDTH, self.width.map(f32::to_bits)),
            (tag::ALIGN, self.align.map(|align| align as u32)),
            (tag::VERTICAL_ALIGN, vertical_align),
            (tag::LINE_SPACING, self.line_spacing.map(f32::to_bits)),
            (tag::DIRECTION, self.direction.map(|way| way as u32)),
        ];
        let given = settings.into_iter();
        given.filter_map(|(tag, word)| Some([tag, word?])).flatten()
    }

    /// Ends a command with the settings, after the number of their words.
    pub fn write(self, words: &mut Vec<u32>) {
        words.push(self.settings().count() as u32);
        words.extend(self.settings());
    }
}
