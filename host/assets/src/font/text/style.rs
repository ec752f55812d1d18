//! How a text is wrapped and aligned.

/// How a text is wrapped and aligned, around a point that is called its anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// Lines wrap at this many pixels, and are aligned in a box that starts at the anchor. Without
    /// it they are aligned on the anchor.
    pub width: Option<f32>,
    /// By default [`Align::Start`] with a width, and [`Align::Left`] without.
    pub align: Option<Align>,
    /// Which part of the text is level with the anchor.
    pub vertical_align: VerticalAlign,
    /// From one line to the next, in heights of a line.
    pub line_spacing: f32,
    /// By default that of each paragraph's first letter.
    pub direction: Option<Direction>,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            width: None,
            align: None,
            vertical_align: VerticalAlign::Top,
            line_spacing: 1.0,
            direction: None,
        }
    }
}

/// Where each line lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// On the left.
    Left,
    /// In the middle.
    Center,
    /// On the right.
    Right,
    /// Where its paragraph's direction starts.
    Start,
    /// Where its paragraph's direction ends.
    End,
}

/// A part of a text's height.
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

impl Style {
    /// The share of a line's spare room that goes on its left.
    pub(super) fn share_on_left(&self, is_right_to_left: bool) -> f64 {
        let align = self.align.or(self.width.and(Some(Align::Start)));
        match (align.unwrap_or(Align::Left), is_right_to_left) {
            (Align::Left, _) | (Align::Start, false) | (Align::End, true) => 0.0,
            (Align::Center, _) => 0.5,
            (Align::Right, _) | (Align::Start, true) | (Align::End, false) => 1.0,
        }
    }

    /// The share of a text's height that goes above its anchor.
    pub(super) fn share_above(&self) -> f64 {
        match self.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Middle => 0.5,
            VerticalAlign::Bottom => 1.0,
        }
    }
}
