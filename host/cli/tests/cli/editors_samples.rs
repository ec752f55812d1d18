//! The maps that others made in Tiled and LDtk, against the figures and pictures beside them.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use vitrine_format::{Files, PixelMap, imported_name};
use vitrine_host::assets::{AssetLimits, Assets, Image};
use vitrine_host::{Game, Options, Shot, Studio};

use crate::support::Folder;

/// The cells of each row of a README's last table.
fn figures(folder: &Path) -> Vec<Vec<String>> {
    let readme = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let rows = readme.split("## Expected figures").nth(1).unwrap().lines();
    let rows = rows.filter_map(|line| line.strip_prefix('|')).skip(2);
    rows.map(|row| row.split('|').map(|it| it.trim().to_owned()).collect())
        .collect()
}

/// A project with an editor's samples beside its maps, and one of them among these.
struct Samples {
    outside: PathBuf,
    folder: Folder,
}

impl Samples {
    fn of(editor: &str) -> Option<Self> {
        let outside = vitrine_testing::outside()?.join(editor);
        let folder = Folder::new();
        folder.write(
            "vitrine.json",
            r#"{"vitrine": "project/1", "name": "samples"}"#,
        );
        folder.copy(&outside, "assets/maps");
        for row in figures(&outside) {
            let path = folder
                .path("assets/maps")
                .join(row[0].split(' ').next().unwrap());
            std::fs::remove_file(&path).unwrap();
            std::fs::remove_file(path.with_extension("tmj")).ok();
        }
        Some(Self { outside, folder })
    }

    /// Calls `check` with the name of the file at `path`, while it is the only map or project.
    fn with(&self, path: &str, check: impl FnOnce(&str, Files)) {
        let copy = self.folder.path("assets/maps").join(path);
        std::fs::copy(self.outside.join(path), &copy).unwrap();
        let name = imported_name(copy.file_stem().unwrap().to_str().unwrap());
        check(&name, vitrine_import::read(self.folder.path("")).unwrap());
        std::fs::remove_file(copy).unwrap();
    }

    /// The counts and the picture of `inspect map`.
    fn inspect(&self, name: &str, flags: &str) -> (Value, Image) {
        let mut report = self
            .folder
            .run(&format!("inspect map {name} --out m.png{flags}"))
            .passed();
        (report["counts"].take(), png(&self.folder.path("m.png")))
    }
}

fn png(path: &Path) -> Image {
    Image::decode_png(&std::fs::read(path).unwrap(), u64::MAX).unwrap()
}

fn over(pixel: u32, ground: [u8; 3]) -> [u32; 3] {
    let [alpha, channels @ ..] = pixel.to_be_bytes().map(u32::from);
    [0, 1, 2].map(|it| (channels[it] * alpha + u32::from(ground[it]) * (255 - alpha) + 127) / 255)
}

/// Whether two pixels differ by more than the rounding of some blends.
fn differ(a: u32, b: u32, ground: [u8; 3]) -> bool {
    a != b && (over(a, ground).into_iter().zip(over(b, ground))).any(|(a, b)| a.abs_diff(b) > 3)
}

/// Only a texel that is scaled or turned may fall to the other side of a pixel's centre.
fn allowance(name: &str, pixels: usize) -> usize {
    if name == "sandbox" { pixels / 2000 } else { 0 }
}

#[track_caller]
fn assert_alike(name: &str, actual: &Image, expected: &Image, [left, top]: [u32; 2]) {
    let is_whole =
        [left, top] != [0; 2] || (actual.width, actual.height) == (expected.width, expected.height);
    assert!(is_whole, "{name} is {} by {}", actual.width, actual.height);
    let rows = actual
        .pixels
        .chunks(actual.width as usize)
        .skip(top as usize);
    let rows = rows.zip(expected.pixels.chunks(expected.width as usize));
    let rows = rows
        .map(|(a, b)| (&a[left as usize..][..b.len()], b))
        .filter(|(a, b)| a != b);
    let pairs = rows.flat_map(|(a, b)| a.iter().zip(b));
    let wrong = pairs
        .filter(|&(&a, &b)| differ(a, b, [0; 3]) || differ(a, b, [255; 3]))
        .count();
    assert!(
        wrong <= allowance(name, expected.pixels.len()),
        "{name}: {wrong} pixels differ"
    );
}

/// Checks a map in a running game against its picture. Of a large one that is its top left, or else
/// its middle, where parallax moves nothing.
fn assert_same_in_a_game(files: &Files, name: &str, map: &PixelMap, picture: &Image, ticks: u64) {
    const GROUND: [u8; 3] = [0x10, 0x20, 0x30];
    let size = map
        .extent
        .map(|side| side - side.saturating_sub(1280) / 2 * 2);
    let has_parallax = map.layers.iter().any(|it| it.parallax != [1.0; 2]);
    let corner = [0, 1].map(|axis| u32::from(has_parallax) * (map.extent[axis] - size[axis]) / 2);
    let [x, y] = [0, 1].map(|axis| f64::from(corner[axis]) + f64::from(size[axis]) / 2.0);
    let camera = json!({"type": "orthographic", "size": size[1], "position": [x, -y, 10], "look_at": [x, -y, 0]});
    let scene =
        json!({"vitrine": "scene/1", "map": name, "background": "#102030", "camera": camera})
            .to_string();
    let files = Files::new(
        files
            .iter()
            .chain([("assets/scenes/main.vscene", scene.as_bytes())]),
    )
    .unwrap();
    let game = Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap();
    let mut run = game.start(&game.default_start()).unwrap();
    (0..ticks).for_each(|_| run.step(&Default::default()).unwrap());
    let mut studio = Studio::new(1);
    let frame = &studio
        .shoot(&mut run, &Shot::new(size[0], size[1]))
        .unwrap()
        .image;
    let has_ground = map
        .layers
        .iter()
        .any(|it| it.image.is_some_and(|it| it.is_ground));
    let [left, top] = [0, 1].map(|axis| (corner[axis] + map.margins[axis]) as usize);
    let rows = picture
        .pixels
        .chunks(picture.width as usize)
        .skip(top)
        .map(|row| &row[left..]);
    let pairs = frame
        .pixels
        .chunks(size[0] as usize)
        .zip(rows)
        .flat_map(|(a, b)| a.iter().zip(b));
    let wrong = pairs.filter(|&(&shown, &drawn)| {
        if has_ground && drawn >> 24 != 255 {
            shown == 0xff10_2030
        } else {
            differ(shown, drawn, GROUND)
        }
    });
    let wrong = wrong.count();
    // The renderer rounds an object's corners to sixteenths of a pixel, which moves more of them.
    assert!(
        wrong <= 4 * allowance(name, frame.pixels.len()),
        "{name}: {wrong} pixels differ in a game"
    );
}

fn build(files: &Files) -> Assets {
    let project = vitrine_format::Project::load(files.clone()).unwrap();
    Assets::build(&project, &AssetLimits::default()).unwrap()
}

/// The rasteriser that made the pictures drew a mark in place of each object with a template.
fn take_templates_from(ours: &Image, theirs: &mut Image, tmx: &str, map: &PixelMap) {
    const MARK: usize = 13;
    let lines = tmx.lines().filter(|line| line.contains("<object "));
    for (_, object) in lines
        .zip(&map.objects)
        .filter(|it| it.0.contains("template="))
    {
        let [left, top, right, bottom] = object.bounds().map(|it| it as usize);
        for y in top..bottom + MARK {
            let start = y * ours.width as usize;
            let row = start + left - MARK..start + right + 1;
            theirs.pixels[row.clone()].copy_from_slice(&ours.pixels[row]);
        }
    }
}

fn check_tiled(samples: &Samples, row: &[String], name: &str, files: &Files) {
    let assets = build(files);
    let map = assets.map(name).unwrap();
    let scenery = map.scenery().unwrap();
    let file = scenery.map();
    let (counts, picture) = samples.inspect(
        name,
        if name == "sandbox" {
            ""
        } else {
            " --no-objects"
        },
    );
    let cells = file.layers.iter().flat_map(|it| it.cells.runs());
    let ids = cells.filter_map(|(count, cell)| Some(count * file.tiles[cell?.0 as usize].value));
    let found = [
        json!(file.layers.iter().filter(|it| it.size[0] > 0).count()),
        counts["tiles"].clone(),
        counts["flipped"].clone(),
        json!(ids.sum::<u32>()),
        counts["objects"].clone(),
        json!(file.tiles.iter().filter(|it| !it.frames.is_empty()).count()),
        json!(file.tiles.iter().filter(|it| !it.shapes.is_empty()).count()),
    ];
    assert_eq!(found.map(|it| it.to_string()), row[4..11], "{name}");

    let mut pictures = row[11]
        .split(", ")
        .map(|it| png(&samples.outside.join("pictures").join(it)));
    let corner = [
        if name.starts_with("isometric") {
            544
        } else {
            0
        },
        0,
    ];
    let mut expected = pictures.next().unwrap();
    if name == "sandbox" {
        let text = std::fs::read_to_string(samples.outside.join(&row[0])).unwrap();
        take_templates_from(&picture, &mut expected, &text, file);
    }
    assert_alike(name, &picture, &expected, corner);
    let later = pictures.next().inspect(|later| {
        assert_alike(
            name,
            &scenery.poster(&map.cells(), 350, false).image,
            later,
            corner,
        );
    });
    // Seven ticks are 350 ms.
    let ticks = if later.is_some() { 7 } else { 0 };
    let with_objects = scenery.poster(&map.cells(), 50 * ticks, true).image;
    assert_same_in_a_game(files, name, file, &with_objects, ticks);
}

#[test]
fn tiled_maps_give_their_figures_and_pictures_also_in_a_game() {
    let Some(samples) = Samples::of("tiled") else {
        return;
    };
    let rows = figures(&samples.outside);
    assert!(rows.len() >= 17);
    for row in rows {
        let original = row[0].split(' ').next().unwrap();
        let export = row[0]
            .contains(".tmj")
            .then(|| original.replace(".tmx", ".tmj"));
        for path in [original].into_iter().chain(export.as_deref()) {
            samples.with(path, |name, files| {
                check_tiled(&samples, &row, name, &files)
            });
        }
    }
}

#[test]
fn ldtk_levels_give_their_figures_and_pictures_also_in_a_game() {
    let Some(samples) = Samples::of("ldtk") else {
        return;
    };
    let rows = figures(&samples.outside);
    assert!(rows.len() >= 7);
    let mut exports = 0;
    for row in rows {
        samples.with(&row[0], |project, files| {
            let assets = build(&files);
            let names = vitrine_format::Project::load(files.clone()).unwrap().maps;
            assert_eq!(names.len().to_string(), row[3], "{project}");
            let (first, size) = row[4].split_once(", ").unwrap();
            let [width, height] = names[&format!("{project}-{}", imported_name(first))]
                .pixels
                .as_ref()
                .unwrap()
                .extent;
            assert_eq!(format!("{width}×{height}"), size);
            let mut totals = [0; 4];
            for name in names.keys() {
                let (counts, picture) = samples.inspect(name, " --no-objects");
                for (total, key) in totals
                    .iter_mut()
                    .zip(["tiles", "flipped", "values", "objects"])
                {
                    *total += counts[key].as_u64().unwrap();
                }
                if let Some(number) = name.strip_prefix("levelbgs-level_") {
                    let export = format!("tests/levelBgs/png/Level_{number}__Collisions.png");
                    assert_alike(name, &picture, &png(&samples.outside.join(export)), [0; 2]);
                    exports += 1;
                }
                let map = assets.map(name).unwrap();
                let scenery = map.scenery().unwrap();
                let with_objects = scenery.poster(&map.cells(), 0, true).image;
                assert_same_in_a_game(&files, name, scenery.map(), &with_objects, 0);
            }
            assert_eq!(totals.map(|it| it.to_string()), row[6..10], "{project}");
        });
    }
    assert_eq!(exports, 4);
}
