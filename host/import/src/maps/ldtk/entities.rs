//! A level's entities, and fields.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use vitrine_format::{Flips, ObjectLook, PixelMap, PixelObject};

use super::Converter;
use crate::maps::Result;
use crate::maps::document::Node;
use crate::maps::draft::within;
use crate::maps::names::{self, Names, name_of};
use crate::maps::outline::{Outline, Point, minus, narrow, plus, times};

/// Each entity's map and name, by its `iid`. The first of a kind is named after that, and the
/// others are numbered from 2.
pub fn names<'a>(level: Node<'a>, map: &'a str) -> BTreeMap<&'a str, (&'a str, String)> {
    let mut taken = Names::default();
    let all = level
        .list("layerInstances")
        .rev()
        .flat_map(|it| it.list("entityInstances"));
    all.map(|it| {
        (
            it.text("iid"),
            (map, taken.take(it.text("__identifier"), "entity")),
        )
    })
    .collect()
}

impl Converter<'_, '_> {
    pub fn add_entity(&mut self, node: Node, layer: u32, offset: Point, cell: u32) -> Result<()> {
        within(
            node,
            self.draft.map.objects.len(),
            PixelMap::MAX_ITEMS,
            "entities",
        )?;
        let identifier = node.text("__identifier");
        let size = node.numbers(["width", "height"], 0.0)?;
        let pivot = node.array("__pivot")?;
        let corner = minus(plus(node.array("px")?, offset), times(pivot, size));
        let props = self.fields(node, offset, cell.into())?;
        let words = node.list("__tags").filter_map(|it| it.value.as_str());
        let look = self.look(node, size, pivot)?;
        let mut object = PixelObject {
            // In the order of `names`, so the same come out.
            name: self.entity_names.take(identifier, "entity"),
            class: name_of(identifier),
            layer,
            center: narrow(plus(corner, times(size, [0.5; 2]))),
            size: narrow(size),
            hidden: look.is_some() && !self.draft.map.layers[layer as usize].visible,
            look,
            tags: names::tags(words.chain([identifier]), &props),
            ..PixelObject::default()
        };
        if !object.tags.is_empty() {
            object.shapes = Outline::rectangle(size).map(|it| plus(it, corner)).pieces();
        }
        object.props = self.draft.props(node, props)?;
        self.draft.map.objects.push(object);
        Ok(())
    }

    /// An entity's tile, unless it has none or one of the editor's icons.
    fn look(&mut self, node: Node, room: Point, pivot: Point) -> Result<Option<ObjectLook>> {
        let definition = self.project.entities.get(&node.whole("defUid", None)?);
        let (Some(definition), Some(tile)) = (definition, node.get("__tile")) else {
            return Ok(None);
        };
        let [x, y] = tile.wholes(["x", "y"], Some(0))?;
        let [width, height] = tile.wholes(["w", "h"], Some(0))?;
        let uid = tile.whole("tilesetUid", None)?;
        if width == 0 || height == 0 || !self.tileset(node, uid)?.has_image() {
            return Ok(None);
        }
        let picture = [width, height].map(f64::from);
        let size = match definition.text("tileRenderMode") {
            "FitInside" => times(
                picture,
                [(room[0] / picture[0]).min(room[1] / picture[1]); 2],
            ),
            "FullSizeCropped" | "FullSizeUncropped" => picture,
            _ => room,
        };
        Ok(Some(ObjectLook {
            tile: self.tile_index(node, uid, [x, y, width, height])?,
            flips: Flips::default(),
            offset: narrow(times(minus(room, size), minus(pivot, [0.5; 2]))),
            size: narrow(size),
            opacity: definition.number("tileOpacity", 1.0)?.clamp(0.0, 1.0) as f32,
            order: 0.0,
        }))
    }

    /// The fields that are set. A point is a cell of a grid with this offset and side.
    pub fn fields(&self, owner: Node, offset: Point, cell: f64) -> Result<Map<String, Value>> {
        let mut fields = Map::new();
        for field in owner.list("fieldInstances") {
            let Some(given) = field.get("__value") else {
                continue;
            };
            let value = if given.value.is_array() {
                let each = given.elements().map(|it| self.value(it, offset, cell));
                Some(each.filter_map(Result::transpose).collect::<Result<_>>()?)
            } else {
                self.value(given, offset, cell)?
            };
            fields.extend(value.map(|it| (field.text("__identifier").into(), it)));
        }
        Ok(fields)
    }

    fn value(&self, given: Node, offset: Point, cell: f64) -> Result<Option<Value>> {
        if given.get("cx").is_some() {
            let middle = plus(given.numbers(["cx", "cy"], 0.0)?, [0.5; 2]);
            return Ok(Some(
                self.draft.point(plus(times(middle, [cell; 2]), offset)),
            ));
        }
        if given.get("entityIid").is_none() {
            return Ok(Some(given.value.clone()).filter(|it| !it.is_null()));
        }
        Ok(self
            .project
            .names
            .get(given.text("entityIid"))
            .map(|(map, name)| {
                if *map == self.name {
                    name.as_str().into()
                } else {
                    format!("{map}/{name}").into()
                }
            }))
    }
}
