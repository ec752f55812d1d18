//! Fonts, and plain text laid out in whole pixels. A run can measure that, so its arithmetic is
//! frozen. [`text`] has shaped text, which reaches only pictures.

mod atlas;
mod bitmap;
mod kerning;
mod lookups;
mod outline;
mod raster;
mod scalable;
mod shaper;
mod source;
pub mod text;

use std::{
    convert::Infallible,
    fmt,
    sync::atomic::{AtomicU64, Ordering},
};

use self::{scalable::Scalable, shaper::Shaper};
use crate::budget::Budget;

pub use atlas::{GlyphAtlas, PlacedGlyph};

/// The built-in font, or one from a TrueType or OpenType file.
pub struct Font {
    /// Tells fonts apart in an atlas, and reaches no pixel.
    id: u64,
    face: Face,
    /// The built-in font has none.
    shaper: Option<Shaper>,
}

enum Face {
    BuiltIn,
    Scalable(Box<Scalable>),
}

impl Font {
    /// The smallest size in pixels. Anything less, or NaN, is drawn at this size.
    pub const MIN_SIZE: f32 = 1.0;
    /// The largest size in pixels. Anything more is drawn at this size.
    pub const MAX_SIZE: f32 = 512.0;

    /// An 8 by 8 font of Latin-1 and Windows-1252, drawn at the whole scale max(1, ⌊size / 8⌋).
    /// Other characters are a box.
    pub const fn built_in() -> Self {
        Self {
            id: 0,
            face: Face::BuiltIn,
            shaper: None,
        }
    }

    pub(crate) fn load(bytes: &[u8], budget: &mut Budget) -> Result<Self, String> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        let face = Face::Scalable(Box::new(Scalable::load(bytes, budget)?));
        Ok(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            face,
            shaper: Shaper::without_rules(bytes),
        })
    }

    /// Reads the rules for shaping from the font's file, with the glyphs that only they reach.
    pub(crate) fn add_rules(&mut self, bytes: &[u8], budget: &mut Budget) -> Result<(), String> {
        if let Face::Scalable(face) = &mut self.face
            && let Some(shaper) = Shaper::with_rules(bytes, budget)?
        {
            if shaper.substitutes() {
                face.add_unmapped_glyphs(bytes, budget)?;
            }
            self.shaper = Some(shaper);
        }
        Ok(())
    }

    /// The width of the widest line and the height of all lines, in whole pixels. `size` is the
    /// height of the em. `\n` breaks lines, `\r` is skipped, a tab is a space, and an empty text is
    /// one line high.
    pub fn measure(&self, text: &str, size: f32) -> [f32; 2] {
        let Ok(extent) = self.walk(text, clamp_size(size), |_, _| Ok::<_, Infallible>(()));
        extent
    }

    /// Whether it has outlines, and so any size.
    pub fn is_scalable(&self) -> bool {
        matches!(self.face, Face::Scalable(_))
    }

    /// From the top of a line to its baseline, in pixels.
    pub fn ascent(&self, size: f32) -> f32 {
        match &self.face {
            Face::BuiltIn => bitmap::side(clamp_size(size)) as f32 * 0.875,
            Face::Scalable(face) => libm::round(face.ascent * face.scale(clamp_size(size))) as f32,
        }
    }

    fn line_height(&self, size: f32) -> f64 {
        match &self.face {
            Face::BuiltIn => bitmap::side(size).into(),
            Face::Scalable(face) => face.line_height(size),
        }
    }

    fn has(&self, character: char) -> bool {
        match &self.face {
            Face::BuiltIn => bitmap::has(character),
            Face::Scalable(face) => face.glyph_for(character) != 0,
        }
    }

    /// The glyph of a character by itself, and its advance in pixels.
    fn glyph_for(&self, character: char, size: f32) -> (u32, f64) {
        match &self.face {
            Face::BuiltIn => (character.into(), bitmap::side(size).into()),
            Face::Scalable(face) => {
                let glyph = face.glyph_for(character);
                (glyph.into(), face.advance(glyph, size))
            }
        }
    }

    /// Visits each glyph with the pen's place and the top of its line, and returns the extent.
    fn walk<E>(
        &self,
        text: &str,
        size: f32,
        mut visit: impl FnMut(u32, [i32; 2]) -> Result<(), E>,
    ) -> Result<[f32; 2], E> {
        let kerning = match &self.face {
            Face::BuiltIn => None,
            Face::Scalable(face) => Some((face.kerning.pairs(), face.scale(size))),
        };
        let line_height = self.line_height(size);
        let (mut widest, mut top) = (0.0, 0.0);
        for line in text.split('\n') {
            let (mut pen, mut previous) = (0.0, None);
            for character in line.chars().filter(|&character| character != '\r') {
                let character = if character == '\t' { ' ' } else { character };
                let (glyph, advance) = self.glyph_for(character, size);
                if let (Some((pairs, scale)), Some(left)) = (&kerning, previous.replace(glyph)) {
                    pen += f64::from(pairs.between(left as u16, glyph as u16)) * scale;
                }
                visit(glyph, [libm::round(pen) as i32, top as i32])?;
                pen += advance;
            }
            if pen > widest {
                widest = pen;
            }
            top += line_height;
        }
        Ok([libm::round(widest) as f32, top as f32])
    }

    /// `None` for a glyph without ink.
    fn ink(&self, glyph: u32, size: f32) -> Option<Ink> {
        match &self.face {
            Face::BuiltIn => bitmap::ink(glyph, size),
            Face::Scalable(face) => face.ink(glyph as u16, size),
        }
    }

    /// A byte for each pixel of `ink`, by rows.
    fn coverage(&self, glyph: u32, size: f32, ink: &Ink) -> Vec<u8> {
        match &self.face {
            Face::BuiltIn => bitmap::coverage(glyph, size),
            Face::Scalable(face) => face.coverage(glyph as u16, size, ink),
        }
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}

/// The box that a glyph paints in.
struct Ink {
    /// From the pen, and from the top of the line.
    offset: [i32; 2],
    /// No side is 0, or more than [`atlas::MAX_GLYPH_SIDE`].
    size: [u32; 2],
    /// What rasterising costs beyond filling the box, in pixels' worth.
    outline_work: u64,
}

fn clamp_size(size: f32) -> f32 {
    if size >= Font::MIN_SIZE {
        size.min(Font::MAX_SIZE)
    } else {
        Font::MIN_SIZE
    }
}
