//! Rigged models, and frames of them in poses.

use std::array::from_fn;
use std::f32::consts::TAU;
use std::sync::Arc;

use serde_json::{Value, json};
use vitrine_assets::{
    AssetLimits, Assets, ColorSpace, Cue, Image, Material, Mesh, Mix, Model, Paint, Part, Pose,
    PosedPart, Shading,
};
use vitrine_format::{Camera, Files, Project, Projection};
use vitrine_render::{Frame, Instance, Lighting, Placed, Queue};

use super::parts::{at, flat, numbers, quad};
use super::sprite_rules::Draw;

/// The model in the first of these files, which lie among the models.
pub fn load(files: &[(&str, &[u8])]) -> Arc<Model> {
    let manifest = br#"{"vitrine": "project/1", "name": "rigs"}"#;
    let all = (files.iter()).map(|&(name, bytes)| (format!("assets/models/{name}"), bytes));
    let all = Files::new(all.chain([("vitrine.json".into(), &manifest[..])])).unwrap();
    let assets = Assets::build(&Project::load(all).unwrap(), &AssetLimits::default()).unwrap();
    assert_eq!(assets.warnings, []);
    let name = files[0].0.split('.').next().unwrap();
    assets.model(name).unwrap().clone()
}

/// The accessors of a glTF file that is being written.
#[derive(Default)]
struct Accessors {
    buffer: Vec<u8>,
    all: Vec<Value>,
}

impl Accessors {
    fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let bytes = values.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        self.add((5126, N, values.len()), bytes)
    }

    fn shorts<const N: usize>(&mut self, values: &[[u16; N]]) -> usize {
        let bytes = values.as_flattened().iter().flat_map(|it| it.to_le_bytes());
        self.add((5123, N, values.len()), bytes)
    }

    fn add(
        &mut self,
        (component, width, count): (u32, usize, usize),
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][width - 1];
        self.all.push(json!({"bufferView": 0, "byteOffset": self.buffer.len(), "componentType": component, "type": kind, "count": count}));
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.all.len() - 1
    }

    /// Loads `document` with one clip of a second. Each track is a node, a path and its two keys.
    fn finish(mut self, mut document: Value, tracks: &[(usize, &str, usize)]) -> Arc<Model> {
        let input = self.floats(&[[0.0], [1.0]]);
        let samplers = tracks
            .iter()
            .map(|track| json!({"input": input, "output": track.2}));
        let channels = (tracks.iter().enumerate()).map(
            |(at, (node, path, _))| json!({"sampler": at, "target": {"node": node, "path": path}}),
        );
        document["animations"] = json!([{"samplers": Value::from_iter(samplers), "channels": Value::from_iter(channels)}]);
        document["asset"] = json!({"version": "2.0"});
        document["accessors"] = self.all.into();
        document["bufferViews"] = json!([{"buffer": 0, "byteLength": self.buffer.len()}]);
        document["buffers"] = json!([{"uri": "m.bin", "byteLength": self.buffer.len()}]);
        load(&[
            ("m.gltf", document.to_string().as_bytes()),
            ("m.bin", &self.buffer),
            ("ripples.png", &ripples()),
        ])
    }
}

/// An image that serves as every kind of map.
fn ripples() -> Vec<u8> {
    let wave = |at: u32| (128.0 + 90.0 * (TAU * at as f32 / 16.0).sin()) as u8;
    let texel = |at: u32| u32::from_be_bytes([255, wave(at), wave(at / 16), 200]);
    let image = Image {
        width: 16,
        height: 16,
        pixels: (0..256).map(texel).collect(),
    };
    image.encode_png()
}

/// A white strip, from (1, 0) to (3, 1), and two joints. In a second, joint 0 doubles its width and
/// joint 1 moves 8 to the right. It holds the right end, and ¼ of the left. A morph target, which
/// goes to a weight of 2, lifts the top by 1.
pub fn strip() -> Arc<Model> {
    let mut data = Accessors::default();
    let [left, right] = [[0.75, 0.25, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]];
    let [still, up] = [[0.0; 3], [0.0, 1.0, 0.0]];
    let primitive = json!({
        "attributes": {
            "POSITION": data.floats(&[[1.0, 0.0, 0.0], [3.0, 0.0, 0.0], [3.0, 1.0, 0.0], [1.0, 1.0, 0.0]]),
            "NORMAL": data.floats(&[[0.0, 0.0, 1.0]; 4]),
            "JOINTS_0": data.shorts(&[[0, 1, 0, 0]; 4]),
            "WEIGHTS_0": data.floats(&[left, right, right, left]),
        },
        "indices": data.shorts(&[0, 1, 2, 0, 2, 3].map(|index| [index])),
        "targets": [{"POSITION": data.floats(&[still, still, up, up])}],
    });
    let tracks = [
        (0, "weights", data.floats(&[[0.0], [2.0]])),
        (1, "scale", data.floats(&[[1.0; 3], [2.0, 1.0, 1.0]])),
        (2, "translation", data.floats(&[still, [8.0, 0.0, 0.0]])),
    ];
    let document = json!({
        "nodes": [{"mesh": 0, "skin": 0}, {}, {}],
        "skins": [{"joints": [1, 2]}],
        "meshes": [{"primitives": [primitive]}],
    });
    data.finish(document, &tracks)
}

/// Tubes with maps, which a clip bends, stretches and swells at random. Their vertices have eight joints, four,
/// one or none, with or without morph targets, and the first is the child of a joint.
pub fn tubes(seed: u64) -> Arc<Model> {
    const JOINTS: usize = 9;
    const ROUND: u16 = 12;
    const RINGS: u16 = 100;
    let mut next = numbers(seed);
    let mut data = Accessors::default();
    let grid = || (0..RINGS).flat_map(|ring| (0..ROUND).map(move |step| (ring, step)));
    let outward = |step: u16| (TAU * f32::from(step) / f32::from(ROUND)).sin_cos();
    let height = |ring: u16| f32::from(ring) / f32::from(RINGS);
    let cells = grid()
        .filter(|&(ring, _)| ring + 1 < RINGS)
        .flat_map(|(ring, step)| {
            let [a, b] = [step, (step + 1) % ROUND].map(|step| ring * ROUND + step);
            [a, b, b + ROUND, a, b + ROUND, a + ROUND].map(|index| [index])
        });
    let indices = data.shorts(&cells.collect::<Vec<_>>());
    let each = |value: &dyn Fn(f32, (f32, f32)) -> [f32; 3]| -> Vec<_> {
        grid()
            .map(|(ring, step)| value(height(ring), outward(step)))
            .collect()
    };
    let normals = data.floats(&each(&|_, (x, z)| [x, 0.0, z]));
    let uvs = [[2.0, -3.0], [1.0, 7.0]].map(|[round, up]| {
        let uv = |(ring, step)| [round * outward(step).0, up * height(ring)];
        data.floats(&grid().map(uv).collect::<Vec<_>>())
    });
    let targets = [3.0, 7.0, 11.0].map(|waves: f32| {
        let swell = each(&|y, (x, z)| [x, 0.0, z].map(|it| it * 0.1 * (waves * y).sin()));
        let tilt = each(&|y, _| [0.0, -(waves * y).cos(), 0.0]);
        json!({"POSITION": data.floats(&swell), "NORMAL": data.floats(&tilt)})
    });

    let mut nodes: Vec<Value> = (1..=JOINTS)
        .map(|child| json!({"children": [child]}))
        .collect();
    let mut meshes = Vec::new();
    let mut tracks = Vec::new();
    for (tube, (holders, is_morphed)) in [(0, false), (8, true), (4, true), (1, false), (0, true)]
        .into_iter()
        .enumerate()
    {
        let place = tube as f32 * 0.6 - 1.2;
        let positions = each(&|y, (x, z)| [place + 0.2 * x, 2.0 * y, 0.2 * z]);
        let mut attributes = json!({"POSITION": data.floats(&positions), "NORMAL": normals});
        attributes["TEXCOORD_0"] = uvs[0].into();
        attributes["TEXCOORD_1"] = uvs[1].into();
        for set in 0..usize::div_ceil(holders, 4) {
            let joints = from_fn::<_, 4, _>(|at| (JOINTS - 1 - 4 * set - at) as u16);
            let weight = |y: f32, nth: usize| {
                if nth < holders {
                    1.1 + (4.0 * y + nth as f32).sin()
                } else {
                    0.0
                }
            };
            let weights =
                grid().map(|(ring, _)| from_fn::<_, 4, _>(|at| weight(height(ring), 4 * set + at)));
            attributes[format!("JOINTS_{set}")] =
                data.shorts(&vec![joints; positions.len()]).into();
            attributes[format!("WEIGHTS_{set}")] = data.floats(&weights.collect::<Vec<_>>()).into();
        }
        let targets = is_morphed.then_some(&targets);
        meshes.push(json!({"primitives": [{"attributes": attributes, "indices": indices, "targets": targets, "material": 0}]}));
        if is_morphed {
            let keys = [0.0, 0.0, 0.0, next() + 0.5, 0.0, -next()].map(|weight| [weight]);
            tracks.push((nodes.len(), "weights", data.floats(&keys)));
        }
        nodes.push(json!({"mesh": tube, "skin": (holders > 0).then_some(0)}));
    }
    for joint in 0..JOINTS {
        let turn = [
            next() * 0.2 - 0.1,
            next() * 0.4 - 0.2,
            next() * 0.2 - 0.1,
            1.0,
        ];
        let scale = [(); 3].map(|()| 0.85 + 0.3 * next());
        let shift = [(); 3].map(|()| 0.1 * next());
        tracks.push((
            joint,
            "rotation",
            data.floats(&[[0.0, 0.0, 0.0, 1.0], turn]),
        ));
        tracks.push((joint, "scale", data.floats(&[[1.0; 3], scale])));
        tracks.push((joint, "translation", data.floats(&[[0.0; 3], shift])));
    }
    let document = json!({
        "nodes": nodes,
        "skins": [{"joints": Value::from_iter(0..JOINTS)}],
        "meshes": meshes,
        "materials": [{
            "pbrMetallicRoughness": {
                "baseColorFactor": [0.8, 0.3, 0.1, 1],
                "metallicFactor": 0.3,
                "metallicRoughnessTexture": {"index": 0, "texCoord": 1},
            },
            "normalTexture": {"index": 0},
            "occlusionTexture": {"index": 0, "texCoord": 1},
        }],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"minFilter": 9729}],
        "images": [{"uri": "ripples.png"}],
    });
    data.finish(document, &tracks)
}

/// A model at a time of one of its clips.
pub fn pose(model: &Model, clip: usize, seconds: f32) -> Pose {
    let mut pose = Pose::default();
    pose.set(model.rig.as_ref().unwrap(), &Mix::of(Cue { clip, seconds }));
    pose
}

/// A model, as entity `id`.
pub fn placed(model: &Model, matrix: [[f32; 4]; 3], id: u32) -> Placed<'_> {
    Placed {
        model,
        material: None,
        matrix,
        tint: [1.0; 4],
        cell: None,
        layer: 0,
        id,
    }
}

/// A model without a rig that has the shape of a pose, worked out in `f64`.
pub fn baked(pose: &Pose) -> Model {
    let bake = |posed: PosedPart| {
        let stored = &posed.part.mesh;
        let normals = (0..stored.positions.len()).map(|vertex| baked_normal(&posed, vertex));
        let mesh = Mesh::new(
            posed.positions().collect(),
            normals.collect(),
            stored.uvs.clone(),
            stored.colors.clone(),
            stored.indices.clone(),
        );
        let second_uvs = stored.second_uvs.clone();
        Part {
            mesh: Arc::new(Mesh {
                second_uvs,
                ..mesh.unwrap()
            }),
            material: posed.part.material.clone(),
        }
    };
    Model::new(pose.parts().map(bake).collect())
}

/// It stays square to the surface: two lines that are square to it are moved, and then crossed.
fn baked_normal(posed: &PosedPart, vertex: usize) -> [f32; 3] {
    type Vector = [f64; 3];
    let cross =
        |a: Vector, b: Vector| [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
    let add = |sum: Vector, by: Vector, weight: f32| {
        from_fn(|axis| sum[axis] + by[axis] * f64::from(weight))
    };
    let turned = |rows: &[[f32; 4]; 3], way: Vector| {
        rows.map(|row| (0..3).map(|axis| f64::from(row[axis]) * way[axis]).sum())
    };
    let deformation = posed.deformation.cloned().unwrap_or_default();
    let mut normal = posed.part.mesh.normals[vertex].map(f64::from);
    for (target, &weight) in deformation.targets.iter().zip(posed.weights) {
        normal = add(normal, target.normals[vertex].map(f64::from), weight);
    }
    let first = cross(normal, [0.3, 0.5, 0.7]);
    let [first, second] = [first, cross(normal, first)].map(|mut line| {
        let sets = &deformation.influences[vertex * deformation.sets..][..deformation.sets];
        if !sets.is_empty() {
            let holders = sets
                .iter()
                .flat_map(|it| it.joints.into_iter().zip(it.weights));
            line = holders.fold([0.0; 3], |sum, (joint, weight)| {
                add(sum, turned(&posed.joints[usize::from(joint)], line), weight)
            });
        }
        turned(&posed.matrix, line)
    });
    cross(first, second).map(|value| value as f32)
}

/// A sunlit floor with shadows, seen from `eye`, and what `add` queues on it.
pub fn stage(
    [width, height]: [u32; 2],
    eye: [f32; 3],
    add: impl FnOnce(&mut Queue, &Frame),
) -> Frame {
    let camera = Camera {
        projection: Projection::Perspective { fov_deg: 40.0 },
        near: 0.5,
        far: 60.0,
        position: eye,
        look_at: [0.0, 1.0, 0.0],
    };
    let mut frame = Frame::new(width, height, camera);
    frame.color_space = ColorSpace::Linear;
    frame.lighting = Lighting {
        direction: [0.6, -0.7, -0.4],
        color: [2.5; 3],
        ambient: [0.25; 3],
    };
    frame.effects.shadow_distance = Some(30.0);
    let mut queue = Queue::default();
    queue.keeps_casters = true;
    queue.begin(0, 60.0);
    add(&mut queue, &frame);
    let grey = Material {
        albedo: Paint::from_linear([0.5, 0.5, 0.5, 1.0]),
        shading: Shading::Pbr,
        ..Material::default()
    };
    let floor = Instance {
        matrix: [
            [1.0, 0.0, 0.0, -20.0],
            [0.0, 0.0, 1.0, 0.0],
            [0.0, -1.0, 0.0, 20.0],
        ],
        ..Instance::PLAIN
    };
    queue.add_mesh(
        &frame.view,
        (&quad([40.0; 2], 1.0), &Arc::new(grey)),
        0,
        floor,
    );
    queue.finish(&mut frame);
    frame
}

/// Four of the [`tubes`], each at its own time: posed, or else [`baked`]. One is mirrored, one is
/// cut by the view's edge, and one shows only its shadow.
pub fn crowd(model: &Model, size: [u32; 2], is_baked: bool) -> Frame {
    let mut places = [
        (-1.5, 0.0, 0.0),
        (2.0, 0.0, -1.0),
        (3.5, 0.0, 2.0),
        (-9.0, 4.0, 3.0),
    ]
    .map(|(x, y, z)| at(x, y, z).matrix);
    places[1][0][0] = -1.0;
    stage(size, [0.0, 3.0, 8.0], |queue, frame| {
        for (id, matrix) in (1..).zip(places) {
            let pose = pose(model, 0, 0.2 * (1 + id) as f32);
            if is_baked {
                queue.add(&frame.view, &placed(&baked(&pose), matrix, id));
            } else {
                queue.add_posed(&frame.view, &placed(model, matrix, id), &pose);
            }
        }
    })
}

/// How many pixels differ by more than `margin` in a channel.
pub fn differing(a: &[u32], b: &[u32], margin: u8) -> usize {
    let differ = |(a, b): &(&u32, &u32)| {
        let mut channels = a.to_le_bytes().into_iter().zip(b.to_le_bytes());
        channels.any(|(a, b)| a.abs_diff(b) > margin)
    };
    a.iter().zip(b).filter(differ).count()
}

/// The [`strip`] at three times, in one draw.
pub fn vertices_go_where_their_targets_and_joints_take_them(draw: Draw) {
    let model = strip();
    let mut frame = flat(12, 8);
    let mut queue = Queue::default();
    queue.begin(0, 60.0);
    for (id, (seconds, y)) in (1..).zip([(0.0, 7.0), (0.5, 4.0), (1.0, 0.0)]) {
        let placed = placed(&model, at(0.0, y, 0.0).matrix, id);
        queue.add_posed(&frame.view, &placed, &pose(&model, 0, seconds));
    }
    queue.finish(&mut frame);
    assert_eq!(frame.draws.len(), 1);
    let row = |row: &[u32]| {
        row.iter()
            .map(|&it| if it == u32::MAX { '#' } else { '.' })
            .collect()
    };
    let rows: Vec<String> = draw(&frame).chunks(12).map(row).collect();
    // The left end is at ¾ · 1.5 + ¼ · 5 = 2.375, and then at ¾ · 2 + ¼ · 9 = 3.75.
    let expected = [
        ".##.........",
        "............",
        "..#####.....",
        "..#####.....",
        "............",
        "....#######.",
        "....#######.",
        "....#######.",
    ];
    assert_eq!(rows, expected);
}

/// With their normals and shadows. Only rounding may part the two.
pub fn a_posed_frame_is_that_of_meshes_deformed_beforehand(draw: Draw) {
    for seed in 0..crate::cases(2) {
        let model = tubes(seed);
        let expected = draw(&crowd(&model, [192, 128], true));
        let wrong = differing(&draw(&crowd(&model, [192, 128], false)), &expected, 2);
        assert!(wrong <= 12, "seed {seed}: {wrong} pixels differ");
    }
}
