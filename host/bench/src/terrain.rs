//! A dig beside a whole build, and a large terrain beside as many samples of small ones.

use std::hint::black_box;
use std::sync::Arc;

use vitrine_host::assets::Material;
use vitrine_host::assets::terrain::{Area, Grid, Terrain};
use vitrine_host::render::{Frame, Instance, Mode, Picture, Queue, RenderLimits, Renderer, preset};

use crate::Result;
use crate::measure::Bench;

const LARGE: u32 = 1025;
const SMALL: u32 = 129;
/// How many small terrains have the samples of a large one.
const SMALL_PER_LARGE: u32 = LARGE * LARGE / (SMALL * SMALL);

fn hills(side: u32) -> Vec<f32> {
    let wave = |index: u32| (index as f32 * 0.1).sin();
    let height = |at| 3.0 * wave(at % side) * wave(at / side);
    (0..side * side).map(height).collect()
}

/// Builds the meshes that are missing, as a frame would.
fn build_meshes(terrain: &Terrain) {
    for chunk in terrain.chunks() {
        black_box(chunk.mesh([0.0; 3]));
    }
}

/// A terrain with its meshes. Every chunk is at full detail, so that size alone differs.
fn load(side: u32, heights: &[f32]) -> Result<Terrain> {
    let grid = Grid {
        detail_distance: Some(1e9),
        ..Grid::new(side, side)
    };
    let terrain = Terrain::new(grid, heights)?;
    build_meshes(&terrain);
    Ok(terrain)
}

/// Draws a terrain from above, with a pixel for each sample.
fn painter(side: u32) -> Result<impl FnMut() -> Result> {
    let (terrain, material) = (load(side, &hills(side))?, Arc::new(Material::default()));
    let camera = preset("top", &terrain.bounds(), 1.0).ok_or("there is no top camera")?;
    let (mut frame, mut queue) = (Frame::new(side, side, camera), Queue::default());
    let (mut renderer, mut picture) = (Renderer::new(1), Picture::new(false));
    let limits = RenderLimits {
        triangles: 8_000_000,
        ..RenderLimits::default()
    };
    Ok(move || {
        frame.reset(side, side, camera);
        queue.begin(0, 60.0);
        for chunk in terrain.chunks() {
            let pair = (chunk.mesh(camera.position), &material);
            queue.add_mesh(&frame.view, pair, 0, Instance::PLAIN);
        }
        queue.finish(&mut frame);
        Ok(renderer.render(&frame, Mode::Color, &limits, &mut picture)?)
    })
}

pub fn rows(bench: &mut Bench) -> Result {
    let (large, small) = (hills(LARGE), hills(SMALL));
    let load_large = || load(LARGE, &large).map(drop);
    if bench.wants("terrain-dig") {
        let (mut terrain, first, size) = (load(LARGE, &large)?, [507; 2], [11; 2]);
        let dig = || {
            assert_eq!(terrain.set_heights(Area { first, size }, &[-5.0; 121])?, 4);
            build_meshes(&terrain);
            Ok(())
        };
        bench.compare(("terrain-dig", 0.01), (20, 1), dig, load_large)?;
    }
    if bench.wants("terrain-load") {
        let load_small = || (0..SMALL_PER_LARGE).try_for_each(|_| load(SMALL, &small).map(drop));
        bench.compare(("terrain-load", 1.5), (20, 1), load_large, load_small)?;
    }
    if bench.wants("terrain-draw") {
        let (draw_large, mut draw_one) = (painter(LARGE)?, painter(SMALL)?);
        let draw_small = || (0..SMALL_PER_LARGE).try_for_each(|_| draw_one());
        bench.compare(("terrain-draw", 1.5), (20, 1), draw_large, draw_small)?;
    }
    Ok(())
}
