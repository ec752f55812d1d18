//! `vitrine inspect map`, for a map from Tiled or LDtk.

use std::collections::BTreeMap;

use serde_json::json;
use vitrine_host::assets::tilemap::{Map, Scenery};

use super::findings::Findings;
use super::map::OBJECT;
use super::paint;

/// The side of the mark on an object that has no size.
const LEAST_OUTLINE: i64 = 5;

pub fn inspect(map: &Map, scenery: &Scenery, has_objects: bool) -> Findings {
    let file = scenery.map();
    let mut layers = BTreeMap::new();
    let mut terrains: BTreeMap<_, _> = file.tiles.iter().map(|it| (&it.name, 0u64)).collect();
    let mut tiles = 0;
    let mut flipped = 0;
    let mut values = 0;
    for layer in &file.layers {
        let painted = layers.entry(&layer.name).or_insert(0u64);
        for (count, cell) in layer.cells.runs() {
            let Some((tile, flips)) = cell else { continue };
            let tile = &file.tiles[tile as usize];
            let count = u64::from(count);
            *painted += count;
            *terrains.entry(&tile.name).or_default() += count;
            // Only an IntGrid value has a colour.
            if tile.color.is_some() {
                values += count;
            } else if layer.stamps.is_none() {
                tiles += count;
                flipped += count * u64::from(flips.0 != 0);
            }
        }
        for stamp in layer.stamps.iter().flatten() {
            tiles += 1;
            flipped += u64::from(stamp.1.0 != 0);
        }
    }
    let counts = json!({
        "flipped": flipped,
        "layers": layers,
        "objects": file.objects.len(),
        "size": file.size,
        "terrains": terrains,
        "tiles": tiles,
        "values": values,
    });

    let mut poster = scenery.poster(&map.cells(), 0, has_objects);
    for object in file
        .objects
        .iter()
        .filter(|it| has_objects && it.look.is_none())
    {
        if object.hidden || !file.layers[object.layer as usize].visible {
            continue;
        }
        let [left, top, right, bottom] = object.bounds();
        let [first, last] =
            [[left, top], [right, bottom]].map(|it| poster.place(it).map(|at| at.round() as i64));
        let size = [0, 1].map(|axis| (last[axis] - first[axis]).max(LEAST_OUTLINE));
        let corner = [0, 1].map(|axis| (first[axis] + last[axis] - size[axis]) / 2);
        paint::outline(&mut poster.image, corner, size, OBJECT);
    }
    let picture = poster.image;
    Findings { counts, picture }
}
