//! Measuring, laying out and rasterising text.

use std::{collections::BTreeSet, convert::Infallible, sync::Arc};

use vitrine_assets::{Font, GlyphAtlas, PlacedGlyph};

use crate::{font_files::*, support::*};

pub fn load(bytes: &[u8]) -> Arc<Font> {
    build(&[("fonts/Tiny-Bold.TTF", bytes)])
        .unwrap()
        .font("tiny-bold")
        .unwrap()
        .clone()
}

pub fn lay_out(
    atlas: &mut GlyphAtlas,
    font: &Arc<Font>,
    text: &str,
    size: f32,
) -> Vec<PlacedGlyph> {
    let mut glyphs = Vec::new();
    let Ok(()) = atlas.lay_out(font, text, size, |glyph| {
        glyphs.push(glyph);
        Ok::<_, Infallible>(())
    });
    glyphs
}

fn alphas(atlas: &GlyphAtlas, glyph: &PlacedGlyph) -> Vec<u32> {
    let (page, [left, top, width, height]) = (&atlas.page(glyph.page).levels[0], glyph.source);
    let row = |y| &page.pixels[(y * page.width + left) as usize..][..width as usize];
    (top..top + height)
        .flat_map(row)
        .map(|pixel| pixel >> 24)
        .collect()
}

#[test]
fn the_built_in_font_has_whole_scales() {
    let font = Arc::new(Font::built_in());
    assert_eq!(font.measure("né\r\nabc", 23.9), [48.0, 32.0]);
    assert_eq!(
        [1.0, f32::NAN, 1e9].map(|size| font.measure("", size)[1]),
        [8.0, 8.0, 512.0]
    );
    let mut atlas = GlyphAtlas::default();
    let glyphs = lay_out(&mut atlas, &font, " F\n_", 16.0);
    assert_eq!(
        [glyphs[0].target, glyphs[1].target],
        [[16, 0, 16, 16], [0, 16, 16, 16]]
    );
    // The foot of the F is at its left.
    assert_eq!(
        alphas(&atlas, &glyphs[0])[12 * 16..][..16],
        [[255; 8], [0; 8]].concat()
    );
}

#[test]
fn a_tab_is_a_space_in_any_font() {
    for font in [Arc::new(Font::built_in()), load(&open_type())] {
        let mut atlas = GlyphAtlas::default();
        let [tab, space] = ["A\tA", "A A"].map(|text| {
            let glyphs = lay_out(&mut atlas, &font, text, 16.0);
            let shown: Vec<_> = glyphs.iter().map(|it| (it.source, it.target)).collect();
            (shown, font.measure(text, 16.0))
        });
        assert_eq!(tab, space);
    }
}

#[test]
fn the_built_in_font_covers_windows_1252() {
    let (font, mut atlas) = (Arc::new(Font::built_in()), GlyphAtlas::default());
    let mut shapes = |text: &str| {
        let glyphs = lay_out(&mut atlas, &font, text, 8.0);
        glyphs
            .iter()
            .map(|glyph| alphas(&atlas, glyph))
            .collect::<BTreeSet<_>>()
    };
    let (boxes, extras) = (shapes("日\u{80}\t"), shapes("€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"));
    assert_eq!((boxes.len(), extras.len()), (1, 27));
    let latin = shapes(&('!'..='~').chain('¡'..='ÿ').collect::<String>());
    assert!(boxes.is_disjoint(&extras) && boxes.is_disjoint(&latin) && latin.len() > 180);
}

#[test]
fn text_is_measured_and_kerned_from_any_table() {
    for kerning in [kern(), gpos(false), gpos(true)] {
        let font = load(&true_type(kerning));
        assert_eq!(font.measure("AB", 10.0), [11.0, 10.0]);
        assert_eq!(font.measure("A\nBAA?", 10.0), [24.0, 20.0]);
        let glyphs = lay_out(&mut GlyphAtlas::default(), &font, "?\nAB", 10.0);
        assert_eq!(
            [glyphs[0].target, glyphs[1].target],
            [[0, 13, 5, 5], [5, 12, 6, 6]]
        );
    }
}

#[test]
fn coverage_is_the_area_inside_the_outline() {
    let mut atlas = GlyphAtlas::default();
    for file in [true_type(kern()), open_type()] {
        let square = lay_out(&mut atlas, &load(&file), "A", 3.0)[0];
        assert_eq!(alphas(&atlas, &square), [128, 64, 255, 128]);
    }
    let arch = lay_out(&mut atlas, &load(&true_type(kern())), "B", 100.0)[0];
    let area = alphas(&atlas, &arch).iter().sum::<u32>() as f32 / 255.0;
    assert_near([area], [60.0 * 30.0 * 2.0 / 3.0], 3.0);
}

#[test]
fn glyphs_keep_their_pixels_as_the_atlas_fills_and_is_trimmed() {
    let (font, mut atlas) = (Arc::new(Font::built_in()), GlyphAtlas::default());
    assert_eq!(
        atlas.lay_out(&font, "x", 512.0, |glyph| Err(glyph.work)),
        Err(512 * 512)
    );
    let sizes = [8.0, 200.0, 24.0, 16.0, 400.0, 72.0];
    let texts = sizes.map(|size| lay_out(&mut atlas, &font, "abcdefghijklmnopqrstuvwxyz", size));
    for (size, glyphs) in sizes.into_iter().zip(&texts) {
        for (letter, glyph) in ('a'..).zip(glyphs).step_by(5) {
            let mut fresh = GlyphAtlas::default();
            let alone = lay_out(&mut fresh, &font, &letter.to_string(), size)[0];
            assert!(
                alphas(&atlas, glyph) == alphas(&fresh, &alone),
                "{letter} at {size}"
            );
        }
    }
    assert_eq!(lay_out(&mut atlas, &font, "a", 407.0)[0], texts[4][0]);
    atlas.trim();
    assert_eq!(lay_out(&mut atlas, &font, "z", 400.0)[0].page, 0);
}

#[test]
fn a_file_that_is_no_font_is_refused() {
    assert_refused(
        build(&[("fonts/a.otf", b"")]),
        "assets/fonts/a.otf:1:1: not a usable TrueType or OpenType font",
    );
}
