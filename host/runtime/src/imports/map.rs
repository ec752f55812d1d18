//! The interface `map`.

use std::borrow::Cow;
use std::collections::BTreeSet;

use vitrine_assets::tilemap::Cell;
use vitrine_format::{Aabb, MapObject, PixelMap, Prop, TileMap};
use vitrine_world::Scalar::{Bool, Integer, Number, Text as Words};

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::footprint::JSON_BYTES;
use crate::map::CurrentMap;
use crate::wit::{Text, Texts, Vec3};
use crate::{buffers, cost};

const INTERFACE: &str = "map";
/// Room for a number's digits, or for the marks around a string.
const LONGEST_NUMBER: usize = 24;
const NO_MAP: &str = "the scene has no map; ask `map.name` first, or load one";

imports!(
    fn name(call: Call) -> Option<Text> {
        let map = call.host.state.map.as_ref();
        Ok(map.map(|map| buffers::text(&map.file(&call.host.content).name)))
    }

    #[cost(ENTITY)]
    fn load(call: Call, name: Option<Text>) -> Result<(), Text> {
        let fuel = call.fuel;
        let host = call.change()?;
        if name.is_some() && host.state.streamed.is_some() {
            return Ok(Err("a world has no map; load a scene first".into()));
        }
        host.state.map = None;
        host.changes.note_map();
        if let Some(name) = &name {
            match CurrentMap::find(&host.content, name) {
                Ok(map) => host.state.map = Some(map),
                Err(refusal) => {
                    fuel.charge(cost::of_unknown_name(name, host.content.project.maps.len()))?;
                    return Ok(Err(refusal));
                }
            }
        }
        let name = Words(name.as_deref().unwrap_or_default());
        (host.world).emit_builtin(&[("event", Words("map_load")), ("map", name)])?;
        call.check_held().map(Ok)
    }

    fn size(call: Call) -> (u32, u32) {
        Ok(file(call)?.size.into())
    }

    fn tile(call: Call) -> f32 {
        Ok(file(call)?.tile)
    }

    fn origin(call: Call) -> Vec3 {
        Ok(file(call)?.origin)
    }

    fn layers(call: Call) -> Texts {
        call.texts(file(call)?.layers.iter().map(|it| &it.name))
    }

    fn bounds(call: Call) -> Aabb {
        call.charge(file(call)?.layers.len(), cost::ITEM)?;
        Ok(current(call)?.bounds(&call.host.content))
    }

    fn props(call: Call) -> Text {
        call.props(pixels(call)?.map(|map| &map.props))
    }

    fn layer_size(call: Call, layer: u32) -> (u32, u32) {
        Ok(size_of(file(call)?, layer_index(call, layer)?).into())
    }

    fn layer_z(call: Call, layer: u32) -> f32 {
        let file = file(call)?;
        Ok(file.origin[2] + item("layer", &file.layers, layer)?.z)
    }

    fn layer_cell(call: Call, layer: u32, x: f32, y: f32) -> (i32, i32) {
        let layer = Some(layer_index(call, layer)?);
        Ok(current(call)?.map.cell_in(layer, [x, y]).into())
    }

    fn layer_center(call: Call, layer: u32, column: i32, row: i32) -> (f32, f32) {
        let layer = Some(layer_index(call, layer)?);
        Ok(current(call)?.map.center_in(layer, [column, row]).into())
    }

    fn layer_props(call: Call, layer: u32) -> Text {
        let layer = layer_index(call, layer)?;
        call.props(pixels(call)?.map(|map| &map.layers[layer].props))
    }

    fn terrain_value(call: Call, terrain: u32) -> u32 {
        item("terrain", &file(call)?.terrains, terrain)?;
        Ok(pixels(call)?.map_or(terrain + 1, |map| map.tiles[terrain as usize].value))
    }

    fn terrain_props(call: Call, terrain: u32) -> Text {
        item("terrain", &file(call)?.terrains, terrain)?;
        call.props(pixels(call)?.map(|map| &map.tiles[terrain as usize].props))
    }

    #[cost(SEARCH)]
    fn neighbours(call: Call, column: i32, row: i32) -> Vec<(i32, i32)> {
        let cells = current(call)?.neighbours(column, row);
        Ok(cells.map(Into::into).collect())
    }

    fn terrains(call: Call) -> Texts {
        call.texts(file(call)?.terrains.iter().map(|it| &it.name))
    }

    fn terrain_tags(call: Call, terrain: u32) -> Texts {
        call.texts(item("terrain", &file(call)?.terrains, terrain)?.tags.iter())
    }

    fn cell(call: Call, x: f32, y: f32) -> (i32, i32) {
        Ok(current(call)?.map.cell_at(x, y).into())
    }

    fn center(call: Call, column: i32, row: i32) -> (f32, f32) {
        Ok(current(call)?.map.center([column, row]).into())
    }

    fn get(call: Call, layer: u32, column: i32, row: i32) -> Option<u32> {
        item("layer", &file(call)?.layers, layer)?;
        Ok(current(call)?.terrain(layer, [column, row]))
    }

    #[cost(SEARCH)]
    fn set(call: Call, layer: u32, column: i32, row: i32, terrain: Option<u32>) {
        let fuel = call.fuel;
        let host = call.change()?;
        let map = host.state.map.as_mut().ok_or_else(|| misuse(NO_MAP))?;
        let file = map.file(&host.content);
        let layer_name = &item("layer", &file.layers, layer)?.name;
        let terrain_name = match terrain {
            Some(terrain) => &item("terrain", &file.terrains, terrain)?.name,
            None => "",
        };
        let cell = terrain.map_or(Cell::EMPTY, Cell::of);
        // A tile that is painted with itself keeps its flips.
        let same = map.cells.get(layer as usize, [column, row]);
        let cell = same.filter(|it| it.terrain() == terrain).unwrap_or(cell);
        let Some(has_changed) = map.cells.set(layer as usize, [column, row], cell) else {
            let [columns, rows] = size_of(file, layer as usize);
            return Err(misuse(format!(
                "the cell ({column}, {row}) is off the {columns} × {rows} map"
            )));
        };
        if !has_changed {
            return Ok(());
        }
        host.changes.note_map();
        // It may copy a chunk, and the tables above it.
        fuel.charge(cost::ENTITY)?;
        host.world.emit_builtin(&[
            ("event", Words("map_set")),
            ("layer", Words(layer_name)),
            ("terrain", Words(terrain_name)),
            ("x", Integer(column.into())),
            ("y", Integer(row.into())),
        ])?;
        call.check_held()
    }

    fn has(call: Call, layer: Option<u32>, column: i32, row: i32, tag: Text) -> bool {
        let mut has = false;
        each_tags(call, layer, [column, row], &mut |tags| {
            has |= tags.iter().any(|own| *own == tag)
        })?;
        Ok(has)
    }

    fn tags(call: Call, layer: Option<u32>, column: i32, row: i32) -> Texts {
        let mut all = BTreeSet::new();
        let mut count = 0;
        each_tags(call, layer, [column, row], &mut |tags| {
            count += tags.len();
            all.extend(tags.iter().cloned());
        })?;
        call.charge(count - all.len(), cost::CALL)?;
        call.texts(all.iter())
    }

    fn objects(call: Call) -> Texts {
        call.texts(file(call)?.objects.iter().map(|it| &it.name))
    }

    fn object_area(call: Call, object: u32) -> (u32, u32, u32, u32) {
        let MapObject { at, size, .. } = item("object", &file(call)?.objects, object)?;
        Ok((at[0], at[1], size[0], size[1]))
    }

    fn object_bounds(call: Call, object: u32) -> Aabb {
        let file = file(call)?;
        item("object", &file.objects, object)?;
        Ok(file.object_bounds(object as usize))
    }

    fn object_tags(call: Call, object: u32) -> Texts {
        call.texts(item("object", &file(call)?.objects, object)?.tags.iter())
    }

    fn object_props(call: Call, object: u32) -> Text {
        let props = &item("object", &file(call)?.objects, object)?.props;
        if let Some(map) = pixels(call)? {
            return call.props(Some(&map.objects[object as usize].props));
        }
        let mut fields = Vec::new();
        let mut bytes = 0;
        for (key, prop) in props {
            let (value, length) = match prop {
                Prop::Text(text) => (Words(text), text.len()),
                Prop::Bool(value) => (Bool(*value), 0),
                Prop::Number(number) => (Number(*number), 0),
            };
            call.charge(
                1,
                cost::CALL + (key.len() + length) as u64 * cost::ESCAPED_BYTE,
            )?;
            fields.push((key.as_str(), value));
            bytes += key.len() + length + LONGEST_NUMBER;
        }
        call.scratch(bytes, JSON_BYTES)?;
        Ok(vitrine_world::print_object(&fields).into())
    }
);

fn current<'a>(call: &'a Call) -> Reply<&'a CurrentMap> {
    call.host.state.map.as_ref().ok_or_else(|| misuse(NO_MAP))
}

fn file<'a>(call: &'a Call) -> Reply<&'a TileMap> {
    Ok(current(call)?.file(&call.host.content))
}

/// What only an editor's map has.
fn pixels<'a>(call: &'a Call) -> Reply<Option<&'a PixelMap>> {
    Ok(file(call)?.pixels.as_deref())
}

fn layer_index(call: &Call, layer: u32) -> Reply<usize> {
    item("layer", &file(call)?.layers, layer).map(|_| layer as usize)
}

fn size_of(file: &TileMap, layer: usize) -> [u32; 2] {
    (file.pixels.as_ref()).map_or(file.size, |map| map.layers[layer].size)
}

/// Visits the tags at a cell of one layer, or else of each.
fn each_tags(
    call: &Call,
    layer: Option<u32>,
    at: [i32; 2],
    visit: &mut dyn FnMut(&[String]),
) -> Reply<()> {
    let map = current(call)?;
    let file = file(call)?;
    let mut look = |tags: Cow<[String]>| {
        let is_copy = matches!(tags, Cow::Owned(_));
        call.charge(
            1 + tags.len(),
            if is_copy { cost::CALL } else { cost::ITEM },
        )?;
        visit(&tags);
        Ok(())
    };
    match layer {
        Some(layer) => {
            item("layer", &file.layers, layer)?;
            look(map.tags(file, layer, at))
        }
        None => map.tags_by_layer(file, at).try_for_each(look),
    }
}

/// One of the map's layers, terrains or objects.
fn item<'a, T>(what: &str, list: &'a [T], index: u32) -> Reply<&'a T> {
    list.get(index as usize).ok_or_else(|| {
        let count = list.len();
        misuse(format!(
            "the map has no {what} {index}; it has {count}, counted from 0"
        ))
    })
}
