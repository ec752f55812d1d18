//! Reads a map of version 2, and gives it the lists that all maps have.

use std::{collections::BTreeMap, sync::Arc};

use super::{PixelMap, PixelObject};
use crate::{
    asset::AssetKind,
    document::Reference,
    error::Location,
    field::Field,
    json::tree::Value,
    map::{MapLayer, MapObject, MapTerrain, TileMap},
    props,
    text::escape,
};

pub(crate) fn is_version_2(root: Field<'_>) -> bool {
    let is_tag =
        |field: Field<'_>| matches!(&field.node.value, Value::String(it) if it == PixelMap::TAG);
    let is_object = matches!(root.node.value, Value::Object(_));
    is_object && (root.any_object().and_then(|it| it.get("vitrine"))).is_some_and(is_tag)
}

pub(crate) fn read(root: Field<'_>) -> Option<TileMap> {
    // Memory has been counted for objects, and serde would take a shorter list in place of one.
    let check = |owner: Field<'_>| {
        owner
            .any_object()?
            .get("props")
            .map_or(Some(()), props::check_size)
    };
    check(root)?;
    for key in ["tiles", "layers", "objects"] {
        if let Some(list) = root.any_object()?.get(key) {
            list.elements()?.try_for_each(check)?;
        }
    }
    let map = serde_json::from_str::<PixelMap>(root.source()).map_err(|it| escape(&it.to_string()));
    let map = match map.and_then(|map| map.check().map(|()| map)) {
        Ok(map) => map,
        Err(why) => return root.fail(why),
    };
    let offset = root
        .any_object()?
        .get("textures")
        .unwrap_or(root)
        .node
        .start;
    let references = map.textures.iter().map(|name| Reference {
        kind: AssetKind::Texture,
        name: name.clone(),
        offset,
    });
    root.document.references.borrow_mut().extend(references);
    let terrains = map.tiles.iter().map(|tile| MapTerrain {
        key: ' ',
        name: tile.name.clone(),
        texture: None,
        material: None,
        tags: tile.tags.clone(),
        at: Location::START,
    });
    let layers = map.layers.iter().map(|layer| MapLayer {
        name: layer.name.clone(),
        cells: Vec::new(),
        z: layer.z,
        layer: 0,
    });
    let file = root.document.file;
    Some(TileMap {
        name: AssetKind::Map.name_of(file).unwrap_or(file).to_owned(),
        file: if map.source.is_empty() {
            file
        } else {
            &map.source
        }
        .to_owned(),
        size: map.size,
        tile: map.grid.cell[0] as f32 / map.pixels_per_unit,
        origin: [0.0; 3],
        terrains: terrains.collect(),
        layers: layers.collect(),
        objects: map.objects.iter().map(|it| in_cells(&map, it)).collect(),
        pixels: Some(Arc::new(map)),
    })
}

/// An object as the columns and rows that it reaches into, held to the map.
fn in_cells(map: &PixelMap, object: &PixelObject) -> MapObject {
    const INSET: f64 = 1.0 / 64.0;
    let [left, top, right, bottom] = object.bounds();
    let right = left.max(right - INSET);
    let bottom = top.max(bottom - INSET);
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
    let cells = corners.map(|corner| map.grid.cell_at(corner));
    let along = |axis: usize| cells.map(|it| it[axis].clamp(0, map.size[axis] as i32 - 1) as u32);
    let at = [0, 1].map(|axis| along(axis).into_iter().fold(u32::MAX, u32::min));
    MapObject {
        name: object.name.clone(),
        at,
        size: [0, 1].map(|axis| along(axis).into_iter().fold(0, u32::max) - at[axis] + 1),
        tags: object.tags.clone(),
        props: BTreeMap::new(),
        written_at: Location::START,
    }
}
