//! The interface `worlds`.

use std::sync::Arc;

use vitrine_assets::streamed::Ground;

use super::call::{Call, Reply, misuse};
use super::declare::imports;
use crate::streamed::{Streamed, prefabs_of};
use crate::wit::{Newborn, Text, Texts, WordList};
use crate::{buffers, cost};

const INTERFACE: &str = "worlds";
const NO_WORLD: &str = "there is no world; ask `worlds.current` first, or load one";

imports!(
    fn load(call: Call, name: Text, x: i32, z: i32) -> Result<Vec<Newborn>, Text> {
        let content = call.change()?.content.clone();
        let (streamed, file) = match Streamed::at(&content, &name, [x, z]) {
            Ok(found) => found,
            Err(refusal) => {
                let known = content.project.worlds.len();
                call.charge(1, cost::of_unknown_name(&name, known))?;
                return Ok(Err(refusal));
            }
        };
        call.charge(1 + call.world().entities().len(), cost::ENTITY)?;
        call.charge(1, cost::of_entities(&file.scene.entities))?;
        // The kinds of its prefabs are checked.
        call.charge(file.prefab_uses().count(), cost::SEARCH)?;
        for prefab in prefabs_of(&content.project, file) {
            call.charge(prefab.entities.len(), cost::CALL)?;
        }
        let host = call.change()?;
        host.finish_scene_load()?;
        host.begin_world_load(streamed, file)?;
        Ok(Ok(Newborn::all_in(&host.world)))
    }

    fn kinds_in(call: Call, name: Text) -> Texts {
        let world = call.host.content.project.worlds.get(&*name);
        call.kinds_in(world.map(|world| &world.scene))
    }

    fn stream(call: Call) -> (WordList, Option<Newborn>) {
        let fuel = call.fuel;
        let host = call.change()?;
        host.state.runs_passes = true;
        let mut newborn = None;
        let unloaded = buffers::numbers(|unloaded| {
            newborn = host.stream(fuel, unloaded)?;
            Ok(())
        })?;
        Ok((unloaded, newborn))
    }

    fn current(call: Call) -> Option<Text> {
        let streamed = call.host.state.streamed.as_ref();
        Ok(streamed.map(|it| buffers::text(&it.name)))
    }

    fn focus(call: Call, x: f32, z: f32) {
        let streamed = call.change()?.state.streamed.as_mut();
        let streamed = streamed.ok_or_else(|| misuse(NO_WORLD))?;
        streamed.focus = streamed.generator.cell_at(x, z);
        Ok(())
    }

    fn focus_cell(call: Call) -> (i32, i32) {
        Ok(streamed(call)?.focus.into())
    }

    fn cell(call: Call, x: f32, z: f32) -> (i32, i32) {
        Ok(streamed(call)?.generator.cell_at(x, z).into())
    }

    fn height(call: Call, x: f32, z: f32) -> f32 {
        Ok(ground(call, x, z)?.height(x, z))
    }

    fn water(call: Call, x: f32, z: f32) -> Option<f32> {
        Ok(ground(call, x, z)?.water(x, z))
    }

    fn chunks(call: Call) -> Vec<(i32, i32)> {
        let places = streamed(call)?.loaded.places();
        call.charge(2 * places.len(), cost::ITEM)?;
        Ok(places.map(Into::into).collect())
    }
);

fn streamed<'a>(call: &'a Call) -> Reply<&'a Streamed> {
    let streamed = call.host.state.streamed.as_ref();
    streamed.ok_or_else(|| misuse(NO_WORLD))
}

/// The ground under a point. What it costs depends on the loaded chunks, and on no cache.
fn ground(call: &Call, x: f32, z: f32) -> Reply<Arc<Ground>> {
    let streamed = streamed(call)?;
    let at = streamed.generator.chunk_at(x, z);
    if let Some(chunk) = streamed.loaded.chunk(at) {
        return Ok(chunk.ground.clone());
    }
    let ground = streamed.generator.ground(at)?;
    call.fuel.charge(ground.work * cost::WORLD_STEP)?;
    Ok(ground)
}
