//! Rays at meshes and terrains.

use vitrine_assets::Mesh;
use vitrine_assets::ray::{Cast, Ray, Triangle};
use vitrine_assets::terrain::{Grid, Terrain};
use vitrine_testing::{Seeded, cases};

/// A point within `half` of the origin, in steps of 1 / `steps`. Coarse ones make ties and grazes.
fn point(seeded: &mut Seeded, half: usize, steps: usize) -> [f32; 3] {
    [(); 3].map(|()| seeded.below(2 * half * steps + 1) as f32 / steps as f32 - half as f32)
}

fn ray(origin: [f32; 3], toward: [f32; 3]) -> Option<Ray> {
    let way = [0, 1, 2].map(|axis| f64::from(toward[axis]) - f64::from(origin[axis]));
    Ray::new(origin.map(f64::from), way, 1000.0)
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = Triangle> {
    let corners = mesh.indices.as_chunks::<3>().0.iter();
    corners.map(|corners| corners.map(|index| mesh.positions[index as usize]))
}

fn soup(positions: Vec<[f32; 3]>) -> Mesh {
    Mesh::new(positions, vec![], vec![], vec![], vec![]).unwrap()
}

#[test]
fn a_tree_finds_what_a_test_of_every_triangle_does() {
    let mut seeded = Seeded(1);
    let mut hits = 0;
    for round in 0..cases(30) {
        let steps = [1, 1000][round as usize % 2];
        let mut positions = Vec::new();
        for _ in 0..seeded.below(300) {
            let middle = point(&mut seeded, 3, steps);
            let corners = [(); 3].map(|()| point(&mut seeded, 1, steps));
            positions.extend(corners.map(|it| [0, 1, 2].map(|axis| middle[axis] + it[axis])));
        }
        let mesh = soup(positions);
        for _ in 0..60 {
            let ends = [5, 2].map(|half| point(&mut seeded, half, steps));
            let Some(ray) = ray(ends[0], ends[1]) else {
                continue;
            };
            let Cast { hit, crossed } = ray.cast(&mesh);
            let is_crossed = |corners: &[[f32; 3]; 3]| {
                let bounds = soup(corners.to_vec()).bounds;
                ray.enters(&bounds).is_some()
            };
            assert_eq!(crossed, triangles(&mesh).filter(is_crossed).count());
            assert_eq!(hit, ray.first_of(triangles(&mesh)), "{ray:?}");
            hits += usize::from(hit.is_some());
        }
    }
    assert!(hits > 1000, "only {hits} rays hit");
}

#[test]
fn no_ray_leaves_a_closed_mesh_through_an_edge_or_a_corner() {
    let mut seeded = Seeded(2);
    for _ in 0..cases(200) {
        // An octahedron round the origin, with its tips a little off the axes.
        let tips = [0, 1, 2].map(|axis| {
            [9.0, -9.0].map(|far| {
                let mut tip = point(&mut seeded, 1, 1000);
                tip[axis] += far;
                tip
            })
        });
        let face = |bits: usize| [0, 1, 2].map(|axis| tips[axis][bits >> axis & 1]);
        let mesh = soup((0..8).flat_map(face).collect());
        let inside = point(&mut seeded, 1, 1000).map(f64::from);
        for [a, b, _] in triangles(&mesh) {
            for share in [0.0, 0.5, 0.3] {
                let [a, b] = [a, b].map(|corner| corner.map(f64::from));
                let way = [0, 1, 2].map(|at| a[at] + (b[at] - a[at]) * share - inside[at]);
                let hit = Ray::new(inside, way, 100.0)
                    .unwrap()
                    .cast(&mesh)
                    .hit
                    .unwrap();
                let length = way.iter().map(|part| part * part).sum::<f64>().sqrt();
                assert!((hit.distance - length).abs() < 1e-9, "{hit:?} {length}");
            }
        }
    }
}

#[test]
fn a_terrain_is_hit_where_its_finest_meshes_are() {
    let mut seeded = Seeded(3);
    let grid = Grid {
        spacing: 0.5,
        center: [1.0, -1.0, 0.5],
        chunk_size: 8,
        levels: Some(1),
        ..Grid::new(25, 17)
    };
    let heights: Vec<f32> = (0..25 * 17)
        .map(|_| point(&mut seeded, 1, 100)[0])
        .collect();
    let terrain = Terrain::new(grid, &heights).unwrap();
    // The skirt's triangles come after the surface's.
    let meshes = terrain.chunks().map(|chunk| chunk.mesh([0.0; 3]));
    let surface: Vec<_> = meshes
        .flat_map(|mesh| triangles(mesh).take(2 * 8 * 8))
        .collect();
    let mut hits = 0;
    for round in 0..cases(300) {
        let ends = [7, 3].map(|half| point(&mut seeded, half, [1, 1000][round as usize % 2]));
        let Some(ray) = ray(ends[0], ends[1]) else {
            continue;
        };
        let mut work = 0;
        let spend = |count| {
            work += count;
            Ok::<_, ()>(())
        };
        let hit = terrain.cast(&ray, spend).unwrap();
        assert_eq!(hit, ray.first_of(surface.iter().copied()), "{ray:?}");
        assert!(work < 100, "{work} steps for {ray:?}");
        hits += usize::from(hit.is_some());
    }
    assert!(hits > 150, "only {hits} rays hit");
    let down = ray([0.0, 9.0, 0.0], [0.0; 3]).unwrap();
    assert_eq!(terrain.cast(&down, |_| Err("spent")), Err("spent"));
}
