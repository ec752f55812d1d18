//! Glyphs that have been rasterised, packed into textures.

use std::{collections::BTreeMap, sync::Arc};

use super::{Face, Font, bitmap, clamp_size, text::Layout};
use crate::{Image, Texture, Wrap, budget::area};

const PAGE_SIDE: u32 = 1024;
/// Keeps a filter from reaching a neighbour.
const GAP: u32 = 1;
pub(super) const MAX_GLYPH_SIDE: u32 = PAGE_SIDE - GAP;
const PAGES_KEPT: usize = 4;
const GLYPHS_KEPT: usize = 1 << 16;
const CLEAR: u32 = 0x00ff_ffff;

/// One glyph of a text. Its source and target have the same size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedGlyph {
    /// For [`GlyphAtlas::page`].
    pub page: usize,
    /// Its x, y, width and height in the page.
    pub source: [u32; 4],
    /// Its x, y, width and height from the text's top left.
    pub target: [i32; 4],
    /// What rasterising it costs, in pixels' worth: its area, and more for an intricate outline.
    /// It does not depend on what the atlas holds.
    pub work: u64,
}

/// A cache of glyphs. Where a glyph lies depends on what was drawn before, but its pixels do not.
#[derive(Clone, Debug, Default)]
pub struct GlyphAtlas {
    pages: Vec<Arc<Texture>>,
    /// By font, glyph and the bits of the size.
    glyphs: BTreeMap<(u64, u32, u32), Spot>,
    /// Where the next glyph goes, by the height of its shelf.
    shelves: BTreeMap<u32, Spot>,
    /// The height that shelves take in the last page.
    filled: u32,
}

#[derive(Clone, Copy, Debug)]
struct Spot {
    page: usize,
    x: u32,
    y: u32,
}

impl GlyphAtlas {
    /// The width and height of a page.
    pub const PAGE_SIDE: u32 = PAGE_SIDE;

    /// Calls `place` for each glyph that has ink, laid out as [`Font::measure`] says.
    ///
    /// `place` runs before its glyph is rasterised. Pages are copied on write, so fetch them
    /// after the last text of a frame.
    ///
    /// # Errors
    /// The first from `place`, whose glyph is then not added.
    pub fn lay_out<E>(
        &mut self,
        font: &Arc<Font>,
        text: &str,
        size: f32,
        mut place: impl FnMut(PlacedGlyph) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = clamp_size(size);
        let add = |glyph, pen| self.add((font, size), glyph, pen, &mut place);
        font.walk(text, size, add).map(drop)
    }

    /// As [`lay_out`](Self::lay_out), for shaped text, from its anchor. It is made `zoom` times as
    /// large, which moves no line break.
    ///
    /// # Errors
    /// The first from `place`.
    pub fn place<E>(
        &mut self,
        layout: &Layout,
        zoom: f32,
        mut place: impl FnMut(PlacedGlyph) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = clamp_size(layout.size * zoom);
        for glyph in &layout.glyphs {
            let font = &layout.fonts[glyph.font];
            // Halves go one way, so that aligning moves all the glyphs of a line alike.
            let [x, baseline] = glyph.at.map(|value| libm::floorf(value * zoom + 0.5));
            let pen = [x as i32, (baseline - font.ascent(size)) as i32];
            self.add((font, size), glyph.index, pen, &mut place)?;
        }
        Ok(())
    }

    fn add<E>(
        &mut self,
        (font, size): (&Font, f32),
        glyph: u32,
        pen: [i32; 2],
        place: &mut impl FnMut(PlacedGlyph) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = match font.face {
            Face::BuiltIn => bitmap::side(size) as f32,
            Face::Scalable(_) => size,
        };
        let Some(ink) = font.ink(glyph, size) else {
            return Ok(());
        };
        let key = (font.id, glyph, size.to_bits());
        let known = self.glyphs.get(&key).copied();
        let spot = known.unwrap_or_else(|| self.free_spot(ink.size));
        let [width, height] = ink.size;
        let [x, y] = [0, 1].map(|axis| pen[axis].saturating_add(ink.offset[axis]));
        place(PlacedGlyph {
            page: spot.page,
            source: [spot.x, spot.y, width, height],
            target: [x, y, width as i32, height as i32],
            work: area(ink.size) + ink.outline_work,
        })?;
        if known.is_none() {
            self.fill(spot, ink.size, &font.coverage(glyph, size, &ink));
            self.glyphs.insert(key, spot);
        }
        Ok(())
    }

    /// A page: white, with coverage as alpha, in one level.
    ///
    /// # Panics
    /// Unless `index` is that of a glyph accepted since the last [`trim`](Self::trim).
    pub fn page(&self, index: usize) -> &Arc<Texture> {
        &self.pages[index]
    }

    /// Forgets everything if it has grown past a few pages. Call it between frames.
    pub fn trim(&mut self) {
        if self.pages.len() > PAGES_KEPT || self.glyphs.len() > GLYPHS_KEPT {
            *self = Self::default();
        }
    }

    fn free_spot(&self, [width, height]: [u32; 2]) -> Spot {
        let shelf = shelf_height(height);
        match (self.shelves.get(&shelf), self.pages.len().checked_sub(1)) {
            (Some(&spot), _) if spot.x + width <= PAGE_SIDE => spot,
            (_, Some(page)) if self.filled + shelf <= PAGE_SIDE => Spot {
                page,
                x: 0,
                y: self.filled,
            },
            _ => Spot {
                page: self.pages.len(),
                x: 0,
                y: 0,
            },
        }
    }

    fn fill(&mut self, spot: Spot, [width, height]: [u32; 2], coverage: &[u8]) {
        if spot.page == self.pages.len() {
            let pixels = vec![CLEAR; (PAGE_SIDE * PAGE_SIDE) as usize];
            let image = Image {
                width: PAGE_SIDE,
                height: PAGE_SIDE,
                pixels,
            };
            self.pages
                .push(Arc::new(Texture::new(image, [Wrap::Clamp; 2], false)));
        }
        let shelf = shelf_height(height);
        if spot.x == 0 {
            self.filled = spot.y + shelf;
        }
        self.shelves.insert(
            shelf,
            Spot {
                x: spot.x + width + GAP,
                ..spot
            },
        );
        let page = &mut Arc::make_mut(&mut self.pages[spot.page]).levels[0].pixels;
        for (y, row) in (spot.y..).zip(coverage.chunks_exact(width as usize)) {
            for (pixel, &alpha) in page[(y * PAGE_SIDE + spot.x) as usize..]
                .iter_mut()
                .zip(row)
            {
                *pixel = u32::from(alpha) << 24 | CLEAR;
            }
        }
    }
}

/// Few heights mean few half-empty shelves, whatever order glyphs come in.
fn shelf_height(glyph_height: u32) -> u32 {
    (glyph_height + GAP).next_power_of_two()
}
