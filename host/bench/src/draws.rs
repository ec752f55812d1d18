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
    for (name, count, is_queued) in [
        ("draws", 10_000, false),
        ("draws-x10", 100_000, false),
        ("draws-queued", 10_000, true),
    ] {
        if bench.wants(name) {
            bench.record((name, 2.0), &measure(count, is_queued)?);
        }
    }
    Ok(())
}

/// With `is_queued`, our time includes culling, sorting and batching, which the peer does not do.
fn measure(count: usize, is_queued: bool) -> Result<Vec<(f64, f64)>> {
    let mesh = Arc::new(Mesh::quad());
    let white = Image {
        width: 1,
        height: 1,
        pixels: vec![u32::MAX],
    };
    let material = Arc::new(Material {
        texture: Some(Arc::new(Texture::new(white, [Wrap::Clamp; 2], false))),
        shading: Shading::Unlit,
        ..Material::default()
    });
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
        if is_queued {
            queue.begin(0, 60.0);
            for sprite in sprites(count, round) {
                queue.add_mesh(&frame.view, (&mesh, &material), 0, instance(sprite));
            }
            queue.finish(&mut frame);
        } else {
            frame.add(&mesh, &material, sprites(count, round).map(instance));
        }
        assert_eq!(gpu.render(&frame)?.commands, 1);
        let ours = began.elapsed();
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
