//! The CPU's time to hand equal sprites to the GPU, beside a plain wgpu program's.

use std::sync::Arc;
use std::time::Instant;

use vitrine_gpu::Gpu;
use vitrine_host::assets::{Image, Material, Mesh, Shading, Texture, Wrap};
use vitrine_host::format::{Camera, Projection};
use vitrine_host::render::{Frame, Instance, Queue};

use crate::Result;
use crate::measure::Bench;
use crate::plain_wgpu::{Plain, SIDE, Sprite};

fn sprites(count: usize, round: usize) -> impl Iterator<Item = Sprite> {
    (0..count).map(move |index| {
        let cell = (index * 7 + round) % (127 * 127);
        let [x, y] = [cell % 127, cell / 127].map(|at| (at * 2 + 1) as f32 - SIDE as f32 / 2.0);
        [[x, y, 2.0, 2.0], [(cell % 2) as f32, 1.0, 0.0, 1.0]]
    })
}

fn instance([[x, y, width, height], tint]: Sprite) -> Instance {
    Instance {
        matrix: [
            [width, 0.0, 0.0, x],
            [0.0, height, 0.0, y],
            [0.0, 0.0, 1.0, 0.0],
        ],
        tint,
        ..Instance::PLAIN
    }
}

pub fn rows(bench: &mut Bench) -> Result {
    for (row @ (name, _), count, queued) in [
        (("draws", 2.0), 10_000, None),
        (("draws-x10", 2.0), 100_000, None),
        (("draws-queued", 2.5), 10_000, Some(1)),
        (("draws-queued-x10", 2.5), 100_000, Some(1)),
        (("draws-queued-8", 2.5), 10_000, Some(8)),
        (("draws-queued-8-x10", 2.5), 100_000, Some(8)),
    ] {
        if bench.wants(name) {
            bench.record(row, &measure(count, queued)?);
        }
    }
    Ok(())
}

fn white_material() -> Arc<Material> {
    let white = Image {
        width: 1,
        height: 1,
        pixels: vec![u32::MAX],
    };
    Arc::new(Material {
        texture: Some(Arc::new(Texture::new(white, [Wrap::Clamp; 2], false))),
        shading: Shading::Unlit,
        ..Material::default()
    })
}

/// With `queued`, the sprites take that many materials in turn, and our time includes culling,
/// sorting and batching. The peer does none of that, and has one material.
fn measure(count: usize, queued: Option<usize>) -> Result<Vec<(f64, f64)>> {
    let mesh = Arc::new(Mesh::quad());
    let materials: Vec<_> = (0..queued.unwrap_or(1)).map(|_| white_material()).collect();
    let camera = Camera {
        projection: Projection::Orthographic { size: SIDE as f32 },
        near: 0.1,
        far: 200.0,
        position: [0.0, 0.0, 100.0],
        look_at: [0.0; 3],
    };
    let (mut gpu, mut peer) = (Gpu::headless()?, Plain::new(count)?);
    let (mut frame, mut queue) = (Frame::new(SIDE, SIDE, camera), Queue::default());
    let mut pairs = Vec::new();
    for round in 0..61 {
        let began = Instant::now();
        frame.reset(SIDE, SIDE, camera);
        if queued.is_some() {
            queue.begin(0, 60.0);
            for (sprite, material) in sprites(count, round).zip(materials.iter().cycle()) {
                queue.add_mesh(&frame.view, (&mesh, material), 0, instance(sprite));
            }
            queue.finish(&mut frame);
        } else {
            frame.add(&mesh, &materials[0], sprites(count, round).map(instance));
        }
        let commands = gpu.render(&frame)?.commands;
        let ours = began.elapsed();
        assert!(commands == 1 || materials.len() > 1);
        gpu.wait()?;

        let began = Instant::now();
        peer.draw(sprites(count, round));
        pairs.push((
            ours.as_secs_f64() * 1e3,
            began.elapsed().as_secs_f64() * 1e3,
        ));
        peer.wait()?;
    }
    let mut image = Image::default();
    gpu.read_back(&mut image)?;
    assert!(image.pixels == peer.pixels()?, "the pictures differ");
    Ok(pairs)
}
