//! Every parser on seeded mutations of good files. `VITRINE_FUZZ_ROUNDS=100` tries 100 times as many.

use serde_json::Value;
use vitrine_format::json::{Reader, SyntaxError, Token};
use vitrine_format::*;
use vitrine_testing::mutation::JSON_SAMPLES;
use vitrine_testing::{Seeded, cases};

const MANIFEST: &str = r#"{"vitrine": "project/1", "name": "fuzz", "title": "Fuzz", "tick_rate": 59.94,
"resolution": [320, 240], "players": 2, "default_scene": "a", "default_seed": 7,
"bounds": [[-1, -1, -1], [1, 1, 1]], "invariants": ["finite_positions", "no_overlap:a,b"]}"#;

const SCENE: &str = r##"{"vitrine": "scene/1", "background": "#102030",
"camera": {"type": "orthographic", "size": 10, "position": [0, 0, 9], "look_at": [0, 0, 0], "near": 1, "far": 50},
"light": {"direction": [0, -1, 0], "color": "#ffffff", "ambient": "#202020"},
"entities": [{"name": "a", "kind": "hero", "model": "a", "parent": "b", "tint": "#ff000080", "tags": ["x", "y"]},
{"name": "b", "kind": "static", "position": [1, 2, 3], "rotation_deg": [0, 90, 0], "scale": [1, 1, 2],
"hitbox": [[0, 0, 0], [1, 1, 1]], "visible": false, "layer": -3}]}"##;

const MODEL: &str = r#"{"vitrine": "model/1", "name": "a", "smooth_angle_deg": 45, "parts": [
{"shape": "box", "size": [1, 2, 3], "position": [0, 1, 0]}, {"shape": "mirror", "axis": "x", "of": 0},
{"shape": "sphere", "radius": 1, "segments": 8, "rings": 4}, {"shape": "cylinder", "radius": 1, "height": 2},
{"shape": "lathe", "profile": [[1, 0], [2, 0], [1, 1]]},
{"shape": "extrude", "depth": 1, "profile": [[0, 0], [2, 0], [2, 2], [1, 1], [0, 2]]}],
"lod": [{"distance": 5}, {"distance": 9}], "draw_distance": 40}"#;

const INPUT: &str = r#"[{"tick": 1, "press": ["right", "a"]}, {"tick": 4, "release": ["a"]},
{"tick": 6, "player": 1, "press": ["up"]}, {"tick": 8, "pointer": {"x": 3, "y": 4}}]"#;

const SCENARIO: &str = r#"{"vitrine": "scenario/1", "scene": "a", "seed": 3, "ticks": 20,
"inputs": [{"tick": 1, "press": ["right"]}, {"tick": 9, "release": ["right"]}],
"expect": [{"tick": 20, "entity": "a", "path": "position.x", "op": ">", "value": 1},
{"tick": 9, "trace": "spawn", "count_min": 1, "count_max": 2}],
"invariants": ["within_bounds"], "screenshots": [0, 20]}"#;

const MAP: &str = r#"{"vitrine": "map/1", "size": [3, 2], "tile": 0.5, "origin": [1, 2, 3],
"terrains": [{"key": "g", "name": "a", "texture": "a"}, {"key": "w", "name": "b", "material": "a", "tags": ["x"]}],
"layers": [{"name": "a", "rows": ["ggw", "g w"]}, {"name": "b", "z": 2, "layer": 1, "rows": ["   ", "w  "]}],
"objects": [{"name": "a", "at": [1, 1], "size": [2, 1], "props": {"to": "b", "n": 1.5, "on": true}}]}"#;

const WORLD: &str = r#"{"vitrine": "world/1", "seed": 7, "cell": 0.5, "chunk": 8, "extent": 64,
"camera": {"position": [0, 9, 9], "look_at": [0, 0, 0]}, "biomes": [{"name": "a", "ground": "a", "weight": 2}],
"terrain": {"relief": 2, "sea_level": -1}, "scatter": [{"prefab": "a", "density": 0.1, "biomes": ["a"]}],
"features": [{"name": "a", "kind": "hill", "cell": [3, -4], "radius": 8, "height": 3, "falloff": 4}],
"vegetation": [{"name": "b", "model": "a", "density": 0.5, "cell": [0, 0], "radius": 5, "scale": [1, 2]}],
"sites": [{"tag": "a", "prefabs": ["a"], "spacing": 9}], "places": [{"name": "c", "prefab": "a", "cell": [1, 1], "rotation": 90}]}"#;

/// Errors must point into the file and be safe to print.
fn check_errors(errors: &FileErrors, bytes: &[u8]) {
    assert!(!errors.errors.is_empty());
    let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
    for error in &errors.errors {
        let inside = (1..=lines).contains(&(error.line as usize))
            && (1..=2 * bytes.len() + 1).contains(&(error.col as usize));
        let printable = !error.msg.contains(char::is_control) && error.msg.len() < 2000;
        assert!(
            inside && printable,
            "{error:?} for {}",
            bytes.escape_ascii()
        );
    }
}

fn fuzz_file<T>(good: &str, parse: impl Fn(&[u8]) -> Result<T, FileErrors>, check: impl Fn(T)) {
    check(parse(good.as_bytes()).unwrap_or_else(|errors| panic!("{errors}")));
    let (total, mut accepted) = (cases(10_000), 0);
    for seed in 0..total {
        let bytes = Seeded(seed).mutate(good);
        match parse(&bytes) {
            Ok(parsed) => {
                check(parsed);
                accepted += 1;
            }
            Err(errors) => check_errors(&errors, &bytes),
        }
    }
    assert!(accepted > total / 100 && accepted < total / 2, "{accepted}");
}

#[track_caller]
fn assert_finite(parsed: impl std::fmt::Debug) {
    let text = format!("{parsed:?}");
    let bad = [" inf", "[inf", "-inf", " NaN", "[NaN"];
    let mut outside_strings = text.split('"').step_by(2);
    let finite = outside_strings.all(|part| bad.iter().all(|word| !part.contains(word)));
    assert!(finite, "{text}");
}

#[test]
fn manifests() {
    fuzz_file(
        MANIFEST,
        |bytes| Manifest::parse("vitrine.json", bytes),
        |manifest| {
            assert!(manifest.dt().is_normal() && manifest.dt() > 0.0 && is_name(&manifest.name));
            assert_finite(manifest);
        },
    );
}

#[test]
fn scenes() {
    fuzz_file(
        SCENE,
        |bytes| Scene::parse("a.scene.json", bytes),
        |scene| {
            let entities = &scene.entities;
            for index in 0..entities.len() {
                let mut ancestors =
                    std::iter::successors(Some(index), |&child| entities[child].parent);
                assert_eq!(ancestors.nth(entities.len()), None, "a cycle of parents");
            }
            assert_finite(scene);
        },
    );
}

#[test]
fn models() {
    fuzz_file(
        MODEL,
        |bytes| Model::parse("a.model.json", bytes),
        |model| {
            assert!(!model.parts.is_empty());
            assert_finite(model);
        },
    );
}

#[test]
fn maps() {
    fuzz_file(
        MAP,
        |bytes| TileMap::parse("a.vmap", bytes),
        |map| {
            for layer in &map.layers {
                assert_eq!(layer.cells.len() as u32, map.size[0] * map.size[1]);
                assert!(
                    layer
                        .cells
                        .iter()
                        .all(|&cell| usize::from(cell) <= map.terrains.len())
                );
            }
            assert!(
                map.objects
                    .iter()
                    .all(|it| it.at[0] + it.size[0] <= map.size[0])
            );
            assert_finite(map);
        },
    );
}

#[test]
fn worlds() {
    fuzz_file(
        WORLD,
        |bytes| StreamedWorld::parse("a.vworld", bytes),
        |world| {
            assert!(!world.biomes.is_empty() && world.half_width() as f32 * world.cell <= 8192.0);
            assert!(
                world
                    .sites
                    .iter()
                    .all(|rule| !rule.prefabs.is_empty() && rule.spacing >= 2)
            );
            assert_finite(world);
        },
    );
}

#[test]
fn scenarios() {
    fuzz_file(
        SCENARIO,
        |bytes| Scenario::parse("a.scenario.json", bytes),
        |scenario| {
            assert!(scenario.ticks <= MAX_TICKS && is_name(&scenario.scene));
            assert!(
                scenario
                    .screenshots
                    .iter()
                    .all(|&tick| tick <= scenario.ticks)
            );
        },
    );
}

#[test]
fn inputs() {
    fuzz_file(
        INPUT,
        |bytes| InputScript::parse("input.json", bytes),
        |mut script| {
            let forwards: Vec<Input> = (0..12).map(|tick| script.input(tick)).collect();
            for tick in (0..12).rev() {
                assert_eq!(script.input(tick), forwards[tick as usize]);
            }
        },
    );
}

/// Reads a value, leaving numbers to serde_json. `None` is for one that it finds too large.
fn read(reader: &mut Reader) -> Result<Option<Value>, SyntaxError> {
    let decoded = |quoted: json::Quoted| {
        let mut text = String::new();
        quoted.decode_into(&mut text);
        text
    };
    Ok(match reader.value()? {
        Token::Null => Some(Value::Null),
        Token::Bool(value) => Some(value.into()),
        Token::Number(text) => match serde_json::from_str(text) {
            Ok(number) => Some(number),
            Err(error) => {
                assert!(error.to_string().contains("out of range"), "{text}");
                None
            }
        },
        Token::String(quoted) => Some(decoded(quoted).into()),
        Token::Array => {
            let mut elements = Vec::new();
            while reader.next_element()? {
                elements.push(read(reader)?);
            }
            elements.into_iter().collect()
        }
        Token::Object => {
            let mut members = Vec::new();
            while let Some(key) = reader.next_key()? {
                members.push(read(reader)?.map(|value| (decoded(key), value)));
            }
            members.into_iter().collect()
        }
    })
}

#[test]
fn the_json_reader_agrees_with_serde_json() {
    let (total, mut valid) = (cases(50_000), 0);
    for seed in 0..total {
        let bytes = Seeded(seed).mutate(JSON_SAMPLES[seed as usize % JSON_SAMPLES.len()]);
        let text = String::from_utf8_lossy(&bytes);
        let mut reader = Reader::new(&text);
        let ours = read(&mut reader).and_then(|value| reader.finish().map(|()| value));
        if let Err(error) = ours {
            assert!(text.is_char_boundary(error.offset), "{text}");
        }
        let theirs = serde_json::from_str::<Value>(&text).ok();
        valid += u64::from(theirs.is_some());
        assert_eq!(ours.ok().flatten(), theirs, "{text}");
    }
    assert!(valid > total / 10 && valid < total * 9 / 10, "{valid}");
}

#[test]
fn game_files() {
    const CODE: &[u8] = b"\0asm\x0d\0\x01\0\0\x05\x01nabc";
    let files = [
        ("vitrine.json", MANIFEST),
        ("assets/scenes/a.scene.json", SCENE),
        ("assets/models/a.model.json", MODEL),
    ];
    let files = Files::new(files).unwrap();
    let good = pack(CODE, &files);
    let entries: usize = files
        .iter()
        .map(|(path, bytes)| 8 + path.len() + bytes.len())
        .sum();
    let entries = good.len() - entries;
    let (total, mut unpacked) = (cases(10_000), 0);
    for seed in 0..total {
        let (mut mutator, mut game) = (Seeded(seed), good.clone());
        mutator.damage(&mut game);
        if let Ok((code, Some(found))) = unpack(&game) {
            assert!(
                code == CODE && found == files,
                "seed {seed} got past the checksum"
            );
        }

        // Whoever writes a file can also give it a good checksum.
        game.clone_from(&good);
        for _ in 0..=mutator.below(3) {
            let at = entries + mutator.below(good.len() - entries);
            game[at] = mutator.byte();
        }
        let checksum = Hash::of(&[CODE, &game[entries..]].concat());
        game[entries - 32..entries].copy_from_slice(&checksum.0);
        if let Ok((code, Some(found))) = unpack(&game) {
            assert_eq!(
                unpack(&pack(&code, &found)).unwrap(),
                (code, Some(found.clone()))
            );
            if let Err(errors) = Project::load(found) {
                check_errors(&errors, &game);
            }
            unpacked += 1;
        }
    }
    assert!(unpacked > total / 2 && unpacked < total, "{unpacked}");
}
