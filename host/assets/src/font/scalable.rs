//! A TrueType or OpenType font. Its outlines are read at once, so that drawing has a known cost.

use std::collections::{BTreeMap, btree_map::Entry};

use harfrust::{FontFuncs, GlyphExtents, ShaperFont};
use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    instance::{LocationRef, Size},
    metrics::GlyphMetrics,
};
use vitrine_format::escape;

use super::{
    Ink, atlas::MAX_GLYPH_SIDE, kerning::Kerning, outline::Outline, raster::Raster, source::Source,
};
use crate::budget::{Budget, OverBudget};

/// One for each code point, which a character map may visit.
const STEPS_PER_FONT: u64 = 0x11_0000;
const STEPS_PER_CHARACTER: u64 = 64;
const STEPS_PER_GLYPH: u64 = 1024;
const STEPS_PER_POINT: u64 = 48;

/// No step of reading a character, a glyph or a point keeps more than half a byte.
fn keep(budget: &mut Budget, steps: u64) -> Result<(), OverBudget> {
    budget.work(steps)?;
    budget.take_bytes(steps / 2)
}

/// Where a symbol font keeps the characters 0 to 255.
const SYMBOL_AREA: u32 = 0xf000;

/// Lengths are in font units.
pub(super) struct Scalable {
    pub kerning: Kerning,
    characters: BTreeMap<u32, u16>,
    /// Glyph 0, which stands for a missing character, those in `characters`, and any that rules for
    /// shaping can reach.
    glyphs: BTreeMap<u16, Glyph>,
    units_per_em: f64,
    pub ascent: f64,
    line_height: f64,
}

struct Glyph {
    advance: f32,
    outline: Outline,
}

impl Glyph {
    fn read(
        index: u16,
        source: &mut Source,
        widths: &GlyphMetrics,
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let id = GlyphId::from(index);
        let outline = source.outline(id, budget)?.unwrap_or_default();
        let points = outline.point_count() as u64;
        keep(budget, STEPS_PER_GLYPH + STEPS_PER_POINT * points)?;
        Ok(Self {
            advance: widths.advance_width(id).unwrap_or(0.0),
            outline,
        })
    }
}

impl Scalable {
    pub fn load(bytes: &[u8], budget: &mut Budget) -> Result<Self, String> {
        budget.work(STEPS_PER_FONT + bytes.len() as u64)?;
        // The kerning tables are copied.
        budget.take_bytes(bytes.len() as u64)?;
        let invalid = |cause: &str| {
            format!(
                "not a usable TrueType or OpenType font ({}); export it again",
                escape(cause)
            )
        };
        let font =
            FontRef::from_index(bytes, 0).map_err(|_| invalid("it has no table directory"))?;
        let metrics = font.metrics(Size::unscaled(), LocationRef::default());
        if metrics.units_per_em < 16 {
            return Err(invalid("its head table is missing or damaged"));
        }
        let mut source = Source::new(&font, metrics.units_per_em)
            .ok_or_else(|| invalid("it has no glyf or CFF outlines"))?;
        let map = font.charmap();
        if !map.has_map() {
            return Err(invalid("it has no Unicode character map"));
        }
        let mut characters = BTreeMap::new();
        for (code, glyph) in map.mappings() {
            keep(budget, STEPS_PER_CHARACTER)?;
            let glyph = u16::try_from(glyph.to_u32()).unwrap_or(0);
            characters.insert(code, glyph);
            if map.is_symbol() && code & !0xff == SYMBOL_AREA {
                characters.entry(code - SYMBOL_AREA).or_insert(glyph);
            }
        }
        let widths = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let mut glyphs = BTreeMap::new();
        for &index in characters.values().chain(&[0]) {
            if let Entry::Vacant(new) = glyphs.entry(index) {
                new.insert(Glyph::read(index, &mut source, &widths, budget)?);
            }
        }
        let units_per_em = f64::from(metrics.units_per_em);
        let (ascent, line_height) =
            match f64::from(metrics.ascent + metrics.descent.abs() + metrics.leading) {
                height if height > 0.0 => (metrics.ascent.into(), height),
                _ => (0.8 * units_per_em, units_per_em),
            };
        Ok(Self {
            kerning: Kerning::new(&font),
            characters,
            glyphs,
            units_per_em,
            ascent,
            line_height,
        })
    }

    /// Reads the glyphs that no character maps to, such as ligatures: all of them, or none.
    pub fn add_unmapped_glyphs(
        &mut self,
        bytes: &[u8],
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let Ok(font) = FontRef::from_index(bytes, 0) else {
            return Ok(());
        };
        let Some(mut source) = Source::new(&font, self.units_per_em as u16) else {
            return Ok(());
        };
        let widths = font.glyph_metrics(Size::unscaled(), LocationRef::default());
        let mut added = BTreeMap::new();
        for index in (0..=u16::MAX).take(widths.glyph_count() as usize) {
            if !self.glyphs.contains_key(&index) {
                added.insert(index, Glyph::read(index, &mut source, &widths, budget)?);
            }
        }
        self.glyphs.append(&mut added);
        Ok(())
    }

    /// Pixels for each font unit.
    pub fn scale(&self, size: f32) -> f64 {
        f64::from(size) / self.units_per_em
    }

    pub fn line_height(&self, size: f32) -> f64 {
        libm::round(self.line_height * self.scale(size)).max(1.0)
    }

    pub fn glyph_for(&self, character: char) -> u16 {
        self.characters.get(&character.into()).copied().unwrap_or(0)
    }

    pub fn advance(&self, glyph: u16, size: f32) -> f64 {
        f64::from(self.glyphs[&glyph].advance) * self.scale(size)
    }

    pub fn ink(&self, glyph: u16, size: f32) -> Option<Ink> {
        // A rule may name a glyph that the font lacks.
        let outline = &self.glyphs.get(&glyph)?.outline;
        let scale = self.scale(size);
        if outline.min[0] >= outline.max[0] || outline.min[1] >= outline.max[1] {
            return None;
        }
        let [left, top] = self
            .to_pixels([outline.min[0], outline.max[1]], size)
            .map(libm::floor);
        let [right, bottom] = self
            .to_pixels([outline.max[0], outline.min[1]], size)
            .map(libm::ceil);
        let size = [right - left, bottom - top].map(|side| (side as u32).clamp(1, MAX_GLYPH_SIDE));
        let points = outline.point_count() as u64;
        let travelled =
            ((2.0 * outline.length * scale) as u64).min(points * 2 * u64::from(size[0] + size[1]));
        Some(Ink {
            offset: [left as i32, top as i32],
            size,
            outline_work: 4 * points + travelled,
        })
    }

    pub fn coverage(&self, glyph: u16, size: f32, ink: &Ink) -> Vec<u8> {
        let mut raster = Raster::new(ink.size);
        let in_box = |point| {
            let [x, y] = self.to_pixels(point, size);
            [x - f64::from(ink.offset[0]), y - f64::from(ink.offset[1])]
        };
        self.glyphs[&glyph]
            .outline
            .flatten(in_box, |from, to| raster.line(from, to));
        raster.coverage()
    }

    /// From the pen and the top of the line, with the baseline on a whole pixel.
    fn to_pixels(&self, [x, y]: [f64; 2], size: f32) -> [f64; 2] {
        let scale = self.scale(size);
        [x * scale, libm::round(self.ascent * scale) - y * scale]
    }
}

/// The shaper asks here and not the file, so that each answer has a known cost.
impl FontFuncs for Scalable {
    fn nominal_glyph(&self, _: &ShaperFont, code: u32) -> Option<GlyphId> {
        let glyph = self.characters.get(&code).filter(|&&glyph| glyph != 0)?;
        Some(GlyphId::from(*glyph))
    }

    fn glyph_h_advance(&self, _: &ShaperFont, glyph: GlyphId) -> i32 {
        let glyph = self.glyphs.get(&(glyph.to_u32() as u16));
        glyph.map_or(0, |glyph| glyph.advance as i32)
    }

    fn glyph_extents(&self, _: &ShaperFont, glyph: GlyphId) -> Option<GlyphExtents> {
        let outline = &self.glyphs.get(&(glyph.to_u32() as u16))?.outline;
        let [left, bottom] = outline.min.map(|value| i32::from(value as i16));
        let [right, top] = outline.max.map(|value| i32::from(value as i16));
        Some(GlyphExtents {
            x_bearing: left,
            y_bearing: top,
            width: right - left,
            height: bottom - top,
        })
    }
}
