//! Tile map files: layers of cells, each empty or painted with a terrain.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::{Value as Json, json};

use crate::{
    asset::AssetKind,
    error::{FileErrors, Location},
    field::{Field, Object},
    geometry::Aabb,
    json::tree::Value,
    pixel_map::{self, PixelMap},
    source,
    table::{
        Custom, Integer, MATERIAL_NAME, NAME, Number, Set, Table, Text, VEC3, by_hand, counted,
        integers, matching, needing, record, string,
    },
    text::quote,
    unique::Names,
};

const TAG: &str = "map/1";
const MAX_SIDE: u32 = 1024;
/// As many as there are keys.
const MAX_TERRAINS: usize = 92;
const MAX_LAYERS: usize = 16;
const MAX_OBJECTS: usize = 4096;
const TEXTURE_NAME: Text<String> = Text(|field| field.reference(AssetKind::Texture), NAME.1);

record! {
    /// A grid of cells in the XY plane. Columns run along +X, and rows along -Y.
    #[derive(Clone, Debug, PartialEq)]
    pub struct TileMap, const MAP: MapKeys {
        /// The file's name less its suffix.
        pub name: String;
        /// The file that it was read from, for errors.
        pub file: String;
        /// Columns and rows.
        pub size: [u32; 2] = integers::<2>(1, MAX_SIDE), required;
        /// A cell's side in metres.
        pub tile: f32 = Number::Positive, or 1.0;
        /// The top left corner.
        pub origin: [f32; 3] = VEC3, or [0.0; 3];
        /// What cells are painted with.
        terrains: () = by_hand(|| counted(terrain_schema(), 1, MAX_TERRAINS)), required;
        /// What cells are painted with; there is at least one.
        pub terrains: Vec<MapTerrain>;
        /// Bottom first.
        layers: () = by_hand(|| counted(LAYER.schema(), 1, MAX_LAYERS)), required;
        /// Bottom first; there is at least one.
        pub layers: Vec<MapLayer>;
        /// Named rectangles for the game to read. They are never drawn.
        objects: () = by_hand(|| counted(OBJECT.schema(), 0, MAX_OBJECTS)), optional;
        /// Named rectangles for the game to read.
        pub objects: Vec<MapObject>;
        /// All of a file of version 2. The lists above then have only its names, tags and places.
        pub pixels: Option<Arc<PixelMap>>;
    }
}

record! {
    /// What a cell can be painted with. It has either a texture or a material.
    #[derive(Clone, Debug, PartialEq)]
    pub struct MapTerrain, const TERRAIN: TerrainKeys, fn read_terrain {
        /// The character that stands for it in rows.
        pub key: char = Custom(key, || matching(r"[!#-\[\]-~]")), required;
        /// Unique among the terrains.
        pub name: String = NAME, required;
        /// Drawn unlit and cut out; not with a material.
        pub texture: Option<String> = TEXTURE_NAME, optional;
        /// Drawn as this material says; not with a texture.
        pub material: Option<String> = MATERIAL_NAME, optional;
        /// For the game to ask about, such as solid.
        pub tags: Vec<String> = Set(NAME), or Vec::new();
        /// Where it is written, for errors.
        pub at: Location;
    }
}

record! {
    /// One grid of cells.
    #[derive(Clone, Debug, PartialEq)]
    pub struct MapLayer, const LAYER: LayerKeys {
        /// Unique among the layers.
        pub name: String = NAME, required;
        /// A string of keys for each row, top first. A space is an empty cell.
        rows: () = by_hand(|| counted(string(), 1, MAX_SIDE as usize)), required;
        /// By rows: 0 for an empty cell, or else its terrain's index plus 1.
        pub cells: Vec<u8>;
        /// Added to the origin's z; by default a tenth of the layer's index.
        pub z: f32 = Number::Within(-1e6, 1e6), optional;
        /// The draw order, as an entity's.
        pub layer: i32 = Integer(-1000, 1000), or 0;
    }
}

record! {
    /// A named rectangle of cells.
    #[derive(Clone, Debug, PartialEq)]
    pub struct MapObject, const OBJECT: ObjectKeys, fn read_object {
        /// Unique among the objects.
        pub name: String = NAME, required;
        /// The column and row of its top left cell.
        pub at: [u32; 2] = integers::<2>(0, MAX_SIDE - 1), required;
        /// Columns and rows.
        pub size: [u32; 2] = integers::<2>(1, MAX_SIDE), or [1, 1];
        /// Names to find it by.
        pub tags: Vec<String> = Set(NAME), or Vec::new();
        /// Strings, booleans and numbers for the game to read.
        pub props: BTreeMap<String, Prop> = Custom(props, props_schema), or BTreeMap::new();
        /// Where it is written, for errors.
        pub written_at: Location;
    }
}

/// The value of an object's property.
#[derive(Clone, Debug, PartialEq)]
pub enum Prop {
    /// A string.
    Text(String),
    /// True or false.
    Bool(bool),
    /// A finite number.
    Number(f64),
}

impl TileMap {
    /// Reads a map. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// The box in the world around the object at an index.
    pub fn object_bounds(&self, index: usize) -> Aabb {
        let ([left, top], [right, bottom], z) = if let Some(map) = &self.pixels {
            let object = &map.objects[index];
            let [left, top, right, bottom] = object.bounds();
            let z = map.layers[object.layer as usize].z;
            (map.to_world([left, top]), map.to_world([right, bottom]), z)
        } else {
            let MapObject { at, size, .. } = self.objects[index];
            let [x, y, z] = self.origin;
            let point = |column, row| [x + column as f32 * self.tile, y - row as f32 * self.tile];
            (
                point(at[0], at[1]),
                point(at[0] + size[0], at[1] + size[1]),
                z,
            )
        };
        Aabb {
            min: [left, bottom, z],
            max: [right, top, z],
        }
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        if pixel_map::is_version_2(root) {
            return pixel_map::read(root);
        }
        let file = root.document.file;
        let root = MAP.open_file(root, TAG)?;
        let size = MAP.size.read(root);
        let terrains = MAP.terrains.field(root).and_then(terrains);
        let layers = MAP.layers.field(root);
        let layers = layers.and_then(|list| self::layers(list, size, terrains.as_deref()));
        let objects = MAP.objects.field(root).and_then(|list| objects(list, size));
        Some(Self {
            name: AssetKind::Map.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            tile: MAP.tile.value(root),
            origin: MAP.origin.value(root),
            objects: objects.unwrap_or_default(),
            size: size?,
            terrains: terrains?,
            layers: layers?,
            pixels: None,
        })
    }
}

pub(crate) fn schema() -> Json {
    MAP.file_schema(TAG)
}

fn terrain_schema() -> Json {
    let looks: [&[&str]; 2] = [&[TERRAIN.texture.name], &[TERRAIN.material.name]];
    needing(TERRAIN.schema(), &looks)
}

fn key(field: Field<'_>) -> Option<char> {
    match *field.string()?.as_bytes() {
        [key @ b'!'..=b'~'] if key != b'"' && key != b'\\' => Some(key.into()),
        _ => field.must_be("one ASCII character from ! to ~, other than \" and \\"),
    }
}

fn terrains(list: Field<'_>) -> Option<Vec<MapTerrain>> {
    list.count(1..=MAX_TERRAINS, "terrains")?;
    let mut keys = Names::default();
    let mut names = Names::default();
    Some(list.list(|field| {
        let object = TERRAIN.open(field)?;
        keys.claim(TERRAIN.key.given(object));
        names.claim(TERRAIN.name.given(object));
        if TERRAIN.texture.given(object).is_some() {
            TERRAIN
                .material
                .refuse(object, "cannot go with texture; remove one");
        } else if TERRAIN.material.given(object).is_none() {
            field.report("needs a texture or a material");
        }
        Some(read_terrain(object, field.location()))
    }))
}

fn layers(
    list: Field<'_>,
    size: Option<[u32; 2]>,
    terrains: Option<&[MapTerrain]>,
) -> Option<Vec<MapLayer>> {
    list.count(1..=MAX_LAYERS, "layers")?;
    let mut names = Names::default();
    let layer = |(index, field): (usize, _)| {
        let object = LAYER.open(field)?;
        names.claim(LAYER.name.given(object));
        let rows = LAYER.rows.field(object);
        Some(MapLayer {
            name: LAYER.name.value(object),
            z: LAYER.z.value(object).unwrap_or(index as f32 / 10.0),
            layer: LAYER.layer.value(object),
            cells: cells(rows?, size?, terrains?)?,
        })
    };
    Some(list.elements()?.enumerate().filter_map(layer).collect())
}

fn cells(list: Field<'_>, [columns, rows]: [u32; 2], terrains: &[MapTerrain]) -> Option<Vec<u8>> {
    list.count(rows as usize..=rows as usize, "rows, as size says")?;
    let mut values = [None; 128];
    values[usize::from(b' ')] = Some(0);
    for (terrain, value) in terrains.iter().zip(1..) {
        values[terrain.key as usize] = Some(value);
    }
    let row = |field: Field<'_>| {
        let text = field.string()?;
        let length = text.chars().count();
        field.ensure(
            length == columns as usize,
            format_args!("has {length} cells, but size says {columns}; a space is an empty cell"),
        )?;
        let cell = |(column, key): (usize, char)| {
            values.get(key as usize).copied().flatten().or_else(|| {
                let key = quote(&key.to_string());
                field.fail(format!(
                    "column {column} is {key}, which is no terrain's key"
                ))
            })
        };
        text.chars()
            .enumerate()
            .map(cell)
            .collect::<Option<Vec<u8>>>()
    };
    Some(list.list(row).concat())
}

fn objects(list: Field<'_>, size: Option<[u32; 2]>) -> Option<Vec<MapObject>> {
    list.count(0..=MAX_OBJECTS, "objects")?;
    let mut names = Names::default();
    Some(list.list(|field| {
        let keys = OBJECT.open(field)?;
        names.claim(OBJECT.name.given(keys));
        let object = read_object(keys, field.location());
        check_on_map(keys, &object, size?);
        Some(object)
    }))
}

fn check_on_map(keys: Object<'_>, object: &MapObject, size: [u32; 2]) {
    let [columns, rows] = size;
    let msg = format!("leaves the map of {columns} by {rows} cells");
    if (0..2).any(|axis| object.at[axis] >= size[axis]) {
        OBJECT.at.refuse(keys, &msg);
    } else if (0..2).any(|axis| object.at[axis] + object.size[axis] > size[axis]) {
        OBJECT.size.refuse(keys, &msg);
    }
}

fn props(field: Field<'_>) -> Option<BTreeMap<String, Prop>> {
    let entry = |(key, field): (&str, Field<'_>)| {
        field.ensure(
            (1..=64).contains(&key.len()) && !key.contains(['.', ' ', '\t', '\n']),
            "the key must be 1 to 64 bytes without a dot, space, tab or line break",
        )?;
        let value = match &field.node.value {
            Value::String(text) => Some(Prop::Text(text.to_string())),
            Value::Bool(value) => Some(Prop::Bool(*value)),
            Value::Number(text) => {
                let number = text.parse().ok().filter(|number: &f64| number.is_finite());
                number.map(Prop::Number)
            }
            _ => None,
        };
        let value = value.or_else(|| field.must_be("a string, a boolean or a finite number"))?;
        Some((key.to_owned(), value))
    };
    Some(field.any_object()?.members().filter_map(entry).collect())
}

fn props_schema() -> Json {
    json!({
        "type": "object",
        "propertyNames": matching(r"[^. \t\n]{1,64}"),
        "additionalProperties": {"type": ["string", "boolean", "number"]},
    })
}
