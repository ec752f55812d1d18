//! A level's layers.

use std::collections::BTreeMap;

use vitrine_format::{CellText, Flips, PixelLayer, PlacedTile, Stamp, quote};

use super::{Converter, square_grid};
use crate::maps::Result;
use crate::maps::document::Node;
use crate::maps::outline::{narrow, plus, times};

type Cells = Vec<Option<PlacedTile>>;

impl Converter<'_, '_> {
    pub fn add_layer(&mut self, node: Node) -> Result<()> {
        let name = node.text("__identifier");
        let definition = self.project.layers.get(&node.whole("layerDefUid", None)?);
        let definition = *definition.ok_or_else(|| {
            node.error(format_args!("the layer {} has no definition", quote(name)))
        })?;
        let side = node.whole("__gridSize", None)?;
        let offset = node.numbers(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?;
        let mut layer = PixelLayer {
            name: name.into(),
            visible: node.flag("visible", true),
            tint: [
                1.0,
                1.0,
                1.0,
                node.number("__opacity", 1.0)?.clamp(0.0, 1.0) as f32,
            ],
            ..self.with_parallax(definition)?
        };
        if node.text("__type") == "Entities" {
            let index = self.draft.add_layer(node, layer, true)?;
            let mut entities = node.list("entityInstances");
            return entities.try_for_each(|it| self.add_entity(it, index, offset, side));
        }
        layer.offset = narrow(offset);
        layer.size = node.wholes(["__cWid", "__cHei"], None)?;
        layer.grid = Some(square_grid(side)).filter(|it| *it != self.draft.map.grid);
        let count = self.draft.count_cells(node, layer.size)?;
        self.importer.spend(node, layer.size)?;
        layer.stamps = self.stamps(node, definition, side)?;
        let tiles = self.topmost(&layer, count);
        if node.text("__type") != "IntGrid" {
            layer.cells = CellText::new(&tiles);
            return self.draft.add_layer(node, layer, false).map(drop);
        }

        let values = self.values(node, definition, side, count)?;
        self.show_values_as(&values, &tiles);
        layer.cells = CellText::new(&values);
        // The cells hold the values, so tiles that have tags need cells of their own.
        let is_tagged = |it: &PlacedTile| !self.draft.map.tiles[it.0 as usize].tags.is_empty();
        let tagged = tiles.iter().flatten().any(is_tagged).then(|| PixelLayer {
            name: format!("{name}-tiles"),
            visible: false,
            offset: layer.offset,
            size: layer.size,
            grid: layer.grid,
            cells: CellText::new(&tiles),
            stamps: Some(Vec::new()),
            ..PixelLayer::default()
        });
        for layer in [layer].into_iter().chain(tagged) {
            self.draft.add_layer(node, layer, false)?;
        }
        Ok(())
    }

    /// A layer that moves with the camera as the editor shows it.
    fn with_parallax(&self, definition: Node) -> Result<PixelLayer> {
        let factor = definition.numbers(["parallaxFactorX", "parallaxFactorY"], 0.0)?;
        let mut layer = PixelLayer {
            parallax: narrow(factor.map(|it| 1.0 - it)),
            ..PixelLayer::default()
        };
        if definition.flag("parallaxScaling", true) {
            layer.parallax_scale = layer.parallax[0].max(0.01);
        } else {
            layer.parallax_origin = self.draft.map.extent.map(|side| side as f32 / 2.0);
        }
        Ok(layer)
    }

    /// A layer's tiles in the order that they are drawn, if it has a tileset.
    fn stamps(&mut self, node: Node, definition: Node, cell: u32) -> Result<Option<Vec<Stamp>>> {
        if node.get("__tilesetDefUid").is_none() {
            return Ok(None);
        }
        let uid = node.whole("__tilesetDefUid", None)?;
        let side = self.tileset(node, uid)?.side()?;
        self.add_marked_tiles(node, uid)?;
        let cell = f64::from(cell);
        let pivot = definition.numbers(["tilePivotX", "tilePivotY"], 0.0)?;
        let shift = times(pivot, [cell - f64::from(side); 2]);
        let stamp = |tile: Node| {
            let corner = tile.array::<2>("px")?;
            let [x, y] = tile.array("src")?.map(|it| it as u32);
            let bits = tile.whole("f", Some(0))?;
            Ok(Stamp(
                self.tile_index(node, uid, [x, y, side, side])?,
                Flips(u8::from(bits & 1 != 0) * Flips::X + u8::from(bits & 2 != 0) * Flips::Y),
                narrow(plus(corner, shift)),
                tile.number("a", 1.0)?.clamp(0.0, 1.0) as f32,
                corner.map(|it| (it / cell + 0.5).floor() as i32),
            ))
        };
        let all = node.list("autoLayerTiles").chain(node.list("gridTiles"));
        all.map(stamp).collect::<Result<_>>().map(Some)
    }

    /// The topmost stamp of each cell, or the topmost with tags if there is one.
    fn topmost(&self, layer: &PixelLayer, count: usize) -> Cells {
        let mut cells = vec![None; count];
        let has_tags = |tile: u32| !self.draft.map.tiles[tile as usize].tags.is_empty();
        let [columns, rows] = layer.size;
        for &Stamp(tile, flips, _, _, at) in layer.stamps.iter().flatten() {
            let [column, row] = at.map(|it| it as u32);
            if column < columns && row < rows {
                let cell: &mut Option<PlacedTile> = &mut cells[(row * columns + column) as usize];
                if has_tags(tile) || !cell.is_some_and(|it| has_tags(it.0)) {
                    *cell = Some((tile, flips));
                }
            }
        }
        cells
    }

    fn values(&mut self, node: Node, definition: Node, side: u32, count: usize) -> Result<Cells> {
        let indices = self.add_values(definition, side)?;
        let found = node.list("intGridCsv").count();
        if found != count {
            let name = quote(node.text("__identifier"));
            return Err(node.error(format_args!(
                "the layer {name} has {found} values in intGridCsv, but its size says {count}; save it again with LDtk 1.0 or later"
            )));
        }
        let cell = |value: Node| Some((*indices.get(&value.as_whole()?)?, Flips::default()));
        Ok(node.list("intGridCsv").map(cell).collect())
    }

    /// A game cannot run the editor's rules, so a cell that it paints with a value shows the tile
    /// that is most often on that value.
    fn show_values_as(&mut self, values: &Cells, tiles: &Cells) {
        let mut counts = BTreeMap::new();
        for (value, tile) in values.iter().zip(tiles).filter_map(|(a, b)| a.zip(*b)) {
            *counts.entry((value.0, tile.0)).or_insert(0u32) += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|it| it.1);
        let all = &mut self.draft.map.tiles;
        for ((value, tile), _) in counts {
            all[value as usize].cutting = all[tile as usize].cutting;
        }
    }
}
