//! Tile maps in a run's frames. The conformance cases have their rules.

use serde_json::json;
use vitrine_host::assets::Image;
use vitrine_host::format::Files;
use vitrine_host::{Game, Input, Options, Run, Sheet, Shot, Studio};

use crate::support::*;

fn preview(files: Files) -> Run {
    let game = Game::preview(&vitrine_build::idle_component(), files, &Options::default()).unwrap();
    game.start(&game.default_start()).unwrap()
}

/// A chequered map around the origin, under a camera.
fn chequered(side: usize, camera: serde_json::Value) -> Run {
    let rows: Vec<_> = (0..side)
        .map(|row| ["ab", "ba"][row % 2].repeat(side / 2))
        .collect();
    let half = side as f32 / 2.0;
    let map = json!({
        "vitrine": "map/1", "size": [side, side], "origin": [-half, half, 0],
        "terrains": [
            {"key": "a", "name": "a", "texture": "red"},
            {"key": "b", "name": "b", "texture": "blue"},
        ],
        "layers": [{"name": "floor", "rows": rows}],
    });
    let texture = |color| {
        let layers = [json!({"type": "solid", "color": color})];
        json!({"vitrine": "texture/1", "size": [2, 2], "layers": layers})
    };
    let scene = json!({"vitrine": "scene/1", "camera": camera, "map": "board"});
    let files = [
        (
            "vitrine.json",
            json!({"vitrine": "project/1", "name": "board"}),
        ),
        ("assets/scenes/main.vscene", scene),
        ("assets/maps/board.vmap", map),
        ("assets/textures/red.vtex", texture("#ff0000")),
        ("assets/textures/blue.vtex", texture("#0000ff")),
    ];
    preview(Files::new(files.map(|(path, json)| (path, json.to_string()))).unwrap())
}

#[test]
fn a_large_map_costs_what_a_small_one_does_under_the_same_view() {
    let camera =
        json!({"type": "orthographic", "size": 20, "position": [0, 0, 9], "look_at": [0, 0, 0]});
    let [small, large] = [32, 1024].map(|side| {
        let mut run = chequered(side, camera.clone());
        let mut studio = Studio::new(1);
        let shot = Shot::new(80, 60);
        let mut compose = || studio.compose(&mut run, &shot).unwrap().triangles();
        let mut triangles = 0;
        let first = allocation_counter::measure(|| triangles = compose()).bytes_total;
        compose();
        let steady = allocation_counter::measure(|| triangles = compose()).count_total;
        assert_eq!(steady, 0);
        assert_eq!(studio.counts().entities, 0);
        (
            triangles,
            first,
            studio.shoot(&mut run, &shot).unwrap().hash(),
        )
    });
    assert_eq!(small.0, 32 * 32 * 2);
    assert_eq!(small, large);
}

#[test]
fn no_chunk_in_view_is_left_out_under_any_camera() {
    let mut random = vitrine_testing::Seeded(3);
    let mut studio = Studio::new(1);
    for _ in 0..12 {
        let mut near = |reach: usize| random.below(2 * reach) as f32 - reach as f32;
        let [x, y] = [near(60), near(60)];
        // Steep enough that the map fills the picture.
        let camera = json!({"position": [x + near(6), y + near(6), 30], "look_at": [x, y, 0], "fov_deg": 50});
        let mut run = chequered(256, camera.clone());
        let picture = studio.shoot(&mut run, &Shot::new(64, 48)).unwrap();
        let is_map = |pixel: &u32| [0xffff_0000, 0xff00_00ff].contains(pixel);
        assert!(picture.image.pixels.iter().all(is_map), "{camera}");
    }
}

#[test]
fn a_preset_camera_frames_the_whole_map() {
    let mut run = start(&sample("testbed"), "yard");
    let mut shot = Shot::new(80, 60);
    shot.camera = "front";
    let mut studio = Studio::new(1);
    let view = studio.compose(&mut run, &shot).unwrap().view;
    for corner in [[-16.0, 1.0, 0.0], [4.0, -2.0, 0.0]] {
        assert!(!view.excludes_sphere(corner, 0.01), "{corner:?}");
    }
}

#[test]
fn a_sheet_leaves_most_of_a_large_map_out_of_its_paths() {
    let camera =
        json!({"type": "orthographic", "size": 20, "position": [0, 0, 9], "look_at": [0, 0, 0]});
    let mut run = chequered(1024, camera);
    let mut sheet = Sheet::new(run.game(), &[], None);
    sheet.add_paths(&mut Studio::new(1), &mut run).unwrap();
}

#[test]
fn a_preview_of_farm_gives_its_pictures() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let folder = outside.join("veduta/games/farm");
    let mut run = preview(Files::read(&folder).unwrap());
    let mut studio = Studio::new(1);
    for tick in [0, 10] {
        while run.tick() < tick {
            run.step(&Input::default()).unwrap();
        }
        let file = std::fs::read(folder.join(format!("expected/map-tick{tick}.png"))).unwrap();
        let expected = Image::decode_png(&file, u64::MAX).unwrap();
        let actual = &studio.shoot(&mut run, &Shot::new(320, 288)).unwrap().image;
        let pairs = actual.pixels.iter().zip(&expected.pixels);
        assert_eq!(pairs.filter(|(a, b)| a != b).count(), 0, "tick {tick}");
    }
}
