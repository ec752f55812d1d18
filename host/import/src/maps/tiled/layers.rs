//! Layers, with what their groups pass down to them.

use std::collections::HashMap;

use vitrine_format::{CellText, LayerImage, PixelLayer, PixelMap};

use super::cells::{self, Chunk};
use super::objects::Object;
use super::properties::Members;
use super::tilesets::Tile;
use super::{Converter, class_of};
use crate::maps::document::Node;
use crate::maps::draft::within;
use crate::maps::outline::{narrow, plus, times};
use crate::maps::{Result, names};

/// A layer that is no group.
pub struct Layer<'a> {
    pub node: Node<'a>,
    /// Its groups, the outermost first, and then itself.
    lineage: Vec<Node<'a>>,
    pub chunks: Vec<Chunk>,
}

/// All of a map's layers, bottom first.
pub fn gather(root: Node<'_>) -> Result<Vec<Layer<'_>>> {
    let mut room = PixelMap::MAX_CELLS;
    let mut layers = Vec::new();
    let mut waiting: Vec<_> = root.list("layers").rev().map(|it| (0, it)).collect();
    let mut lineage = Vec::new();
    while let Some((depth, node)) = waiting.pop() {
        lineage.truncate(depth);
        lineage.push(node);
        if node.text("type") == "group" {
            waiting.extend(node.list("layers").rev().map(|it| (depth + 1, it)));
            continue;
        }
        within(node, layers.len(), PixelMap::MAX_LAYERS, "layers")?;
        layers.push(Layer {
            node,
            lineage: lineage.clone(),
            chunks: cells::chunks(node, &mut room)?,
        });
    }
    Ok(layers)
}

impl Converter<'_, '_> {
    pub fn add_layer(&mut self, root: Node, layer: &Layer, objects: &[Object]) -> Result<()> {
        let node = layer.node;
        let origin = root.numbers(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
        let mut made = PixelLayer {
            name: node.text("name").into(),
            parallax_origin: narrow(plus(origin, self.layout.shift)),
            ..PixelLayer::default()
        };
        let mut offset = [0.0; 2];
        let mut parallax = [1.0; 2];
        let mut props = Members::new();
        for &owner in &layer.lineage {
            made.adds |= owner.text("mode") == "add";
            made.visible &= owner.flag("visible", true);
            let tint = owner.color("tintcolor")?.unwrap_or([255; 4]);
            (made.tint.iter_mut().zip(tint)).for_each(|(it, by)| *it *= f32::from(by) / 255.0);
            made.tint[3] *= owner.number("opacity", 1.0)?.clamp(0.0, 1.0) as f32;
            offset = plus(offset, owner.numbers(["offsetx", "offsety"], 0.0)?);
            parallax = times(parallax, owner.numbers(["parallaxx", "parallaxy"], 1.0)?);
            props.extend(self.properties(class_of(owner), &[owner])?);
        }
        made.parallax = narrow(parallax);
        made.tags = names::tags(layer.lineage.iter().map(|&it| class_of(it)), &props);
        made.props = self.draft.props(node, props)?;

        let kind = node.text("type");
        if kind == "imagelayer" && node.get("offsetx").is_none() {
            // Before 0.15, an image layer had a position.
            offset = plus(offset, node.numbers(["x", "y"], 0.0)?);
        }
        let [x, y] = offset;
        for (margin, reach) in self.draft.map.margins.iter_mut().zip([-x, -y, x, y]) {
            *margin = (reach.ceil() as u32).max(*margin);
        }
        match kind {
            "tilelayer" => {
                made.offset = narrow(offset);
                made.size = self.draft.map.size;
                made.cells = self.cells(layer)?;
            }
            "imagelayer" => {
                made.offset = narrow(plus(offset, self.layout.shift));
                made.image = self.layer_image(node)?;
            }
            "objectgroup" => {}
            _ => return Err(node.wrong("type", "one of tilelayer, objectgroup, imagelayer, group")),
        }
        let index = self.draft.add_layer(node, made, kind == "objectgroup")?;
        let is_by_y = node.text("draworder") != "index";
        (objects.iter()).try_for_each(|object| self.add_object(object, index, offset, is_by_y))
    }

    fn cells(&mut self, layer: &Layer) -> Result<CellText> {
        let size = self.draft.map.size;
        let count = self.draft.count_cells(layer.node, size)?;
        self.importer.spend(layer.node, size)?;
        let mut cells = vec![None; count];
        let [columns, rows] = size.map(i64::from);
        let mut known = HashMap::new();
        for (at, number) in layer.chunks.iter().flat_map(Chunk::painted) {
            let [column, row] = [0, 1].map(|axis| at[axis] - self.layout.first[axis]);
            if !(0..columns).contains(&column) || !(0..rows).contains(&row) {
                continue;
            }
            let placed = match known.get(&number) {
                Some(&placed) => placed,
                None => {
                    let (tile, flips) = Tile::of(layer.node, &self.tilesets, number)?;
                    let placed = (self.tile_index(&tile)?, flips);
                    known.insert(number, placed);
                    placed
                }
            };
            cells[(row * columns + column) as usize] = Some(placed);
        }
        Ok(CellText::new(&cells))
    }

    fn layer_image(&mut self, node: Node) -> Result<Option<LayerImage>> {
        Ok(self.image(node)?.map(|texture| {
            let size @ [width, height] = texture.size.map(f64::from);
            LayerImage {
                cutting: self.draft.cutting(&texture, [0.0, 0.0, width, height]),
                size: narrow(size),
                repeats: ["repeatx", "repeaty"].map(|key| node.flag(key, false)),
                is_ground: false,
            }
        }))
    }
}
