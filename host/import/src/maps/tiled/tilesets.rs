//! Tilesets, and the tiles that a map takes from them.

use std::collections::BTreeMap;
use std::rc::Rc;

use vitrine_format::{Cutting, Flips, Grid, GridShape, PixelTile, quote};

use super::layout::project;
use super::{Converter, ID_BITS, cells, check_file, objects, type_of};
use crate::maps::Result;
use crate::maps::document::{Document, Node};
use crate::maps::names::{self, ONE_WAY, SOLID};
use crate::maps::outline::{Point, minus, narrow, plus, rotated, times};
use crate::maps::textures::Texture;

pub struct Tileset {
    document: Rc<Document>,
    /// Unique in the map.
    name: Rc<str>,
    /// Its one image, unless each tile has its own.
    sheet: Option<Texture>,
    /// The place in its list of each tile that has an entry, by id.
    entries: BTreeMap<u32, usize>,
}

/// A tile of a tileset.
#[derive(Clone)]
pub struct Tile {
    pub tileset: Rc<Tileset>,
    id: u32,
}

impl Tileset {
    pub fn root(&self) -> Node<'_> {
        self.document.root()
    }

    /// Where a picture of some size is drawn in a box: its middle from the box's, and its size.
    pub fn fit(&self, picture: Point, room: Point) -> Result<[Point; 2]> {
        let root = self.root();
        let mut scale = [0, 1].map(|axis| room[axis] / picture[axis].max(1.0));
        let mut size = room;
        if root.text("fillmode") == "preserve-aspect-fit" {
            scale = [scale[0].min(scale[1]); 2];
            size = times(picture, scale);
        }
        let offset = root.get("tileoffset").map(|it| it.numbers(["x", "y"], 0.0));
        Ok([times(offset.transpose()?.unwrap_or_default(), scale), size])
    }

    /// The grid in which its tiles' shapes are measured, for a picture of this height.
    fn shape_grid(&self, height: f64) -> Result<Grid> {
        let grid = self
            .root()
            .get("grid")
            .filter(|it| it.text("orientation") == "isometric");
        let Some(grid) = grid else {
            return Ok(Grid::default());
        };
        let cell = grid.wholes(["width", "height"], None)?.map(|it| it.max(1));
        Ok(Grid {
            shape: GridShape::Isometric,
            cell,
            start: narrow([f64::from(cell[0]) / 2.0, height - f64::from(cell[1])]),
            ..Grid::default()
        })
    }
}

impl Tile {
    /// What its tileset says of it, if anything.
    pub fn entry(&self) -> Option<Node<'_>> {
        let root = self.tileset.root();
        let value = &root.value["tiles"][*self.tileset.entries.get(&self.id)?];
        Some(Node { value, ..root })
    }

    pub fn class(&self) -> &str {
        self.entry().map_or("", type_of)
    }

    /// The tile and the flips of a cell's number, among tilesets with rising first ids.
    pub fn of(by: Node, tilesets: &[(u32, Rc<Tileset>)], number: u32) -> Result<(Self, Flips)> {
        let id = number & ID_BITS;
        let earlier = &tilesets[..tilesets.partition_point(|it| it.0 <= id)];
        let (first, tileset) = earlier
            .last()
            .ok_or_else(|| by.error(format_args!("no tileset has the tile {id}")))?;
        let tile = Self {
            tileset: tileset.clone(),
            id: id - first,
        };
        Ok((tile, Flips((number >> 28) as u8)))
    }
}

impl Converter<'_, '_> {
    pub fn read_tilesets(&mut self, root: Node) -> Result<()> {
        for entry in root.list("tilesets") {
            let tileset = self.tileset(entry)?;
            self.tilesets.push(tileset);
        }
        self.tilesets.sort_by_key(|it| it.0);
        Ok(())
    }

    /// A map's or a template's tileset, with its first id.
    pub fn tileset(&mut self, entry: Node) -> Result<(u32, Rc<Tileset>)> {
        let first = entry.whole("firstgid", Some(1))?;
        if entry.get("source").is_none() {
            return Ok((first, self.read_tileset(Rc::new(entry.detached()))?));
        }
        let document = self.importer.follow(entry, "source", "tileset")?;
        if !self.external.contains_key(&document.path) {
            check_file(document.root(), "tileset")?;
            let tileset = self.read_tileset(document.clone())?;
            self.external.insert(document.path.clone(), tileset);
        }
        Ok((first, self.external[&document.path].clone()))
    }

    fn read_tileset(&mut self, document: Rc<Document>) -> Result<Rc<Tileset>> {
        let root = document.root();
        let entries = root.list("tiles").enumerate();
        let entries = entries.map(|(place, it)| Ok((it.whole("id", None)?, place)));
        Ok(Rc::new(Tileset {
            name: self.tileset_names.take(root.text("name"), "tiles").into(),
            sheet: self.image(root)?,
            entries: entries.collect::<Result<_>>()?,
            document: document.clone(),
        }))
    }

    /// The image of a tileset, a tile or a layer, if it has one.
    pub fn image(&mut self, owner: Node) -> Result<Option<Texture>> {
        let clear = owner.color("transparentcolor")?;
        if !owner.text("image").is_empty() {
            return self.importer.texture(owner, "image", clear).map(Some);
        }
        if owner.text("imagedata").is_empty() {
            return Ok(None);
        }
        let bytes = cells::from_base64(owner.text("imagedata"));
        let bytes = bytes.map_err(|why| owner.error(format_args!("the image's bytes {why}")))?;
        (self
            .importer
            .add_texture(owner, (&owner.document.path, bytes), clear))
        .map(Some)
    }

    /// Adds the tiles that a game may want to paint though the map does not show them.
    pub fn add_marked_tiles(&mut self) -> Result<()> {
        for (_, tileset) in self.tilesets.clone() {
            for &id in tileset.entries.keys() {
                let tileset = tileset.clone();
                let tile = Tile { tileset, id };
                self.draft.spend(tile.tileset.root(), 1)?;
                let is_marked = tile.entry().is_some_and(|entry| {
                    let marks = ["properties", "objectgroup", "animation"];
                    !tile.class().is_empty() || marks.iter().any(|it| entry.get(it).is_some())
                });
                if is_marked {
                    self.tile_index(&tile)?;
                }
            }
        }
        Ok(())
    }

    /// A tile's index in the map, to which it is added if it is new.
    pub fn tile_index(&mut self, tile: &Tile) -> Result<u32> {
        let key = (tile.tileset.name.clone(), tile.id);
        if let Some(&index) = self.tiles.get(&key) {
            return Ok(index);
        }
        let made = self.make_tile(tile)?;
        let index = self.draft.add_tile(tile.tileset.root(), made)?;
        self.tiles.insert(key, index);
        Ok(index)
    }

    fn make_tile(&mut self, tile: &Tile) -> Result<PixelTile> {
        let tileset = &tile.tileset;
        let root = tileset.root();
        let cell = self.draft.map.grid.cell.map(f64::from);
        let cutting = self.cutting(tile)?;
        let picture = cutting.map_or(cell, |it| [it.region[2], it.region[3]].map(f64::from));
        let room = if root.text("tilerendersize") == "grid" {
            cell
        } else {
            picture
        };
        let [offset, size] = tileset.fit(picture, room)?;
        let first = self.tilesets.iter().find(|it| Rc::ptr_eq(&it.1, tileset));
        let mut made = PixelTile {
            name: names::joined(&tileset.name, format_args!("-{}", tile.id)),
            value: first.map_or(0, |it| it.0.saturating_add(tile.id)),
            cutting,
            size: narrow(size),
            center: narrow(plus(times(room, [0.5, -0.5]), offset)),
            ..PixelTile::default()
        };
        let Some(entry) = tile.entry() else {
            return Ok(made);
        };
        for frame in entry.list("animation") {
            self.draft.spend(frame, 64)?;
            let id = frame.whole("tileid", None)?;
            let cutting = self.cutting(&Tile { id, ..tile.clone() })?;
            made.frames
                .extend(cutting.zip(Some(frame.whole("duration", None)?)));
        }
        let grid = tileset.shape_grid(picture[1])?;
        let scale = [0, 1].map(|axis| size[axis] / picture[axis].max(1.0));
        for shape in entry
            .get("objectgroup")
            .into_iter()
            .flat_map(|it| it.list("objects"))
        {
            let at = shape.numbers(["x", "y"], 0.0)?;
            let degrees = shape.number("rotation", 0.0)?;
            let origin = project(&grid, at);
            let outline = objects::outline(&|_| shape)?.map(|point| {
                let local = rotated(minus(project(&grid, plus(at, point)), origin), degrees);
                times(minus(plus(origin, local), times(picture, [0.5; 2])), scale)
            });
            made.shapes.extend(self.draft.pieces(shape, outline)?);
        }
        let props = self.properties(tile.class(), &[entry])?;
        made.tags = names::tags([tile.class()], &props);
        if !made.shapes.is_empty() && !made.tags.iter().any(|it| it == ONE_WAY) {
            made.tags = names::tags([tile.class(), SOLID], &props);
        }
        made.props = self.draft.props(entry, props)?;
        Ok(made)
    }

    /// A tile's picture. One that its tileset has lost, as by a smaller image, has none.
    fn cutting(&mut self, tile: &Tile) -> Result<Option<Cutting>> {
        if let Some(entry) = tile.entry()
            && let Some(texture) = self.image(entry)?
        {
            let [x, y] = entry.numbers(["x", "y"], 0.0)?;
            let width = entry.whole("width", Some(texture.size[0]))?.into();
            let height = entry.whole("height", Some(texture.size[1]))?.into();
            return Ok(Some(self.draft.cutting(&texture, [x, y, width, height])));
        }
        let Some(sheet) = &tile.tileset.sheet else {
            return Ok(None);
        };
        let root = tile.tileset.root();
        let size = root
            .wholes(["tilewidth", "tileheight"], None)?
            .map(u64::from);
        if size.contains(&0) {
            let name = quote(root.text("name"));
            return Err(root.error(format_args!(
                "the tiles of {name} have no width or no height"
            )));
        }
        let [margin, spacing] = root.wholes(["margin", "spacing"], Some(0))?.map(u64::from);
        let [columns, rows] = [0, 1].map(|axis| {
            (u64::from(sheet.size[axis]) + spacing).saturating_sub(margin) / (size[axis] + spacing)
        });
        let id = u64::from(tile.id);
        if id >= columns * rows {
            return Ok(None);
        }
        let x = margin + id % columns * (size[0] + spacing);
        let y = margin + id / columns * (size[1] + spacing);
        Ok(Some(self.draft.cutting(
            sheet,
            [x, y, size[0], size[1]].map(|it| it as f64),
        )))
    }
}
