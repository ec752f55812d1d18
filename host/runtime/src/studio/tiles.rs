//! Puts the chunks of a run's map that are in view on a stage.

use std::ops::Range;

use vitrine_assets::tilemap::CHUNK_SIDE;
use vitrine_format::{MapLayer, TileMap};
use vitrine_render::{Instance, Placed, View};

use crate::failure::Failure;
use crate::host::Host;
use crate::stage::Stage;

/// More than the highest border lies above its layer.
const BORDER_HEIGHT: f32 = 0.1;

impl Stage {
    pub(super) fn add_map(&mut self, host: &Host) -> Result<(), Failure> {
        let Some(map) = &host.state.map else {
            return Ok(());
        };
        if let Some(scenery) = map.map.scenery() {
            return self.add_scenery(host, map, scenery);
        }
        let file = map.file(&host.content);
        let [columns, rows] = file.size.map(|side| side.div_ceil(CHUNK_SIDE));
        let view = self.frame.view;
        for &index in map.map.draw_order() {
            let layer = &file.layers[index];
            let sees = |chunks: [Range<u32>; 2]| sees(&view, file, layer, chunks);
            let mut add = |chunk| {
                if let Some(model) = self.map_models.get(map, index, chunk) {
                    let placed = Placed {
                        model,
                        material: None,
                        matrix: Instance::PLAIN.matrix,
                        tint: Instance::PLAIN.tint,
                        cell: None,
                        layer: layer.layer,
                        id: 0,
                    };
                    self.queue.add(&view, &placed);
                }
                host.check_stage(self)
            };
            each_seen(0..rows, &|rows| sees([0..columns, rows]), &mut |row| {
                let sees = |columns| sees([columns, row..row + 1]);
                each_seen(0..columns, &sees, &mut |column| add([column, row]))
            })?;
        }
        Ok(())
    }
}

/// Visits, in order, each of a range that is seen. Halving skips the rest in a few steps.
fn each_seen(
    range: Range<u32>,
    sees: &dyn Fn(Range<u32>) -> bool,
    visit: &mut dyn FnMut(u32) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if !sees(range.clone()) {
        return Ok(());
    }
    if range.len() == 1 {
        return visit(range.start);
    }
    let middle = range.start.midpoint(range.end);
    each_seen(range.start..middle, sees, visit)?;
    each_seen(middle..range.end, sees, visit)
}

/// Whether the box around some columns and rows of a layer's chunks reaches into the view.
fn sees(view: &View, file: &TileMap, layer: &MapLayer, chunks: [Range<u32>; 2]) -> bool {
    let side = CHUNK_SIDE as f32 * file.tile;
    let [x, y] = chunks
        .each_ref()
        .map(|it| (it.start + it.end) as f32 / 2.0 * side);
    let [width, height] = chunks.map(|it| it.len() as f32 / 2.0 * side);
    let [left, top, z] = file.origin;
    let center = [left + x, top - y, z + layer.z];
    !view.excludes((center, [width, height, BORDER_HEIGHT]))
}
