//! Rays at a level of 100,000 triangles, beside the same rays at one of 800.

use std::hint::black_box;

use vitrine_host::assets::Mesh;
use vitrine_host::assets::ray::Ray;

use crate::Result;
use crate::measure::Bench;

/// Hills from 0 to 100 in x and z, of twice `cells` squared triangles.
fn hills(cells: u32) -> Result<Mesh> {
    let side = cells + 1;
    let vertex = |at: u32| {
        let [x, z] = [at % side, at / side].map(|step| 100.0 * step as f32 / cells as f32);
        [x, 3.0 * (x * 0.2).sin() * (z * 0.2).sin(), z]
    };
    let positions: Vec<_> = (0..side * side).map(vertex).collect();
    let normals = vec![[0.0, 1.0, 0.0]; positions.len()];
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let indices = corners.flat_map(|at| [0, side, side + 1, 0, side + 1, 1].map(|step| at + step));
    Ok(Mesh::new(
        positions,
        normals,
        vec![],
        vec![],
        indices.collect(),
    )?)
}

pub fn rows(bench: &mut Bench) -> Result {
    if !bench.wants("rays") {
        return Ok(());
    }
    // They fan out low over the hills, which is a tree's hardest case.
    let ray = |number: u32| {
        let turn = f64::from(number);
        let way = [turn.cos(), -0.2 - turn / 2000.0, turn.sin()];
        Ray::new([50.0, 5.0, 50.0], way, 1e9)
    };
    let rays: Vec<Ray> = (0..1000).filter_map(ray).collect();
    let cast = |mesh: &Mesh| {
        let hits = rays.iter().filter_map(|ray| black_box(ray.cast(mesh).hit));
        assert_eq!(hits.count(), 1000);
        Ok(())
    };
    let large = hills(224)?;
    let small = hills(20)?;
    bench.compare(("rays", 3.0), (20, 1), || cast(&large), || cast(&small))
}
