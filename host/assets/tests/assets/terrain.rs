//! Terrain against known values, and its edits against fresh builds.

use std::sync::Arc;

use proptest::prelude::*;
use vitrine_assets::terrain::{Area, Grid, Terrain, TerrainError};

const EYE: [f32; 3] = [24.747, 21.573, 36.173];

fn valley() -> Terrain {
    let height = |at: i32| {
        let (x, z) = (f64::from(at % 129 - 64), f64::from(at / 129 - 64));
        let waves = 3.0 * (0.08 * x).sin() * (0.06 * z).cos()
            + 1.5 * (0.21 * x + 1.3).sin() * (0.17 * z).sin()
            + 0.4 * (0.9 * x).sin() * (0.7 * z).cos();
        let lake = 4.0 * (-((x + 8.0).powi(2) + (z - 6.0).powi(2)) / 300.0).exp();
        (1.0 + waves - lake + 3.0 * (-(z + 30.0).powi(2) / 200.0).exp()) as f32
    };
    let grid = Grid {
        detail_distance: Some(45.0),
        ..Grid::new(129, 129)
    };
    Terrain::new(grid, &(0..129 * 129).map(height).collect::<Vec<_>>()).unwrap()
}

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], wanted: [f32; N]) {
    let is_near = |at: usize| (found[at] - wanted[at]).abs() <= 0.001;
    assert!((0..N).all(is_near), "{found:?} is not {wanted:?}");
}

fn cast(terrain: &Terrain, ray: [[f32; 3]; 2], reach: Option<f32>) -> Option<[f32; 3]> {
    let free = || Ok::<_, TerrainError>(());
    terrain.raycast(ray, reach, free).unwrap()
}

/// The numbers of the chunks that two terrains do not share.
fn rebuilt(before: &Terrain, after: &Terrain) -> Vec<usize> {
    let pairs = before.chunks().zip(after.chunks()).enumerate();
    let differing = pairs.filter(|(_, (old, new))| !Arc::ptr_eq(old.mesh(EYE), new.mesh(EYE)));
    differing.map(|(number, _)| number).collect()
}

#[test]
fn the_valley_has_its_known_heights_normal_skirt_and_levels() {
    let valley = valley();
    for (x, z, y) in [
        (0.0, 0.0, -1.8328),
        (-64.0, -64.0, -0.7214),
        (64.0, 64.0, 2.1195),
        (900.0, 900.0, 2.1195),
        (-8.0, 6.0, -4.9906),
        (0.0, -30.0, 5.2951),
        (10.5, -20.25, 3.3568),
    ] {
        assert_near([valley.height(x, z).unwrap()], [y]);
    }
    for at in [0.0, -0.5, 0.49] {
        assert_near(valley.normal(at, at).unwrap(), [-0.5737, 0.8132, -0.0977]);
    }
    assert_near([valley.chunk(0).unwrap().skirt()], [2.8446]);
    let levels = valley.chunks().map(|chunk| chunk.level(EYE).to_string());
    assert_eq!(levels.collect::<String>(), "2211211111001100");
}

#[test]
fn rays_land_where_they_should_and_stop_when_told() {
    let valley = valley();
    let central = [EYE, [-EYE[0], 2.0 - EYE[1], -EYE[2]]];
    let hit = cast(&valley, central, None).unwrap();
    assert_near(hit, [-5.151, -2.074, -7.529]);
    assert_eq!(cast(&valley, central, Some(57.0)), None);
    assert_eq!(cast(&valley, [EYE, [0.0; 3]], None), None);
    let (buried, up) = ([3.0, -50.0, 4.0], [0.0, 1.0, 0.0]);
    assert_eq!(cast(&valley, [buried, up], None), Some(buried));

    let (mut left, stop) = (0..100, TerrainError::NotFinite("the fuel"));
    let spend = || left.next().map(drop).ok_or(stop.clone());
    assert_eq!(valley.raycast([EYE, up], Some(f32::MAX), spend), Err(stop));
}

#[test]
fn the_crater_changes_145_samples_and_one_chunk() {
    let (before, mut after) = (valley(), valley());
    let (kept, first, size) = (after.clone(), [76, 66], [13, 13]);
    let area = Area { first, size };
    let old: Vec<f32> = after.heights(area).unwrap().collect();
    let dig = |(at, height): (i32, &f32)| {
        let distance = ((at % 13 - 6) as f32).hypot((at / 13 - 6) as f32);
        height - 3.0 * (1.0 - distance / 7.0).max(0.0).powi(2)
    };
    let new: Vec<f32> = (0..).zip(&old).map(dig).collect();
    assert_eq!(after.set_heights(area, &new), Ok(1));

    let all = |terrain: &Terrain| -> Vec<f32> {
        terrain.heights(terrain.grid().samples()).unwrap().collect()
    };
    let pairs = all(&before).into_iter().zip(all(&after));
    assert_eq!(pairs.filter(|(old, new)| old != new).count(), 145);
    assert_eq!(rebuilt(&kept, &after), [10]);
    let probe = |terrain: &Terrain| [18.0, 21.0].map(|x| terrain.height(x, 8.0).unwrap());
    assert_near(probe(&kept), [1.7105, 2.6283]);
    assert_near(probe(&after), [-1.2895, 1.6487]);
}

#[test]
fn spacing_and_centre_place_the_samples() {
    let grid = Grid {
        spacing: 2.0,
        center: [10.0, 100.0, -20.0],
        chunk_size: 2,
        ..Grid::new(5, 3)
    };
    let heights: Vec<f32> = (0..15).map(|at| at as f32).collect();
    let terrain = Terrain::new(grid, &heights).unwrap();
    assert_eq!(terrain.height(7.0, -21.0), Ok(103.0));
    let bounds = terrain.bounds();
    assert_eq!(
        [bounds.min, bounds.max],
        [[6.0, 99.5, -22.0], [14.0, 114.0, -18.0]]
    );
    let mesh = terrain.chunk(1).unwrap().mesh(grid.center);
    assert_eq!(
        (mesh.positions[5], mesh.uvs[5]),
        ([14.0, 109.0, -20.0], [1.0, 0.5])
    );
    assert_eq!(mesh.indices[..6], [0, 3, 4, 0, 4, 1]);
    assert_eq!(grid.vertices(), 2 * (21 + 12));
}

#[test]
fn bad_input_is_named() {
    let refusal = |size: [u32; 2], change: fn(&mut Grid, &mut Vec<f32>)| {
        let (mut grid, mut heights) = (Grid::new(size[0], size[1]), vec![0.0; 33 * 33]);
        change(&mut grid, &mut heights);
        Terrain::new(grid, &heights).unwrap_err().to_string()
    };
    for (found, wanted) in [
        (
            refusal([0, 33], |_, _| {}),
            "0 by 33 samples is out of range",
        ),
        (refusal([u32::MAX; 2], |_, _| {}), "use 3 to 65537"),
        (
            refusal([33, 32], |_, _| {}),
            "do not divide into chunks of 32",
        ),
        (
            refusal([33; 2], |grid, _| grid.chunk_size = 0),
            "chunks of 0",
        ),
        (
            refusal([7; 2], |grid, _| grid.chunk_size = 6),
            "chunks of 6",
        ),
        (
            refusal([33; 2], |grid, _| grid.levels = Some(7)),
            "allow 1 to 6",
        ),
        (
            refusal([33; 2], |grid, _| grid.spacing = 0.0),
            "the spacing is 0.0",
        ),
        (
            refusal([33; 2], |grid, _| grid.center[1] = f32::NAN),
            "centre is NaN",
        ),
        (
            refusal([33, 65], |_, _| {}),
            "1089 heights do not fill 33 by 65",
        ),
        (
            refusal([33; 2], |_, all| all[35] = f32::NAN),
            "column 2, row 1 is NaN",
        ),
    ] {
        assert!(found.contains(wanted), "{found}");
    }
    let (first, size) = ([u32::MAX, 0], [2, 1]);
    let outside = valley().set_heights(Area { first, size }, &[0.0; 2]);
    assert!(matches!(outside, Err(TerrainError::Area { .. })));
    assert!(valley().height(f32::NAN, 0.0).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn edits_give_a_fresh_build_and_touch_only_their_neighbourhood(
        mut heights in prop::collection::vec(-9f32..9.0, 17 * 13),
        edits in prop::collection::vec(((0..17u32, 0..13u32), (1..7u32, 1..7u32), -9f32..9.0), 1..5),
    ) {
        let grid = Grid { chunk_size: 4, detail_distance: Some(100.0), ..Grid::new(17, 13) };
        let mut edited = Terrain::new(grid, &heights).unwrap();
        for ((column, row), (columns, rows), base) in edits {
            let size = [columns.min(17 - column), rows.min(13 - row)];
            let new: Vec<f32> = (0..size[0] * size[1]).map(|at| base + at as f32).collect();
            for (at, &height) in (0..).zip(&new) {
                heights[((row + at / size[0]) * 17 + column + at % size[0]) as usize] = height;
            }
            let before = edited.clone();
            let count = edited.set_heights(Area { first: [column, row], size }, &new).unwrap();
            let meets = |chunk: usize, first: u32, size: u32| {
                let start = 4 * chunk as u32;
                start <= first + size && first <= start + 5
            };
            let near = (0..12).filter(|at| meets(at % 4, column, size[0]) && meets(at / 4, row, size[1]));
            let near: Vec<usize> = near.collect();
            prop_assert_eq!((count as usize, rebuilt(&before, &edited)), (near.len(), near));
        }
        let fresh = Terrain::new(grid, &heights).unwrap();
        prop_assert_eq!(edited.bounds(), fresh.bounds());
        for (ours, theirs) in edited.chunks().zip(fresh.chunks()) {
            for (level, y) in [(0, 0.0), (1, 170.0), (2, 900.0)] {
                prop_assert_eq!(ours.level([0.0, y, 0.0]), level);
                prop_assert_eq!(ours.mesh([0.0, y, 0.0]), theirs.mesh([0.0, y, 0.0]));
            }
        }
    }
}
