//! Objects, with what their templates and tiles give them.

use std::rc::Rc;

use vitrine_format::{Flips, ObjectLook, PixelMap, PixelObject};

use super::layers::Layer;
use super::tilesets::Tile;
use super::{Converter, check_file, type_of};
use crate::maps::Result;
use crate::maps::document::{Document, Node};
use crate::maps::draft::within;
use crate::maps::names::{self, Names, joined, name_of};
use crate::maps::outline::{Outline, Point, extremes, minus, narrow, plus, rotated, times};

/// Where an object's x and y are in its tile, as shares of that.
const ALIGNMENTS: [(&str, Option<Point>); 10] = [
    ("unspecified", None),
    ("topleft", Some([0.0, 0.0])),
    ("top", Some([0.5, 0.0])),
    ("topright", Some([1.0, 0.0])),
    ("left", Some([0.0, 0.5])),
    ("center", Some([0.5, 0.5])),
    ("right", Some([1.0, 0.5])),
    ("bottomleft", Some([0.0, 1.0])),
    ("bottom", Some([0.5, 1.0])),
    ("bottomright", Some([1.0, 1.0])),
];

pub struct Object<'a> {
    node: Node<'a>,
    template: Option<Rc<Document>>,
    tile: Option<(Tile, Flips)>,
    name: String,
}

impl Object<'_> {
    fn base(&self) -> Option<Node<'_>> {
        self.template.as_ref()?.root().get("object")
    }

    /// Itself if it has a key, or else its template's object.
    fn owner(&self, key: &str) -> Node<'_> {
        self.base()
            .filter(|_| self.node.get(key).is_none())
            .unwrap_or(self.node)
    }

    fn class(&self) -> &str {
        let of_tile = self.tile.as_ref().map_or("", |it| it.0.class());
        let all = [type_of(self.node), self.base().map_or("", type_of), of_tile];
        all.into_iter()
            .find(|it| !it.is_empty())
            .unwrap_or_default()
    }
}

fn size<'a>(owner: &dyn Fn(&str) -> Node<'a>) -> Result<Point> {
    Ok([
        owner("width").number("width", 0.0)?,
        owner("height").number("height", 0.0)?,
    ])
}

/// The outline of an object that is no tile, from its x and y. `owner` finds who has a key.
pub fn outline<'a>(owner: &dyn Fn(&str) -> Node<'a>) -> Result<Outline> {
    for key in ["polygon", "polyline"] {
        if let Some(list) = owner(key).get(key) {
            let points = list.elements().map(|it| it.numbers(["x", "y"], 0.0));
            return Ok(Outline {
                points: points.collect::<Result<_>>()?,
                is_open: key == "polyline",
            });
        }
    }
    let is = |key| owner(key).flag(key, false);
    Ok(if is("point") {
        Outline::default()
    } else if is("ellipse") {
        Outline::ellipse(size(owner)?)
    } else if is("capsule") {
        Outline::capsule(size(owner)?)
    } else {
        Outline::rectangle(size(owner)?)
    })
}

impl Converter<'_, '_> {
    /// Each layer's objects. All are named first, since any property may refer to any of them.
    pub fn name_objects<'a>(&mut self, layers: &[Layer<'a>]) -> Result<Vec<Vec<Object<'a>>>> {
        let mut taken = Names::default();
        let mut count = 0;
        let mut read = |node: Node<'a>| {
            within(node, count, PixelMap::MAX_ITEMS, "objects")?;
            count += 1;
            let mut object = self.read_object(node)?;
            let id = node.whole("id", Some(count as u32))?;
            let name = match name_of(object.owner("name").text("name")) {
                Some(name) if !taken.has(&name) => name,
                given => {
                    let stem = given.or_else(|| name_of(object.class()));
                    joined(stem.as_deref().unwrap_or("object"), format_args!("_{id}"))
                }
            };
            object.name = taken.take(&name, "object");
            self.object_names.insert(id, object.name.clone());
            Ok(object)
        };
        layers
            .iter()
            .map(|it| it.node.list("objects").map(&mut read).collect())
            .collect()
    }

    fn read_object<'a>(&mut self, node: Node<'a>) -> Result<Object<'a>> {
        let mut object = Object {
            node,
            template: None,
            tile: None,
            name: String::new(),
        };
        if node.get("template").is_some() {
            let template = self.importer.follow(node, "template", "template")?;
            check_file(template.root(), "template")?;
            object.template = Some(template);
        }
        let owner = object.owner("gid");
        let number = owner.whole("gid", Some(0))?;
        if number == 0 {
            return Ok(object);
        }
        let template = object
            .template
            .as_ref()
            .filter(|_| node.get("gid").is_none());
        object.tile = Some(match template.and_then(|it| it.root().get("tileset")) {
            Some(entry) if entry.get("source").is_none() => {
                return Err(entry.error("a template's tileset must be a file of its own"));
            }
            Some(entry) => Tile::of(owner, &[self.tileset(entry)?], number)?,
            None => Tile::of(owner, &self.tilesets, number)?,
        });
        Ok(object)
    }

    pub fn add_object(
        &mut self,
        object: &Object,
        layer: u32,
        offset: Point,
        is_by_y: bool,
    ) -> Result<()> {
        let node = object.node;
        let owner = |key: &str| object.owner(key);
        let at = node.numbers(["x", "y"], 0.0)?;
        let degrees = owner("rotation").number("rotation", 0.0)?;
        let origin = self.layout.place(at);
        let place = |local| plus(plus(origin, offset), rotated(local, degrees));

        let entry = object.tile.as_ref().and_then(|it| it.0.entry());
        let owners: Vec<_> = entry
            .into_iter()
            .chain(object.base())
            .chain([node])
            .collect();
        let mut props = self.properties(object.class(), &owners)?;
        let shared = &self.draft.map.layers[layer as usize];
        let words = shared
            .tags
            .iter()
            .map(String::as_str)
            .chain([object.class()]);
        let mut made = PixelObject {
            name: object.name.clone(),
            class: name_of(object.class()),
            layer,
            rotation: degrees as f32,
            hidden: !owner("visible").flag("visible", true)
                || object.tile.is_some() && !shared.visible,
            tags: names::tags(words, &props),
            ..PixelObject::default()
        };
        let (whole, parts) = match &object.tile {
            Some((tile, flips)) => {
                let (whole, mut look, parts) = self.tile_object(tile, *flips, size(&owner)?)?;
                look.opacity = owner("opacity").number("opacity", 1.0)?.clamp(0.0, 1.0) as f32;
                look.order = if is_by_y { at[1] as f32 } else { 0.0 };
                made.look = Some(look);
                (whole, parts)
            }
            None => {
                let flat = |point| minus(self.layout.place(plus(at, point)), origin);
                (outline(&owner)?.map(flat), Vec::new())
            }
        };
        self.draft.spend(
            node,
            32 * (whole.points.len() + parts.len() + made.tags.len()),
        )?;
        let [least, most] = extremes(&whole.points);
        made.center = narrow(place(times(plus(least, most), [0.5; 2])));
        made.size = narrow(minus(most, least));
        if ["polygon", "polyline"]
            .iter()
            .any(|key| owner(key).get(key).is_some())
        {
            let points = whole.points.iter().map(|&it| self.draft.point(place(it)));
            props.entry("points").or_insert(points.collect());
        }
        if let Some(text) = owner("text").get("text") {
            props.entry("text").or_insert(text.text("text").into());
        }
        if !made.tags.is_empty() {
            for part in if parts.is_empty() { vec![whole] } else { parts } {
                made.shapes
                    .extend(self.draft.pieces(node, part.map(place))?);
            }
        }
        made.props = self.draft.props(node, props)?;
        self.draft.map.objects.push(made);
        Ok(())
    }

    /// A tile object's box, its look and its tile's shapes, from its x and y.
    fn tile_object(
        &mut self,
        tile: &Tile,
        flips: Flips,
        size: Point,
    ) -> Result<(Outline, ObjectLook, Vec<Outline>)> {
        let index = self.tile_index(tile)?;
        let made = &self.draft.map.tiles[index as usize];
        let in_a_cell = made.size.map(f64::from);
        let picture =
            (made.cutting).map_or(in_a_cell, |it| [it.region[2], it.region[3]].map(f64::from));
        let room = [0, 1].map(|axis| {
            if size[axis] > 0.0 {
                size[axis]
            } else {
                picture[axis]
            }
        });
        let usual = [if self.layout.is_isometric() { 0.5 } else { 0.0 }, 1.0];
        let alignment = tile.tileset.root().choice("objectalignment", &ALIGNMENTS)?;
        let corner = times(alignment.unwrap_or(usual), room);
        let [mut offset, size] = tile.tileset.fit(picture, room)?;
        let is_hexagonal = self.draft.map.grid.is_hexagonal();
        if flips.has(Flips::DIAGONAL) && !is_hexagonal {
            offset = plus(offset, [(room[1] - room[0]) / 2.0; 2]);
        }
        let middle = plus(minus(times(room, [0.5; 2]), corner), offset);
        let scale = [0, 1].map(|axis| size[axis] / in_a_cell[axis].max(1.0));
        let place = |point: &[f32; 2]| {
            plus(
                middle,
                flips.apply(times(point.map(f64::from), scale), is_hexagonal),
            )
        };
        let parts = made.shapes.iter().map(|shape| Outline {
            points: shape.iter().map(place).collect(),
            is_open: shape.len() == 2,
        });
        let look = ObjectLook {
            tile: index,
            flips,
            offset: narrow(offset),
            size: narrow(size),
            opacity: 1.0,
            order: 0.0,
        };
        let whole = Outline::rectangle(room).map(|it| minus(it, corner));
        Ok((whole, look, parts.collect()))
    }
}
