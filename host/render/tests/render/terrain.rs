//! No background shows between terrain chunks of different levels.

use std::sync::Arc;

use vitrine_assets::terrain::{Area, Grid, Terrain};
use vitrine_assets::{Material, Mesh};
use vitrine_format::{Camera, Projection};
use vitrine_render::{Frame, Instance};

use crate::support::{numbers, silhouette};

/// The background pixels in four views of the middle, where four chunks meet. Ground fills each
/// view, and the chunks take two levels in turn, like the squares of a chessboard.
fn cracks(terrain: &Terrain, skirts: bool) -> usize {
    let material = Arc::new(Material::default());
    let count = |([x, z], levels): ([f32; 2], [usize; 2])| {
        let camera = Camera {
            projection: Projection::Perspective { fov_deg: 35.0 },
            near: 0.5,
            far: 200.0,
            position: [x, 18.0, z],
            look_at: [0.0; 3],
        };
        let mut frame = Frame::new(160, 120, camera);
        for (number, chunk) in terrain.chunks().enumerate() {
            let (level, bounds) = (levels[(number + number / 6) % 2], chunk.bounds());
            let mut eye = [0, 1, 2].map(|axis| (bounds.min[axis] + bounds.max[axis]) / 2.0);
            eye[1] += [0.0, 30.0, 60.0, 200.0][level];
            assert_eq!(chunk.level(eye) as usize, level);
            let mut mesh = Mesh::clone(chunk.mesh(eye));
            if !skirts {
                mesh.indices.truncate(6 * (16usize >> level).pow(2));
            }
            frame.add(&Arc::new(mesh), &material, [Instance::PLAIN]);
        }
        silhouette(&frame).concat().matches('.').count()
    };
    let eyes = [[14.0, 9.0], [-9.0, 14.0], [-14.0, -9.0], [9.0, -14.0]];
    let levels = [[0, 3], [1, 0], [2, 1], [3, 0]];
    eyes.into_iter().zip(levels).map(count).sum()
}

#[test]
fn skirts_close_the_cracks_before_and_after_a_dig_at_a_corner() {
    let grid = Grid {
        chunk_size: 16,
        detail_distance: Some(25.0),
        ..Grid::new(97, 97)
    };
    let heights: Vec<f32> = std::iter::repeat_with(numbers(5)).take(97 * 97).collect();
    let mut terrain = Terrain::new(grid, &heights).unwrap();
    let before = cracks(&terrain, false);
    assert!(before > 0);
    assert_eq!(cracks(&terrain, true), 0);

    // Far deeper than the old skirts, and mostly at samples that the coarser levels leave out.
    let (first, size) = ([47; 2], [3; 2]);
    assert_eq!(terrain.set_heights(Area { first, size }, &[-9.0; 9]), Ok(4));
    assert!(cracks(&terrain, false) > before);
    assert_eq!(cracks(&terrain, true), 0);
}
