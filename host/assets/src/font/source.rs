//! Reads outlines from a font file, and counts the work. The parser bounds each glyph, but a few
//! bytes can ask for that much again in each of 65,535 glyphs.

use std::{
    cell::Cell,
    collections::{BTreeMap, btree_map::Entry},
};

use skrifa::{
    FontRef, GlyphId, OutlineGlyphCollection, Tag,
    instance::{LocationRef, Size},
    outline::{DrawSettings, OutlineGlyphFormat},
    raw::{
        TableProvider,
        model::Error,
        ps::{
            cff::{CffFontRef, Subfont, index::Index},
            charstring::{self, CharstringContext, CharstringKind, NullSink},
        },
        tables::{
            glyf::{Glyf, Glyph},
            loca::Loca,
        },
    },
};

use super::outline::Outline;
use crate::budget::{Budget, OverBudget};

const MAX_COMPONENTS: usize = 2048;
const STEPS_PER_COMPONENT: u64 = 32;
const STEPS_PER_POINT: u64 = 4;
const STEPS_PER_CHARSTRING_BYTE: u64 = 4;

pub(super) enum Source<'a> {
    TrueType(Box<TrueType<'a>>),
    Compact(Box<Compact<'a>>),
}

impl<'a> Source<'a> {
    /// `None` if the font has neither `glyf` nor `CFF` outlines.
    pub fn new(font: &FontRef<'a>, units_per_em: u16) -> Option<Self> {
        if let Some(table) = font.table_data(Tag::new(b"CFF ")) {
            let font = CffFontRef::new_cff(table.as_bytes(), 0, Some(units_per_em.into())).ok()?;
            return Some(Self::Compact(Box::new(Compact {
                font,
                subfonts: BTreeMap::new(),
            })));
        }
        Some(Self::TrueType(Box::new(TrueType {
            outlines: OutlineGlyphCollection::with_format(font, OutlineGlyphFormat::Glyf)?,
            glyf: font.glyf().ok()?,
            loca: font.loca(None).ok()?,
        })))
    }

    /// `None` for a damaged glyph.
    pub fn outline(
        &mut self,
        glyph: GlyphId,
        budget: &mut Budget,
    ) -> Result<Option<Outline>, OverBudget> {
        match self {
            Self::TrueType(font) => font.outline(glyph, budget),
            Self::Compact(font) => font.outline(glyph, budget),
        }
    }
}

pub(super) struct TrueType<'a> {
    outlines: OutlineGlyphCollection<'a>,
    glyf: Glyf<'a>,
    loca: Loca<'a>,
}

impl TrueType<'_> {
    fn outline(&self, glyph: GlyphId, budget: &mut Budget) -> Result<Option<Outline>, OverBudget> {
        // Each component with its depth, since its points move once at every level.
        let (mut components, mut next) = (vec![(glyph, 1)], 0);
        while let Some(&(component, depth)) = components.get(next) {
            next += 1;
            match self.loca.get_glyf(component, &self.glyf) {
                Ok(Some(Glyph::Simple(simple))) => {
                    let size = simple.num_points() + simple.end_pts_of_contours().len();
                    budget.work(size as u64 * STEPS_PER_POINT * depth)?;
                }
                Ok(Some(Glyph::Composite(composite))) => {
                    let before = components.len();
                    let parts = composite.component_glyphs_and_flags().take(MAX_COMPONENTS);
                    components.extend(parts.map(|(part, _)| (part, depth + 1)));
                    budget.work((components.len() - before) as u64 * STEPS_PER_COMPONENT)?;
                }
                Ok(None) | Err(_) => {}
            }
            if components.len() > MAX_COMPONENTS {
                return Ok(None);
            }
        }
        let mut outline = Outline::default();
        let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::default());
        let drawn = self
            .outlines
            .get(glyph)
            .and_then(|glyph| glyph.draw(settings, &mut outline).ok());
        Ok(drawn.map(|_| outline))
    }
}

pub(super) struct Compact<'a> {
    font: CffFontRef<'a>,
    subfonts: BTreeMap<u16, Option<Subfont>>,
}

impl Compact<'_> {
    fn outline(
        &mut self,
        glyph: GlyphId,
        budget: &mut Budget,
    ) -> Result<Option<Outline>, OverBudget> {
        let font = &self.font;
        let (Some(index), Some(program)) = (
            font.subfont_index(glyph),
            font.charstrings().get(glyph.to_u32() as usize),
        ) else {
            return Ok(None);
        };
        let subfont = match self.subfonts.entry(index) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                budget.work(font.data().len() as u64 / 2)?;
                new.insert(font.subfont(index, &[]).ok())
            }
        };
        let Some(subfont) = subfont else {
            return Ok(None);
        };
        let local = font
            .data()
            .get(subfont.subrs_offset() as usize..)
            .filter(|_| subfont.subrs_offset() != 0);
        let local = local
            .and_then(|data| Index::new(data, false).ok())
            .unwrap_or(Index::Empty);
        let meter = Meter {
            tables: (font.data(), font.charstrings(), font.global_subrs(), &local),
            bytes: Cell::new(program.len() as u64),
        };
        let is_sound = charstring::evaluate(&meter, None, program, &mut NullSink).is_ok();
        budget.work(meter.bytes.get() * STEPS_PER_CHARSTRING_BYTE)?;
        let mut outline = Outline::default();
        let is_drawn = is_sound && font.draw(subfont, glyph, &[], None, &mut outline).is_ok();
        Ok(is_drawn.then_some(outline))
    }
}

/// Counts the bytes of the subroutines that a glyph calls.
struct Meter<'a> {
    tables: (&'a [u8], &'a Index<'a>, &'a Index<'a>, &'a Index<'a>),
    bytes: Cell<u64>,
}

impl Meter<'_> {
    fn count(&self, bytes: usize) {
        self.bytes.set(self.bytes.get() + bytes as u64 + 1);
    }
}

impl CharstringContext for Meter<'_> {
    fn kind(&self) -> CharstringKind {
        self.tables.kind()
    }

    fn seac_components(&self, base: i32, accent: i32) -> Result<[&[u8]; 2], Error> {
        // Finding the two glyphs may read much of the table.
        self.count(self.tables.0.len() / 4);
        self.tables
            .seac_components(base, accent)
            .inspect(|[base, accent]| self.count(base.len() + accent.len()))
    }

    fn global_subr(&self, index: i32) -> Result<&[u8], Error> {
        self.tables
            .global_subr(index)
            .inspect(|program| self.count(program.len()))
    }

    fn subr(&self, index: i32) -> Result<&[u8], Error> {
        self.tables
            .subr(index)
            .inspect(|program| self.count(program.len()))
    }
}
