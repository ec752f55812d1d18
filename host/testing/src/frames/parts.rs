//! Frames whose world units are pixels, with y upwards.

use std::sync::Arc;

use vitrine_assets::{Material, Mesh, Paint, Shading};
use vitrine_format::{Camera, Projection};
use vitrine_render::{Frame, Instance, Mode, Picture, RenderLimits, Renderer};

/// An empty frame in which one unit is one pixel, from the bottom left.
pub fn flat(width: u32, height: u32) -> Frame {
    let [x, y] = [width, height].map(|side| side as f32 / 2.0);
    let projection = Projection::Orthographic {
        size: height as f32,
    };
    Frame::new(
        width,
        height,
        Camera {
            projection,
            near: 1.0,
            far: 19.0,
            position: [x, y, 10.0],
            look_at: [x, y, 0.0],
        },
    )
}

/// An empty frame with a perspective camera.
pub fn deep(width: u32, height: u32) -> Frame {
    let projection = Projection::Perspective { fov_deg: 90.0 };
    Frame::new(
        width,
        height,
        Camera {
            projection,
            near: 0.1,
            far: 100.0,
            position: [0.0; 3],
            look_at: [0.0, 0.0, -1.0],
        },
    )
}

/// Triangles that are not checked, so that they may hold anything.
pub fn mesh(positions: &[[f32; 3]]) -> Arc<Mesh> {
    let mut mesh = Mesh::new(
        vec![[0.0; 3]; positions.len()],
        vec![[0.0, 0.0, 1.0]; positions.len()],
        vec![],
        vec![],
        vec![],
    )
    .unwrap();
    mesh.positions = positions.to_vec();
    Arc::new(mesh)
}

/// From the origin to `size`, with UVs from 0 at the top left to `uv`.
pub fn quad(size: [f32; 2], uv: f32) -> Arc<Mesh> {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let positions = corners.map(|[x, y]| [x * size[0], y * size[1], 0.0]).into();
    let uvs = corners.map(|[x, y]| [x * uv, (1.0 - y) * uv]).into();
    Arc::new(
        Mesh::new(
            positions,
            vec![[0.0, 0.0, 1.0]; 4],
            uvs,
            vec![],
            vec![0, 1, 2, 0, 2, 3],
        )
        .unwrap(),
    )
}

/// A material that shows its colour whatever the light.
pub fn unlit(albedo: [f32; 4]) -> Material {
    Material {
        albedo: Paint::as_given(albedo),
        shading: Shading::Unlit,
        two_sided: true,
        ..Material::default()
    }
}

/// An instance that is only moved.
pub fn at(x: f32, y: f32, z: f32) -> Instance {
    Instance {
        matrix: [[1.0, 0.0, 0.0, x], [0.0, 1.0, 0.0, y], [0.0, 0.0, 1.0, z]],
        ..Instance::PLAIN
    }
}

/// A frame, drawn in software.
pub fn render(frame: &Frame, mode: Mode) -> Picture {
    let mut picture = Picture::new(true);
    Renderer::new(1)
        .render(frame, mode, &RenderLimits::default(), &mut picture)
        .unwrap();
    picture
}

/// The colours of a frame that is drawn in software.
pub fn pixels(frame: &Frame) -> Vec<u32> {
    render(frame, Mode::Color).image.pixels
}

/// The picture as rows of `#` and `.`.
pub fn silhouette(frame: &Frame) -> Vec<String> {
    let image = render(frame, Mode::Silhouette).image;
    let row = |row: &[u32]| {
        row.iter()
            .map(|&pixel| if pixel == u32::MAX { '#' } else { '.' })
            .collect()
    };
    image.pixels.chunks(image.width as usize).map(row).collect()
}

/// A seeded stream of numbers in [0, 1).
pub fn numbers(mut state: u64) -> impl FnMut() -> f32 {
    move || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}
