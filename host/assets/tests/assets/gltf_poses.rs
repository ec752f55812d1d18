//! Skins and morph targets, as a file leaves them.

use std::sync::Arc;

use serde_json::{Value, json};
use vitrine_assets::{Assets, Mesh};

use crate::{gltf_files::*, support::*};

/// The square under an armature that is 3 times as large. Its left side is held by joint 0, its
/// lower right corner by joint 1, and its upper right by both. Joint 1 was bound at x = 1.
fn rigged(change: impl FnOnce(&mut Value)) -> Result<Assets, String> {
    let (mut document, mut buffer) = square();
    let mut add = |bytes: &[u8], mut accessor: Value| {
        buffer.resize(buffer.len().next_multiple_of(4), 0);
        let views = document["bufferViews"].as_array_mut().unwrap();
        accessor["bufferView"] = views.len().into();
        views.push(json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len()}));
        document["accessors"].as_array_mut().unwrap().push(accessor);
        buffer.extend(bytes);
    };
    let fours = json!({"count": 4, "componentType": 5121, "type": "VEC4"});
    add(
        &[0, 9, 9, 9, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0],
        fours.clone(),
    );
    add(
        &[255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 127, 127, 0, 0],
        fours,
    );
    let moved = |x| {
        [
            1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1f32,
        ]
        .map(f32::to_le_bytes)
        .concat()
    };
    add(
        &[moved(0.0), moved(-1.0)].concat(),
        json!({"count": 2, "componentType": 5126, "type": "MAT4"}),
    );
    let attributes = &mut document["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (5.into(), 6.into());
    document["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": 7}]);
    document["nodes"] = json!([
        {"children": [1, 2], "scale": [3, 3, 3]},
        {"mesh": 0, "skin": 0},
        {"children": [3]},
        {"translation": [1, 0, 0]},
    ]);
    document["buffers"][0]["byteLength"] = buffer.len().into();
    change(&mut document);
    build(&[("models/m.glb", &glb(&document, &buffer))])
}

fn mesh(change: impl FnOnce(&mut Value)) -> Arc<Mesh> {
    let assets = rigged(change).unwrap();
    assert!(assets.warnings.is_empty(), "{:?}", assets.warnings);
    assets.model("m").unwrap().parts[0].mesh.clone()
}

#[test]
fn joints_place_a_mesh_and_its_node_does_not() {
    let posed = mesh(|file| {
        file["nodes"][1]["scale"] = json!([0.01, -0.01, 0.01]);
        file["nodes"][3]["translation"] = json!([1, 0, 2]);
    });
    let expected = [[0.0; 3], [3.0, 0.0, 6.0], [0.0, 3.0, 0.0], [3.0, 3.0, 3.0]];
    for (found, expected) in posed.positions.iter().zip(expected) {
        assert_near(*found, expected, 1e-5);
    }
    assert_normals_face_front(&posed);
    let turned = mesh(|file| file["nodes"][2]["rotation"] = json!([0, 1, 0, 0]));
    assert_near(turned.positions[1], [-3.0, 0.0, 0.0], 1e-5);
    assert_near(turned.normals[1], [0.0, 0.0, -1.0], 1e-5);
}

/// Bounds are in the trace, so an exporter's rounding must not move them.
#[test]
fn a_skin_at_rest_changes_no_bit() {
    let at_rest = mesh(|file| file["nodes"][3]["translation"] = json!([1.000_001, 0, 0]));
    assert_eq!(at_rest, mesh(|file| file["nodes"][1]["skin"] = Value::Null));
}

#[test]
fn a_node_s_morph_weights_come_before_its_mesh_s() {
    let corner = |of_node: Value| {
        let morphed = mesh(|file| {
            let mesh = &mut file["meshes"][0];
            mesh["primitives"][0]["targets"] = json!([{"POSITION": 0}, {"POSITION": 1}]);
            mesh["weights"] = json!([0.5, 0]);
            file["nodes"][1]["weights"] = of_node;
        });
        morphed.positions[3]
    };
    assert_near(corner(Value::Null), [4.5, 4.5, 0.0], 1e-5);
    assert_near(corner(json!([0, -2])), [3.0, 3.0, -6.0], 1e-5);
}

#[test]
fn a_broken_skin_is_refused_by_its_place() {
    for (pointer, value, words) in [
        (
            "/skins/0/joints",
            json!([3]),
            "names joint 1, but its skin has 1",
        ),
        (
            "/skins/0/joints",
            json!([2, 3, 3]),
            "skins[0]: it has fewer inverseBindMatrices",
        ),
        ("/skins/0/joints", json!([2, 9]), "there is no nodes[9]"),
        ("/nodes/2/children", json!([0, 3]), "is its own ancestor"),
        ("/nodes/1/skin", json!(1), "there is no skins[1]"),
    ] {
        assert_refused(
            rigged(|file| *file.pointer_mut(pointer).unwrap() = value),
            words,
        );
    }
}
