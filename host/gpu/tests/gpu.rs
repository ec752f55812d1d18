//! Frames made by hand, on the GPU and in software.

use vitrine_testing::frames::{
    added_light, map_rules, outdoor_scene, parts, rigs, sprite_rules, tolerance,
};

use std::path::Path;
use std::sync::Arc;

use vitrine_assets::{
    Alpha, ColorSpace, Filter, Image, Material, Mesh, Paint, Shading, Texture, Wrap,
};
use vitrine_format::{Camera, Projection};
use vitrine_gpu::{Gpu, GpuError};
use vitrine_render::{Fog, Frame, Instance, Mode, Picture, Queue, RenderLimits, Renderer};

fn gpu() -> Option<Gpu> {
    match Gpu::headless() {
        Err(GpuError::NoAdapter) => {
            vitrine_testing::skip("there is no GPU adapter");
            None
        }
        opened => Some(opened.unwrap()),
    }
}

fn on_gpu(gpu: &mut Gpu, frame: &Frame) -> Image {
    let mut image = Image::default();
    gpu.render(frame).unwrap();
    gpu.read_back(&mut image).unwrap();
    image
}

fn in_software(frame: &Frame) -> Image {
    let (mut picture, limits) = (Picture::new(false), RenderLimits::default());
    let rendered = Renderer::new(1).render(frame, Mode::Color, &limits, &mut picture);
    rendered.unwrap();
    picture.image
}

fn camera() -> Camera {
    Camera {
        projection: Projection::Perspective { fov_deg: 60.0 },
        near: 0.1,
        far: 50.0,
        position: [0.0, 0.0, 4.0],
        look_at: [0.0; 3],
    }
}

fn gradient(wrap: Wrap, shade: u32) -> Arc<Texture> {
    let texel = |at: u32| (255 - at % 16 * 12) << 24 | (at % 16) << 20 | (at / 16) << 12 | shade;
    let image = Image {
        width: 16,
        height: 16,
        pixels: (0..256).map(texel).collect(),
    };
    Arc::new(Texture::new(image, [wrap; 2], true))
}

#[test]
fn odd_sizes_read_back_unsheared() {
    let Some(mut gpu) = gpu() else { return };
    for (width, height) in [(10, 10), (321, 241), (1, 1), (64, 3)] {
        let mut frame = Frame::new(width, height, camera());
        let (right, bottom) = (width as f32 - 1.0, height as f32 - 1.0);
        let column = [right, 0.0, 1.0, height as f32];
        frame.overlay.rect(column, [1.0, 0.0, 0.0, 1.0]);
        frame.overlay.rect([0.0, bottom, 1.0, 1.0], [1.0; 4]);
        let expected = (0..width * height).map(|at| match (at % width, at / width) {
            (0, y) if y == height - 1 => 0xffff_ffff,
            (x, _) if x == width - 1 => 0xffff_0000,
            _ => 0xff00_0000,
        });
        let image = on_gpu(&mut gpu, &frame);
        assert_eq!((image.width, image.height), (width, height));
        assert!(image.pixels.into_iter().eq(expected), "{width}x{height}");
    }
}

#[test]
fn random_materials_and_placements_match_the_software_renderer() {
    let Some(mut gpu) = gpu() else { return };
    let mut state = 7u64;
    let mut random = move || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        (state >> 40) as f32 / (1 << 24) as f32
    };
    for round in 0..24 {
        let mut frame = Frame::new(96, 64, camera());
        frame.color_space = [ColorSpace::Direct, ColorSpace::Linear][round % 2];
        frame.background = [random(), random(), random(), random()];
        frame.lighting.direction = [random() - 0.5, random() - 0.5, -random()];
        (frame.lighting.color, frame.lighting.ambient) = ([0.8, 0.7, 0.6], [0.2, 0.25, 0.3]);
        frame.fog = (round % 3 == 0).then_some(Fog {
            color: [0.5, 0.1, 0.3],
            start: 3.0,
            end: 6.0,
        });
        for _ in 0..3 {
            let mut pick = |count: usize| (random() * count as f32) as usize;
            let wrap = [Wrap::Clamp, Wrap::Repeat, Wrap::Mirror][pick(3)];
            let material = Material {
                texture: (pick(3) > 0).then(|| gradient(wrap, 200)),
                shading: [Shading::Vertex, Shading::BlinnPhong, Shading::Unlit][pick(3)],
                alpha: [Alpha::Opaque, Alpha::Blend, Alpha::Cutout(0.5), Alpha::Add][pick(4)],
                filter: [Filter::Nearest, Filter::Bilinear][pick(2)],
                two_sided: pick(2) == 0,
                albedo: Paint::from_linear([0.9, 0.8, 0.7, 0.9]),
                ..Material::default()
            };
            let mesh = Mesh::new(
                vec![[-1.5, -1.0, 0.0], [1.5, -1.0, 0.0], [0.0, 1.5, 0.0]],
                vec![[-0.3, 0.0, 1.0], [0.3, 0.0, 1.0], [0.0, 0.4, 1.0]],
                vec![[-0.2, 1.2], [1.2, 1.2], [0.5, -0.2]],
                vec![Paint::from_linear([1.0, random(), 1.0, 1.0]); 3],
                vec![],
            );
            let instances = [(); 3].map(|()| {
                let mut sign = || if random() < 0.5 { -1.0 } else { 1.0 };
                let [x, z] = [sign(), sign() * 1.5];
                Instance {
                    matrix: [
                        [x, 0.2, 0.0, random() * 4.0 - 2.0],
                        [0.1, 1.0, 0.0, random() * 2.0 - 1.0],
                        [0.3, 0.0, z, random() * 2.0 - 1.0],
                    ],
                    tint: [1.0, 1.0, random(), 1.0],
                    uv: [0.9, 0.8, 0.1, 0.0],
                    id: 0,
                }
            });
            frame.add(&Arc::new(mesh.unwrap()), &Arc::new(material), instances);
        }
        let (ours, exact) = (on_gpu(&mut gpu, &frame), in_software(&frame));
        let apart = |(a, b): &(&u32, &u32)| {
            let mut channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
            channels.any(|(a, b)| a.abs_diff(b) > 4)
        };
        let wrong = ours.pixels.iter().zip(&exact.pixels).filter(apart).count();
        assert!(wrong < 96 * 64 / 40, "round {round}: {wrong} pixels differ");
    }
}

#[test]
fn outdoor_scenes_match_the_software_renderer() {
    let Some(mut gpu) = gpu() else { return };
    for seed in 0..4 {
        let frame = outdoor_scene::frame(seed, [481, 301]);
        let (ours, exact) = (on_gpu(&mut gpu, &frame), in_software(&frame));
        let apart = |(a, b): &(&u32, &u32)| {
            let mut channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
            channels.any(|(a, b)| a.abs_diff(b) > 4)
        };
        let wrong = ours.pixels.iter().zip(&exact.pixels).filter(apart).count();
        assert!(
            wrong < 481 * 301 / 100,
            "seed {seed}: {wrong} pixels differ"
        );
    }
}

#[test]
fn a_texture_changed_in_place_is_sent_again() {
    let Some(mut gpu) = gpu() else { return };
    let mut texture = gradient(Wrap::Clamp, 0);
    for texel in [0xff11_2233, 0xff44_5566] {
        Arc::make_mut(&mut texture).levels[0].pixels.fill(texel);
        let (mut frame, whole) = (Frame::new(16, 16, camera()), [0.0, 0.0, 16.0, 16.0]);
        let overlay = &mut frame.overlay;
        overlay.image((&texture, Filter::Nearest), whole, whole, [1.0; 4]);
        assert_eq!(on_gpu(&mut gpu, &frame).pixels, [texel; 256]);
    }
}

#[test]
fn a_bad_size_and_a_lost_device_are_errors() {
    let Some(mut gpu) = gpu() else { return };
    let empty = gpu.render(&Frame::new(8, 0, camera()));
    assert!(matches!(empty, Err(GpuError::Size { .. })));
    let frame = Frame::new(8, 8, camera());
    gpu.render(&frame).unwrap();
    gpu.lose_device();
    assert!(matches!(gpu.render(&frame), Err(GpuError::Failed(_))));
    assert!(gpu.read_back(&mut Image::default()).is_err());
}

#[test]
fn a_flood_of_large_triangles_is_not_admitted_and_as_many_small_ones_are() {
    let corners = vec![[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [0.0, 9.0, 0.0]];
    let mesh = Arc::new(Mesh::new(corners, vec![], vec![], vec![], vec![]).unwrap());
    for (scale, admitted) in [(1.0, false), (0.001, true)] {
        let (mut frame, mut instance) = (Frame::new(1000, 1000, camera()), Instance::PLAIN);
        instance.matrix = instance.matrix.map(|row| row.map(|value| value * scale));
        frame.add(&mesh, &Arc::default(), vec![instance; 20_000]);
        let verdict = Renderer::new(1).admit(&frame, &RenderLimits::default());
        assert_eq!(verdict.is_ok(), admitted);
    }
}

fn keeps(rule: fn(sprite_rules::Draw)) {
    if let Some(mut gpu) = gpu() {
        rule(&mut |frame| on_gpu(&mut gpu, frame).pixels);
    }
}

#[test]
fn a_cell_shows_no_other_s_texels() {
    keeps(sprite_rules::a_cell_shows_no_other_s_texels);
}

#[test]
fn at_one_to_one_each_texel_shows_once() {
    keeps(sprite_rules::at_one_to_one_each_texel_shows_once);
}

#[test]
fn clear_texels_darken_no_edge() {
    keeps(sprite_rules::clear_texels_darken_no_edge);
}

#[test]
fn an_opaque_texture_s_mip_levels_ignore_alpha() {
    keeps(sprite_rules::an_opaque_texture_s_mip_levels_ignore_alpha);
}

#[test]
fn a_glow_shows_in_the_dark_where_its_map_is_bright() {
    keeps(sprite_rules::a_glow_shows_in_the_dark_where_its_map_is_bright);
}

#[test]
fn added_light_is_dimmed_by_fog_and_takes_none_of_its_colour() {
    let Some(mut gpu) = gpu() else { return };
    for is_physical in [false, true] {
        let pixel = on_gpu(&mut gpu, &added_light::frame(is_physical)).pixels[0];
        let expected = added_light::EXPECTED.to_be_bytes();
        let mut channels = pixel.to_be_bytes().into_iter().zip(expected);
        assert!(channels.all(|(a, b)| a.abs_diff(b) <= 1), "{pixel:08x}");
    }
}

#[test]
fn a_normal_map_bends_the_normal_along_the_uvs() {
    keeps(map_rules::a_normal_map_bends_the_normal_along_the_uvs);
}

#[test]
fn blue_scales_metallic_and_green_roughness_as_stored() {
    keeps(map_rules::blue_scales_metallic_and_green_roughness_as_stored);
}

#[test]
fn occlusion_dims_only_ambient_light() {
    keeps(map_rules::occlusion_dims_only_ambient_light);
}

#[test]
fn a_map_has_its_own_uvs() {
    keeps(map_rules::a_map_has_its_own_uvs);
}

#[test]
fn vertices_go_where_their_targets_and_joints_take_them() {
    keeps(rigs::vertices_go_where_their_targets_and_joints_take_them);
}

#[test]
fn a_posed_frame_is_that_of_meshes_deformed_beforehand() {
    keeps(rigs::a_posed_frame_is_that_of_meshes_deformed_beforehand);
}

/// Leaves both pictures in `target/tmp`, and returns the GPU's.
#[track_caller]
fn assert_agree(gpu: &mut Gpu, frame: &Frame, name: &str) -> Image {
    let ours = on_gpu(gpu, frame);
    let exact = in_software(frame);
    for (renderer, image) in [("gpu", &ours), ("software", &exact)] {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{renderer}.png"));
        std::fs::write(path, image.encode_png()).unwrap();
    }
    let apart = tolerance::difference(&ours, &exact);
    assert!(tolerance::agree(apart), "{name}: {apart:?}");
    ours
}

#[test]
fn the_renderers_agree_on_posed_meshes_with_maps() {
    let Some(mut gpu) = gpu() else { return };
    assert_agree(
        &mut gpu,
        &rigs::crowd(&rigs::tubes(3), [640, 400], false),
        "tubes",
    );
}

#[test]
fn the_table_of_poses_grows_past_one_row_and_serves_a_small_frame_again() {
    let Some(mut gpu) = gpu() else { return };
    let model = rigs::strip();
    let [early, late] = [0.0, 1.0].map(|seconds| rigs::pose(&model, 0, seconds));
    // Each takes six entries, and a row has 8192.
    for count in [1, 3000, 2] {
        let mut frame = parts::flat(12, 4);
        let mut queue = Queue::default();
        queue.begin(0, 60.0);
        let placed = rigs::placed(&model, Instance::PLAIN.matrix, 1);
        for pose in std::iter::repeat_n(&early, count).chain([&late]) {
            queue.add_posed(&frame.view, &placed, pose);
        }
        queue.finish(&mut frame);
        let pixels = on_gpu(&mut gpu, &frame).pixels;
        // The early strip has 2 by 1 pixels, and the late one 7 by 3.
        assert_eq!(pixels.iter().filter(|&&it| it == u32::MAX).count(), 23);
    }
}

#[test]
fn the_renderers_agree_on_the_fox_and_the_mage_in_mid_stride() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let Some(mut gpu) = gpu() else { return };
    for (name, path, clip, size) in [
        ("fox", "fox/Fox.glb", "Run", 0.025),
        ("mage", "kaykit/Mage.glb", "Running_A", 0.9),
    ] {
        let file = std::fs::read(outside.join("animation").join(path)).unwrap();
        let model = rigs::load(&[("m.glb", &file)]);
        let clip = model.rig.as_ref().unwrap().find_clip(clip).unwrap();
        let frame_at = |times: [f32; 2]| {
            rigs::stage([640, 400], [6.0, 3.0, 3.5], |queue, frame| {
                for (id, (seconds, [x, z])) in
                    (1..).zip(times.into_iter().zip([[-1.2, 0.9], [0.8, -1.3]]))
                {
                    let mut matrix = parts::at(x, 0.0, z).matrix;
                    (0..3).for_each(|axis| matrix[axis][axis] = size);
                    let pose = rigs::pose(&model, clip, seconds);
                    queue.add_posed(&frame.view, &rigs::placed(&model, matrix, id), &pose);
                }
            })
        };
        let frame = frame_at([0.2, 0.55]);
        let ours = assert_agree(&mut gpu, &frame, name);
        // The tolerance tells one moment of a stride from the next.
        let later = in_software(&frame_at([0.25, 0.6]));
        assert!(
            !tolerance::agree(tolerance::difference(&ours, &later)),
            "{name}"
        );
    }
}
