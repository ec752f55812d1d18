//! The glyphs of a frame's labels, kept from frame to frame without a trace of the earlier ones.

use std::convert::Infallible;
use std::sync::Arc;

use vitrine_assets::{Font, GlyphAtlas};

/// Labels are filtered, so a glyph's place in the atlas shows in the picture's last bits, and its
/// page in the count of draws. The atlas is therefore kept only while a frame asks for the same
/// texts in the same order as filled it.
#[derive(Default)]
pub struct Lettering {
    pub atlas: GlyphAtlas,
    texts: Vec<(Arc<Font>, f32, String)>,
    asked: usize,
}

impl Lettering {
    pub fn begin(&mut self) {
        self.asked = 0;
    }

    /// The atlas in which to lay out the frame's next text.
    pub fn atlas_for(&mut self, font: &Arc<Font>, size: f32, text: &str) -> &mut GlyphAtlas {
        let differs = |kept: &(Arc<Font>, f32, String)| {
            !Arc::ptr_eq(&kept.0, font) || kept.1 != size || kept.2 != text
        };
        if self.texts.get(self.asked).is_some_and(differs) {
            self.texts.truncate(self.asked);
            self.atlas = GlyphAtlas::default();
            for (font, size, text) in &self.texts {
                let Ok(()) = self
                    .atlas
                    .lay_out(font, text, *size, |_| Ok::<_, Infallible>(()));
            }
        }
        if self.asked == self.texts.len() {
            self.texts.push((font.clone(), size, text.into()));
        }
        self.asked += 1;
        &mut self.atlas
    }
}
