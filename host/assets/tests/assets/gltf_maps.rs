//! Normal, metallic-roughness, occlusion and emissive maps, from glTF and from material files.

use std::sync::Arc;

use serde_json::{Value, json};
use vitrine_assets::{AssetLimits, Assets, Filter, Material, SurfaceMap, Wrap};

use crate::{gltf_files::*, support::*};

const MAP: u32 = 0xff80_40c0;

/// The square, with a material whose texture 1 is the file `map`.
fn load(material: Value, map: &[u8], limits: AssetLimits) -> Assets {
    let (mut document, buffer) = square();
    document["materials"][0] = material;
    document["textures"] = json!([{"source": 0}, {"source": 1, "sampler": 0}]);
    document["samplers"] = json!([{"magFilter": 9728, "wrapS": 33648}]);
    document["images"]
        .as_array_mut()
        .unwrap()
        .push(json!({"uri": "map.png"}));
    let model = glb(&document, &buffer);
    build_within(&[("models/m.glb", &model), ("models/map.png", map)], limits).unwrap()
}

fn material_of(assets: &Assets) -> Arc<Material> {
    assets.model("m").unwrap().parts[0]
        .material
        .clone()
        .unwrap()
}

fn warnings(assets: &Assets) -> Vec<String> {
    assets.warnings.iter().map(ToString::to_string).collect()
}

fn all_maps() -> Value {
    json!({
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0},
            "metallicFactor": 0.75,
            "metallicRoughnessTexture": {"index": 1},
        },
        "normalTexture": {"index": 1, "scale": 2},
        "occlusionTexture": {"index": 1, "strength": 0.25},
    })
}

#[test]
fn maps_keep_their_factors_and_samplers() {
    let assets = load(all_maps(), &png(1, &[MAP]), AssetLimits::default());
    assert_eq!(warnings(&assets), [""; 0]);
    let material = material_of(&assets);
    let maps = material.maps.get().unwrap();
    assert_eq!(
        [
            material.metallic,
            maps.normal_scale,
            maps.occlusion_strength
        ],
        [0.75, 2.0, 0.25]
    );
    for map in maps.all().map(Option::unwrap) {
        assert_eq!(map.texture.levels[0].pixels, [MAP]);
        assert_eq!(
            (map.filter, map.texture.wrap),
            (Filter::Nearest, [Wrap::Mirror, Wrap::Repeat])
        );
        assert_eq!(
            (map.uses_second_uvs, map.transform),
            (false, SurfaceMap::IDENTITY)
        );
    }

    let mut unlit = all_maps();
    unlit["extensions"] = json!({"KHR_materials_unlit": {}});
    let assets = load(unlit, &png(1, &[MAP]), AssetLimits::default());
    assert_eq!(material_of(&assets).maps.get(), None);
}

#[test]
fn a_map_s_transform_is_its_own_whatever_the_base_colour_s() {
    let moved = |index: u32, transform: Value| json!({"index": index, "extensions": {"KHR_texture_transform": transform}});
    let base = moved(
        0,
        json!({"offset": [3, 1], "scale": [2, 4], "rotation": 0.5}),
    );
    let material = json!({
        "pbrMetallicRoughness": {"baseColorTexture": base},
        "normalTexture": moved(1, json!({"offset": [0.5, 0], "scale": [8, 6]})),
        "occlusionTexture": {"index": 1},
    });
    let assets = load(material, &png(1, &[MAP]), AssetLimits::default());
    // The file gives this vertex (1, 1).
    let [u, v] = assets.model("m").unwrap().parts[0].mesh.uvs[3];
    let material = material_of(&assets);
    let [normal, _, occlusion] = material.maps.get().unwrap().all();
    let place = |map: Option<&SurfaceMap>| {
        map.unwrap()
            .transform
            .map(|row| row[0] * u + row[1] * v + row[2])
    };
    assert_near(place(normal), [8.5, 6.0], 1e-4);
    assert_near(place(occlusion), [1.0, 1.0], 1e-4);
}

#[test]
fn a_third_set_of_uvs_is_left_out() {
    let mut material = all_maps();
    material["normalTexture"]["texCoord"] = 1.into();
    material["occlusionTexture"]["texCoord"] = 2.into();
    let assets = load(material, &png(1, &[MAP]), AssetLimits::default());
    let material = material_of(&assets);
    let sets = material
        .maps
        .get()
        .unwrap()
        .all()
        .map(|map| map.map(|it| it.uses_second_uvs));
    assert_eq!(sets, [Some(true), Some(false), None]);
    let warnings = warnings(&assets);
    assert!(warnings[0].contains("the UVs that a map names are missing"));
    assert!(warnings[1].contains("its occlusionTexture is ignored: a mesh keeps two sets"));
}

#[test]
fn a_map_that_is_damaged_or_does_not_fit_is_only_a_warning() {
    let usual = AssetLimits::default();
    let large = png(256, &[MAP; 256 * 256]);
    let without = load(
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
        &large,
        usual,
    );
    // There is room for the map and for decoding it, but it would take more than half.
    let bytes = without.held_bytes() + 256 * 256 * 13;
    let mut missing = all_maps();
    for pointer in [
        "/normalTexture",
        "/occlusionTexture",
        "/pbrMetallicRoughness/metallicRoughnessTexture",
    ] {
        missing.pointer_mut(pointer).unwrap()["index"] = 9.into();
    }
    let cases = [
        (
            load(all_maps(), &large[..60], usual),
            "not a valid PNG file",
        ),
        (load(missing, &large, usual), "there is no textures[9]"),
        (
            load(all_maps(), &large, AssetLimits { texels: 4, ..usual }),
            "the 4 texels allowed",
        ),
        (
            load(all_maps(), &large, AssetLimits { bytes, ..usual }),
            "`run_bytes`",
        ),
    ];
    for (assets, cause) in cases {
        let warnings = warnings(&assets);
        assert_eq!(warnings.len(), 3, "{cause}");
        assert!(
            warnings
                .iter()
                .all(|it| it.contains("materials[0]: its") && it.contains(cause)),
            "{warnings:?}"
        );
        assert_eq!(assets.held_bytes(), without.held_bytes());
        let material = material_of(&assets);
        let [normal, metal, occlusion] = material.maps.get().unwrap().all();
        assert_eq!((normal, occlusion), (None, None));
        // It is as rough as its factor says, and no metal.
        assert_eq!(metal.unwrap().texture.levels[0].pixels[0] & 0xffff, 0xff00);
    }

    // Maps that fit are held to `run_bytes`, but leave the run the texels that it had without them.
    let with = load(all_maps(), &large, usual);
    assert_eq!(with.texel_count(), without.texel_count());
    assert!(with.held_bytes() >= without.held_bytes() + 256 * 256 * AssetLimits::TEXEL_BYTES);
}

#[test]
fn a_material_file_names_the_same_maps() {
    let file = br##"{"vitrine": "material/1", "shading": "pbr", "metallic": 0.5,
        "normal_map": "a", "normal_scale": 3, "metallic_roughness_map": "b",
        "occlusion_map": "c", "occlusion_strength": 0.5, "emissive_map": "d", "emissive_strength": 4}"##;
    let images = [1, 2, 3, 4].map(|blue| png(1, &[0xff00_0000 | blue]));
    let assets = build(&[
        ("materials/m.mat.json", file),
        ("textures/a.png", &images[0]),
        ("textures/b.png", &images[1]),
        ("textures/c.png", &images[2]),
        ("textures/d.png", &images[3]),
    ])
    .unwrap();
    let material = assets.material("m").unwrap();
    let maps = material.maps.get().unwrap();
    let glow = material.glow.get().unwrap();
    let blue = |map: Option<&SurfaceMap>| map.unwrap().texture.levels[0].pixels[0] & 255;
    assert_eq!(
        (maps.all().map(blue), blue(glow.map.as_ref())),
        ([1, 2, 3], 4)
    );
    assert_eq!([maps.normal_scale, maps.occlusion_strength], [3.0, 0.5]);
    assert_eq!([material.metallic, material.roughness], [0.5, 1.0]);
    assert_eq!(glow.color.linear, [4.0, 4.0, 4.0, 1.0]);
}

#[test]
fn a_mesh_keeps_the_second_uvs_that_a_map_names() {
    let (mut document, buffer) = square();
    document["materials"][0]["occlusionTexture"] = json!({"index": 0, "texCoord": 1});
    let mut second_uvs = |attributes: Value| {
        document["meshes"][0]["primitives"][0]["attributes"] = attributes;
        let assets = build(&[("models/m.glb", &glb(&document, &buffer))]).unwrap();
        assets.model("m").unwrap().parts[0].mesh.second_uvs.clone()
    };
    let [a, b, c, d] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    assert_eq!(
        second_uvs(json!({"POSITION": 0, "NORMAL": 1, "TEXCOORD_1": 2})),
        [a, b, c, d]
    );
    // Flat normals give each corner a vertex.
    assert_eq!(
        second_uvs(json!({"POSITION": 0, "TEXCOORD_1": 2})),
        [a, b, c, c, b, d]
    );
    assert!(second_uvs(json!({"POSITION": 0, "TEXCOORD_1": 99})).is_empty());
}
