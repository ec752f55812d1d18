//! The tiles of LDtk's tilesets, and the values of its IntGrid layers.

use std::collections::BTreeMap;

use serde_json::Map;
use vitrine_format::PixelTile;

use super::Converter;
use crate::maps::Result;
use crate::maps::document::Node;
use crate::maps::names::{self, Names, joined, name_of};
use crate::maps::outline::narrow;

pub struct Tileset<'a> {
    node: Node<'a>,
    name: String,
    /// The enum values and the custom data of each tile that has any, by id.
    marks: BTreeMap<u32, (Vec<&'a str>, Option<&'a str>)>,
}

impl<'a> Tileset<'a> {
    pub fn new(node: Node<'a>, taken: &mut Names) -> Self {
        let mut marks: BTreeMap<_, (Vec<_>, _)> = BTreeMap::new();
        for tag in node.list("enumTags") {
            for id in tag.list("tileIds").filter_map(Node::as_whole) {
                marks.entry(id).or_default().0.push(tag.text("enumValueId"));
            }
        }
        for data in node.list("customData") {
            if let Some(id) = data.get("tileId").and_then(Node::as_whole) {
                marks.entry(id).or_default().1 = Some(data.text("data"));
            }
        }
        let name = taken.take(node.text("identifier"), "tiles");
        Self { node, name, marks }
    }

    /// The editor's own icons are in no file, so they are not drawn.
    pub fn has_image(&self) -> bool {
        self.node.get("relPath").is_some()
    }

    pub fn side(&self) -> Result<u32> {
        self.node.whole("tileGridSize", None)
    }

    /// Its padding, the step from one tile to the next, and its columns.
    fn layout(&self) -> Result<[u32; 3]> {
        let [padding, spacing] = self.node.wholes(["padding", "spacing"], Some(0))?;
        let step = self.side()?.saturating_add(spacing).max(1);
        let inside = self
            .node
            .whole("pxWid", Some(0))?
            .saturating_sub(padding)
            .saturating_sub(padding);
        Ok([
            padding,
            step,
            self.node
                .whole("__cWid", Some(inside.div_ceil(step)))?
                .max(1),
        ])
    }
}

impl<'a> Converter<'a, '_> {
    pub fn tileset(&self, by: Node, uid: u32) -> Result<&'a Tileset<'a>> {
        let tileset = self.project.tilesets.get(&uid);
        tileset.ok_or_else(|| by.error(format_args!("the tileset with the uid {uid} is missing")))
    }

    /// Adds the tiles that a game may want to paint though the level does not show them.
    pub fn add_marked_tiles(&mut self, by: Node, uid: u32) -> Result<()> {
        let tileset = self.tileset(by, uid)?;
        let side = tileset.side()?;
        let [padding, step, columns] = tileset.layout()?;
        for id in tileset.marks.keys() {
            let [x, y] = [id % columns, id / columns]
                .map(|it| it.saturating_mul(step).saturating_add(padding));
            self.tile_index(by, uid, [x, y, side, side])?;
        }
        Ok(())
    }

    /// The index in the map of a rectangle of a tileset, which is added if it is new.
    pub fn tile_index(&mut self, by: Node, uid: u32, region: [u32; 4]) -> Result<u32> {
        if let Some(&index) = self.tiles.get(&(uid, region)) {
            return Ok(index);
        }
        let tileset = self.tileset(by, uid)?;
        let [x, y, width, height] = region;
        let [padding, step, columns] = tileset.layout()?;
        let [column, row] = [x, y].map(|it| it.saturating_sub(padding) / step);
        let id = row.saturating_mul(columns).saturating_add(column);
        let size = [width, height].map(f64::from);
        let mut tile = PixelTile {
            name: joined(&tileset.name, format_args!("-{id}")),
            value: id,
            size: narrow(size),
            center: narrow([size[0] / 2.0, size[1] / -2.0]),
            ..PixelTile::default()
        };
        if tileset.has_image() {
            let texture = self.importer.texture(tileset.node, "relPath", None)?;
            tile.cutting = Some(self.draft.cutting(&texture, region.map(f64::from)));
        }
        if [width, height] != [tileset.side()?; 2] {
            tile.name = joined(&tileset.name, format_args!("-{id}-{width}x{height}"));
        } else if let Some((words, data)) = tileset.marks.get(&id) {
            let props: Map<_, _> = data.iter().map(|&it| ("data".into(), it.into())).collect();
            tile.tags = names::tags(words.iter().copied(), &props);
            tile.props = self.draft.props(by, props)?;
        }
        let index = self.draft.add_tile(by, tile)?;
        self.tiles.insert((uid, region), index);
        Ok(index)
    }

    /// Adds the values of an IntGrid layer, and returns the index of each.
    pub fn add_values(&mut self, definition: Node, side: u32) -> Result<BTreeMap<u32, u32>> {
        let layer = name_of(definition.text("identifier")).unwrap_or_else(|| "value".into());
        let groups = definition.list("intGridValuesGroups");
        let groups: BTreeMap<_, _> = groups.map(|it| (it.value["uid"].as_u64(), it)).collect();
        let side = side as f32;
        let mut indices = BTreeMap::new();
        for (place, entry) in (1..).zip(definition.list("intGridValues")) {
            let value = entry.whole("value", Some(place))?;
            let identifier = entry.text("identifier");
            let group = groups.get(&entry.value["groupUid"].as_u64());
            let [r, g, b, _] = entry.color("color")?.unwrap_or([255; 4]);
            let tile = PixelTile {
                name: name_of(identifier)
                    .unwrap_or_else(|| joined(&layer, format_args!("-{value}"))),
                value,
                color: Some([r, g, b]),
                size: [side; 2],
                center: [side / 2.0, side / -2.0],
                tags: names::tags(
                    [identifier, group.map_or("", |it| it.text("identifier"))],
                    &Map::new(),
                ),
                ..PixelTile::default()
            };
            indices.insert(value, self.draft.add_tile(entry, tile)?);
        }
        Ok(indices)
    }
}
