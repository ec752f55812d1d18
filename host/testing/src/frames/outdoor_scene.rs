//! A seeded scene with every outdoor feature. The GPU's tests draw it too.

use std::sync::Arc;

use vitrine_assets::{
    Alpha, ColorSpace, Filter, Image, Material, Mesh, Paint, Shading, Splat, SplatLayer, Texture,
    Wrap,
};
use vitrine_format::{Camera, Projection};
use vitrine_render::{Billboard, Frame, Haze, Instance, Lamp, Look, Post, Queue, Sky};

fn texture(texel: impl Fn(u32, u32) -> u32) -> Arc<Texture> {
    let image = Image {
        width: 8,
        height: 8,
        pixels: (0..64).map(|at| texel(at % 8, at / 8)).collect(),
    };
    Arc::new(Texture::new(image, [Wrap::Clamp; 2], false))
}

/// A surface of `cells` by `cells`, from each UV's position and normal.
fn sheet(cells: u32, point: impl Fn(f32, f32) -> [[f32; 3]; 2]) -> Arc<Mesh> {
    let side = cells + 1;
    let uv = |at: u32| [at % side, at / side].map(|step| step as f32 / cells as f32);
    let uvs: Vec<_> = (0..side * side).map(uv).collect();
    let [positions, normals] = [0, 1].map(|k| uvs.iter().map(|&[u, v]| point(u, v)[k]).collect());
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let indices = corners.flat_map(|at| [0, side, side + 1, 0, side + 1, 1].map(|step| at + step));
    Arc::new(Mesh::new(positions, normals, uvs, vec![], indices.collect()).unwrap())
}

/// A frame with a random mix of the outdoor effects.
pub fn frame(seed: u64, [width, height]: [u32; 2]) -> Frame {
    let mut state = seed;
    let mut random = move |low: f32, high: f32| {
        state = (state.wrapping_add(99)).wrapping_mul(6364136223846793005);
        low + (high - low) * (state >> 40) as f32 / (1 << 24) as f32
    };
    let camera = Camera {
        projection: match seed % 4 {
            3 => Projection::Orthographic { size: 20.0 },
            _ => Projection::Perspective { fov_deg: 60.0 },
        },
        near: 0.1,
        far: 300.0,
        position: [random(-9.0, 9.0), random(4.0, 8.0), 18.0],
        look_at: [0.0, 1.0, 0.0],
    };
    let mut frame = Frame::new(width, height, camera);
    frame.color_space = ColorSpace::Linear;
    frame.lighting.direction = [random(-1.0, 1.0), random(-0.8, -0.3), random(-1.0, 1.0)];
    (frame.lighting.color, frame.lighting.ambient) = ([2.0, 1.9, 1.7], [0.2; 3]);
    let effects = &mut frame.effects;
    effects.sky = (seed % 3 != 2).then_some(Sky {
        thickness: 1000.0,
        altitude: 20.0,
        ground: [0.3, 0.3, 0.2],
        backdrop: true,
        aerial: true,
    });
    effects.haze = Some(Haze {
        color: [0.7; 3],
        start: 15.0,
        end: 90.0,
        density: 0.01,
        height: 0.5,
        falloff: 0.4,
    });
    effects.shadow_distance = Some(40.0);
    effects.post = (seed % 3 != 1).then(Post::default);
    effects.lamps = vec![
        Lamp::point([-4.0, 2.0, 6.0], [9.0, 4.0, 1.0], 8.0),
        Lamp::point([5.0, 6.0, 4.0], [9.0, 40.0, 60.0], 20.0).aimed([0.0, -1.0, 0.3], 0.3, 0.9),
    ];

    let (mut queue, view) = (Queue::default(), frame.view);
    queue.keeps_casters = true;
    let pbr = |albedo| Material {
        shading: Shading::Pbr,
        albedo: Paint::as_given(albedo),
        ..Material::default()
    };
    let layer = |color: u32| SplatLayer {
        texture: Some(texture(|x, y| color + (x + y) % 2 * 0x0c0c0c)),
        ..SplatLayer::default()
    };
    let splat = Splat {
        map: Some(texture(|x, y| {
            (x * 30) << 16 | (y * 30) << 8 | ((x + y) % 3 * 60)
        })),
        map_filter: Filter::Bilinear,
        layers: [0xffc0b080, 0xff508030, 0xff606060, 0xfff0f0f0].map(layer),
    };
    let ground = Material {
        splat: Some(Arc::new(splat)),
        ..pbr([1.0; 4])
    };
    let water = Material {
        alpha: Alpha::Blend,
        roughness: 0.15,
        ..pbr([0.1, 0.3, 0.6, 0.6])
    };
    let hills = sheet(24, |u, v| {
        let (sin, cos) = (u * 9.0 + v * 5.0).sin_cos();
        let position = [u * 60.0 - 30.0, sin + 0.3, v * 60.0 - 30.0];
        [position, [-cos * 0.15, 1.0, -cos / 12.0]]
    });
    let lake = sheet(1, |u, v| {
        [[u * 60.0 - 30.0, 0.0, v * 60.0 - 30.0], [0.0, 1.0, 0.0]]
    });
    queue.add_mesh(&view, (&hills, &Arc::new(ground)), 0, Instance::PLAIN);
    queue.add_mesh(&view, (&lake, &Arc::new(water)), 0, Instance::PLAIN);

    let ball = sheet(16, |u, v| {
        let (turn, tilt) = (u * std::f32::consts::TAU, v * std::f32::consts::PI);
        [[turn.sin() * tilt.sin(), tilt.cos(), turn.cos() * tilt.sin()]; 2]
    });
    let leaf = texture(|x, y| {
        if x.abs_diff(4) * 2 <= y {
            0xff207030
        } else {
            0
        }
    });
    for index in 0..12 {
        let material = Material {
            shading: [
                Shading::Pbr,
                Shading::Pbr,
                Shading::Unlit,
                Shading::BlinnPhong,
            ][index % 4],
            metallic: random(0.0, 1.0),
            roughness: random(0.2, 1.0),
            emission: if index % 5 == 0 { 3.0 } else { 0.0 },
            ..pbr([random(0.0, 1.0), random(0.0, 1.0), random(0.0, 1.0), 1.0])
        };
        let mut place = || [random(-12.0, 12.0), random(1.0, 3.0), random(-12.0, 12.0)];
        let mut instance = Instance::PLAIN;
        for (row, shift) in instance.matrix.iter_mut().zip(place()) {
            row[3] = shift;
        }
        queue.add_mesh(&view, (&ball, &Arc::new(material)), 0, instance);
        let look = Look {
            texture: Some(&leaf),
            lit: index % 2 == 0,
            cutout: index % 3 != 0,
            on_top: index == 4,
            ..Look::default()
        };
        let billboard = Billboard {
            position: place(),
            size: [2.0, 3.0],
            upright: true,
            ..Billboard::default()
        };
        queue.add_billboard(&view, &look, &billboard);
    }
    queue.add_line(
        &frame,
        [[-9.0, 0.0, 3.0], [7.0, 6.0, 0.0]],
        [1.0, 0.9, 0.2, 1.0],
    );
    queue.finish(&mut frame);
    frame
        .overlay
        .rect([3.0, 3.0, 70.0, 9.0], [0.0, 0.0, 0.0, 0.5]);
    frame
}
