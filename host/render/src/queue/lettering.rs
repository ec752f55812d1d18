//! The glyphs of a frame's labels, kept from frame to frame without a trace of the earlier ones.

use std::convert::Infallible;
use std::sync::Arc;

use vitrine_assets::text::Layout;
use vitrine_assets::{Font, GlyphAtlas, PlacedGlyph};

/// Labels are filtered, so a glyph's place in the atlas shows in the picture's last bits, and its
/// page in the count of draws. The atlas is therefore kept only while a frame asks for the same
/// texts in the same order as filled it.
#[derive(Default)]
pub struct Lettering {
    pub atlas: GlyphAtlas,
    /// Each with the size that it was rasterised at.
    texts: Vec<(Kept, f32)>,
    asked: usize,
}

/// What a label says.
#[derive(Clone, Copy, Debug)]
pub enum LabelText<'a> {
    /// Plain text in a font, at a size in font pixels.
    Plain(&'a Arc<Font>, f32, &'a str),
    /// Shaped text.
    Shaped(&'a Arc<Layout>),
}

enum Kept {
    Plain(Arc<Font>, String),
    Shaped(Arc<Layout>),
}

impl LabelText<'_> {
    pub(super) fn size(self) -> f32 {
        match self {
            Self::Plain(_, size, _) => size,
            Self::Shaped(layout) => layout.size,
        }
    }

    pub(super) fn is_scalable(self) -> bool {
        match self {
            Self::Plain(font, ..) => font.is_scalable(),
            Self::Shaped(layout) => layout.fonts.iter().all(|font| font.is_scalable()),
        }
    }

    /// The point of it that lies over the label's position, when it is rasterised at `size`.
    pub(super) fn middle(self, size: f32) -> [f32; 2] {
        match self {
            Self::Plain(font, _, text) => {
                [font.measure(text, size)[0] / 2.0, font.ascent(size) / 2.0]
            }
            Self::Shaped(layout) => [layout.sides[0] + layout.sides[1], layout.ascent]
                .map(|twice| twice / 2.0 * (size / layout.size)),
        }
    }

    fn place<E>(
        self,
        atlas: &mut GlyphAtlas,
        size: f32,
        place: impl FnMut(PlacedGlyph) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            Self::Plain(font, _, text) => atlas.lay_out(font, text, size, place),
            Self::Shaped(layout) => atlas.place(layout, size / layout.size, place),
        }
    }

    fn is(self, kept: &Kept) -> bool {
        match (self, kept) {
            (Self::Plain(font, _, text), Kept::Plain(kept_font, kept_text)) => {
                Arc::ptr_eq(font, kept_font) && text == kept_text
            }
            (Self::Shaped(layout), Kept::Shaped(kept)) => Arc::ptr_eq(layout, kept),
            _ => false,
        }
    }
}

impl Lettering {
    pub fn begin(&mut self) {
        self.asked = 0;
    }

    /// Calls `place` for each glyph of the frame's next text, rasterised at `size`.
    pub fn place<E>(
        &mut self,
        text: LabelText,
        size: f32,
        place: impl FnMut(PlacedGlyph) -> Result<(), E>,
    ) -> Result<(), E> {
        let differs = |kept: &(Kept, f32)| !text.is(&kept.0) || kept.1 != size;
        if self.texts.get(self.asked).is_some_and(differs) {
            self.texts.truncate(self.asked);
            self.atlas = GlyphAtlas::default();
            for (kept, size) in &self.texts {
                let text = match kept {
                    Kept::Plain(font, text) => LabelText::Plain(font, *size, text),
                    Kept::Shaped(layout) => LabelText::Shaped(layout),
                };
                let Ok(()) = text.place(&mut self.atlas, *size, |_| Ok::<_, Infallible>(()));
            }
        }
        if self.asked == self.texts.len() {
            let kept = match text {
                LabelText::Plain(font, _, text) => Kept::Plain(font.clone(), text.into()),
                LabelText::Shaped(layout) => Kept::Shaped(layout.clone()),
            };
            self.texts.push((kept, size));
        }
        self.asked += 1;
        text.place(&mut self.atlas, size, place)
    }
}
