//! Veduta's games, with no file changed.

use std::path::Path;

use vitrine_format::{Hash, Scenario};
use vitrine_host::{Shot, Snapshot, Studio};

use super::*;
use crate::support::{Folder, outside};

fn veduta() -> Option<PathBuf> {
    Some(outside()?.join("veduta")).filter(|_| has_runtime())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn games(veduta: &Path) -> Vec<PathBuf> {
    let mut games = entries(&veduta.join("games"));
    games.retain(|path| path.is_dir());
    assert!(games.len() >= 7, "only {games:?} were found");
    games
}

#[test]
fn every_scenario_passes_with_its_hash_and_doctor_is_content() {
    let Some(veduta) = veduta() else { return };
    let mut pinned = 0;
    for game in games(&veduta) {
        let folder = Folder::new();
        folder.copy(&game, ".");
        let report = folder.run("test").passed();
        for scenario in report["scenarios"].as_array().unwrap() {
            let pin = game.join(format!(
                "tests/golden/{}.hash",
                scenario["name"].as_str().unwrap()
            ));
            if let Ok(hash) = std::fs::read_to_string(pin) {
                assert_eq!(scenario["trace_hash"], hash.trim());
                pinned += 1;
            }
        }
        // `tour` reads a save that only its scenario gives it, and fails without.
        let start = if game.ends_with("tour") {
            "--scenario story"
        } else {
            ""
        };
        folder.run(&format!("doctor --ticks 60 {start}")).passed();
    }
    assert!(pinned >= 10, "only {pinned} hashes were compared");
}

/// That covers `tour`'s suspended coroutine, and `overworld` between its chunk loads.
#[test]
fn a_snapshot_file_of_any_tick_plays_on_alike() {
    let Some(veduta) = veduta() else { return };
    for folder in games(&veduta) {
        let game = load(&Files::read(&folder).unwrap());
        for path in entries(&folder.join("tests/scenarios")) {
            let scenario = Scenario::parse("scenario", &std::fs::read(&path).unwrap()).unwrap();
            let mut straight = game.start(&game.start_of(&scenario)).unwrap();
            let mut hopping = game.start(&game.start_of(&scenario)).unwrap();
            let mut inputs = scenario.inputs.clone();
            for tick in 1..=scenario.ticks {
                let file = hopping.snapshot().unwrap().to_bytes();
                hopping = game
                    .resume(&Snapshot::from_bytes(&file, &game).unwrap())
                    .unwrap();
                let input = inputs.input(tick);
                step(&mut straight, &input);
                step(&mut hopping, &input);
                assert!(
                    line(&mut hopping) == line(&mut straight),
                    "{path:?} at {tick}"
                );
            }
        }
    }
}

#[test]
fn the_farm_gives_its_pictures() {
    let Some(veduta) = veduta() else { return };
    let farm = veduta.join("games/farm");
    let game = load(&Files::read(&farm).unwrap());
    let mut run = game.start(&game.default_start()).unwrap();
    for tick in [0, 10] {
        while run.tick() < tick {
            step(&mut run, &Input::default());
        }
        let file = std::fs::read(farm.join(format!("expected/map-tick{tick}.png"))).unwrap();
        let expected = vitrine_host::assets::Image::decode_png(&file, 1 << 20).unwrap();
        let mut studio = Studio::new(1);
        let picture = studio.shoot(&mut run, &Shot::new(320, 288)).unwrap();
        assert!(picture.image.pixels == expected.pixels, "tick {tick}");
    }
}

#[test]
fn voxels_give_vedutas_vertices() {
    let Some(veduta) = veduta() else { return };
    let mut run = run_of(
        "local cells = volume.new(5, 4, 3)
        for i = 0, 59 do cells:set(i % 5, i // 5 % 4, i // 20, 7 * i % 4) end
        local shape = mesh.voxels(cells, {}, 0.37)
        shape:quad(0.1, 0.2, 0.3, 1.7, 0.2, 0.9, 1.3, 2.9, 0.4, 0.2, 1.1, 1.3)
        mesh.set('my:voxels', shape)
        function game.init() scene.spawn { model = 'my:voxels' } end",
    );
    let mut studio = Studio::new(1);
    let frame = studio.compose(&mut run, &Shot::new(32, 32)).unwrap();
    let mut words: Vec<u32> = Vec::new();
    let mut indices = Vec::new();
    for draw in &frame.draws {
        let mesh = &draw.mesh;
        let first = words.len() as u32 / 8;
        indices.extend(mesh.indices.iter().map(|index| first + index));
        for ((position, normal), uv) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.uvs) {
            words.extend(
                position
                    .iter()
                    .chain(normal)
                    .chain(uv)
                    .map(|float| float.to_bits()),
            );
        }
    }
    let vertices = words.len() / 8;
    let bytes: Vec<u8> = words
        .into_iter()
        .chain(indices)
        .flat_map(u32::to_le_bytes)
        .collect();
    let found = format!(
        "{} {vertices} vertices {} parts",
        Hash::of(&bytes),
        frame.draws.len()
    );
    let pinned =
        std::fs::read_to_string(veduta.join("testdata/golden/script_voxels.hash")).unwrap();
    assert_eq!(found, pinned.trim());
}
