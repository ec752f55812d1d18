//! `vitrine inspect map`.

use std::collections::BTreeMap;

use serde_json::json;
use vitrine_format::{AssetKind, MapObject, Project, TileMap};
use vitrine_host::assets::{Texture, tilemap::Map};

use super::findings::{Findings, Problems};
use super::paint;

const LONGEST_SIDE: u32 = 4096;
/// For a map whose textures are tiny or missing.
const LEAST_CELL: u32 = 8;
pub const OBJECT: u32 = 0xffff_30ff;

pub fn inspect(
    project: &Project,
    file: &TileMap,
    map: &Map,
    has_objects: bool,
    problems: &mut Problems,
) -> Findings {
    let materials = file.terrains.iter().filter_map(|it| it.material.as_deref());
    let materials = materials.filter_map(|it| project.path(AssetKind::Material, it));
    problems.add_missing(project, materials);
    for (index, object) in file.objects.iter().enumerate() {
        if let Some(other) = file.objects[..index].iter().find(|it| overlap(it, object)) {
            let msg = format_args!(
                "objects[{index}]: {:?} overlaps {:?}",
                object.name, other.name
            );
            problems.warn(object.written_at, msg);
        }
    }

    let mut by_value = vec![0u64; 1 + file.terrains.len()];
    let mut layers = BTreeMap::new();
    for layer in &file.layers {
        let painted = layer.cells.iter().filter(|&&value| value != 0);
        layers.insert(&layer.name, painted.clone().count());
        painted.for_each(|&value| by_value[usize::from(value)] += 1);
    }
    let names = file.terrains.iter().map(|terrain| &terrain.name);
    let terrains: BTreeMap<_, _> = names.zip(&by_value[1..]).collect();
    let counts = json!({
        "layers": layers,
        "objects": file.objects.len(),
        "size": file.size,
        "terrains": terrains,
        "tiles": by_value.iter().sum::<u64>(),
    });

    let largest = LONGEST_SIDE / file.size[0].max(file.size[1]);
    let cell = map.cell_texels().max(LEAST_CELL).min(largest);
    let mut picture = map.picture(&map.cells(), cell, &first_frame);
    for object in file.objects.iter().filter(|_| has_objects) {
        let [corner, size] = [object.at, object.size].map(|it| it.map(|at| i64::from(at * cell)));
        paint::outline(&mut picture, corner, size, OBJECT);
    }
    Findings { counts, picture }
}

/// What a sheet shows at tick 0.
fn first_frame(texture: &Texture) -> u16 {
    let clip = texture.play.as_ref().and_then(|it| texture.clips.get(it));
    clip.map_or(0, |clip| clip.frames[0])
}

fn overlap(a: &MapObject, b: &MapObject) -> bool {
    (0..2).all(|axis| {
        a.at[axis] < b.at[axis] + b.size[axis] && b.at[axis] < a.at[axis] + a.size[axis]
    })
}
