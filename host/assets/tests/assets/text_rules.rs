//! Fonts whose rules for shaping would take too much time or memory.

use vitrine_assets::text::{Style, Typesetter};
use vitrine_assets::{AssetLimits, GlyphAtlas};

use crate::text::{ALLOWANCE, in_font};
use crate::{font_files::*, fonts::load, support::*};

fn glyphs(rules: Table, text: &str) -> Vec<u32> {
    let layout = in_font(&load(&true_type(rules)), 10.0, text, Style::default());
    let placed = GlyphAtlas::default().place(&layout, 1.0, |_| Ok::<_, ()>(()));
    placed.unwrap();
    layout.glyphs.iter().map(|glyph| glyph.index).collect()
}

/// Tries `copies` times 1000 ligatures of `AB` at each `A`.
fn many_ligatures(copies: i32) -> Vec<i32> {
    let set = [&[1000], &[2002; 1000][..], &[2, 2, 2]].concat();
    lookup(4, copies, &[&[1, 8, 1, 14, 1, 1, 1], &set[..]].concat())
}

#[test]
fn rules_apply_and_may_name_a_glyph_that_the_font_lacks() {
    assert_eq!(glyphs(gsub(1, &[ligature(2)]), "AAA"), [2, 1]);
    assert_eq!(glyphs(gsub(1, &[ligature(900)]), "AAA"), [900, 1]);
    assert_eq!(
        glyphs(gsub(1, &[calling(1, 2), multiplying(3)]), "A"),
        [1; 5]
    );
}

#[test]
fn a_run_that_grows_without_end_is_left_unshaped() {
    assert_eq!(glyphs(gsub(40, &vec![multiplying(10); 40]), "AB"), [1, 2]);
    assert_eq!(
        glyphs(gsub(1, &[calling(1, 100), multiplying(1000)]), "AB"),
        [1, 2]
    );
}

#[test]
fn every_rule_that_may_be_tried_is_charged() {
    let steps = |lookups: &[Vec<i32>], allowance| {
        let fonts = [load(&true_type(gsub(1, lookups)))];
        let text = "A".repeat(100);
        let layout =
            Typesetter::default().lay_out((&fonts, 8.0), &text, &Style::default(), allowance);
        layout.map(|layout| layout.steps)
    };
    assert!(steps(&[ligature(2)], ALLOWANCE).unwrap() < 300_000);
    assert!(steps(&[many_ligatures(10)], ALLOWANCE).unwrap() > 100 * 10 * 1000);
    // These would try 10¹¹ ligatures.
    let nested = [calling(1, 1000), calling(2, 10), many_ligatures(100)];
    assert_eq!(steps(&nested, ALLOWANCE), None);
}

#[test]
fn rules_that_cannot_be_bounded_are_ignored_with_a_warning() {
    let cases = [
        (calling(1, 2), "calls itself"),
        (many_ligatures(3000), "too many"),
        (lookup(5, 1, &[4]), "newer than OpenType 1.9"),
    ];
    for (bad, why) in cases {
        let rules = || gsub(2, &[ligature(2), bad.clone()]);
        let assets = build(&[("fonts/a.ttf", &true_type(rules()))]).unwrap();
        let warning = assets.warnings[0].to_string();
        assert!(
            warning.contains("fonts/a.ttf") && warning.contains(why),
            "{warning}"
        );
        assert_eq!(glyphs(rules(), "AA"), [1, 1]);
    }
}

#[test]
fn rules_never_keep_a_project_from_loading() {
    let file = true_type(gsub(1, &[ligature(2)]));
    let files = [("fonts/a.ttf", &file[..])];
    let limits = AssetLimits {
        bytes: build(&files).unwrap().held_bytes() - 1,
        ..AssetLimits::default()
    };
    let warning = build_within(&files, limits).unwrap().warnings[0].to_string();
    assert!(warning.contains("run_bytes"), "{warning}");
}
