//! Billboards, impostors, labels, lines and the count of draws.

use std::f32::consts::TAU;
use std::sync::Arc;

use vitrine_assets::{Font, Material, Mesh, Model, Part, Shading, Texture, Wrap};
use vitrine_format::{Camera, ColorSpace};
use vitrine_render::{
    Bake, Billboard, DrawCounts, Frame, Instance, Label, LabelText, Look, Placed, Queue,
    RenderError, RenderLimits,
};

use crate::support::{at, deep, flat, pixels, quad, unlit};

fn drawn(mut frame: Frame, add: impl FnOnce(&mut Queue, &mut Frame)) -> Frame {
    let mut queue = Queue::default();
    add(&mut queue, &mut frame);
    queue.finish(&mut frame);
    frame
}

/// The column and row of each pixel that is not black.
fn lit(frame: &Frame) -> Vec<[u32; 2]> {
    let lit = (0..)
        .zip(pixels(frame))
        .filter(|(_, pixel)| pixel << 8 != 0);
    lit.map(|(at, _)| [at % frame.width, at / frame.width])
        .collect()
}

fn seen_from(position: [f32; 3]) -> Frame {
    let camera = Camera {
        position,
        look_at: [0.0; 3],
        ..deep(1, 1).view.camera
    };
    Frame::new(96, 96, camera)
}

#[test]
fn a_billboard_turns_to_the_eye_or_lies_parallel_to_the_screen() {
    let matrix = |upright, position| {
        let billboard = Billboard {
            position,
            size: [2.0, 3.0],
            offset: [0.0, 0.5],
            upright,
            ..Billboard::default()
        };
        let add = |queue: &mut Queue, frame: &mut Frame| {
            queue.add_billboard(&frame.view, &Look::default(), &billboard)
        };
        drawn(seen_from([0.0, 6.0, 8.0]), add).instances[0].matrix
    };
    let close = |got: [[f32; 4]; 3], wanted: [[f32; 4]; 3]| {
        let mut pairs = got.as_flattened().iter().zip(wanted.as_flattened());
        assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-5), "{got:?}");
    };
    // The eye lies along (−0.6, 0, 0.8) from it.
    close(
        matrix(true, [6.0, 0.0, 0.0]),
        [
            [1.6, 0.0, -1.2, 6.0],
            [0.0, 3.0, 0.0, 1.5],
            [1.2, 0.0, 1.6, 0.0],
        ],
    );
    // The screen's up is (0, 0.8, −0.6).
    close(
        matrix(false, [6.0, 0.0, 0.0]),
        [
            [2.0, 0.0, 0.0, 6.0],
            [0.0, 2.4, 1.2, 1.2],
            [0.0, -1.8, 1.6, -0.9],
        ],
    );
}

/// A square tube whose four walls differ in colour.
fn tube() -> Model {
    let corners = [
        [1.0, 1.0],
        [1.0, -1.0],
        [-1.0, -1.0],
        [-1.0, 1.0],
        [1.0, 1.0],
    ];
    let colors = [
        [1.0, 0.0, 0.0, 1.0],
        [0.0, 1.0, 0.0, 1.0],
        [0.0, 0.0, 1.0, 1.0],
        [1.0; 4],
    ];
    let wall = |(ends, color): (&[[f32; 2]], _)| {
        let corner = |(end, y): (usize, f32)| [ends[end][0], y, ends[end][1]];
        let positions = [(0, 0.0), (1, 0.0), (1, 3.0), (0, 3.0)].map(corner).into();
        let mesh = Mesh::new(positions, vec![], vec![], vec![], vec![0, 1, 2, 0, 2, 3]);
        Part {
            mesh: Arc::new(mesh.unwrap()),
            material: Some(Arc::new(unlit(color))),
        }
    };
    Model::new(corners.windows(2).zip(colors).map(wall).collect())
}

#[test]
fn an_impostor_resembles_its_model_from_every_side() {
    let (model, lighting) = (tube(), flat(1, 1).lighting);
    let bake = Bake {
        views: 12,
        pixels: 64,
        pitch: 0.0,
        lighting,
        sky: None,
        color_space: ColorSpace::Direct,
    };
    let image = bake.render((&model, None), &RenderLimits::default(), |_| {
        Ok::<_, RenderError>(())
    });
    let atlas = Arc::new(Texture::new(image.unwrap(), [Wrap::Clamp; 2], false));
    assert_eq!(bake.size(), [256, 192]);
    for (step, turn) in (0..12).flat_map(|step| [(step, 0), (step, 5)]) {
        let [(sin, cos), (s, c)] = [step, turn].map(|step| (step as f32 * TAU / 12.0).sin_cos());
        let matrix = [[c, 0.0, s, 0.0], [0.0, 1.0, 0.0, -1.5], [-s, 0.0, c, 0.0]];
        let placed = Placed {
            model: &model,
            material: None,
            matrix,
            tint: [1.0; 4],
            cell: None,
            layer: 0,
            id: 0,
        };
        let projection = vitrine_format::Projection::Perspective { fov_deg: 3.0 };
        let camera = Camera {
            projection,
            ..seen_from([90.0 * sin, 0.0, 90.0 * cos]).view.camera
        };
        let frame = Frame::new(96, 96, camera);
        let real = drawn(frame.clone(), |queue, frame| {
            queue.add(&frame.view, &placed)
        });
        let fake = drawn(frame, |queue, frame| {
            queue.add_impostor(&frame.view, &placed, &atlas, 12)
        });
        let view = (step + 12 - turn) % 12;
        let [_, _, u, v] = fake.instances[0].uv;
        assert_eq!(
            [(u * 4.0).round(), (v * 3.0).round()],
            [view % 4, view / 4].map(|cell| cell as f32)
        );
        let differing = pixels(&real)
            .into_iter()
            .zip(pixels(&fake))
            .filter(|(a, b)| a != b)
            .count();
        assert!(
            differing * 8 < lit(&real).len(),
            "{differing} pixels differ at {step}, {turn}"
        );
    }
}

fn label<'a>(font: &'a Arc<Font>, text: &'a str) -> Label<'a> {
    Label {
        text: LabelText::Plain(font, 8.0, text),
        position: [32.0, 16.0, 0.0],
        scale: 2.0,
        color: [1.0; 4],
        on_top: false,
        layer: 0,
    }
}

#[test]
fn a_label_is_centred_with_its_baseline_half_an_ascent_down() {
    let font = Arc::new(Font::built_in());
    let frame = drawn(flat(64, 32), |queue, frame| {
        queue
            .add_label(frame, &label(&font, "HH"), |_| Ok::<_, ()>(()))
            .unwrap()
    });
    // Each cell is 16 wide. The ascent is 14, so the baseline is at 9 and the cells span 7 to 23.
    let cells: Vec<_> = (frame.instances.iter())
        .map(|it| [it.matrix[0][3], it.matrix[1][3], it.matrix[0][0]])
        .collect();
    assert_eq!(cells, [[24.0, 15.0, 16.0], [40.0, 15.0, 16.0]]);
    assert!(lit(&frame).len() > 100);
}

#[test]
fn labels_show_neither_earlier_frames_nor_counting() {
    let font = Arc::new(Font::built_in());
    let show = |queue: &mut Queue, texts: [&str; 2], counts: bool| {
        let mut frame = flat(64, 32);
        queue.begin(0, 60.0);
        for text in texts {
            queue
                .add_label(&frame, &label(&font, text), |_| Ok::<_, ()>(()))
                .unwrap();
            if counts {
                assert_eq!(queue.count(&mut frame).draws, 1);
            }
        }
        queue.finish(&mut frame);
        (frame.draws.len(), frame.instances.clone(), pixels(&frame))
    };
    let fresh = show(&mut Queue::default(), ["ab", "cd"], false);
    for earlier in [["ab", "cd"], ["ab", "xd"], ["dc", "ba"]] {
        let mut queue = Queue::default();
        show(&mut queue, earlier, false);
        assert!(
            show(&mut queue, ["ab", "cd"], true) == fresh,
            "after {earlier:?}"
        );
    }
}

#[test]
fn a_line_is_one_pixel_wide_over_what_is_nearer() {
    let wall = (quad([8.0; 2], 1.0), Arc::new(unlit([0.0, 0.0, 0.0, 1.0])));
    let frame = drawn(flat(8, 8), |queue, frame| {
        queue.add_line(frame, [[1.0, 5.5, -5.0], [4.0, 5.5, -5.0]], [1.0; 4]);
        queue.add_line(frame, [[6.5, 2.0, -5.0], [6.5, -50.0, -5.0]], [1.0; 4]);
        queue.add_mesh(&frame.view, (&wall.0, &wall.1), 0, at(0.0, 0.0, 8.0));
    });
    assert_eq!(lit(&frame), [[1, 2], [2, 2], [3, 2], [6, 6], [6, 7]]);
}

#[test]
fn a_frustum_has_twelve_edges_through_its_corners() {
    // With a field of 90° and twice the width, a corner at depth d is (±2d, ±d, −d).
    let lengths = deep(2, 1).view.edges().map(|[a, b]| {
        let squares = (0..3).map(|axis| (a[axis] - b[axis]).powi(2));
        (squares.sum::<f32>().sqrt() * 10.0).round() as u32
    });
    let mut lengths: Vec<_> = lengths.collect();
    lengths.sort_unstable();
    assert_eq!(
        lengths,
        [2, 2, 4, 4, 2000, 2000, 2447, 2447, 2447, 2447, 4000, 4000]
    );
}

#[test]
fn what_is_out_of_view_is_counted_and_still_casts() {
    let (mesh, material) = (
        quad([1.0; 2], 1.0),
        Arc::new(Material {
            shading: Shading::Pbr,
            ..Material::default()
        }),
    );
    let mut frame = deep(8, 8);
    frame.color_space = ColorSpace::Linear;
    let (mut queue, above): (_, Instance) = (Queue::default(), at(0.0, 30.0, -2.0));
    queue.keeps_casters = true;
    for instance in [at(0.0, 0.0, -2.0), at(-1.0, 0.0, -2.0), above] {
        queue.add_mesh(&frame.view, (&mesh, &material), 0, instance);
    }
    assert_eq!(
        queue.count(&mut frame),
        DrawCounts {
            draws: 1,
            instances: 2,
            culled: 1
        }
    );
    frame.effects.shadow_distance = Some(60.0);
    let draws = queue.count(&mut frame).draws;
    queue.finish(&mut frame);
    assert_eq!(draws, 1 + frame.casters.iter().flatten().count() as u64);
    assert!(frame.instances[frame.casters[0][0].instances.clone()].contains(&above));
}
