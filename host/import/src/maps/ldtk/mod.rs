//! LDtk's projects. Each level is a map.

mod entities;
mod layers;
mod tiles;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};
use vitrine_format::{Grid, LayerImage, PixelLayer, PixelMap, imported_name};

use self::tiles::Tileset;
use super::document::{Document, Node};
use super::draft::Draft;
use super::names::Names;
use super::outline::{narrow, times};
use super::{Importer, Result};

const NEWEST: [u32; 2] = [1, 5];

/// What all of a project's levels share.
struct Project<'a> {
    root: Node<'a>,
    /// Each by its `uid`.
    layers: BTreeMap<u32, Node<'a>>,
    entities: BTreeMap<u32, Node<'a>>,
    tilesets: BTreeMap<u32, Tileset<'a>>,
    /// The name of each level's map, by the level's `iid`.
    maps: BTreeMap<&'a str, &'a str>,
    /// The map and the name of each entity, by its `iid`.
    names: BTreeMap<&'a str, (&'a str, String)>,
}

/// One level, while it is converted.
struct Converter<'a, 'b> {
    importer: &'a mut Importer<'b>,
    project: &'a Project<'a>,
    name: &'a str,
    draft: Draft,
    entity_names: Names,
    /// The index of each tile that has been added, by its tileset and its rectangle there.
    tiles: BTreeMap<(u32, [u32; 4]), u32>,
}

pub fn convert(importer: &mut Importer, path: &str, name: &str) -> Result<()> {
    let document = importer.open(path)?;
    let root = document.root();
    root.check_version("jsonVersion", "LDtk", NEWEST)?;
    let definitions = root
        .get("defs")
        .ok_or_else(|| root.error("it is not a project of LDtk's"))?;
    let mut entries = Vec::new();
    for (name, entry) in named_levels(root, name) {
        let file = entry
            .get("externalRelPath")
            .filter(|_| entry.get("layerInstances").is_none());
        let file = file.map(|_| importer.follow(entry, "externalRelPath", "level"));
        entries.push((name, entry, file.transpose()?));
    }
    let levels = entries
        .iter()
        .map(|(name, entry, file): &(_, _, Option<Rc<Document>>)| {
            (name.as_str(), file.as_ref().map_or(*entry, |it| it.root()))
        });
    let by_uid = |key| -> Result<BTreeMap<_, _>> {
        definitions
            .list(key)
            .map(|it| Ok((it.whole("uid", None)?, it)))
            .collect()
    };
    let mut tileset_names = Names::default();
    let tilesets = by_uid("tilesets")?.into_iter();
    let project = Project {
        root,
        layers: by_uid("layers")?,
        entities: by_uid("entities")?,
        tilesets: tilesets
            .map(|(uid, it)| (uid, Tileset::new(it, &mut tileset_names)))
            .collect(),
        maps: levels
            .clone()
            .map(|(name, level)| (level.text("iid"), name))
            .collect(),
        names: levels
            .clone()
            .flat_map(|(name, level)| entities::names(level, name))
            .collect(),
    };
    for (name, level) in levels {
        if importer.claim(name, path) {
            let map = project.convert(importer, name, level)?;
            importer.add(name, &map)?;
        }
    }
    Ok(())
}

/// The levels of all worlds. A world's name is in theirs only where two would share one.
fn named_levels<'a>(root: Node<'a>, project: &str) -> Vec<(String, Node<'a>)> {
    let name = |node: Node| imported_name(node.text("identifier"));
    let worlds = [root].into_iter().chain(root.list("worlds"));
    let all: Vec<_> = worlds
        .flat_map(|world| world.list("levels").map(move |it| (world, it)))
        .collect();
    let mut counts = BTreeMap::new();
    for &(_, level) in &all {
        *counts.entry(name(level)).or_insert(0) += 1;
    }
    let named = all
        .into_iter()
        .map(|(world, level)| match counts[&name(level)] {
            1 => (format!("{project}-{}", name(level)), level),
            _ => (format!("{project}-{}-{}", name(world), name(level)), level),
        });
    named.collect()
}

fn square_grid(side: u32) -> Grid {
    Grid {
        cell: [side; 2],
        ..Grid::default()
    }
}

impl Project<'_> {
    fn convert(&self, importer: &mut Importer, name: &str, level: Node) -> Result<PixelMap> {
        if let Some(header) = level.get("__header__") {
            header.check_version("appVersion", "LDtk", NEWEST)?;
        }
        let mut draft = Draft::new(
            &self.root.document.path,
            importer.source.manifest.pixels_per_unit,
        );
        // Games ask most about IntGrid layers, and of those about the coarsest.
        let rank = |it: &Node| {
            (
                it.text("__type") == "IntGrid",
                it.whole("__gridSize", None).ok(),
            )
        };
        let side = match level.list("layerInstances").max_by_key(rank) {
            Some(layer) => layer.whole("__gridSize", None)?,
            None => self.root.whole("defaultGridSize", Some(16))?,
        };
        let map = &mut draft.map;
        map.grid = square_grid(side);
        map.extent = level.wholes(["pxWid", "pxHei"], None)?;
        map.size = map.extent.map(|it| it.div_ceil(side.max(1)));
        map.background = level.color("__bgColor")?.map(|[r, g, b, _]| [r, g, b]);
        let mut converter = Converter {
            importer,
            project: self,
            name,
            draft,
            entity_names: Names::default(),
            tiles: BTreeMap::new(),
        };
        converter.add_background(level)?;
        for layer in level.list("layerInstances").rev() {
            converter.add_layer(layer)?;
        }
        converter.add_props(level)?;
        Ok(converter.draft.finish())
    }
}

impl Converter<'_, '_> {
    /// The level's fields, and its place among the others.
    fn add_props(&mut self, level: Node) -> Result<()> {
        let mut props = self.fields(level, [0.0; 2], self.draft.map.grid.cell[0].into())?;
        let neighbours = level.list("__neighbours").filter_map(|it| {
            let map = self.project.maps.get(it.text("levelIid"))?;
            Some(json!({"map": map, "side": it.text("dir")}))
        });
        props
            .entry("neighbours")
            .or_insert(neighbours.collect::<Value>());
        let corner = level.numbers(["worldX", "worldY"], 0.0)?;
        // Levels that lie in a line have no place.
        if corner != [-1.0; 2] {
            props.entry("world").or_insert(self.draft.point(corner));
        }
        self.draft.map.props = self.draft.props(level, props)?;
        Ok(())
    }

    fn add_background(&mut self, level: Node) -> Result<()> {
        let Some(place) = level.get("bgRelPath").and(level.get("__bgPos")) else {
            return Ok(());
        };
        // Even in a file of its own, a level's paths start at the project's.
        let in_project = Node {
            document: self.project.root.document,
            ..level
        };
        let texture = self.importer.texture(in_project, "bgRelPath", None)?;
        let mut region = place.array::<4>("cropRect")?;
        let mut corner = place.array("topLeftPx")?;
        let mut size = times([region[2], region[3]], place.array("scale")?);
        if level.text("bgPos") == "Repeat" {
            let pivot = level.numbers(["bgPivotX", "bgPivotY"], 0.5)?;
            size = self.draft.map.extent.map(f64::from);
            let [x, y] = [0, 1]
                .map(|axis| ((f64::from(texture.size[axis]) - size[axis]) * pivot[axis]).round());
            region = [x, y, size[0], size[1]];
            corner = [0.0; 2];
        }
        let layer = PixelLayer {
            name: "level-background".into(),
            offset: narrow(corner),
            image: Some(LayerImage {
                cutting: self.draft.cutting(&texture, region),
                size: narrow(size),
                repeats: [false; 2],
                is_ground: true,
            }),
            ..PixelLayer::default()
        };
        self.draft.add_layer(level, layer, false).map(drop)
    }
}
