//! The model of a chunk's ground and water.

use std::{collections::BTreeMap, sync::Arc};

use super::{ground::Ground, plan::Plan};
use crate::{
    AssetLimits, Level, Model, Part,
    quads::{Corner, Quads},
    vector::{self, UP, narrow},
};

/// A vertex, and how many millimetres below the ground it is drawn.
type Point = ([i64; 2], i64);

/// No less than the memory of [`model`], and the same on every machine.
pub(super) fn held_bytes(plan: &Plan, ground: &Ground) -> u64 {
    let side = (plan.chunk / i64::from(ground.step)) as u64;
    let wet = ground
        .cells
        .points()
        .filter(|&cell| water_over(ground, cell).is_some());
    // Each level has a quarter of the squares and half of the skirts of the one before.
    let quads = side * side * 4 / 3 + 8 * side + wet.count() as u64;
    let parts = 1 + u64::from(side.ilog2() + 1) * (side * side).min(plan.grounds.len() as u64);
    quads * Quads::QUAD_BYTES + parts * AssetLimits::ASSET_BYTES
}

pub(super) fn model(plan: &Plan, ground: &Ground) -> Model {
    let water = water(plan, ground);
    let parts_at = |step| {
        let mut parts = surface(plan, ground, step);
        parts.extend(water.clone());
        parts
    };
    let count = |parts: &[Part]| parts.iter().map(|it| it.mesh.indices.len()).sum::<usize>();
    let mut step = i64::from(ground.step);
    let mut model = Model::new(parts_at(step));
    let mut fewest = count(&model.parts);
    let mut distance = plan.lod_distance;
    while plan.chunk % (2 * step) == 0 {
        step *= 2;
        let parts = parts_at(step);
        if count(&parts) < fewest {
            fewest = count(&parts);
            model.levels.push(Level { distance, parts });
        }
        distance *= 2.0;
    }
    model
}

/// A part for each material.
fn surface(plan: &Plan, ground: &Ground, step: i64) -> Vec<Part> {
    let mut by_material: BTreeMap<u8, Vec<[Point; 4]>> = BTreeMap::new();
    let material = |square: [i64; 2]| ground.material(plan, square.map(|at| at + step / 2));
    let squares: Vec<_> = ground.squares(step).collect();
    let flat_at = |square| flat_height(ground, square, step);
    let merges = |a: &[i64; 2], b: &[i64; 2]| {
        a[1] == b[1]
            && material(*a) == material(*b)
            && flat_at(*a).is_some_and(|height| flat_at(*b) == Some(height))
    };
    for run in squares.chunk_by(merges) {
        let [x, z] = run[0];
        let end = x + step * run.len() as i64;
        let quad = [[x, z], [end, z], [x, z + step], [end, z + step]].map(|at| (at, 0));
        by_material.entry(material(run[0])).or_default().push(quad);
    }
    for side in 0..4 {
        let along = |at| border(ground, side, at);
        let depth = skirt_depth(ground, side);
        for at in (0..plan.chunk).step_by(step as usize).filter(|_| depth > 0) {
            let [from, to] = [along(at), along(at + step)];
            let square =
                [0, 1].map(|axis| from[axis].min(to[axis]).min(ground.cells.end[axis] - step));
            let quad = [(to, 0), (from, 0), (to, depth), (from, depth)];
            by_material.entry(material(square)).or_default().push(quad);
        }
    }
    let part = |(material, quads): (u8, Vec<[Point; 4]>)| {
        let mut mesh = Quads::default();
        let mut indices = BTreeMap::new();
        for quad in quads {
            let corners = quad.map(|point| {
                let add = || mesh.add_corner(corner(plan, ground, point));
                *indices.entry(point).or_insert_with(add)
            });
            mesh.join(corners);
        }
        Part {
            mesh: Arc::new(mesh.finish()),
            material: plan.grounds[usize::from(material)].clone(),
        }
    };
    by_material.into_iter().map(part).collect()
}

/// The height of a square that is level and lit as such, so that merging it changes no shade.
fn flat_height(ground: &Ground, [x, z]: [i64; 2], step: i64) -> Option<i32> {
    let height = ground.at([x, z]).height;
    let corners = [[x, z], [x + step, z], [x, z + step], [x + step, z + step]];
    let is_level = |at| ground.at(at).height == height && slope(ground, at) == [0, 0];
    corners.into_iter().all(is_level).then_some(height)
}

/// A vertex on one of the four borders. Each is walked so that its skirt faces outwards.
fn border(ground: &Ground, side: usize, at: i64) -> [i64; 2] {
    let [left, top] = ground.cells.min;
    let [right, bottom] = ground.cells.end;
    [
        [left + at, top],
        [right, top + at],
        [right - at, bottom],
        [left, bottom - at],
    ][side]
}

/// No step can open a gap along a straight border, nor a deeper one than this along any other.
fn skirt_depth(ground: &Ground, side: usize) -> i64 {
    let height = |at| i64::from(ground.at(border(ground, side, at)).height);
    let heights: Vec<_> = (0..=ground.cells.size()[0]).map(height).collect();
    if heights.windows(3).all(|run| run[0] + run[2] == 2 * run[1]) {
        return 0;
    }
    heights.iter().max().unwrap_or(&0) - heights.iter().min().unwrap_or(&0)
}

/// The millimetres that the ground falls across a vertex, along x and z.
fn slope(ground: &Ground, [x, z]: [i64; 2]) -> [i64; 2] {
    let height = |x, z| i64::from(ground.at([x, z]).height);
    [
        height(x - 1, z) - height(x + 1, z),
        height(x, z - 1) - height(x, z + 1),
    ]
}

fn corner(plan: &Plan, ground: &Ground, (at, depth): Point) -> Corner {
    let [across, down] = slope(ground, at).map(|mm| mm as f64 / 1000.0);
    let normal = vector::unit([across, 2.0 * f64::from(plan.cell), down]);
    Corner {
        normal: narrow(normal.unwrap_or(UP)),
        ..level_corner(plan, ground, at, i64::from(ground.at(at).height) - depth)
    }
}

fn level_corner(plan: &Plan, ground: &Ground, at: [i64; 2], height: i64) -> Corner {
    let uv = [0, 1].map(|axis| (at[axis] - ground.cells.min[axis]) as f32);
    Corner {
        position: [
            uv[0] * plan.cell,
            (height as f64 / 1000.0) as f32,
            uv[1] * plan.cell,
        ],
        normal: narrow(UP),
        uv,
    }
}

/// The level of the water that is drawn over a cell.
fn water_over(ground: &Ground, cell: [i64; 2]) -> Option<i32> {
    let corners = ground.corners(cell, 1);
    (ground.water_of(cell)).filter(|&level| corners.iter().any(|it| it.height < level))
}

fn water(plan: &Plan, ground: &Ground) -> Option<Part> {
    let cells = ground.cells.points();
    let cells: Vec<_> = cells.map(|cell| (cell, water_over(ground, cell))).collect();
    let mut mesh = Quads::default();
    for run in cells.chunk_by(|a, b| a.0[1] == b.0[1] && a.1 == b.1) {
        if let ([x, z], Some(level)) = run[0] {
            let end = x + run.len() as i64;
            let corners = [[x, z], [end, z], [x, z + 1], [end, z + 1]];
            mesh.add(corners.map(|at| level_corner(plan, ground, at, level.into())));
        }
    }
    (!mesh.is_empty()).then(|| Part {
        mesh: Arc::new(mesh.finish()),
        material: Some(plan.water.clone()),
    })
}
