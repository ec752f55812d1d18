//! What holds for the cells and the shapes of any map.

use vitrine_testing::{Seeded, cases};

use super::*;

const SIZE: [u32; 2] = [7, 6];
const SOLID: &str = r#"<tileset firstgid="1" name="t" tilewidth="2" tileheight="2">
    <image source="../../art/tiles.png"/><tile id="0" type="solid"/></tileset>"#;

/// A full map of each orientation, with how many sides its cells have.
fn each_grid(mut check: impl FnMut(&Loaded, usize, &str)) {
    let mut grids = vec![
        (4, r#"orientation="orthogonal""#.to_owned()),
        (4, r#"orientation="isometric""#.to_owned()),
        (
            4,
            r#"orientation="oblique" skewx="3" skewy="-2""#.to_owned(),
        ),
    ];
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let stagger = format!(r#"staggeraxis="{axis}" staggerindex="{index}" hexsidelength="4""#);
        grids.push((4, format!(r#"orientation="staggered" {stagger}"#)));
        grids.push((6, format!(r#"orientation="hexagonal" {stagger}"#)));
    }
    for (sides, grid) in grids {
        let map = tmx(
            SIZE,
            &format!("{SOLID}{}", csv(SIZE, "", &["1"; 42].join(","))),
        );
        let map = map.replacen(
            r#"tilewidth="2" tileheight="2""#,
            &format!(r#"tilewidth="14" tileheight="10" {grid}"#),
            1,
        );
        let manifest = r#"{"vitrine": "project/1", "name": "a", "pixels_per_unit": 3}"#;
        check(
            &load(&[("m.tmx", &map), ("/vitrine.json", manifest)]),
            sides,
            &grid,
        );
    }
}

fn cell(index: usize) -> [i32; 2] {
    [index as i32 % 7, index as i32 / 7]
}

/// How far to the left of each side a point is, times the side's length.
fn leftness(corners: &[[f32; 2]], [x, y]: [f32; 2]) -> impl Iterator<Item = f32> {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(move |(a, b)| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]))
}

fn holds(corners: &[[f32; 2]], point: [f32; 2]) -> bool {
    leftness(corners, point).all(|it| it > 1e-3) || leftness(corners, point).all(|it| it < -1e-3)
}

#[test]
fn neighbours_are_the_cells_that_share_two_corners_exactly() {
    each_grid(|loaded, sides, grid| {
        let shapes = loaded.all_shapes("m");
        assert_eq!(shapes.len(), 42, "{grid}");
        for (index, (own, _)) in shapes.iter().enumerate() {
            assert_eq!(own.len(), sides, "{grid}");
            let shares = |other: &usize| {
                shapes[*other]
                    .0
                    .iter()
                    .filter(|it| own.contains(it))
                    .count()
                    == 2
            };
            let expected: BTreeSet<_> = (0..42).filter(shares).map(cell).collect();
            assert_eq!(
                loaded
                    .map("m")
                    .neighbours(cell(index))
                    .collect::<BTreeSet<_>>(),
                expected,
                "{grid}"
            );
        }
        let corners = shapes.iter().flat_map(|it| &it.0);
        let left = corners.clone().map(|it| it[0]).fold(f32::MAX, f32::min);
        assert_eq!(
            [left, corners.map(|it| it[1]).fold(f32::MIN, f32::max)],
            [0.0; 2],
            "{grid}"
        );
    });
}

#[test]
fn a_point_is_in_its_cell_and_an_area_around_it_finds_that() {
    let mut random = Seeded(5);
    each_grid(|loaded, _, grid| {
        let map = loaded.map("m");
        let shapes = loaded.all_shapes("m");
        for (index, (corners, _)) in shapes.iter().enumerate() {
            assert!(holds(corners, map.center(cell(index))), "{grid}");
            for &[x, y] in corners {
                assert!(
                    loaded.shapes("m", [x, y, x, y]).contains(&shapes[index]),
                    "{grid}"
                );
            }
        }
        let mut inside = 0;
        for _ in 0..cases(300) {
            let [x, y] = [0.01, -0.007].map(|scale| random.below(3500) as f32 * scale);
            if let Some(index) = shapes.iter().position(|it| holds(&it.0, [x, y])) {
                assert_eq!(map.cell_at(x, y), cell(index), "{grid}");
                let near = loaded.shapes("m", [x, y, x, y]);
                assert!(near.contains(&shapes[index]) && near.len() <= 9, "{grid}");
                inside += 1;
            }
        }
        assert!(inside > 30, "{grid}");
    });
}

#[test]
fn a_concave_polygon_is_covered_once_by_convex_pieces() {
    let mut random = Seeded(8);
    for _ in 0..cases(25) {
        let count = 3 + random.below(40);
        let is_round = random.below(4) == 0;
        let way = random.pick(&[-1.0, 1.0]);
        let star: Vec<[f32; 2]> = (0..count)
            .map(|nth| {
                let radius = if is_round {
                    50.0
                } else {
                    10.0 + random.below(40) as f32
                };
                let (sin, cos) =
                    (way * std::f32::consts::TAU * nth as f32 / count as f32).sin_cos();
                [radius * cos, radius * sin]
            })
            .collect();
        let points: Vec<_> = star.iter().map(|[x, y]| format!("{x},{}", -y)).collect();
        let object = format!(
            r#"<objectgroup><object type="solid"><polygon points="{}"/></object></objectgroup>"#,
            points.join(" ")
        );
        let pieces = load(&[("m.tmx", &tmx([1, 1], &object))]).all_shapes("m");
        let area = |corners: &[[f32; 2]]| leftness(corners, [0.0; 2]).sum::<f32>().abs();
        for (piece, _) in &pieces {
            let sign = leftness(piece, [0.0; 2]).sum::<f32>().signum();
            assert!(piece.len() <= 16 && piece.iter().all(|it| star.contains(it)));
            assert!(
                piece
                    .iter()
                    .all(|&it| leftness(piece, it).all(|it| it * sign > -1e-2))
            );
        }
        let total: f32 = pieces.iter().map(|it| area(&it.0)).sum();
        assert!((total - area(&star)).abs() < 0.1, "{star:?}");
        assert!(
            !is_round || pieces.len() <= 1 + count / 4,
            "{count}: {}",
            pieces.len()
        );
    }
}

#[test]
fn our_own_maps_have_a_square_for_each_tagged_cell() {
    let map = r#"{"vitrine": "map/1", "size": [3, 1], "tile": 2, "origin": [10, 5, 0],
        "terrains": [{"key": "a", "name": "a", "texture": "a"}, {"key": "b", "name": "b", "texture": "a", "tags": ["solid"]}],
        "layers": [{"name": "floor", "rows": ["ab "]}]}"#;
    let loaded = load(&[("m.map.json", map)]);
    let square = vec![[12.0, 5.0], [14.0, 5.0], [14.0, 3.0], [12.0, 3.0]];
    assert_eq!(loaded.all_shapes("m"), [(square, "solid".into())]);
    assert_eq!(loaded.shapes("m", [14.0, 0.0, 20.0, 3.0]).len(), 1);
    assert_eq!(loaded.shapes("m", [14.5, 0.0, 20.0, 9.0]), []);
    assert!(loaded.project.scenes.is_empty());
}
