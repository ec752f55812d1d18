//! Each feature of glTF, and each way to get it wrong.

use std::sync::Arc;

use serde_json::{Value, json};
use vitrine_assets::{Alpha, Assets, Filter, Part, Shading, Wrap};

use crate::{gltf_files::*, support::*};

const PRIMITIVE: &str = "/meshes/0/primitives/0";

/// The square with `changes`, each a JSON pointer and the fields to set there, beside `files`.
fn changed(changes: &[(&str, Value)], files: &[(&str, &[u8])]) -> Result<Assets, String> {
    let (mut document, buffer) = square();
    for (pointer, fields) in changes {
        let object = document
            .pointer_mut(pointer)
            .unwrap()
            .as_object_mut()
            .unwrap();
        object.extend(fields.as_object().unwrap().clone());
    }
    build(
        &[
            files,
            &[("models/kit/My Square.GLB", &glb(&document, &buffer))],
        ]
        .concat(),
    )
}

fn first_part(assets: Result<Assets, String>) -> Part {
    assets.unwrap().model("my_square").unwrap().parts[0].clone()
}

fn part(changes: &[(&str, Value)]) -> Part {
    first_part(changed(changes, &[]))
}

#[test]
fn interleaved_and_normalised_attributes_are_read() {
    let Part { mesh, material } = part(&[]);
    assert_eq!(mesh.indices, [0, 1, 2, 2, 1, 3]);
    assert_eq!(
        (mesh.positions[1], mesh.normals[1], mesh.uvs[1]),
        ([1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0])
    );
    assert_near(mesh.colors[0].linear, [1.0, 0.2157, 0.0, 1.0], 1e-3);
    assert_near(mesh.colors[0].direct, [1.0, 0.502, 0.0, 1.0], 1e-3);
    let texture = material.unwrap().texture.clone().unwrap();
    assert_eq!(
        (texture.wrap, texture.levels[1].pixels[0]),
        ([Wrap::Repeat; 2], 0xff11_2233)
    );
    assert_eq!(
        part(&[(PRIMITIVE, json!({"material": null}))]).material,
        None
    );
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let stored = part(&[("/accessors/0", json!({"sparse": sparse()}))]);
    assert_eq!(
        stored.mesh.positions[2..],
        [[0.0, 1.0, 0.0], [4.0, 5.0, 0.0]]
    );
    let zeros = part(&[(
        "/accessors/0",
        json!({"sparse": sparse(), "bufferView": null}),
    )]);
    assert_eq!(zeros.mesh.positions[2..], [[0.0; 3], [4.0, 5.0, 0.0]]);
}

#[test]
fn only_vertices_in_use_are_kept() {
    let mesh = part(&[("/accessors/4", json!({"byteOffset": 3, "count": 3}))]).mesh;
    assert_eq!(
        (&mesh.indices[..], mesh.positions[0]),
        (&[1, 0, 2][..], [1.0, 0.0, 0.0])
    );
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let corners = |mode| {
        part(&[(PRIMITIVE, json!({"mode": mode, "indices": null}))])
            .mesh
            .indices
            .clone()
    };
    assert_eq!(corners(5), [0, 1, 2, 1, 3, 2]);
    assert_eq!(corners(6), [1, 2, 0, 2, 3, 0]);
}

#[test]
fn mirrored_nodes_keep_their_fronts() {
    let mesh = part(&[
        (
            "/nodes/0",
            json!({"rotation": [0, 0.707, 0, 0.707], "translation": [10, 0, 0]}),
        ),
        (
            "/nodes/1",
            json!({"matrix": [-2,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,3,1]}),
        ),
    ])
    .mesh;
    assert_near(mesh.positions[3], [13.0, 1.0, 2.0], 1e-5);
    assert_near(mesh.normals[0], [1.0, 0.0, 0.0], 1e-5);
    assert_normals_face_front(&mesh);
}

#[test]
fn emission_has_its_own_colour_strength_and_map() {
    let glow = |fields| {
        part(&[("/materials/0", fields)])
            .material
            .unwrap()
            .glow
            .get()
            .cloned()
    };
    assert_eq!(glow(json!({"emissiveTexture": {"index": 0}})), None);
    let strength = json!({"KHR_materials_emissive_strength": {"emissiveStrength": 4}});
    let plain = glow(json!({"emissiveFactor": [0, 0.5, 1], "extensions": strength})).unwrap();
    assert_eq!(
        (plain.color.linear, &plain.map),
        ([0.0, 2.0, 4.0, 1.0], &None)
    );
    let mapped = |set| {
        glow(json!({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0, "texCoord": set}}))
    };
    assert_eq!(
        mapped(0).unwrap().map.as_ref().unwrap().texture.levels[0].pixels[0],
        0xff11_2233
    );
    assert!(mapped(1).unwrap().map.as_ref().unwrap().uses_second_uvs);
}

#[test]
fn lights_may_be_required() {
    let lights = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    let lit = part(&[
        (
            "",
            json!({"extensionsRequired": ["KHR_lights_punctual"], "extensions": lights}),
        ),
        (
            "/nodes/0",
            json!({"extensions": {"KHR_lights_punctual": {"light": 0}}}),
        ),
    ]);
    assert_eq!(lit.mesh, part(&[]).mesh);
}

#[test]
fn materials_and_samplers_carry_over() {
    let transform = json!({"offset": [10, 20], "scale": [2, 3], "rotation": std::f32::consts::FRAC_PI_2, "texCoord": 1});
    let Part { mesh, material } = part(&[
        (
            PRIMITIVE,
            json!({"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_1": 2}}),
        ),
        (
            "/samplers/0",
            json!({"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}),
        ),
        (
            "/materials/0",
            json!({
                "alphaMode": "MASK",
                "alphaCutoff": 0.25,
                "doubleSided": true,
                "extensions": {"KHR_materials_unlit": {}},
                "pbrMetallicRoughness": {
                    "baseColorFactor": [0.5, 0, 1, 0.75],
                    "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}},
                },
            }),
        ),
    ]);
    assert_near(mesh.uvs[3], [13.0, 18.0], 1e-5);
    let material = material.unwrap();
    assert_eq!(material.albedo.linear, [0.5, 0.0, 1.0, 0.75]);
    assert_eq!(
        (
            material.alpha,
            material.shading,
            material.filter,
            material.two_sided
        ),
        (Alpha::Cutout(0.25), Shading::Unlit, Filter::Nearest, true)
    );
    let texture = material.texture.as_ref().unwrap();
    assert_eq!(
        (texture.wrap, texture.levels.len()),
        ([Wrap::Clamp, Wrap::Mirror], 1)
    );
}

#[test]
fn uris_reach_any_asset() {
    let assets = changed(
        &[
            ("/buffers/0", json!({"uri": "./a%20b.bin"})),
            ("/images/0", json!({"uri": "../../art/caf%C3%A9.jpg"})),
        ],
        &[
            ("models/kit/a b.bin", &square().1),
            ("art/café.jpg", &jpeg()),
        ],
    );
    let texture = first_part(assets)
        .material
        .unwrap()
        .texture
        .clone()
        .unwrap();
    assert_eq!(texture.levels[0].pixels, [0xffc0_c0c0; 64]);
}

#[test]
fn models_share_an_equal_image() {
    let (document, buffer) = square();
    let assets = changed(&[], &[("models/twin.glb", &glb(&document, &buffer))]).unwrap();
    let texture = |name| {
        assets.model(name).unwrap().parts[0]
            .material
            .as_ref()
            .unwrap()
            .texture
            .clone()
            .unwrap()
    };
    assert!(Arc::ptr_eq(&texture("twin"), &texture("my_square")));
    assert_eq!(assets.texel_count(), 4);
}

#[test]
fn what_is_left_out_is_warned_about() {
    let assets = changed(&[(PRIMITIVE, json!({"mode": 1}))], &[]).unwrap();
    let warnings: Vec<_> = assets
        .warnings
        .iter()
        .map(|warning| warning.msg.split(", so").next().unwrap())
        .collect();
    assert_eq!(
        warnings,
        [
            "its scene has no triangles",
            "points and lines are not supported",
        ]
    );
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let huge = png_claiming(1 << 30, 9);
    let files: [(&str, &[u8]); 3] = [
        ("models/kit/empty.bin", b""),
        ("models/kit/short.bin", b"abc"),
        ("models/kit/huge.png", &huge),
    ];
    let uri = |uri| ("/buffers/0", json!({"uri": uri}));
    for (change, cause) in [
        (
            uri("gone.bin"),
            r#"buffers[0]: there is no file "assets/models/kit/gone.bin""#,
        ),
        (
            uri("empty.bin"),
            r#""assets/models/kit/empty.bin" is empty, but should have"#,
        ),
        (uri("short.bin"), "has 3 bytes, but should have"),
        (
            uri("../../../../a.bin"),
            r#"the URI "../../../../a.bin" leaves the project"#,
        ),
        (
            uri("%2e%2e/%2e%2e/%2e%2e/%2e%2e/a.bin"),
            "leaves the project",
        ),
        (
            uri("https://example.invalid/a.bin"),
            "is remote or absolute",
        ),
        (uri("/a.bin"), "is remote or absolute"),
        (
            uri("data:application/octet-stream;base64,?"),
            "its data URI is damaged",
        ),
        (
            ("/images/0", json!({"uri": "huge.png"})),
            r#"huge.png": the image claims to be 1073741824 by 9"#,
        ),
        (
            (
                "",
                json!({"extensionsRequired": ["KHR_draco_mesh_compression"]}),
            ),
            r#""KHR_draco_mesh_compression" is not supported"#,
        ),
        (
            ("/asset", json!({"version": "1.0"})),
            r#"must be "2.0", not "1.0""#,
        ),
        (
            ("/nodes/1", json!({"children": [0]})),
            "nodes[0]: is its own ancestor",
        ),
        (
            ("/nodes/1", json!({"mesh": 7})),
            "there is no meshes[7]; the file has 1",
        ),
        (
            ("/nodes/1", json!({"mesh": "a"})),
            "not a valid glTF file: invalid type",
        ),
        (
            (
                "/nodes/1",
                json!({"scale": [3e38, 1, 1], "translation": [3e38, 0, 0]}),
            ),
            "positions[1] is not finite",
        ),
        (
            ("/accessors/0", json!({"count": 5})),
            "POSITION: accessors[0]: its 5 elements run past the end",
        ),
        (
            ("/accessors/0", json!({"count": 3})),
            "indices[5] is 3, but there are only 3 vertices",
        ),
        (
            ("/accessors/0", json!({"type": "MAT4"})),
            "its type must be VEC3",
        ),
        (
            ("/accessors/1", json!({"count": 3})),
            "NORMAL has 3 elements, but POSITION has 4",
        ),
        (
            (
                "/accessors/4",
                json!({"count": 4_000_000_000u32, "bufferView": null}),
            ),
            "past the 4000000 vertices allowed",
        ),
        (
            ("/bufferViews/0", json!({"byteOffset": u64::MAX})),
            "bufferViews[0] runs past the end of its buffer",
        ),
    ] {
        let result = changed(&[change], &files);
        assert_refused(result.clone(), "assets/models/kit/My Square.GLB:1:1: ");
        assert_refused(result, cause);
    }
    assert_refused(
        build(&[("models/a.glb", b"glTF\x02\0\0\0\xff\0\0\0")]),
        "the GLB file is cut short",
    );
}

#[test]
fn shared_nodes_cannot_multiply_work_without_limit() {
    let mut nodes: Vec<_> = (1..60)
        .map(|next| json!({"children": [next, next]}))
        .collect();
    nodes.push(json!({}));
    assert_refused(
        changed(&[("", json!({"nodes": nodes}))], &[]),
        "steps of work allowed",
    );
}
