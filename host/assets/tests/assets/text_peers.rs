//! Shaped text against HarfBuzz and FriBidi, in the fonts that `./dev tools` installs.

use std::io::Write;
use std::process::{Command, Stdio};

use vitrine_assets::text::{Direction, Style};
use vitrine_testing::{Seeded, skip};

use crate::fonts::load;
use crate::support::assert_near;
use crate::text::{in_font, shown, wrapped};

const FONTS: &str = "/usr/share/fonts/truetype";

/// What a program prints for the lines of `input`.
fn ask(program: &str, arguments: &[&str], input: &str) -> Option<String> {
    let mut command = Command::new(program);
    command.args(arguments).env("LC_ALL", "C.UTF-8");
    let Ok(mut child) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() else {
        skip(&format!("{program} is not installed"));
        return None;
    };
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input.as_bytes()).unwrap());
        child.wait_with_output().unwrap()
    });
    assert!(output.status.success());
    Some(String::from_utf8(output.stdout).unwrap())
}

/// Checks a text against HarfBuzz. Each of `lines` has its runs from left to right, parted by `\n`.
fn check(file: &str, text: &str, style: Style, lines: &[&str]) {
    const SIZE: f32 = 500.0;
    let path = format!("{FONTS}/{file}.ttf");
    let Ok(bytes) = std::fs::read(&path) else {
        return skip(&format!("{path} is not installed"));
    };
    let layout = in_font(&load(&bytes), SIZE, text, style);
    assert_eq!(layout.lines as usize, lines.len(), "{text}");
    let pitch = layout.extent[1] / lines.len() as f32;
    let mut ours = layout.glyphs.iter();
    for (line, runs) in lines.iter().enumerate() {
        let flags = [
            "--no-glyph-names",
            "--remove-default-ignorables",
            "--bot",
            "--eot",
        ];
        let more = [
            "--output-format=json",
            "--font-size=500000",
            "--text-file=-",
            &path,
        ];
        let Some(printed) = ask("hb-shape", &[flags, more].concat(), runs) else {
            return;
        };
        let parse = |run| serde_json::from_str::<Vec<serde_json::Value>>(run).unwrap();
        let baseline = layout.ascent + line as f32 * pitch;
        let mut pen = 0.0;
        for theirs in printed.lines().flat_map(parse) {
            let pixels = |key: &str| theirs[key].as_f64().unwrap() as f32 / 1000.0;
            let glyph = ours.next().expect(text);
            assert_eq!(glyph.index, theirs["g"], "{text}");
            assert_near(glyph.at, [pen + pixels("dx"), baseline - pixels("dy")], 0.1);
            pen += pixels("ax");
        }
    }
    assert_eq!(ours.next(), None, "{text}");
}

#[test]
fn glyphs_and_their_places_are_harfbuzz_s() {
    let cases = [
        (
            "dejavu/DejaVuSans",
            "AVATAR's office, To e\u{301}q\u{323}\u{307}",
        ),
        (
            "noto/NotoSansArabic-Regular",
            "السَّلَامُ عَلَيْكُمْ، می\u{200c}خواهم",
        ),
        ("noto/NotoNastaliqUrdu-Regular", "خوش آمدید نستعلیق"),
        ("noto/NotoSansHebrew-Regular", "שָׁלוֹם עוֹלָם"),
        ("noto/NotoSansDevanagari-Regular", "हिन्दी क्षत्रिय धर्म किताब"),
        ("noto/NotoSansTamil-Regular", "வணக்கம் கொடு"),
        ("noto/NotoSansThai-Regular", "น้ำที่ปู่"),
    ];
    for (file, text) in cases {
        check(file, text, Style::default(), &[text]);
    }
}

#[test]
fn runs_and_wrapped_lines_are_each_shaped_as_harfbuzz_shapes_them() {
    let font = "dejavu/DejaVuSans";
    check(
        font,
        "fit (שלום) سلام",
        Style::default(),
        &["fit (\nשלום\n) \nسلام"],
    );
    check(
        font,
        "שלום (سلام) fit",
        Style::default(),
        &["fit\nسلام) \nשלום ("],
    );
    check(font, "office AVA", wrapped(1500.0), &["office", "AVA"]);
    check(font, "q\u{323}q\u{323}", wrapped(1.0), &["q\u{323}"; 2]);
}

#[test]
fn the_order_of_mixed_directions_is_fribidi_s() {
    let mut seeded = Seeded(7);
    let pieces = [
        "a", "bc", "א", "בג", " ", "12", "3.5", "%", "-", ",", "(", ")", "[", "]", "<", "!",
    ];
    let text = |_| {
        (0..=seeded.below(12))
            .map(|_| seeded.pick(&pieces))
            .collect()
    };
    let texts: Vec<String> = (0..vitrine_testing::cases(300)).map(text).collect();
    let directions = [
        ("--wltr", None),
        ("--ltr", Some(Direction::LeftToRight)),
        ("--rtl", Some(Direction::RightToLeft)),
    ];
    for (flag, direction) in directions {
        let input = texts.join("\n") + "\n";
        let Some(printed) = ask("fribidi", &["--nopad", "--nobreak", flag], &input) else {
            return;
        };
        let style = Style {
            direction,
            ..Style::default()
        };
        assert_eq!(printed.lines().count(), texts.len());
        for (text, theirs) in texts.iter().zip(printed.lines()) {
            assert_eq!(shown(text, style), [theirs], "{text:?} with {flag}");
        }
    }
}
