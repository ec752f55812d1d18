//! One picture, however it is made.

use std::sync::Arc;

use vitrine_assets::{
    Alpha, ColorSpace, Filter, Image, Material, Mesh, Paint, Shading, Texture, Wrap,
};
use vitrine_render::{
    Fog, Frame, Instance, Lighting, Mode, Picture, RenderLimits, Renderer, VectorPath,
};

use crate::support::*;

/// Thousands of triangles in every kind of material, with now and then a wild number among them.
fn busy(color_space: ColorSpace) -> Frame {
    let (mut frame, mut plain) = (deep(203, 117), numbers(11));
    frame.color_space = color_space;
    frame.lighting = Lighting {
        direction: [0.3, -1.0, -0.5],
        color: [0.9; 3],
        ambient: [0.2; 3],
    };
    frame.fog = (color_space == ColorSpace::Linear).then_some(Fog {
        color: [0.3; 3],
        start: 2.0,
        end: 12.0,
    });
    let pixels = (0..35 * 20)
        .map(|_| (plain() * u32::MAX as f32) as u32 | 0x55)
        .collect();
    let image = Image {
        width: 35,
        height: 20,
        pixels,
    };
    let mut next = move || match plain() {
        wild if wild < 0.004 => {
            [f32::NAN, -f32::NAN, f32::INFINITY, -1e30][(wild * 1000.0) as usize]
        }
        _ => plain() * 2.0 - 1.0,
    };
    for kind in 0..54 {
        let material = Material {
            shading: [Shading::Vertex, Shading::BlinnPhong, Shading::Unlit][kind % 3],
            alpha: [Alpha::Opaque, Alpha::Blend, Alpha::Cutout(0.3)][kind / 3 % 3],
            texture: Some(Arc::new(Texture::new(
                image.clone(),
                [[Wrap::Clamp, Wrap::Repeat, Wrap::Mirror][kind / 9 % 3]; 2],
                true,
            ))),
            filter: [Filter::Bilinear, Filter::Nearest][kind / 27],
            two_sided: kind % 2 == 0,
            ..Material::default()
        };
        let mut mesh = Mesh::clone(&mesh(&[(); 30].map(|()| [next(), next(), next()])));
        mesh.normals = (0..30).map(|_| [next(), next(), next()]).collect();
        mesh.uvs = (0..30).map(|_| [next() * 3.0, next() * 3.0]).collect();
        mesh.colors = (0..30)
            .map(|_| Paint::as_given([next() + 0.7, 0.8, next() + 0.7, next() + 0.8]))
            .collect();
        let instances = (1..=12).map(|id| Instance {
            id,
            ..at(next() * 9.0, next() * 6.0, next() * 5.0 - 6.0)
        });
        frame.add(&Arc::new(mesh), &Arc::new(material), instances);
    }
    frame
        .overlay
        .line([3.0, 4.0], [190.0, 100.0], 3.0, [1.0, 0.0, 0.0, 0.5]);
    frame
}

#[test]
fn threads_vector_paths_and_details_do_not_change_a_bit() {
    for (frame, mode) in [ColorSpace::Direct, ColorSpace::Linear]
        .map(busy)
        .iter()
        .flat_map(|frame| Mode::ALL.map(|mode| (frame, mode.1)))
    {
        let reference = render(frame, mode);
        assert!(reference.stats.fragments > 20_000, "{:?}", reference.stats);
        for (threads, path, detailed) in [
            (1, VectorPath::Plain, true),
            (2, VectorPath::Plain, false),
            (3, VectorPath::Best, false),
            (7, VectorPath::Best, true),
        ] {
            let (mut renderer, mut picture) = (Renderer::new(threads), Picture::new(detailed));
            renderer.path = path;
            renderer
                .render(frame, mode, &RenderLimits::default(), &mut picture)
                .unwrap();
            assert_eq!(
                (picture.hash(), picture.stats),
                (reference.hash(), reference.stats),
                "{mode:?} {threads} {path:?}"
            );
            let buffers = |picture: &Picture| {
                (
                    picture.depth.clone(),
                    picture.ids.clone(),
                    picture.normals.clone(),
                )
            };
            assert!(!detailed || buffers(&picture) == buffers(&reference));
        }
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (frame, mut renderer, mut picture) = (
        busy(ColorSpace::Linear),
        Renderer::new(1),
        Picture::new(true),
    );
    let mut render = || {
        renderer
            .render(&frame, Mode::Color, &RenderLimits::default(), &mut picture)
            .unwrap()
    };
    assert!(allocation_counter::measure(&mut render).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut render).count_total, 0);
}

/// A detailed picture is textured triangle by triangle, and any other once its tile is drawn.
#[test]
fn texturing_afterwards_changes_no_pixel() {
    let mut next = numbers(17);
    let mut frame = deep(150, 70);
    for kind in 0..60 {
        let [width, height] = [[1, 1], [1, 5], [2, 1], [16, 9], [64, 64]][kind % 5];
        let pixels = (0..width * height).map(|_| (next() * u32::MAX as f32) as u32);
        let image = Image {
            width,
            height,
            pixels: pixels.collect(),
        };
        let wrap = [Wrap::Clamp, Wrap::Repeat, Wrap::Mirror][kind % 3];
        let material = Material {
            // Long runs that wait, between others that cannot.
            alpha: [Alpha::Blend, Alpha::Opaque][usize::from(kind % 29 > 0)],
            filter: [Filter::Nearest, Filter::Bilinear][usize::from(kind % 47 > 0)],
            texture: Some(Arc::new(Texture::new(image, [wrap; 2], true))),
            two_sided: true,
            ..Material::default()
        };
        let mut corner = |()| [next() * 8.0 - 4.0, next() * 4.0 - 2.0, next() * 3.0 - 6.0];
        let mut mesh = Mesh::clone(&mesh(&[(); 6].map(&mut corner)));
        mesh.uvs = (0..6).map(|_| [next() * 3.0 - 1.0, next()]).collect();
        frame.add(&Arc::new(mesh), &Arc::new(material), [Instance::PLAIN]);
    }
    let [detailed, plain] = [true, false].map(|detailed| {
        let (mut picture, limits) = (Picture::new(detailed), RenderLimits::default());
        let rendered = Renderer::new(1).render(&frame, Mode::Color, &limits, &mut picture);
        rendered.unwrap();
        (picture.hash(), picture.stats)
    });
    assert!(plain.1.fragments > 5000, "{:?}", plain.1);
    assert_eq!(plain, detailed);
}
