//! Movers, platforms, rays and paths: by value, and against plain geometry.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;

use vitrine_testing::{Seeded, cases};
use vitrine_world::World;
use vitrine_world::motion::{
    Body, Grid, Owner, Platform, Rect, Scenery, Shapes, Slid, Style, Tiling, cast, find_path,
};

use crate::{config, cube};

type Polygon = Vec<[f32; 2]>;

/// Tiles from text, top row first: `#` a block, `/` and `\` slopes, `a` and `b` the halves of a
/// gentler one, and `-` a plank.
struct Level {
    solids: Vec<Polygon>,
    shapes: Shapes,
    tiling: Tiling,
}

impl Level {
    fn new(rows: &[impl AsRef<str>], side: f32, origin: [f32; 2]) -> Self {
        let mut solids = Vec::new();
        let mut shapes = Shapes::default();
        let place = |x: f32, y: f32| [origin[0] + x * side, origin[1] + y * side];
        for (row, text) in rows.iter().rev().enumerate() {
            for (column, key) in text.as_ref().chars().enumerate() {
                let corners: &[[f32; 2]] = match key {
                    '#' => &[[0., 0.], [1., 0.], [1., 1.], [0., 1.]],
                    '/' => &[[0., 0.], [1., 0.], [1., 1.]],
                    '\\' => &[[0., 0.], [0., 1.], [1., 0.]],
                    'a' => &[[0., 0.], [1., 0.], [1., 0.5]],
                    'b' => &[[0., 0.], [0., 0.5], [1., 1.], [1., 0.]],
                    '-' => &[[0., 0.75], [1., 0.75], [1., 1.], [0., 1.]],
                    _ => continue,
                };
                let at = |[x, y]: &[f32; 2]| place(column as f32 + x, row as f32 + y);
                let polygon: Polygon = corners.iter().map(at).collect();
                shapes.add_polygon(
                    &polygon,
                    Owner::Cell([column as i32, row as i32]),
                    key == '-',
                );
                solids.extend(Some(polygon).filter(|_| key != '-'));
            }
        }
        let far = place(rows[0].as_ref().len() as f32, rows.len() as f32);
        let tiling = Tiling {
            bounds: Rect::new(origin, far),
            cell: side,
        };
        Self {
            solids,
            shapes,
            tiling,
        }
    }

    fn of(rows: &[&str]) -> Self {
        Self::new(rows, 16.0, [0.0; 2])
    }

    /// The area that a box shares with the solids, by clipping each to it.
    fn shared_area(&self, [x, y]: [f32; 2], half: [f32; 2]) -> f64 {
        let area = |solid: &Polygon| {
            let relative = |p: &[f32; 2]| [p[0] as f64 - x as f64, p[1] as f64 - y as f64];
            let mut points: Vec<_> = solid.iter().map(relative).collect();
            for (axis, sign) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
                let depth = |p: [f64; 2]| half[axis] as f64 - sign * p[axis];
                let mut kept = Vec::new();
                for (index, &a) in points.iter().enumerate() {
                    let b = points[(index + 1) % points.len()];
                    kept.extend(Some(a).filter(|_| depth(a) > 0.0));
                    if (depth(a) > 0.0) != (depth(b) > 0.0) {
                        let share = depth(a) / (depth(a) - depth(b));
                        kept.push([0, 1].map(|i| a[i] + (b[i] - a[i]) * share));
                    }
                }
                points = kept;
            }
            let pairs = points.iter().zip(points.iter().cycle().skip(1));
            pairs
                .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
                .sum::<f64>()
                .abs()
                / 2.0
        };
        self.solids.iter().map(area).sum()
    }
}

impl Scenery for &Level {
    type Error = Infallible;

    fn gather(&mut self, area: Rect, shapes: &mut Shapes) -> Result<(), Infallible> {
        (&self.shapes).gather(area, shapes)
    }

    fn tiling(&self) -> Option<Tiling> {
        Some(self.tiling)
    }
}

fn body(position: [f32; 2], half: [f32; 2]) -> Body {
    let local = Rect::new(half.map(|it| -it), half);
    Body { local, position }
}

fn styled(is_top_down: bool) -> Style {
    Style {
        is_top_down,
        ..Style::default()
    }
}

/// A box of 10 by 14.
fn hero(level: &Level, position: [f32; 2], motion: [f32; 2]) -> Slid {
    let Ok(slid) = body(position, [5.0, 7.0]).slide(level, motion, 1.0, Style::default());
    slid
}

fn between(seeded: &mut Seeded, least: f32, most: f32) -> f32 {
    least + (most - least) * seeded.below(1 << 24) as f32 / (1 << 24) as f32
}

/// Round numbers make ties, and odd ones make rounding.
fn any_scale(seeded: &mut Seeded) -> (f32, [f32; 2]) {
    let side = seeded.pick(&[16.0, 16.0, 1.0, 0.1, 31.0]);
    (
        side,
        [(); 2].map(|()| side * seeded.pick(&[0.0, 0.0, -7.3, 1000.7])),
    )
}

fn any_speed(seeded: &mut Seeded, side: f32) -> f32 {
    let speed = side * seeded.pick(&[0.0, 1e-4, 0.0625, 0.125, 1.0, 7.0, 1e3, 1e6]);
    speed
        * seeded.pick(&[1.0, -1.0])
        * if seeded.below(2) == 0 {
            1.0
        } else {
            between(seeded, 0.0, 1.0)
        }
}

#[test]
fn a_mover_ends_in_no_solid_and_leaves_no_closed_room() {
    let mut contacts = 0;
    for seed in 0..cases(300) {
        let seeded = &mut Seeded(seed);
        // A wall of single tiles, with a diagonal of them that only touch at their corners.
        let rows: Vec<String> = (0..12)
            .map(|row| {
                let key = |column| match (column, row) {
                    (0 | 11, _) | (_, 0 | 11) => '#',
                    _ if column == row => '#',
                    (2 | 3, 8 | 9) => ' ',
                    _ => seeded.pick(b"#/\\ab-              ") as char,
                };
                (0..12).map(key).collect()
            })
            .collect();
        let (side, origin) = any_scale(seeded);
        let level = Level::new(&rows, side, origin);
        let half = [(); 2].map(|()| side * seeded.pick(&[0.5, 0.3125, 0.05, 0.71]));
        let style = styled(seed % 3 == 0);
        let mut at = origin.map(|corner| corner + 3.0 * side);
        // A box that is exactly as wide as a gap may overlap it by a rounding.
        let rounding = (origin[0].abs().max(origin[1].abs()) + 12.0 * side) as f64 / 4e6;
        let allowed = if side == 16.0 && origin == [0.0; 2] {
            1e-9
        } else {
            rounding * side as f64
        };
        for _ in 0..60 {
            let motion = [(); 2].map(|()| any_speed(seeded, side));
            let Ok(slid) = body(at, half).slide(&level, motion, 1.0, style);
            let story = format!("seed {seed}: from {at:?} by {motion:?}, {slid:?}");
            assert_eq!(
                Ok(slid),
                body(at, half).slide(&level.shapes, motion, 1.0, style),
                "{story}"
            );
            at = slid.position;
            assert!(!slid.sides.stuck, "{story}");
            assert!(level.shared_area(at, half) <= allowed, "{story}");
            let [x, y] = [0, 1].map(|axis| (at[axis] - origin[axis]) / side);
            assert!(x > 1.0 && y > 1.0 && x + y < 12.0, "{story}");
            contacts += usize::from(slid.normal != [0.0; 2]);
        }
    }
    assert!(contacts > 5000, "{contacts}");
}

#[test]
fn a_mover_passes_no_line() {
    for seed in 0..cases(2000) {
        let seeded = &mut Seeded(seed);
        let lean = between(seeded, -3.0, 3.0);
        let mut line = Shapes::default();
        line.add_polygon(
            &[[-1e7, -1e7 * lean], [1e7, 1e7 * lean]],
            Owner::Object,
            false,
        );
        let motion = [(); 2].map(|()| any_speed(seeded, 1.0));
        let Ok(slid) = body([0.0, 9.0], [1.0; 2]).slide(&line, motion, 1.0, styled(seed % 2 == 0));
        let [x, y] = slid.position.map(f64::from);
        assert!(y > x * f64::from(1e7 * lean) / 1e7, "seed {seed}: {slid:?}");
    }
}

#[test]
fn no_seam_catches_a_mover() {
    let rows: Vec<_> = (0..40)
        .map(|row| {
            if row % 39 == 0 {
                "#".repeat(40)
            } else {
                format!("#{:38}#", "")
            }
        })
        .collect();
    for seed in 0..cases(200) {
        let seeded = &mut Seeded(seed);
        let (side, origin) = any_scale(seeded);
        let level = Level::new(&rows, side, origin);
        let half = [(); 2].map(|()| side * seeded.pick(&[0.5, 0.25, 0.37]));
        let style = styled(seed % 2 == 0);
        let along = seeded.below(2);
        let pressing = seeded.pick(&[1.0, -1.0]);
        let pace = side * seeded.pick(&[0.0625, 0.25, 0.3, 1.0]) * seeded.pick(&[1.0, -1.0]);
        let mut motion = [0.0; 2];
        motion[1 - along] = pressing * 100.0 * side;
        let middle = origin.map(|corner| corner + 20.0 * side);
        let Ok(Slid { mut position, .. }) = body(middle, half).slide(&level, motion, 1.0, style);
        motion[along] = pace;
        for _ in 0..16 {
            motion[1 - along] = pressing * pace.abs() * seeded.pick(&[1.0, 1.0, 0.0, 0.1, 40.0]);
            let Ok(slid) = body(position, half).slide(&level, motion, 1.0, style);
            let story = format!("seed {seed}: from {position:?} by {motion:?}, {slid:?}");
            let gone = slid.position[along] - position[along];
            assert!((gone - pace).abs() <= side / 1000.0, "{story}");
            assert_eq!(slid.position[1 - along], position[1 - along], "{story}");
            assert_eq!(slid.velocity[along], pace, "{story}");
            assert_eq!(slid.normal[along], 0.0, "{story}");
            position = slid.position;
        }
    }
}

#[test]
fn a_walker_keeps_its_pace_and_its_feet_over_hills() {
    let rows = ["      /#\\       ", "   ab####\\ /\\  ", "################"];
    for seed in 0..cases(200) {
        let seeded = &mut Seeded(seed);
        let (side, origin) = any_scale(seeded);
        let level = Level::new(&rows, side, origin);
        let half = [0.3125 * side, 0.4375 * side];
        let pace = side * seeded.pick(&[0.0625, 0.1, 0.125, 0.41]) * seeded.pick(&[1.0, -1.0]);
        let column = if pace > 0.0 { 1.0 } else { 15.0 };
        let above = [origin[0] + column * side, origin[1] + 2.0 * side];
        let walk = |at, motion| {
            body(at, half)
                .slide(&level, motion, 1.0, Style::default())
                .unwrap()
        };
        let mut at = walk(above, [0.0, -side]).position;
        for _ in 0..(14.0 * side / pace.abs()) as usize {
            let fall = side * seeded.pick(&[0.0, -0.01, -0.5]);
            let slid = walk(at, [pace, fall]);
            let story = format!("seed {seed}: from {at:?} by {pace}, {fall}: {slid:?}");
            assert!(
                slid.sides.floor && !slid.sides.left && !slid.sides.right,
                "{story}"
            );
            assert!(
                (slid.position[0] - at[0] - pace).abs() <= side / 1000.0,
                "{story}"
            );
            assert_eq!(slid.velocity, [pace, 0.0], "{story}");
            at = slid.position;
            assert_eq!(
                walk(at, [0.0, -side]).position[0],
                at[0],
                "it creeps; {story}"
            );
        }
    }
}

#[test]
fn each_side_stops_its_part_of_the_velocity() {
    let room = Level::of(&["#####", "#   #", "#   #", "#####"]);
    let slid = hero(&room, [40.0, 32.0], [100.0, -100.0]);
    assert_eq!((slid.position, slid.velocity), ([59.0, 23.0], [0.0; 2]));
    assert!(slid.sides.floor && slid.sides.right && !slid.sides.left && !slid.sides.ceiling);
    assert_eq!(
        (slid.ground, slid.obstacle),
        (Some(Owner::Cell([3, 0])), Some(Owner::Cell([4, 1])))
    );
    let slid = hero(&room, [40.0, 32.0], [-4.0, 100.0]);
    assert_eq!((slid.position, slid.velocity), ([36.0, 41.0], [-4.0, 0.0]));
    assert!(slid.sides.ceiling && !slid.sides.floor);
    let slid = hero(&room, [21.0, 23.0], [-4.0, 5.0]);
    assert_eq!((slid.position, slid.velocity), ([21.0, 28.0], [0.0, 5.0]));
    assert!(slid.sides.left && !slid.sides.floor);
}

#[test]
fn a_walker_falls_off_a_step_and_climbs_no_steep_slope() {
    let step = Level::of(&["#   ", "####"]);
    let slid = hero(&step, [20.0, 39.0], [20.0, 0.0]);
    assert_eq!((slid.position, slid.sides.floor), ([40.0, 39.0], false));

    let slope = Level::of(&["  /#", "####"]);
    let strict = Style {
        steepest: 0.5,
        is_top_down: false,
    };
    let Ok(slid) = body([20.0, 23.0], [5.0, 7.0]).slide(&slope, [30.0, -1.0], 1.0, strict);
    assert!((slid.position[0] - 27.0).abs() < 1e-4 && (slid.position[1] - 23.0).abs() < 1e-4);
    assert!(slid.sides.right && slid.sides.floor);
}

#[test]
fn a_plank_holds_only_what_comes_down_on_it() {
    let level = Level::of(&[" -- ", "    ", "####"]);
    assert_eq!(
        hero(&level, [32.0, 23.0], [0.0, 100.0]).position,
        [32.0, 123.0]
    );
    assert_eq!(
        hero(&level, [0.0, 46.0], [64.0, 0.0]).position,
        [64.0, 46.0]
    );
    assert_eq!(
        hero(&level, [32.0, 123.0], [0.0, -1e5]).position,
        [32.0, 55.0]
    );
    assert_eq!(
        hero(&level, [32.0, 54.0], [0.0, -1e5]).position,
        [32.0, 23.0]
    );
}

#[test]
fn a_mover_in_a_solid_takes_the_short_way_out_or_stays() {
    let level = Level::of(&["####", "####", "####"]);
    assert_eq!(
        hero(&level, [16.5, 52.0], [1.0, 0.0]).position,
        [17.5, 55.0]
    );
    let slid = hero(&level, [32.0, 24.0], [1.0, 1.0]);
    assert_eq!((slid.position, slid.sides.stuck), ([32.0, 24.0], true));
}

#[test]
fn a_platform_carries_pushes_and_crushes() {
    let level = Level::of(&["      #", "      #", "      #"]);
    let moved = |by: [f32; 2], is_one_way, at| {
        let platform = Platform {
            from: Rect::new([0.0, 0.0], [32.0, 8.0]),
            to: Rect::new(by, [32.0 + by[0], 8.0 + by[1]]),
            is_one_way,
        };
        let Ok(carried) = platform.carry(body(at, [5.0, 7.0]), &level);
        carried.map(|it| (it.position, it.is_crushed))
    };
    for is_one_way in [false, true] {
        assert_eq!(
            moved([3.0, -200.0], is_one_way, [9.0, 15.0]),
            Some(([12.0, -185.0], false))
        );
        assert_eq!(
            moved([0.0, 100.0], is_one_way, [9.0, 50.0]),
            Some(([9.0, 115.0], false))
        );
        assert_eq!(moved([3.0, 0.0], is_one_way, [9.0, 16.0]), None);
        // The wall sweeps the rider off.
        assert_eq!(
            moved([100.0, 0.0], is_one_way, [9.0, 15.0]),
            Some(([91.0, 15.0], false))
        );
    }
    assert_eq!(
        moved([40.0, 0.0], false, [50.0, 8.0]),
        Some(([77.0, 8.0], false))
    );
    assert_eq!(moved([40.0, 0.0], true, [50.0, 8.0]), None);
    assert_eq!(
        moved([60.0, 0.0], false, [50.0, 8.0]),
        Some(([91.0, 8.0], true))
    );
    assert_eq!(
        moved([900.0, 0.0], false, [50.0, 8.0]),
        Some(([91.0, 8.0], true))
    );
}

#[test]
fn a_rider_stays_on_through_any_ride() {
    for seed in 0..cases(100) {
        let seeded = &mut Seeded(seed);
        let deck = |[x, y]: [f32; 2]| Rect::new([x - 24.1, y - 4.1], [x + 24.1, y + 4.1]);
        let is_one_way = seed % 2 == 0;
        let mut place = [(); 2].map(|()| between(seeded, -3000.0, 3000.0));
        let mut shapes = Shapes::default();
        shapes.add_box(deck(place), Owner::Entity(1), is_one_way);
        let above = body([place[0], place[1] + 20.0], [5.0, 7.0]);
        let mut at = above
            .slide(&shapes, [0.0, -50.0], 1.0, Style::default())
            .unwrap()
            .position;
        for _ in 0..300 {
            let from = deck(place);
            place = place.map(|it| it + between(seeded, -9.0, 9.0));
            let platform = Platform {
                from,
                to: deck(place),
                is_one_way,
            };
            let Ok(carried) = platform.carry(body(at, [5.0, 7.0]), &Shapes::default());
            at = carried
                .unwrap_or_else(|| panic!("seed {seed}: it fell off"))
                .position;
            shapes = Shapes::default();
            shapes.add_box(deck(place), Owner::Entity(1), is_one_way);
            let Ok(slid) = body(at, [5.0, 7.0]).slide(&shapes, [0.0, -0.25], 1.0, Style::default());
            assert_eq!(slid.ground, Some(Owner::Entity(1)), "seed {seed}");
            at = slid.position;
        }
        assert!((at[0] - place[0]).abs() < 0.05, "seed {seed}");
    }
}

#[test]
fn a_ray_meets_the_first_side() {
    let level = Level::of(&[" -  #", "   /#", "#####"]);
    let ray = |from, to| {
        cast(&level, from, to)
            .unwrap()
            .map(|hit| (hit.point, hit.normal, hit.distance))
    };
    assert_eq!(
        ray([0.0, 40.0], [1e6, 40.0]),
        Some(([64.0, 40.0], [-1.0, 0.0], 64.0))
    );
    let lean = std::f32::consts::FRAC_1_SQRT_2;
    assert_eq!(
        ray([0.0, 20.0], [64.0, 20.0]),
        Some(([52.0, 20.0], [-lean, lean], 52.0))
    );
    // Down a seam, up through a plank, down onto it, along a floor, off it, and from inside.
    assert_eq!(
        ray([32.0, 30.0], [32.0, -9.0]),
        Some(([32.0, 16.0], [0.0, 1.0], 14.0))
    );
    assert_eq!(ray([20.0, 20.0], [20.0, 90.0]), None);
    assert_eq!(
        ray([20.0, 90.0], [20.0, 20.0]),
        Some(([20.0, 48.0], [0.0, 1.0], 42.0))
    );
    assert_eq!(ray([0.0, 16.0], [40.0, 16.0]), None);
    assert_eq!(ray([8.0, 16.0], [8.0, 99.0]), None);
    assert_eq!(
        ray([8.0, 8.0], [8.0, 99.0]),
        Some(([8.0, 8.0], [0.0; 2], 0.0))
    );
}

struct Maze(Vec<Vec<bool>>);

impl Grid for Maze {
    type Error = Infallible;

    fn steps(
        &mut self,
        [x, y]: [i32; 2],
        steps: &mut Vec<([i32; 2], u64)>,
    ) -> Result<(), Infallible> {
        let is_open = |[x, y]: &[i32; 2]| {
            self.0.get(*y as usize).and_then(|row| row.get(*x as usize)) == Some(&true)
        };
        let near = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        steps.extend(near.into_iter().filter(is_open).map(|cell| (cell, 1)));
        Ok(())
    }

    fn least(&self, from: [i32; 2], to: [i32; 2]) -> u64 {
        (from[0].abs_diff(to[0]) + from[1].abs_diff(to[1])).into()
    }
}

#[test]
fn a_path_is_as_short_as_a_flood_finds() {
    let mut found = 0;
    for seed in 0..cases(200) {
        let seeded = &mut Seeded(seed);
        let mut maze = Maze(
            (0..12)
                .map(|_| (0..12).map(|_| seeded.below(10) > 2).collect())
                .collect(),
        );
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| seeded.below(12) as i32));
        let mut neighbours = |cell| {
            let mut steps = Vec::new();
            maze.steps(cell, &mut steps).unwrap();
            steps.into_iter().map(|(cell, _)| cell).collect::<Vec<_>>()
        };
        let mut flooded = HashMap::from([(from, 0)]);
        let mut front = VecDeque::from([from]);
        let mut links = HashMap::new();
        while let Some(cell) = front.pop_front() {
            links.insert(cell, neighbours(cell));
            for &next in &links[&cell] {
                if !flooded.contains_key(&next) {
                    flooded.insert(next, flooded[&cell] + 1);
                    front.push_back(next);
                }
            }
        }
        let Ok(path) = find_path(&mut maze, from, to);
        assert_eq!(
            path.as_ref().map(Vec::len),
            flooded.get(&to).copied(),
            "seed {seed}"
        );
        if let Some(path) = path {
            let step = |at, &next| Some(next).filter(|next| links[&at].contains(next));
            assert_eq!(path.iter().try_fold(from, step), Some(to), "seed {seed}");
            found += 1;
        }
    }
    assert!(found > 50);
}

#[test]
fn a_search_in_a_tick_finds_the_boxes_that_its_end_would_store() {
    for seed in 0..cases(30) {
        let seeded = &mut Seeded(seed);
        let mut world = World::new(config(""));
        let anywhere = |seeded: &mut Seeded| [(); 3].map(|()| between(seeded, -6.0, 6.0));
        let mut ids = Vec::new();
        for _ in 0..seeded.pick(&[20, 90]) {
            ids.push(world.spawn(&cube("hero", anywhere(seeded))).unwrap());
            world
                .add_tag(ids[ids.len() - 1], seeded.pick(&["solid", "solid", "soft"]))
                .unwrap();
        }
        world.settle();
        for _ in 0..8 {
            world.begin_tick();
            for _ in 0..12 {
                let id = seeded.pick(&ids);
                match seeded.below(6) {
                    0 => drop(world.set_parent(id, Some(seeded.pick(&ids)))),
                    1 => world.set_scale(id, [2.0, 0.5, 1.0]).unwrap(),
                    _ => world.set_position(id, anywhere(seeded)).unwrap(),
                }
                let area = Rect::new([-1.0, -2.0], [3.0, 2.5]);
                let mut found = Vec::new();
                world.each_within(area, &["solid"], |entity, bounds| {
                    found.push((entity.id(), bounds))
                });
                found.sort_by_key(|&(id, _)| id);
                found.dedup();

                let mut ended = World::new(config(""));
                ended.restore(&world.snapshot());
                let solids = ended.entities().filter(|entity| entity.has_tag("solid"));
                let boxes = solids.map(|entity| (entity.id(), entity.bounds().unwrap()));
                let expected = boxes.filter(|(_, it)| {
                    it.min[0] < 3.0 && it.max[0] > -1.0 && it.min[1] < 2.5 && it.max[1] > -2.0
                });
                assert_eq!(found, expected.collect::<Vec<_>>(), "seed {seed}");
            }
            world.end_tick().unwrap();
        }
    }
}
