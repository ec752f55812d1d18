//! Wrapping and aligning shaped text. In the built-in font, a glyph's number is its character's.

use std::sync::Arc;

use vitrine_assets::text::{Align, Direction, Layout, Style, Typesetter, VerticalAlign};
use vitrine_assets::{Font, GlyphAtlas};
use vitrine_testing::Seeded;

use crate::{font_files::*, fonts};

/// What a frame's fuel buys by default.
pub const ALLOWANCE: u64 = 250_000_000;

pub fn in_font(font: &Arc<Font>, size: f32, text: &str, style: Style) -> Arc<Layout> {
    let fonts = std::slice::from_ref(font);
    let layout = Typesetter::default().lay_out((fonts, size), text, &style, ALLOWANCE);
    layout.expect(text)
}

fn built_in(text: &str, style: Style) -> Arc<Layout> {
    in_font(&Arc::new(Font::built_in()), 8.0, text, style)
}

pub fn wrapped(width: f32) -> Style {
    Style {
        width: Some(width),
        ..Style::default()
    }
}

/// Its lines as they show, from left to right.
pub fn shown(text: &str, style: Style) -> Vec<String> {
    let layout = built_in(text, style);
    let mut lines = vec![String::new(); layout.lines as usize];
    for glyph in &layout.glyphs {
        lines[glyph.at[1] as usize / 8].push(char::from_u32(glyph.index).unwrap());
    }
    lines
}

#[test]
fn lines_break_where_unicode_allows() {
    let cases = [
        ("one two three", 7, "one two|three"),
        ("one two three", 6, "one|two|three"),
        ("one   two  ", 4, "one|two"),
        ("  a b", 4, "  a|b"),
        ("a abcdefgh b", 3, "a|abc|def|gh|b"),
        ("ab", 0, "a|b"),
        ("well-known", 7, "well-|known"),
        ("a 10\u{a0}km", 6, "a|10\u{a0}km"),
        ("go (now) !", 8, "go|(now) !"),
        ("hy\u{ad}phen", 6, "hyphen"),
        ("hy\u{ad}phen", 5, "hy-|phen"),
        ("a\u{ad}bc\u{ad}d", 3, "a-|bcd"),
        ("ab\u{200b}cde", 4, "ab|cde"),
        ("日本語。です", 3, "日本|語。で|す"),
        ("a\r\nb\n\nc\rd\u{2028}e\n", 9, "a|b||c|d|e|"),
        ("\u{feff}a\tb\0", 9, "a b"),
        ("", 9, ""),
        // Lines are filled in the order of reading, and only then reversed.
        ("אב גד הו", 5, "דג בא|וה"),
        ("go אב גד", 5, "go בא|דג"),
    ];
    for (text, cells, expected) in cases {
        let lines = shown(text, wrapped(8.0 * cells as f32));
        assert_eq!(lines.join("|"), expected, "{text:?} in {cells}");
    }
}

#[test]
fn each_paragraph_is_aligned_by_its_own_direction() {
    use Align::{Center, End, Left, Right, Start};
    let cases = [
        (None, None, [0.0, 0.0]),
        (None, Some(Center), [-4.0, -8.0]),
        (None, Some(Right), [-8.0, -16.0]),
        (None, Some(Start), [0.0, -16.0]),
        (Some(41.0), None, [0.0, 25.0]),
        (Some(41.0), Some(Left), [0.0, 0.0]),
        (Some(41.0), Some(Center), [16.0, 12.0]),
        (Some(41.0), Some(Right), [33.0, 25.0]),
        (Some(41.0), Some(End), [33.0, 0.0]),
    ];
    for (width, align, lefts) in cases {
        let style = Style {
            width,
            align,
            ..Style::default()
        };
        let layout = built_in("a\nאב", style);
        let found = [0, 1].map(|glyph| layout.glyphs[glyph].at[0]);
        assert_eq!((found, layout.extent), (lefts, [16.0; 2]), "{style:?}");
    }
    let style = Style {
        direction: Some(Direction::RightToLeft),
        ..Style::default()
    };
    assert_eq!(shown("(a) b!", style), ["!b (a)"]);
}

#[test]
fn lines_are_spaced_and_the_whole_is_raised() {
    use VerticalAlign::{Bottom, Middle, Top};
    for (vertical_align, top) in [(Top, 0.0), (Middle, -10.0), (Bottom, -20.0)] {
        let style = Style {
            vertical_align,
            line_spacing: 1.5,
            ..Style::default()
        };
        let layout = built_in("a\nb", style);
        let baselines = [0, 1].map(|glyph| layout.glyphs[glyph].at[1]);
        assert_eq!(baselines, [top + 7.0, top + 19.0]);
        assert_eq!(layout.extent, [8.0, 20.0]);
    }
}

#[test]
fn wrapping_loses_nothing_and_stays_within_what_is_measured() {
    let mut seeded = Seeded(1);
    let pieces = ["a", "bcd", " ", "  ", "-", "\n", "אב", "語", "1.5", "!"];
    for _ in 0..vitrine_testing::cases(500) {
        let text: String = (0..seeded.below(20))
            .map(|_| seeded.pick(&pieces))
            .collect();
        let width = (8 + seeded.below(80)) as f32;
        let style = Style {
            align: Some(seeded.pick(&[Align::Start, Align::Center, Align::End])),
            ..wrapped(width)
        };
        let letters = |text: &str| {
            let mut letters: Vec<_> = text.chars().filter(|it| !it.is_whitespace()).collect();
            letters.sort();
            letters
        };
        let lines = shown(&text, style);
        assert_eq!(letters(&lines.concat()), letters(&text), "{text:?}");
        let layout = built_in(&text, style);
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap();
        assert_eq!(
            layout.extent,
            [longest, lines.len()].map(|it| 8.0 * it as f32)
        );
        let mut lefts = layout.glyphs.iter().map(|glyph| glyph.at[0]);
        assert!(lefts.all(|x| x >= 0.0 && x + 8.0 <= width), "{text:?}");
    }
}

#[test]
fn with_no_rule_but_kerning_shaped_text_is_drawn_as_plain_text_is() {
    let files = [kern(), gpos_for_any_script()].map(true_type);
    let loaded = files.map(|file| fonts::load(&file));
    for font in loaded.into_iter().chain([Arc::new(Font::built_in())]) {
        let mut atlas = GlyphAtlas::default();
        let text = "ABA?B\r\nBAB";
        let layout = in_font(&font, 23.0, text, Style::default());
        let mut placed = Vec::new();
        let keep = |glyph| {
            placed.push(glyph);
            Ok::<_, ()>(())
        };
        atlas.place(&layout, 1.0, keep).unwrap();
        assert_eq!(placed, fonts::lay_out(&mut atlas, &font, text, 23.0));
        assert_eq!(layout.extent, font.measure(text, 23.0));
    }
}

fn gpos_for_any_script() -> Table {
    let pair = lookup(2, 1, &[1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -100]);
    let (_, mut table) = gsub(1, &[pair]);
    table[32..36].copy_from_slice(b"kern");
    (b"GPOS", table)
}

#[test]
fn a_line_that_fits_only_by_kerning_with_the_next_is_broken_sooner() {
    let font = fonts::load(&true_type(gpos_for_any_script()));
    // `AA` is 110 wide before `B`, but 120 at the end of a line.
    let layout = in_font(&font, 100.0, "AAB", wrapped(115.0));
    let lefts: Vec<_> = layout.glyphs.iter().map(|glyph| glyph.at[0]).collect();
    assert_eq!(
        (lefts, layout.extent),
        (vec![0.0, 0.0, 50.0], [110.0, 200.0])
    );
}

#[test]
fn a_character_takes_the_first_font_that_has_it() {
    let fonts = [fonts::load(&open_type()), Arc::new(Font::built_in())];
    let mut typesetter = Typesetter::default();
    let layout = typesetter.lay_out((&fonts, 16.0), "Ax A語", &Style::default(), ALLOWANCE);
    let glyphs = layout.unwrap().glyphs.clone();
    let found: Vec<_> = glyphs.iter().map(|it| (it.font, it.index)).collect();
    assert_eq!(found, [(0, 1), (1, 120), (1, 32), (0, 1), (0, 0)]);
    assert!(glyphs.iter().all(|glyph| glyph.at[1] == 14.0));
}

#[test]
fn a_layout_is_kept_while_each_frame_asks_for_it_and_costs_the_same() {
    let fonts = [Arc::new(Font::built_in())];
    let ask = |typesetter: &mut Typesetter, text: &str, width, allowance| {
        typesetter.lay_out((&fonts, 8.0), text, &wrapped(width), allowance)
    };
    let kept = &mut Typesetter::default();
    let first = ask(kept, "a b", 8.0, ALLOWANCE).unwrap();
    kept.trim();
    for typesetter in [&mut *kept, &mut Typesetter::default()] {
        assert!(ask(typesetter, "a b", 8.0, first.steps - 1).is_none());
        assert!(ask(typesetter, "a b", 8.0, first.steps).is_some());
    }
    assert!(Arc::ptr_eq(
        &first,
        &ask(kept, "a b", 8.0, ALLOWANCE).unwrap()
    ));
    assert_eq!(ask(kept, "a b", 80.0, ALLOWANCE).unwrap().lines, 1);
    kept.trim();
    kept.trim();
    assert_eq!(Arc::strong_count(&first), 1);
    // Each takes 1.5 MB, of the 4 MiB that are kept.
    let long = ["a", "b", "c"].map(|it| ask(kept, &it.repeat(60_000), 1e6, ALLOWANCE).unwrap());
    assert_eq!(long.each_ref().map(Arc::strong_count), [2, 2, 1]);
}
