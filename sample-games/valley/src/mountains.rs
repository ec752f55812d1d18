//! The land round the valley, which hides the edges of its ground and its water.

use vitrine_sdk::assets::Texture;
use vitrine_sdk::prelude::*;
use vitrine_sdk::terrain::{Grid, Terrain};

use crate::ground::{self, SIDE};

const SPACING: f32 = 4.0;
/// How far the land goes on past the valley's edge.
const BREADTH: f32 = 256.0;
const SNOW_LINE: f32 = 34.0;

/// Lays four terrains round the valley's, each along one side and over one corner.
pub fn raise() {
    let samples = |length: f32| (length / SPACING) as u32 + 1;
    let mut size = vec2(SIDE + BREADTH, BREADTH);
    let mut center = vec2(BREADTH, SIDE + BREADTH) / 2.0;
    for side in 0..4 {
        let name = format!("mountains:side-{side}");
        let grid = Grid {
            spacing: SPACING,
            center: vec3(center.x, 0.0, center.y),
            detail_distance: Some(200.0),
            ..Grid::new(samples(size.x), samples(size.y))
        };
        let terrain = Terrain::from_fn(&name, grid, height);
        let paint = |column, row| weights(&terrain, grid.position(column, row));
        Texture::from_fn(grid.columns, grid.rows, paint).set(&name);
        ground::paint(&terrain, &name);
        size = vec2(size.y, size.x);
        center = center.perp();
    }
}

/// Where pines grow on the slopes. It takes no random numbers, which would change the run.
pub fn woods() -> impl Iterator<Item = Vec3> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    (0..700)
        .map(|index| index as f32)
        .map(|index| Vec2::from_angle(GOLDEN_ANGLE * index) * (3600.0 + 30.0 * index).sqrt())
        .map(|at| at + 3.0 * vec2(at.y.sin(), at.x.sin()))
        .filter(|at| past_edge(*at) > 0.0 && (0.07 * at.x).sin() * (0.09 * at.y).cos() > -0.1)
        .map(|at| vec3(at.x, height(at.x, at.y) - 0.5, at.y))
        .filter(|at| at.y > 0.8)
}

fn past_edge(at: Vec2) -> f32 {
    at.abs().max_element() - SIDE / 2.0
}

/// Rises smoothly from 0 at `start` to 1 at `end`.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The valley's own ground at its edge. It is dry before the water ends, 36 m on, and stays below
/// the camera, which is at least 14 m up when it is 120 m out.
fn height(x: f32, z: f32) -> f32 {
    let at = vec2(x, z);
    let ridges = |scale: f32| {
        let along = scale * (at + 25.0 * vec2((0.021 * z).sin(), (0.017 * x).cos()));
        1.0 - (along.x.sin() + along.y.cos()).abs() / 2.0
    };
    let peaks = 42.0 * ridges(0.021) * ridges(0.021) + 14.0 * ridges(0.057) + 5.0 * ridges(0.15);
    let foothills = ramp(0.0, 30.0, past_edge(at));
    ground::first_height(x, z) * (1.0 - 0.5 * foothills)
        + 6.5 * foothills
        + peaks * ramp(115.0, 270.0, at.length())
}

fn weights(terrain: &Terrain, at: Vec2) -> Color {
    let height = terrain.height(at.x, at.y);
    let steepness = 1.0 - terrain.normal(at.x, at.y).y;
    let sand = (1.5 - height).clamp(0.0, 1.0);
    let snow = ramp(SNOW_LINE, SNOW_LINE + 8.0, height - 20.0 * steepness);
    let rock = ramp(24.0, 34.0, height + 40.0 * steepness) - snow;
    Color::rgb(sand, 1.0 - sand - rock - snow, rock).with_alpha(snow)
}
