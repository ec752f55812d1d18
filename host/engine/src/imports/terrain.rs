//! The interface `terrain`.

use vitrine_assets::terrain::{self, Grid, Terrain, TerrainError};
use wasmtime::component::{ComponentType, Lift, WasmList, WasmStr};

use super::abi::Vec3;
use super::assets::charge_change;
use super::call::{Call, Interface, Reply, Stop, misuse};
use super::{answers, cost};
use crate::Failure;
use crate::made::{Look, make_grid};

#[derive(Clone, Copy, ComponentType, Lift)]
#[component(record)]
struct Area {
    column: u32,
    row: u32,
    columns: u32,
    rows: u32,
}

impl From<Area> for terrain::Area {
    fn from(area: Area) -> Self {
        Self {
            first: [area.column, area.row],
            size: [area.columns, area.rows],
        }
    }
}

impl From<TerrainError> for Stop {
    fn from(error: TerrainError) -> Self {
        Self::Failure(error.into())
    }
}

pub fn define(terrain: &mut Interface) -> wasmtime::Result<()> {
    terrain.tell("create", create)?;
    terrain.tell("remove", |call, (name,): (WasmStr,)| {
        let name = call.text(&name)?;
        charge_change(call)?;
        Ok(call.change()?.session.library.remove_terrain(&name)?)
    })?;

    terrain.tell(
        "configure",
        |call, (name, settings): (WasmStr, WasmList<u32>)| {
            let settings = call.words(&settings)?;
            restyle(call, &name, |look| look.configure(settings))
        },
    )?;
    terrain.tell("set-splat-map", |call, (name, map): (WasmStr, WasmStr)| {
        let map = call.text(&map)?;
        restyle(call, &name, |look| look.set_map(&map))
    })?;
    terrain.tell(
        "set-layer",
        |call, (name, index, texture, repeat, roughness): (WasmStr, u32, WasmStr, f32, f32)| {
            let texture = call.text(&texture)?;
            restyle(call, &name, |look| {
                look.set_layer(index, &texture, [repeat, roughness])
            })
        },
    )?;

    terrain.ask("heights", |call, (name, area): (WasmStr, Area)| {
        let area = terrain::Area::from(area);
        let heights = find(call, &name)?.heights(area)?;
        call.charge(area.count() as usize, cost::ITEM)?;
        call.scratch(area.count() as usize, 4)?;
        answers::numbers(|words| {
            words.extend(heights.map(f32::to_bits));
            Ok(())
        })
    })?;
    terrain.ask("set-heights", set_heights)?;

    terrain.ask("height", |call, (name, x, z): (WasmStr, f32, f32)| {
        Ok(find(call, &name)?.height(x, z)?)
    })?;
    terrain.ask("normal", |call, (name, x, z): (WasmStr, f32, f32)| {
        Ok(Vec3::from(find(call, &name)?.normal(x, z)?))
    })?;
    terrain.ask(
        "raycast",
        |call, (name, origin, direction, reach): (WasmStr, Vec3, Vec3, Option<f32>)| {
            let (ray, spend) = ([origin.into(), direction.into()], || {
                call.charge(1, cost::RAY_STEP)
            });
            Ok(find(call, &name)?
                .raycast(ray, reach, spend)?
                .map(Vec3::from))
        },
    )?;
    terrain.ask("level", level)
}

fn find<'a>(call: &'a Call, name: &WasmStr) -> Reply<&'a Terrain> {
    Ok(&call
        .host
        .session
        .library
        .terrain(&call.text(name)?)?
        .terrain)
}

fn floats(call: &Call, words: &WasmList<u32>) -> Reply<Vec<f32>> {
    let words = call.words(words)?;
    call.scratch(words.len(), 4)?;
    Ok(words.iter().copied().map(f32::from_bits).collect())
}

/// Meshes are paid for when their heights are set, whether or not they are ever drawn.
fn charge_chunks(call: &Call, grid: &Grid, chunks: terrain::Area) -> Reply {
    let each = cost::ENTITY + grid.chunk_vertices() * cost::ITEM;
    call.charge(chunks.count() as usize, each)
}

fn create(
    call: &mut Call,
    (name, columns, rows, heights, settings): (WasmStr, u32, u32, WasmList<u32>, WasmList<u32>),
) -> Reply {
    let (name, grid) = (
        call.text(&name)?,
        make_grid([columns, rows], call.words(&settings)?)?,
    );
    charge_change(call)?;
    // Room is checked before the fuel, so that a terrain that is too large is called that.
    call.change()?.session.library.remove_terrain(&name)?;
    call.check_room([grid.vertices(), 0, 1])?;
    charge_chunks(call, &grid, grid.chunks())?;
    let heights = floats(call, &heights)?;
    let library = &mut call.change()?.session.library;
    Ok(library.create_terrain(&name, grid, &heights)?)
}

fn set_heights(
    call: &mut Call,
    (name, area, heights): (WasmStr, Area, WasmList<u32>),
) -> Reply<u32> {
    let (name, heights) = (call.text(&name)?, floats(call, &heights)?);
    let grid = call.host.session.library.terrain(&name)?.terrain.grid();
    let (touched, [columns, rows]) = (grid.chunks_touching(area.into())?, grid.chunks().size);
    charge_change(call)?;
    charge_chunks(call, grid, touched)?;
    call.charge((rows + touched.size[1] * columns) as usize, cost::ITEM)?;
    let library = &mut call.change()?.session.library;
    let rebuilt = library.edit_terrain(&name, |it| it.set_heights(area.into(), &heights))?;
    Ok(rebuilt as u32)
}

fn restyle(
    call: &mut Call,
    name: &WasmStr,
    change: impl FnOnce(&mut Look) -> Result<(), Failure>,
) -> Reply {
    let name = call.text(name)?;
    charge_change(call)?;
    let library = &mut call.change()?.session.library;
    Ok(library.restyle_terrain(&name, change)?)
}

fn level(call: &mut Call, (name, number): (WasmStr, u32)) -> Reply<u32> {
    let Some(stage) = &call.host.stage else {
        return Err(misuse("only `draw` may call it"));
    };
    let terrain = find(call, &name)?;
    let chunk = terrain.chunk(number).ok_or_else(|| {
        let last = terrain.grid().chunks().count() - 1;
        misuse(format!("there is no chunk {number}; use 0 to {last}"))
    })?;
    Ok(chunk.level(stage.frame.view.camera.position))
}
