//! Nodes, clips and the poses that they give.

use std::sync::Arc;

use serde_json::{Value, json};
use vitrine_assets::{AssetLimits, Assets, Cue, Mix, Pose, Rig, Step};
use vitrine_format::Aabb;
use vitrine_testing::Seeded;

use crate::gltf_files::*;
use crate::outside::build_folder;
use crate::support::*;

type File = (Value, Vec<u8>);

/// Adds a clip of one channel.
fn add_clip(file: &mut File, (node, path): (u32, &str), how: &str, times: &[f32], values: &[f32]) {
    let kind = match path {
        "rotation" => "VEC4",
        "weights" => "SCALAR",
        _ => "VEC3",
    };
    let input = add_floats(file, "SCALAR", times);
    let output = add_floats(file, kind, values);
    let clip = json!({
        "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        "samplers": [{"input": input, "output": output, "interpolation": how}],
    });
    let clips = file.0["animations"].as_array().cloned().unwrap_or_default();
    file.0["animations"] = clips.into_iter().chain([clip]).collect();
}

/// The square with a morph target that doubles it. Joint 0 (node 2) holds its left side, joint 1
/// (node 3, bound at x = 1) its lower right corner, and both its upper right. Clip 0 raises joint 1
/// by 2 in a second, clip 1 turns joint 0 a quarter about Z, and clip 2 morphs it.
pub fn animated() -> File {
    let mut file = square();
    let joints = [
        0., 0., 0., 0., 1., 0., 0., 0., 0., 0., 0., 0., 0., 1., 0., 0.,
    ];
    let weights = [
        1., 0., 0., 0., 1., 0., 0., 0., 1., 0., 0., 0., 3., 3., 0., 0.,
    ];
    let moved = |x| {
        [
            1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1.,
        ]
    };
    let joints = add_floats(&mut file, "VEC4", &joints);
    let weights = add_floats(&mut file, "VEC4", &weights);
    let inverses = add_floats(&mut file, "MAT4", &[moved(0.0), moved(-1.0)].concat());
    let primitive = &mut file.0["meshes"][0]["primitives"][0];
    primitive["attributes"]["JOINTS_0"] = joints.into();
    primitive["attributes"]["WEIGHTS_0"] = weights.into();
    primitive["targets"] = json!([{"POSITION": 0}]);
    file.0["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": inverses}]);
    file.0["nodes"] = json!([
        {"children": [1, 2]},
        {"name": "body", "mesh": 0, "skin": 0},
        {"name": "hip", "children": [3]},
        {"name": "knee", "translation": [1, 0, 0]},
    ]);
    let half = 0.5f32.sqrt();
    let raised = [1., 0., 0., 1., 2., 0.];
    let turned = [0., 0., 0., 1., 0., 0., half, half];
    add_clip(&mut file, (3, "translation"), "LINEAR", &[0., 1.], &raised);
    add_clip(&mut file, (2, "rotation"), "LINEAR", &[0., 1.], &turned);
    add_clip(&mut file, (1, "weights"), "LINEAR", &[0., 1.], &[0., 1.]);
    file
}

fn load((document, buffer): &File) -> Assets {
    build(&[("models/m.glb", &glb(document, buffer))]).unwrap()
}

fn rig(file: &File) -> Arc<Rig> {
    let assets = load(file);
    assert_eq!(assets.rig_fault("m"), None);
    assets.model("m").unwrap().rig.clone().unwrap()
}

fn posed(rig: &Arc<Rig>, mix: &Mix) -> Pose {
    let mut pose = Pose::default();
    pose.set(rig, mix);
    pose
}

fn at(clip: usize, seconds: f32) -> Mix {
    Mix::of(Cue { clip, seconds })
}

fn vertices(rig: &Arc<Rig>, mix: &Mix) -> Vec<[f32; 3]> {
    let pose = posed(rig, mix);
    pose.parts().flat_map(|part| part.positions()).collect()
}

#[track_caller]
fn assert_square(rig: &Arc<Rig>, mix: &Mix, expected: [[f32; 2]; 4]) {
    let found = vertices(rig, mix);
    assert_eq!(found.len(), 4);
    for (found, [x, y]) in found.into_iter().zip(expected) {
        assert_near(found, [x, y, 0.0], 1e-5);
    }
}

#[test]
fn vertices_follow_their_joints_by_weight_and_are_morphed_first() {
    let rig = rig(&animated());
    assert_square(
        &rig,
        &Mix::default(),
        [[0., 0.], [1., 0.], [0., 1.], [1., 1.]],
    );
    assert_square(&rig, &at(0, 0.5), [[0., 0.], [1., 1.], [0., 1.], [1., 1.5]]);
    assert_square(&rig, &at(0, 9.0), [[0., 0.], [1., 2.], [0., 1.], [1., 2.]]);
    let mut mix = at(1, 1.0);
    mix.steps.push(Step::Layer {
        cue: Cue {
            clip: 2,
            seconds: 1.0,
        },
        node: rig.find_node("body"),
        share: 0.5,
    });
    assert_square(&rig, &mix, [[0., 0.], [0., 1.5], [-1.5, 0.], [-1.5, 1.5]]);
}

#[test]
fn each_interpolation_has_its_value() {
    let x = |how, values: &[f32], seconds| {
        let mut file = square();
        let values: Vec<_> = values.iter().flat_map(|&x| [x, 0.0, 0.0]).collect();
        add_clip(&mut file, (0, "translation"), how, &[1., 3.], &values);
        rig(&file).place(0, &at(0, seconds))[0][3]
    };
    let times = [0.0, 1.0, 1.5, 3.0, 4.0];
    assert_eq!(times.map(|t| x("STEP", &[2., 6.], t)), [2., 2., 2., 6., 6.]);
    assert_eq!(
        times.map(|t| x("LINEAR", &[2., 6.], t)),
        [2., 2., 3., 6., 6.]
    );
    // A spline gives back any cubic from its ends' values and slopes: here t³, with slopes of 3t².
    let cubic = [99., 1., 3., 27., 27., 99.];
    assert_eq!(
        times.map(|t| x("CUBICSPLINE", &cubic, t)),
        [1., 1., 3.375, 27., 27.]
    );
}

#[test]
fn a_rotation_turns_evenly_and_the_short_way() {
    let (sine, cosine) = 60f32.to_radians().sin_cos();
    for sign in [1.0, -1.0] {
        let mut file = square();
        let keys = [0., 0., 0., 1., 0., 0., sign * sine, sign * cosine];
        add_clip(&mut file, (0, "rotation"), "LINEAR", &[0., 1.], &keys);
        // A quarter of 120°.
        let x_axis = rig(&file).place(0, &at(0, 0.25)).map(|row| row[0]);
        assert_near(x_axis, [0.75f32.sqrt(), 0.5, 0.0], 1e-6);
    }
}

#[test]
fn what_no_joint_holds_follows_its_node_and_eight_joints_count() {
    let mut file = animated();
    let lower_right = [
        0., 0., 0., 0., 1., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0., 0.,
    ];
    let once = add_floats(&mut file, "VEC4", &lower_right);
    let thrice = add_floats(&mut file, "VEC4", &lower_right.map(|it| 3.0 * it));
    let zeros = add_floats(&mut file, "VEC4", &[0.0; 16]);
    let attributes = &mut file.0["meshes"][0]["primitives"][0]["attributes"];
    attributes["WEIGHTS_0"] = once.into();
    attributes["JOINTS_1"] = zeros.into();
    attributes["WEIGHTS_1"] = thrice.into();
    file.0["nodes"][1]["translation"] = json!([5, 0, 0]);
    assert_square(
        &rig(&file),
        &at(0, 1.0),
        [[5., 0.], [1., 0.5], [5., 1.], [6., 1.]],
    );
}

#[test]
fn a_mirrored_skin_keeps_its_front() {
    let mut file = animated();
    file.0["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let model = load(&file).model("m").unwrap().clone();
    let pose = posed(model.rig.as_ref().unwrap(), &Mix::default());
    let part = pose.parts().next().unwrap();
    assert_eq!(part.part.mesh.indices, [0, 2, 1, 2, 3, 1]);
    assert_eq!(part.part.mesh.indices, model.parts[0].mesh.indices);
}

#[test]
fn hiding_a_node_hides_what_is_below_it() {
    let rig = rig(&animated());
    let shown = |node: &str| {
        let hidden = vec![rig.find_node(node).unwrap()];
        let steps = Vec::new();
        posed(&rig, &Mix { steps, hidden }).parts().count()
    };
    assert_eq!(["body", "node_0", "hip"].map(shown), [0, 0, 1]);
}

#[test]
fn names_are_distinct_labels() {
    let mut file = square();
    let long = "é".repeat(40);
    let names = ["a", "a", "", "a#4", "a", "tab\t", &long, &long];
    let nodes = names.map(|name| json!({"name": name}));
    file.0["nodes"] = json!(nodes);
    let cut = ["é".repeat(32), "é".repeat(31) + "#7"];
    let expected = [
        "a", "a#1", "node_2", "a#4", "a#4.2", "tab_", &cut[0], &cut[1],
    ];
    assert_eq!(Vec::from_iter(rig(&file).node_names()), expected);
}

#[test]
fn a_model_that_cannot_be_posed_loads_at_rest_and_says_why() {
    let mut file = animated();
    let falling = add_floats(&mut file, "SCALAR", &[1.0, 0.5]);
    let endless = add_floats(&mut file, "SCALAR", &[0.0, f32::INFINITY]);
    let whole = load(&file);
    let sampler = "/animations/1/samplers/0";
    let target = "/animations/1/channels/0/target";
    let matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    let mut with_cycle = file.0["nodes"].as_array().unwrap().clone();
    with_cycle.extend([json!({"children": [5]}), json!({"children": [4]})]);
    for (object, key, value, words) in [
        (
            sampler,
            "input",
            json!(falling),
            "animations[1].channels[0]: the times in accessors[14] fall from 1 to 0.5",
        ),
        (
            sampler,
            "input",
            json!(endless),
            "element 1 of accessors[15] is not finite",
        ),
        (
            sampler,
            "interpolation",
            json!("CUBICSPLINE"),
            "has 8 numbers, but its 2 times need 24",
        ),
        (sampler, "interpolation", json!("EASY"), "not \"EASY\""),
        (sampler, "output", json!(0), "its type must be VEC4"),
        (target, "node", json!(9), "there is no nodes[9]"),
        (target, "path", json!("colour"), "not \"colour\""),
        (
            "/animations/1/channels/0",
            "sampler",
            json!(1),
            "there is no samplers[1]",
        ),
        (
            "/animations/1",
            "channels",
            json!(7),
            "not a valid glTF file",
        ),
        (
            "/nodes/2",
            "matrix",
            json!(matrix),
            "nodes[2], which has a matrix",
        ),
        (
            "/nodes/1",
            "children",
            json!([3]),
            "nodes[3]: has two parents",
        ),
        ("", "nodes", json!(with_cycle), "is its own ancestor"),
        (
            "/skins/0",
            "joints",
            json!([2]),
            "vertex 1 names joint 1, but its skin has 1",
        ),
    ] {
        let mut broken = file.clone();
        broken.0.pointer_mut(object).unwrap()[key] = value;
        let assets = load(&broken);
        let fault = assets.rig_fault("m").expect(words);
        assert!(fault.msg.contains(words), "{fault}\nlacks: {words}");
        assert_eq!(assets.warnings, std::slice::from_ref(fault));
        let model = assets.model("m").unwrap();
        assert_eq!(model.parts, whole.model("m").unwrap().parts);
        assert!(model.rig.is_none() && assets.held_bytes() < whole.held_bytes());
    }
}

#[test]
fn a_rig_takes_only_the_room_that_is_left() {
    let mut file = animated();
    let limits = AssetLimits {
        vertices: 4,
        ..AssetLimits::default()
    };
    let within = |file: &File| build_within(&[("models/m.glb", &glb(&file.0, &file.1))], limits);
    let assets = within(&file).unwrap();
    assert_eq!((assets.vertex_count(), assets.rig_fault("m")), (4, None));
    // An accessor without a view is all zeros, however long it claims to be. These keys take 16 MB.
    let mut long = file.clone();
    long.0["accessors"][8] = json!({"count": 1_000_000, "componentType": 5126, "type": "SCALAR"});
    long.0["accessors"][9] = json!({"count": 1_000_000, "componentType": 5126, "type": "VEC3"});
    let fits = |bytes| {
        let files = [("models/m.glb", &glb(&long.0, &long.1)[..])];
        let assets = build_within(&files, AssetLimits { bytes, ..limits }).unwrap();
        assets.rig_fault("m").is_none()
    };
    // For a moment they take 28, and a run is left half.
    assert_eq!([50_000_000, 60_000_000].map(fits), [false, true]);
    file.0["accessors"][8] = json!({"count": u32::MAX, "componentType": 5126, "type": "SCALAR"});
    let assets = within(&file).unwrap();
    assert!(assets.rig_fault("m").unwrap().msg.contains("steps of work"));
}

#[test]
fn a_scene_s_clips_and_nodes_are_held_against_its_models() {
    let (document, buffer) = animated();
    let with = |entity: Value| {
        let hero = json!({"name": "hero", "kind": "static", "model": "m"});
        let scene = json!({"vitrine": "scene/1", "camera": "2d", "entities": [hero, entity]});
        let scene = scene.to_string();
        let model = glb(&document, &buffer);
        build(&[
            ("models/m.glb", &model),
            ("scenes/main.scene.json", scene.as_bytes()),
        ])
    };
    let held = json!({"name": "b", "kind": "static", "parent": "hero", "parent_node": "Kne"});
    let words = r#"entities[1].parent_node: the model "m" has no node "Kne"; did you mean "knee"?"#;
    assert_refused(with(held), words);
    let bare = json!({"name": "b", "kind": "static", "hidden_nodes": ["knee"]});
    assert_refused(with(bare), "the entity has no model");
    let loose = json!({"name": "b", "kind": "static", "parent_node": "knee"});
    assert_refused(with(loose), "needs a parent");
    let lost = json!({"name": "b", "kind": "static", "model": "m", "anim": "Run Fast"});
    let warnings = with(lost).unwrap().warnings;
    assert!(
        warnings[0]
            .msg
            .ends_with(r#"it has "clip_0", "clip_1", "clip_2""#)
    );
}

/// Checks what holds for any mix of any rig's clips.
pub fn check_random_mix(rig: &Arc<Rig>, random: &mut Seeded) {
    let share = |random: &mut Seeded| random.below(5) as f32 / 4.0;
    let cue = |random: &mut Seeded| Cue {
        clip: random.below(rig.clips().len()),
        seconds: random.below(150) as f32 / 100.0,
    };
    let step = |random: &mut Seeded| match random.below(2) {
        0 => Step::Fade {
            cue: Some(cue(random)),
            blend: Some((cue(random), share(random))),
            share: share(random),
        },
        _ => Step::Layer {
            cue: cue(random),
            node: Some(random.below(rig.nodes().len())),
            share: share(random),
        },
    };
    let steps = (0..3).map(|_| step(random)).collect();
    let hidden = Vec::new();
    let mix = Mix { steps, hidden };
    let pose = posed(rig, &mix);
    let node = random.below(rig.nodes().len());
    assert_eq!(rig.place(node, &mix), pose.place(node));
    for part in pose.parts() {
        let Aabb { min, max } = part.bounds;
        let size = min
            .iter()
            .chain(&max)
            .fold(1.0, |most, it| it.abs().max(most));
        for point in part.positions() {
            let is_inside = |axis: usize| {
                (min[axis] - 1e-5 * size..=max[axis] + 1e-5 * size).contains(&point[axis])
            };
            assert!(
                (0..3).all(is_inside),
                "{point:?} is outside {min:?} to {max:?}"
            );
        }
    }
}

#[test]
fn a_part_stays_within_its_bounds_and_a_node_alone_is_where_the_pose_has_it() {
    let rig = rig(&animated());
    let mut random = Seeded(1);
    (0..vitrine_testing::cases(300)).for_each(|_| check_random_mix(&rig, &mut random));
}

#[test]
fn others_models_take_the_poses_that_three_js_gives() {
    let Some(outside) = vitrine_testing::outside() else {
        return;
    };
    let folder = outside.join("animation");
    let text = std::fs::read_to_string(folder.join("poses.json")).unwrap();
    let all: serde_json::Map<String, Value> = serde_json::from_str(&text).unwrap();
    let floats = |value: &Value| serde_json::from_value::<[f32; 3]>(value.clone()).unwrap();
    let mut checked = 0;
    for (path, clips) in &all {
        let (subfolder, file) = path.split_once('/').unwrap();
        let assets = build_folder(&folder.join(subfolder), "models/");
        let name = file.split_once('.').unwrap().0.to_lowercase();
        assert_eq!(assets.rig_fault(&name), None);
        let model = assets.model(&name).expect(path);
        let rig = model.rig.as_ref().unwrap();
        let margin = if name == "fox" { 0.01 } else { 0.001 };
        let at_rest = posed(rig, &Mix::default()).exact_bounds();
        assert_near(at_rest.min, model.bounds.min, 10.0 * margin);
        assert_near(at_rest.max, model.bounds.max, 10.0 * margin);
        for clip in clips.as_array().unwrap() {
            let index = clip["index"].as_u64().unwrap() as usize;
            let seconds = |value: &Value| value["seconds"].as_f64().unwrap() as f32;
            assert_near([rig.clips()[index].seconds], [seconds(clip)], 1e-4);
            if let Some(name) = clip["name"].as_str().filter(|name| !name.is_empty()) {
                assert_eq!(rig.find_clip(name), Some(index));
            }
            for expected in clip["poses"].as_array().unwrap() {
                let mix = at(index, seconds(expected));
                let bounds = posed(rig, &mix).exact_bounds();
                assert_near(bounds.min, floats(&expected["min"]), margin);
                assert_near(bounds.max, floats(&expected["max"]), margin);
                let points = vertices(rig, &mix);
                let sum = |axis: usize| points.iter().map(|it| f64::from(it[axis])).sum::<f64>();
                let mean = [0, 1, 2].map(|axis| (sum(axis) / points.len() as f64) as f32);
                assert_near(mean, floats(&expected["mean"]), margin);
                checked += 1;
            }
        }
        let mut random = Seeded(2);
        (0..10).for_each(|_| check_random_mix(rig, &mut random));
    }
    assert!(checked >= 150, "{checked}");
}
