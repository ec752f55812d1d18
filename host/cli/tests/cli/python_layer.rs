//! The wrappers of Python's `vitrine` package, through the game in `tests/python/wrappers`.

use std::ops::RangeInclusive;

use crate::pictures::image;
use crate::support::*;

/// The red, green and blue that a pixel may have.
type Shade = [RangeInclusive<u8>; 3];

const OFF: RangeInclusive<u8> = 0..=2;
const FULL: RangeInclusive<u8> = 253..=255;
const BLACK: Shade = [OFF, OFF, OFF];
const WHITE: Shade = [FULL, FULL, FULL];
const RED: Shade = [FULL, OFF, OFF];
const GREEN: Shade = [OFF, FULL, OFF];
const BLUE: Shade = [OFF, OFF, FULL];
const YELLOW: Shade = [FULL, FULL, OFF];
const MAGENTA: Shade = [FULL, OFF, FULL];
const CYAN: Shade = [OFF, FULL, FULL];

/// What is tried; an x and a y; how far from there the shade may be; and the shade.
type Probe = (&'static str, u32, u32, u32, Shade);

const FLAT: &[Probe] = &[
    ("an albedo", 16, 16, 0, RED),
    ("the top of a turned bar", 48, 4, 0, WHITE),
    ("beside that bar", 58, 16, 0, BLACK),
    ("a far level of detail", 80, 16, 0, GREEN),
    ("a near one that is empty", 112, 16, 0, BLACK),
    ("an impostor in its own light", 144, 16, 0, MAGENTA),
    ("a billboard's region", 178, 16, 0, BLUE),
    ("a billboard's offset", 172, 16, 0, BLACK),
    ("a wide cutout billboard", 218, 16, 0, WHITE),
    ("a mesh's colours and material", 240, 16, 0, YELLOW),
    ("a sheet's second cell", 10, 48, 0, BLUE),
    ("a hard texel", 47, 48, 0, GREEN),
    (
        "a blend of 0.4",
        80,
        48,
        0,
        [101..=103, 101..=103, 101..=103],
    ),
    ("alpha under the cutoff", 112, 48, 0, BLACK),
    ("alpha over the cutoff", 128, 48, 0, WHITE),
    (
        "0.2 and twice that emitted",
        144,
        48,
        0,
        [152..=154, OFF, OFF],
    ),
    ("on top from behind", 176, 48, 0, CYAN),
    ("a two-sided back", 208, 48, 0, RED),
    ("a one-sided back", 240, 48, 0, BLACK),
    ("a label's first letter", 22, 80, 6, YELLOW),
    ("a frustum's left edge", 160, 80, 1, CYAN),
    ("an image's wide border", 4, 100, 0, RED),
    ("a nine-slice's thin border", 41, 97, 0, RED),
    ("a nine-slice's middle", 44, 100, 0, GREEN),
    ("aligned text", 252, 127, 0, RED),
    ("a wrapped label", 116, 92, 1, [100..=255, OFF, OFF]),
    ("debug text", 86, 104, 5, MAGENTA),
    ("anchored debug text", 166, 108, 5, GREEN),
];

// A linear value v shows as 255 × (1.055 × v^(1 / 2.4) − 0.055).
const LAMPS: &[Probe] = &[
    // 4 × (1 − 1 / 4)² / π is 0.72.
    ("under the point light", 64, 32, 0, [210..=225, OFF, OFF]),
    ("past its range", 96, 32, 0, BLACK),
    ("a mirror that reflects no lamp", 48, 32, 0, BLACK),
    ("under the spot light", 192, 32, 0, GREEN),
    ("outside its cone", 210, 32, 0, BLACK),
    ("half of the haze", 128, 112, 0, [OFF, OFF, 186..=190]),
    ("above the haze", 128, 64, 0, BLACK),
];

const GREY: &[Probe] = &[("no saturation", 128, 112, 0, [20..=120, 20..=120, 20..=120])];

const OUTDOORS: &[Probe] = &[
    ("the sky", 128, 2, 0, [60..=255, 60..=255, 100..=255]),
    ("layer 0", 126, 64, 0, [205..=255, 0..=90, 0..=90]),
    ("layer 1", 130, 64, 0, [0..=90, 205..=255, 0..=90]),
    ("the roof's shadow", 91, 64, 0, [20..=170, 0..=90, 0..=90]),
];

fn missed(folder: &Folder, moment: &str, probes: &[Probe]) -> Vec<String> {
    let command = format!("render game.wasm {moment} --out shot.png");
    folder.run(&command).passed();
    let picture = image(folder, "shot.png");
    let rgb = |x: u32, y: u32| {
        let [_, rgb @ ..] = picture.pixels[(y * picture.width + x) as usize].to_be_bytes();
        rgb
    };
    let mut missed = Vec::new();
    for &(what, x, y, reach, ref shade) in probes {
        let fits = |rgb: [u8; 3]| shade.iter().zip(rgb).all(|(range, it)| range.contains(&it));
        let is_in_row = |y| (x - reach..=x + reach).any(|x| fits(rgb(x, y)));
        if !(y - reach..=y + reach).any(is_in_row) {
            missed.push(format!("{what}: {:?} is not in {shade:?}", rgb(x, y)));
        }
    }
    missed
}

#[test]
fn the_wrappers_return_and_draw_what_the_contract_says() {
    if vitrine_build::componentize_py().is_none() {
        return skip("componentize-py is not installed");
    }
    let folder = Folder::new();
    let project = repository().join("host/cli/tests/python/wrappers");
    folder.run_with("build --out game.wasm", [project]).passed();

    // The game asserts the values itself.
    let run = folder.run("simulate game.wasm --ticks 1 --sheet false");
    for level in ["debug", "info", "warning", "error"] {
        let line = format!("{level}: from log.{level}\n");
        assert!(run.stderr.contains(&line), "{line} in {}", run.stderr);
    }
    assert_eq!(run.passed()["events"]["checked"], 1);

    check_lands(&folder, "game.wasm");
    let survey = "simulate game.wasm --scene survey --ticks 1 --sheet false --project";
    let survey = folder.run_with(survey, [sample_folder("testbed")]);
    assert_eq!(survey.passed()["events"]["surveyed"], 1);

    let missed = [
        missed(&folder, "--scene flat", FLAT),
        missed(&folder, "--scene lamps", LAMPS),
        missed(&folder, "--scene lamps --tick 1", GREY),
        missed(&folder, "--scene outdoors", OUTDOORS),
    ];
    assert_eq!(missed.concat(), [""; 0]);
}
