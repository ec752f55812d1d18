//! What is drawn of a streamed world.

use std::sync::Arc;

use vitrine_assets::{Model, Paint, Part};
use vitrine_format::Color;

use crate::{support::*, worlds::*};

fn triangle_count(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.mesh.indices.len() / 3).sum()
}

fn mesh_bytes(model: &Model) -> usize {
    let parts = model
        .levels
        .iter()
        .flat_map(|it| &it.parts)
        .chain(&model.parts);
    let bytes = |part: &Part| 32 * part.mesh.positions.len() + 4 * part.mesh.indices.len();
    parts.map(bytes).sum()
}

/// Each triangle's corners, and twice the area that it covers as seen from above.
fn faces(parts: &[Part]) -> Vec<([[f32; 3]; 3], f32)> {
    let of = |part: &Part| -> Vec<_> {
        let corners = triangles(&part.mesh).map(|it| it.map(|index| part.mesh.positions[index]));
        let area = |[a, b, c]: [[f32; 3]; 3]| {
            (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])
        };
        corners.map(|it| (it, area(it))).collect()
    };
    parts.iter().flat_map(of).collect()
}

#[test]
fn flat_ground_is_one_quad_that_repeats_its_texture() {
    let assets = assets_with(&format!(r#"{ONE_BIOME},"cell":0.5"#), &[]).unwrap();
    let chunk = assets.world("w").unwrap().chunk([-1, 2]).unwrap();
    let model = chunk.ground_model();
    assert_eq!(
        (chunk.origin, model.bounds.max),
        ([-8.0, 0.0, 16.0], [8.0, 0.0, 8.0])
    );
    assert_eq!((triangle_count(&model.parts), model.levels.len()), (2, 0));
    let Part { mesh, material } = &model.parts[0];
    assert_eq!(mesh.uvs[3], [16.0; 2]);
    assert!(Arc::ptr_eq(
        material.as_ref().unwrap(),
        assets.material("a").unwrap()
    ));
    assert_normals_face_front(mesh);
}

#[test]
fn the_drawn_ground_is_the_one_that_games_stand_on() {
    let world = world(&format!(
        r#"{TWO_BIOMES},"terrain":{{"relief":3,"relief_scale":8,"lod_distance":10}}"#
    ));
    for at in square(1) {
        let chunk = world.chunk(at).unwrap();
        let model = chunk.ground_model();
        let mut skirts = 0;
        for (corners, area) in faces(&model.parts) {
            let [x, y, z] = [0, 1, 2].map(|axis| {
                chunk.origin[axis] + corners.iter().map(|it| it[axis] / 3.0).sum::<f32>()
            });
            if area != 0.0 {
                assert_near([y], [chunk.ground.height(x, z)], 1e-4);
                continue;
            }
            // A skirt faces away from the chunk's middle.
            let [a, b, c] = corners.map(|[x, y, z]| [x - 8.0, y, z - 8.0]);
            let [u, v] = [b, c].map(|it| [0, 1, 2].map(|axis| it[axis] - a[axis]));
            assert!((u[1] * v[2] - u[2] * v[1]) * a[0] + (u[0] * v[1] - u[1] * v[0]) * a[2] > 0.0);
            skirts += 1;
        }
        assert_eq!(skirts, 4 * 16 * 2);
        let distances: Vec<_> = model.levels.iter().map(|it| it.distance).collect();
        assert_eq!(distances, [10.0, 20.0, 40.0, 80.0]);
        for parts in model
            .levels
            .iter()
            .map(|it| &it.parts)
            .chain([&model.parts])
        {
            assert_eq!(faces(parts).iter().map(|it| it.1).sum::<f32>(), 2.0 * 256.0);
        }
        assert!((mesh_bytes(model)..8 * mesh_bytes(model)).contains(&(chunk.held_bytes as usize)));

        let mesh = &model.parts[0].mesh;
        let [x, _, z] = [0, 1, 2].map(|axis| (mesh.positions[0][axis] + chunk.origin[axis]) as i32);
        let y = |x, z| world.natural([x, z]).height as f32 / 1000.0;
        let [across, up, down] = mesh.normals[0];
        let slope = [y(x - 1, z) - y(x + 1, z), y(x, z - 1) - y(x, z + 1)];
        assert_near([2.0 * across / up, 2.0 * down / up], slope, 1e-4);
    }
}

#[test]
fn water_covers_the_cells_with_a_corner_below_it() {
    let world = world(&format!(
        r#"{ONE_BIOME},"features":[{{"name":"l","kind":"lake","cell":[8,8],"radius":2,"roughness":0}}]"#
    ));
    let chunk = world.chunk([0, 0]).unwrap();
    let water = &chunk.ground_model().parts[1..];
    // The nine vertices nearer than 2 are wet, and they touch 4 by 4 cells.
    assert_eq!(faces(water).iter().map(|it| it.1).sum::<f32>(), 2.0 * 16.0);
    let bounds = water[0].mesh.bounds;
    assert_eq!(
        (bounds.min, bounds.max),
        ([6.0, 0.0, 6.0], [10.0, 0.0, 10.0])
    );
    let blue = Paint::from_srgb(Color::rgb(0x3b, 0x76, 0xb0));
    assert_eq!(water[0].material.as_ref().unwrap().albedo, blue);
    assert_eq!(world.chunk([1, 0]).unwrap().ground_model().parts.len(), 1);
}

#[test]
fn flora_is_merged_by_model_and_thins_out_with_distance() {
    let fields = format!(
        r#"{ONE_BIOME},"vegetation":[{{"name":"far","model":"weed","density":1,"cell":[99,0],"radius":5}},
{{"name":"rare","model":"post","density":0.05}},{{"name":"none","model":"missing","density":1}},
{{"name":"all","model":"weed","density":1,"scale":[2,2]}},{{"name":"more","model":"post","density":1}}]"#
    );
    let post = r#"{"vitrine":"model/1","parts":[{"shape":"box","size":[1,1,1]}]}"#;
    let assets = assets_with(&fields, &[("models/post.vmodel", post)]).unwrap();
    let chunk = assets.world("w").unwrap().chunk([0, 0]).unwrap();
    let names: Vec<_> = chunk.flora.iter().map(|it| &*it.model_name).collect();
    assert_eq!(names, ["post", "weed"]);
    assert!((257..290).contains(&chunk.flora[0].plants.len()));
    let weeds = &chunk.flora[1];
    let source = assets.model("weed").unwrap();
    let merged = weeds.model();
    let kept = weeds.plants.iter().filter(|it| it.rank < 1 << 31).count();
    assert!((100..156).contains(&kept));
    assert_eq!(
        triangle_count(&merged.parts),
        256 * triangle_count(&source.parts)
    );
    let [ours, theirs] = [merged, source].map(|it| triangle_count(&it.levels[0].parts));
    assert_eq!(ours, kept * theirs);
    assert_eq!(
        (merged.levels[0].distance, merged.draw_distance),
        (9.0, Some(20.0))
    );
    // Mirrored plants would cancel the others out if they were inside out.
    let share = volume(&merged.parts[0].mesh) / volume(&source.parts[0].mesh);
    assert_near([share], [256.0 * 8.0], 8.0);
    assert_normals_face_front(&merged.parts[0].mesh);
    let bytes = chunk.flora.iter().map(|it| mesh_bytes(it.model()));
    assert!(bytes.sum::<usize>() < chunk.held_bytes as usize);
}
