//! PBR, the sky, shadows, haze and post-processing, beside their formulas in `f64`.

use std::f64::consts::PI;
use std::sync::Arc;

use vitrine_assets::{ColorSpace, Material, Paint, Shading, linear_to_srgb};
use vitrine_format::{Camera, Projection};
use vitrine_render::{
    Cascade, Frame, Haze, Instance, Lamp, Mode, Picture, Post, RenderLimits, Renderer, Sky,
    SkyLight, VectorPath, View,
};

use crate::outdoor_scene;
use crate::support::*;

type V = [f64; 3];

fn dot(a: V, b: V) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn along(a: V, b: V, t: f64) -> V {
    [0, 1, 2].map(|axis| a[axis] + b[axis] * t)
}

fn unit(a: V) -> V {
    a.map(|value| value / dot(a, a).sqrt())
}

fn shot(frame: &Frame) -> Vec<u32> {
    let (mut picture, limits) = (Picture::new(false), RenderLimits::default());
    let rendered = Renderer::new(1).render(frame, Mode::Color, &limits, &mut picture);
    rendered.unwrap();
    picture.image.pixels
}

#[track_caller]
fn assert_shows(pixel: u32, light: V) {
    let [_, found @ ..] = pixel.to_be_bytes();
    let expected = light.map(|value| linear_to_srgb(value.clamp(0.0, 1.0) as f32) * 255.0);
    let near = (found.iter().zip(expected)).all(|(&a, b)| (f32::from(a) - b).abs() <= 1.0);
    assert!(near, "{found:?}, expected {expected:?}");
}

const SUN: V = [0.6, 0.3, 0.4];
const SKY: Sky = Sky {
    thickness: 3000.0,
    altitude: 20.0,
    ground: [0.3, 0.32, 0.25],
    backdrop: true,
    aerial: true,
};

/// The radiance and the transmittance of `length` of air, or of all of it.
fn scatter(way: V, length: Option<f64>, steps: [u32; 2]) -> (V, V) {
    let (h, sun, eye) = (3000.0, unit(SUN), [0.0, 300_020.0, 0.0]);
    let to_top =
        |p: V, d: V| (dot(p, d).powi(2) - dot(p, p) + (101.0f64 * h).powi(2)).sqrt() - dot(p, d);
    let density = |p: V| [-7.5, -50.0].map(|k| (k * (dot(p, p).sqrt() / h - 100.0)).exp());
    let (rayleigh, mie) = ([5.8, 13.5, 33.1].map(|b| b * 0.06 / h), 21.0 * 0.06 / h);
    let through = |o: [f64; 2]| rayleigh.map(|b| (-b * o[0] - 1.1 * mie * o[1]).exp());
    let (mu, g) = (dot(way, sun), 0.76f64);
    let phase_r = 3.0 * (1.0 + mu * mu) / (16.0 * PI);
    let phase_m = 3.0 * (1.0 - g * g) * (1.0 + mu * mu)
        / (8.0 * PI * (2.0 + g * g) * (1.0 + g * g - 2.0 * g * mu).powf(1.5));
    let step = length.unwrap_or(to_top(eye, way)) / f64::from(steps[0]);
    let (mut seen, mut sum) = ([0.0; 2], [0.0; 3]);
    for i in 0..steps[0] {
        let p = along(eye, way, (f64::from(i) + 0.5) * step);
        let (here, sun_step) = (density(p), to_top(p, sun) / f64::from(steps[1]));
        seen = [0, 1].map(|k| seen[k] + here[k] * step);
        let total = (0..steps[1]).fold(seen, |o, j| {
            let there = density(along(p, sun, (f64::from(j) + 0.5) * sun_step));
            [0, 1].map(|k| o[k] + there[k] * sun_step)
        });
        for c in 0..3 {
            let scattered = rayleigh[c] * phase_r * here[0] + mie * phase_m * here[1];
            let own = through(here.map(|density| density * step))[c];
            let held = (0.95 / (1.0 - own.ln()) / own).max(1.0);
            sum[c] += 22.0 * through(total)[c] * held * scattered * step;
        }
    }
    (sum, through(seen))
}

fn sky(way: V) -> V {
    let level = scatter(unit([way[0], way[1].max(0.0), way[2]]), None, [8, 4]).0;
    let share = (-way[1]).max(0.0).sqrt();
    [0, 1, 2].map(|c| level[c] + (f64::from(SKY.ground[c]) - level[c]) * share)
}

/// Nine pixels by nine, whose middle one looks from the origin along `way`.
fn looking(way: V) -> Frame {
    let camera = Camera {
        projection: Projection::Perspective { fov_deg: 20.0 },
        near: 0.1,
        far: 1000.0,
        position: [0.0; 3],
        look_at: way.map(|value| value as f32),
    };
    let mut frame = Frame::new(9, 9, camera);
    frame.color_space = ColorSpace::Linear;
    frame.lighting.direction = SUN.map(|value| -value as f32);
    frame
}

/// A wall that faces the eye from `depth` along −z.
fn wall(depth: f32, material: Material) -> Frame {
    let (mut frame, mut instance) = (looking([0.0, 0.0, -1.0]), Instance::PLAIN);
    [instance.matrix[0][3], instance.matrix[1][3]] = [-depth; 2];
    instance.matrix[2][3] = -depth;
    frame.add(
        &quad([2.0 * depth; 2], 1.0),
        &Arc::new(material),
        [instance],
    );
    frame
}

#[test]
fn the_sky_is_its_formula_and_the_sun_a_disc() {
    let zenith = sky([0.0, 1.0, 0.0]);
    assert!((zenith.iter().zip([0.0614, 0.1264, 0.2380])).all(|(a, b)| (a - b).abs() < 1e-3));
    let horizon = sky([-1.0, 0.0, 0.0]);
    assert!(horizon[2] > 0.6 * horizon[0], "{horizon:?} is not pale");
    for way in [
        [0.0, 1.0, 0.0],
        [-1.0, 0.05, 0.0],
        [0.0, 0.3, -1.0],
        [1.0, -0.4, -2.0],
        SUN,
    ] {
        let mut frame = looking(way);
        (frame.effects.sky, frame.lighting.color) = (Some(SKY), [0.0; 3]);
        assert_shows(shot(&frame)[40], sky(unit(way)));
    }
    let mut frame = looking(SUN);
    let dim = Post {
        exposure: 0.01,
        bloom: 0.0,
        fxaa: false,
        ..Post::default()
    };
    (frame.effects.sky, frame.effects.post) = (Some(SKY), Some(dim));
    frame.lighting.color = [1.0; 3];
    let reds: Vec<u32> = shot(&frame).iter().map(|pixel| pixel >> 16 & 255).collect();
    assert!(reds[40] > 150 && reds[41] < 40, "{reds:?}");
}

#[test]
fn the_harmonics_give_the_skys_irradiance() {
    let (mut frame, mut light) = (looking(SUN), SkyLight::default());
    frame.effects.sky = Some(SKY);
    assert!(light.update(&frame, VectorPath::Best) && !light.update(&frame, VectorPath::Best));
    let spiral = (0..2000).map(|i| {
        let (y, turn) = (f64::from(i) / 1000.0 - 0.9995, f64::from(i) * 2.399_963);
        let level = (1.0 - y * y).sqrt();
        [turn.cos() * level, y, turn.sin() * level]
    });
    let samples: Vec<(V, V)> = spiral.map(|way| (way, sky(way))).collect();
    for n in [
        [0.0, 1.0, 0.0],
        [1.0, 0.0, 0.0],
        unit([-1.0, 1.0, 2.0]),
        unit(SUN),
    ] {
        let [x, y, z] = n;
        let terms = [
            1.0,
            x,
            y,
            z,
            x * y,
            y * z,
            z * x,
            x * x - z * z,
            3.0 * y * y - 1.0,
        ];
        for c in 0..3 {
            let each = samples
                .iter()
                .map(|(way, color)| color[c] * dot(*way, n).max(0.0));
            let exact = each.sum::<f64>() / 500.0;
            let ours: f64 = (0..9)
                .map(|k| terms[k] * f64::from(light.harmonics[k][c]))
                .sum();
            assert!((ours - exact).abs() < 0.02, "{n:?}: {ours}, not {exact}");
        }
    }
}

/// For a surface that faces the viewer along +z.
fn direct(albedo: V, metallic: f64, roughness: f64, to_light: V) -> V {
    let (half, q, nl) = (
        unit(along(to_light, [0.0, 0.0, 1.0], 1.0)),
        roughness.powi(4),
        to_light[2],
    );
    let d = q / (PI * (half[2] * half[2] * (q - 1.0) + 1.0).powi(2));
    let g = 0.5 / (nl + (nl * nl * (1.0 - q) + q).sqrt());
    albedo.map(|a| {
        let f0 = 0.04 + (a - 0.04) * metallic;
        let f = f0 + (1.0 - f0) * (1.0 - half[2]).powi(5);
        ((1.0 - f) * (1.0 - metallic) * a / PI + d * g * f) * nl
    })
}

#[test]
fn the_sun_lamps_ambient_light_and_emission_add_up_as_stated() {
    let albedo = [0.8, 0.4, 0.1];
    for (metallic, roughness) in [(0.0, 0.6), (1.0, 0.4), (0.3, 1.0)] {
        let material = Material {
            shading: Shading::Pbr,
            albedo: Paint::as_given([0.8, 0.4, 0.1, 1.0]),
            metallic: metallic as f32,
            roughness: roughness as f32,
            emission: 0.05,
            ..Material::default()
        };
        let mut frame = wall(5.0, material);
        (frame.lighting.color, frame.lighting.ambient) = ([1.5; 3], [0.1; 3]);
        let spot = Lamp::point([0.0, 0.0, -3.0], [3.0; 3], 4.0);
        frame.effects.lamps = vec![
            Lamp::point([0.0, 1.0, -4.0], [2.0; 3], 3.0),
            spot.aimed([0.3, 0.0, -1.0], 0.2, 0.8),
            spot.aimed([1.0, 0.0, 0.0], 0.2, 0.8),
        ];
        let t = (unit([0.3, 0.0, 1.0])[2] - 0.4f64.cos()) / (0.1f64.cos() - 0.4f64.cos());
        let lights = [
            (unit(SUN), 1.5),
            (unit([0.0, 1.0, 1.0]), 2.0 * (7.0f64 / 9.0).powi(2) / 2.0),
            (
                [0.0, 0.0, 1.0],
                3.0 * 0.5625 / 4.0 * t * t * (3.0 - 2.0 * t),
            ),
        ];
        let smooth: f64 = 1.0 - roughness;
        let edge = (smooth * smooth).min(2f64.powf(-9.28)) * smooth + 0.0425 - 0.0275 * roughness;
        let mut sum = albedo.map(|a| {
            let f0 = 0.04 + (a - 0.04) * metallic;
            let b = f0 * (1.04 - 0.572 * roughness - 1.04 * edge) + 1.04 * edge - 0.04;
            0.1 * ((1.0 - f0) * (1.0 - metallic) * a + b + 0.022 * roughness) + 0.05 * a
        });
        for (way, strength) in lights {
            sum = along(sum, direct(albedo, metallic, roughness, way), strength);
        }
        assert_shows(shot(&frame)[40], sum);
    }
}

#[test]
fn haze_and_then_air_tint_an_unlit_surface() {
    let haze = Haze {
        color: [0.1, 0.5, 0.9],
        start: 100.0,
        end: 900.0,
        density: 0.0,
        height: -2.0,
        falloff: 0.25,
    };
    for (density, share) in [(0.0, 0.5), (0.002, 1.0 - (-1.0f64).exp())] {
        let mut frame = wall(500.0, unlit([0.4, 0.4, 0.4, 1.0]));
        (frame.effects.haze, frame.effects.sky) = (Some(Haze { density, ..haze }), Some(SKY));
        let hazy = along([0.4; 3], [-0.3, 0.1, 0.5], share * (-0.5f64).exp());
        let (added, kept) = scatter([0.0, 0.0, -1.0], Some(500.0), [4, 2]);
        assert_shows(
            shot(&frame)[40],
            [0, 1, 2].map(|c| hazy[c] * kept[c] + added[c]),
        );
    }
}

#[test]
fn post_processing_blooms_tone_maps_and_grades_in_order() {
    let mut frame = wall(5.0, unlit([1.2, 0.5, 0.1, 1.0]));
    frame.effects.post = Some(Post {
        exposure: 0.5,
        saturation: 1.2,
        contrast: 0.9,
        ..Post::default()
    });
    let mapped = [1.2, 0.5, 0.1].map(|light: f64| {
        let x = light * (0.5 + 0.25 * (0.7 * 0.7 / 2.0) / 1.2);
        x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)
    });
    let grey = dot(mapped, [0.2126, 0.7152, 0.0722]);
    for pixel in shot(&frame) {
        assert_shows(
            pixel,
            mapped.map(|x| (grey + (x - grey) * 1.2 - 0.5) * 0.9 + 0.5),
        );
    }
}

#[test]
fn fxaa_softens_a_slanted_edge_and_nothing_else() {
    let mut frame = flat(64, 32);
    frame.color_space = ColorSpace::Linear;
    let slope = mesh(&[[-50.0, 0.0, 0.0], [200.0, -50.0, 0.0], [200.0, 50.0, 0.0]]);
    frame.add(&slope, &Arc::new(unlit([1.0; 4])), [Instance::PLAIN]);
    let [hard, soft] = [false, true].map(|fxaa| {
        frame.effects.post = Some(Post {
            bloom: 0.0,
            fxaa,
            ..Post::default()
        });
        shot(&frame)
    });
    let changed: Vec<usize> = (0..hard.len()).filter(|&at| hard[at] != soft[at]).collect();
    assert!(changed.len() > 30, "{}", changed.len());
    for at in changed {
        let edge = 32.0 - ((at % 64) as f32 + 50.5) / 5.0;
        assert!(((at / 64) as f32 + 0.5 - edge).abs() < 1.5, "{at}");
    }
}

#[test]
fn cascades_end_where_stated_and_move_by_whole_texels() {
    let fit = |x: f32| {
        let mut camera = looking(SUN).view.camera;
        (camera.position[0], camera.look_at[0]) = (x, x + 0.6);
        Cascade::fit(&View::new(camera, 1.6), [0.6, 0.8, 0.0], 90.0)
    };
    for (cascade, end) in fit(0.0).iter().zip([9.696, 24.535, 90.0]) {
        assert!((cascade.end - end).abs() < 1e-3);
    }
    for cascade in fit(0.37).iter().chain(&fit(1.91)) {
        let texels = cascade.to_clip[1][3] * 1024.0;
        assert!((texels - texels.round()).abs() < 1e-2, "{texels}");
    }
}

#[test]
fn a_caster_far_out_of_view_shades_a_wall_and_a_wall_does_not_shade_itself() {
    let pbr = Material {
        shading: Shading::Pbr,
        ..Material::default()
    };
    for depth in [3.0, 15.0, 50.0] {
        let mut frame = wall(depth, pbr.clone());
        (frame.lighting.color, frame.lighting.ambient) = ([0.0; 3], [0.1; 3]);
        let dark = shot(&frame);
        frame.lighting.color = [2.0; 3];
        let lit = shot(&frame);
        frame.effects.shadow_distance = Some(60.0);
        frame.casters = [(); 3].map(|()| frame.draws.clone());
        assert_eq!(shot(&frame), lit);

        // It hides the sun from the wall's upper right quarter.
        let mut instance = Instance::PLAIN;
        for (row, shift) in instance
            .matrix
            .iter_mut()
            .zip([600.0, 300.0, 400.0 - depth])
        {
            row[3] = shift;
        }
        frame.add(&quad([depth; 2], 1.0), &Arc::default(), [instance]);
        let caster = frame.draws.pop().unwrap();
        (frame.casters.iter_mut()).for_each(|list| list.push(caster.clone()));
        let shaded = shot(&frame);
        assert_eq!(
            [16, 10, 70].map(|at| shaded[at]),
            [dark[16], lit[10], lit[70]]
        );
        frame.effects.shadow_distance = Some(depth * 0.9);
        assert_eq!(shot(&frame), lit);
    }
}

#[test]
fn an_outdoor_frame_is_the_same_on_any_path_and_threads_and_after_any_other() {
    let (mut picture, limits) = (Picture::new(true), RenderLimits::default());
    let mut renderers = [1, 3].map(Renderer::new);
    renderers[0].path = VectorPath::Plain;
    for seed in 0..4 {
        let frame = outdoor_scene::frame(seed, [131, 77]);
        let fresh = shot(&frame);
        for renderer in &mut renderers {
            let rendered = renderer.render(&frame, Mode::Color, &limits, &mut picture);
            rendered.unwrap();
            assert!(picture.image.pixels == fresh, "seed {seed}");
        }
    }
}
