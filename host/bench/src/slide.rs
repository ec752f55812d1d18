//! A whole tick of 1,000 walkers on a tile map, beside rapier2d's character controller alone.

use std::time::Instant;

use serde_json::json;
use vitrine_host::{Input, Run};

use crate::measure::Bench;
use crate::peer::Peer;
use crate::{Result, project};

const ROUNDS: usize = 20;
const TICKS: usize = 30;
const COLUMNS: usize = 202;
const STOREYS: usize = 20;
const ROWS: usize = 5 * STOREYS + 1;
const WALKERS_A_STOREY: usize = 50;

/// Floors, the outer walls, and steps of one and two tiles: the left column, the top row, the
/// columns and the rows. The peer gets them whole, which is quickest for it.
fn blocks() -> Vec<[usize; 4]> {
    let floors = (0..=STOREYS).map(|storey| [0, 5 * storey, COLUMNS, 1]);
    let walls = [0, COLUMNS - 1].map(|column| [column, 0, 1, ROWS]);
    let steps = (0..STOREYS * 12).map(|index| {
        let rows = 1 + index % 2;
        [
            8 + index % 12 * 16 + index % 5,
            5 * (index / 12 + 1) - rows,
            1 + index % 3,
            rows,
        ]
    });
    floors.chain(walls).chain(steps).collect()
}

fn map() -> String {
    let mut rows = vec![vec![' '; COLUMNS]; ROWS];
    for [left, top, columns, count] in blocks() {
        rows[top..][..count]
            .iter_mut()
            .for_each(|row| row[left..][..columns].fill('#'));
    }
    let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
    json!({
        "vitrine": "map/1",
        "size": [COLUMNS, ROWS],
        "terrains": [{"key": "#", "name": "rock", "texture": "rock", "tags": ["solid"]}],
        "layers": [{"name": "ground", "rows": rows}],
    })
    .to_string()
}

/// Where each walker starts, above the steps.
fn starts() -> impl Iterator<Item = [f32; 2]> {
    (0..STOREYS * WALKERS_A_STOREY).map(|index| {
        let storey = (index / WALKERS_A_STOREY) as f32;
        [
            3.0 + (index % WALKERS_A_STOREY) as f32 * 4.0,
            -5.0 * storey - 2.0,
        ]
    })
}

fn scene() -> String {
    let walker = |(index, [x, y]): (usize, [f32; 2])| {
        let hitbox = [[-0.3125, -0.4375, -1.0], [0.3125, 0.4375, 1.0]];
        // Each has a depth of its own: the peer looks for no collisions between them either.
        let position = [x, y, 4.0 * index as f32];
        json!({"name": format!("w{index}"), "kind": "walker", "position": position, "hitbox": hitbox})
    };
    let entities: Vec<_> = starts().enumerate().map(walker).collect();
    let camera = json!({"position": [0, 0, 10], "look_at": [0, 0, 0]});
    json!({"vitrine": "scene/1", "map": "tower", "camera": camera, "entities": entities})
        .to_string()
}

fn start_peer() -> Result<Peer> {
    let mut peer = Peer::start("vitrine-bench-walkers")?;
    let corners = |[left, top, columns, rows]: [usize; 4]| {
        format!("{left} -{} {} -{top} ", top + rows, left + columns)
    };
    peer.tell(blocks().into_iter().map(corners).collect::<String>())?;
    let walker = |(id, [x, y]): (i32, [f32; 2])| format!("{x} {y} {} ", id % 8 * 2 - 7);
    peer.tell((1..).zip(starts()).map(walker).collect::<String>())?;
    peer.play::<2>(0)?;
    Ok(peer)
}

fn places(run: &Run) -> Vec<f32> {
    run.world()
        .entities()
        .map(|walker| walker.world_position()[0])
        .collect()
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("slide") {
        return Ok(());
    }
    let files = [
        ("assets/maps/tower.map.json", &*map()),
        ("assets/scenes/main.scene.json", &*scene()),
    ];
    let game = project("host/bench/walkers", files)?;
    let mut run = game.start(&game.default_start())?;
    let mut peer = start_peer()?;
    let mut times = Vec::new();
    let mut gone = [0.0; 2];
    for _ in 0..ROUNDS {
        let mut ours = 0.0;
        for _ in 0..TICKS {
            let before = places(&run);
            let start = Instant::now();
            run.step(&Input::default())?;
            ours += start.elapsed().as_secs_f64();
            let steps = places(&run).into_iter().zip(before);
            gone[0] += steps
                .map(|(now, before)| f64::from((now - before).abs()))
                .sum::<f64>();
        }
        let [seconds, theirs] = peer.play(TICKS)?;
        gone[1] = theirs.parse()?;
        times.push(
            [ours, seconds.parse()?]
                .map(|it| it * 1e3 / TICKS as f64)
                .into(),
        );
    }
    assert!(
        (gone[0] / gone[1] - 1.0).abs() < 0.05,
        "the walkers went {gone:?}"
    );
    bench.record(("slide", 0.5), &times);
    Ok(())
}
