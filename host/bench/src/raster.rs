//! Lit, textured triangles at 1280 × 720, beside Mesa's llvmpipe on the same cores.

use std::sync::Arc;

use vitrine_host::assets::{Image, Material, Mesh, Texture, Wrap};
use vitrine_host::format::{Camera, Projection, write_atomic};
use vitrine_host::render::{Frame, Instance, Lighting, Mode, Picture, RenderLimits, Renderer};

use crate::measure::Bench;
use crate::osmesa::Llvmpipe;
use crate::{Result, repository};

/// Rolling ground of `2 × across × along` triangles that fills the view and hides some of itself.
fn hills(across: u32, along: u32) -> Result<Mesh> {
    let height = |x: f32, z: f32| 0.9 * (x * 0.9).sin() * (z * 1.1).cos();
    let (mut positions, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
    for (column, row) in (0..=along).flat_map(|row| (0..=across).map(move |column| (column, row))) {
        let (u, v) = (column as f32 / across as f32, row as f32 / along as f32);
        let z = v * 22.0 - 15.0;
        let x = (u - 0.5) * (46.0 - 29.0 * v);
        let slope = [
            height(x - 0.01, z) - height(x + 0.01, z),
            0.02,
            height(x, z - 0.01) - height(x, z + 0.01),
        ];
        let length = slope.iter().map(|part| part * part).sum::<f32>().sqrt();
        positions.push([x, height(x, z), z]);
        normals.push(slope.map(|part| part / length));
        uvs.push([x / 6.0, z / 6.0]);
    }
    let cells =
        (0..along).flat_map(|row| (0..across).map(move |column| row * (across + 1) + column));
    let indices = cells
        .flat_map(|at| [0, across + 1, 1, 1, across + 1, across + 2].map(|step| at + step))
        .collect();
    Ok(Mesh::new(positions, normals, uvs, Vec::new(), indices)?)
}

fn texture() -> Texture {
    let wave = |at: u32, period: f32| {
        (150.0 + 100.0 * (at as f32 * std::f32::consts::TAU / period).sin()) as u8
    };
    let texel = |at: u32| {
        u32::from_be_bytes([
            255,
            wave(at % 256, 64.0),
            wave(at / 256, 32.0),
            wave(at % 256 + at / 256, 128.0),
        ])
    };
    Texture::new(
        Image {
            width: 256,
            height: 256,
            pixels: (0..256 * 256).map(texel).collect(),
        },
        [Wrap::Repeat; 2],
        true,
    )
}

pub fn rows(bench: &mut Bench) -> Result {
    for (name, across, along) in [("raster", 100, 50), ("raster-x10", 250, 200)] {
        if !bench.wants(name) {
            continue;
        }
        let projection = Projection::Perspective { fov_deg: 50.0 };
        let camera = Camera {
            projection,
            near: 0.5,
            far: 60.0,
            position: [0.0, 9.0, 9.0],
            look_at: [0.0, 0.0, 0.5],
        };
        let mut frame = Frame::new(1280, 720, camera);
        frame.lighting = Lighting {
            direction: [-0.4, -1.0, -0.3],
            color: [0.75; 3],
            ambient: [0.25; 3],
        };
        let (mesh, texture) = (Arc::new(hills(across, along)?), Arc::new(texture()));
        frame.add(
            &mesh,
            &Arc::new(Material {
                texture: Some(texture.clone()),
                ..Material::default()
            }),
            [Instance::PLAIN],
        );

        let (mut renderer, mut picture) = (Renderer::new(0), Picture::new(false));
        let mut peer = Llvmpipe::new(&frame, &mesh, &texture)?;
        let ours =
            || Ok(renderer.render(&frame, Mode::Color, &RenderLimits::default(), &mut picture)?);
        bench.compare((name, 0.4), (21, 10), ours, || peer.draw())?;

        write_atomic(
            repository().join(format!("target/{name}.png")),
            &picture.image.encode_png(),
        )?;
        let differs = |(a, b): &(&u32, &u32)| {
            a.to_le_bytes()
                .iter()
                .zip(b.to_le_bytes())
                .any(|(a, b)| a.abs_diff(b) > 8)
        };
        let different = picture
            .image
            .pixels
            .iter()
            .zip(&peer.pixels)
            .filter(differs)
            .count();
        assert!(
            different * 100 < peer.pixels.len(),
            "{name}: {different} pixels differ from llvmpipe's"
        );
    }
    Ok(())
}
