//! The interface `terrain`.

use vitrine_assets::terrain::{Grid, Terrain};

use super::assets::charge_change;
use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::failure::Failure;
use crate::library::terrain::{Look, make_grid};
use crate::wit::{Area, Text, Vec3, WordList};
use crate::{buffers, cost};

const INTERFACE: &str = "terrain";

imports!(
    fn create(
        call: Call,
        name: Text,
        columns: u32,
        rows: u32,
        heights: WordList,
        settings: WordList,
    ) {
        let grid = make_grid([columns, rows], settings)?;
        charge_change(call)?;
        // Room is checked before the chunks' fuel, so that a terrain that is too large is called that.
        call.library_mut()?.remove_terrain(&name)?;
        call.host.changes.note_asset(&name);
        call.check_room([grid.vertices(), 0, 1])?;
        charge_chunks(call, &grid, grid.chunks())?;
        let heights = floats(call, heights)?;
        Ok(call.library_mut()?.create_terrain(&name, grid, &heights)?)
    }

    fn remove(call: Call, name: Text) {
        charge_change(call)?;
        call.change()?.changes.note_asset(&name);
        Ok(call.library_mut()?.remove_terrain(&name)?)
    }

    fn configure(call: Call, name: Text, settings: WordList) {
        restyle(call, &name, |look| look.configure(settings))
    }

    fn set_splat_map(call: Call, name: Text, texture: Text) {
        restyle(call, &name, |look| look.set_map(&texture))
    }

    fn set_layer(call: Call, name: Text, layer: u32, texture: Text, repeat: f32, roughness: f32) {
        restyle(call, &name, |look| {
            look.set_layer(layer, &texture, [repeat, roughness])
        })
    }

    fn heights(call: Call, name: Text, area: Area) -> WordList {
        let heights = find(call, &name)?.heights(area)?;
        call.charge(area.count() as usize, cost::ITEM)?;
        call.scratch(area.count() as usize, 4)?;
        buffers::numbers(|words| {
            words.extend(heights.map(f32::to_bits));
            Ok(())
        })
    }

    fn set_heights(call: Call, name: Text, area: Area, heights: WordList) -> u32 {
        let heights = floats(call, heights)?;
        let grid = find(call, &name)?.grid();
        let touched = grid.chunks_touching(area)?;
        let [columns, rows] = grid.chunks().size;
        charge_change(call)?;
        charge_chunks(call, grid, touched)?;
        call.charge((rows + touched.size[1] * columns) as usize, cost::ITEM)?;
        let library = call.library_mut()?;
        let rebuilt = library.edit_terrain(&name, |it| it.set_heights(area, &heights))?;
        call.host.changes.note_asset(&name);
        Ok(rebuilt as u32)
    }

    fn height(call: Call, name: Text, x: f32, z: f32) -> f32 {
        Ok(find(call, &name)?.height(x, z)?)
    }

    fn normal(call: Call, name: Text, x: f32, z: f32) -> Vec3 {
        Ok(find(call, &name)?.normal(x, z)?)
    }

    fn raycast(
        call: Call,
        name: Text,
        origin: Vec3,
        direction: Vec3,
        reach: Option<f32>,
    ) -> Option<Vec3> {
        let spend = || call.charge(1, cost::RAY_STEP);
        find(call, &name)?.raycast([origin, direction], reach, spend)
    }

    fn level(call: Call, name: Text, chunk: u32) -> u32 {
        let Some(stage) = &call.host.stage else {
            return Err(misuse("only `draw` may call it"));
        };
        let terrain = find(call, &name)?;
        let found = terrain.chunk(chunk).ok_or_else(|| {
            let last = terrain.grid().chunks().count() - 1;
            misuse(format!("there is no chunk {chunk}; use 0 to {last}"))
        })?;
        Ok(found.level(stage.frame.view.camera.position))
    }
);

fn find<'a>(call: &'a Call, name: &str) -> Reply<&'a Terrain> {
    Ok(&call.library().terrain(name)?.terrain)
}

fn floats(call: &Call, words: &[u32]) -> Reply<Vec<f32>> {
    call.scratch(words.len(), 4)?;
    Ok(words.iter().copied().map(f32::from_bits).collect())
}

/// Meshes are paid for when their heights are set, whether or not they are ever drawn.
fn charge_chunks(call: &Call, grid: &Grid, chunks: Area) -> Reply {
    let each = cost::ENTITY + grid.chunk_vertices() * cost::ITEM;
    call.charge(chunks.count() as usize, each)
}

fn restyle(
    call: &mut Call,
    name: &str,
    change: impl FnOnce(&mut Look) -> Result<(), Failure>,
) -> Reply {
    charge_change(call)?;
    Ok(call.library_mut()?.restyle_terrain(name, change)?)
}
