//! The part of `scene` that reads and spawns prefabs.

use wasmtime::component::WasmStr;

use super::abi::{Newborn, Vec3};
use super::call::{Call, Interface, Reply};
use super::scene::LONGEST_COPIED;
use super::{answers, cost};
use crate::error::unknown;
use crate::footprint::Part;

pub fn define(scene: &mut Interface) -> wasmtime::Result<()> {
    scene.ask("spawn-prefab", spawn)?;
    scene.ask("prefab-footprint", |call, (name,): (WasmStr,)| {
        let prefab = call.host.content.project.prefabs.get(&*call.text(&name)?);
        Ok(prefab.map(|prefab| (prefab.footprint[0], prefab.footprint[1])))
    })?;
    scene.ask("prefab-tags", |call, (name,): (WasmStr,)| {
        let prefab = call.host.content.project.prefabs.get(&*call.text(&name)?);
        let tags = prefab.map_or(&[][..], |prefab| &prefab.tags);
        call.charge(tags.len(), cost::CALL)?;
        Ok(answers::texts(tags))
    })
}

type Spawned = (Vec<u32>, Vec<Newborn>);

fn spawn(
    call: &mut Call,
    (name, prefix, position, quarter_turns): (WasmStr, WasmStr, Vec3, i32),
) -> Reply<Result<Spawned, String>> {
    let (name, prefix) = (call.text(&name)?, call.text(&prefix)?);
    let content = call.change()?.content.clone();
    let prefabs = &content.project.prefabs;
    let Some(prefab) = prefabs.get(&*name) else {
        call.charge(1, cost::of_unknown_name(&name, prefabs.len()))?;
        return Ok(Err(unknown(
            "prefab",
            &name,
            prefabs.keys().map(String::as_str),
        )));
    };
    call.charge(1, cost::of_entities(&prefab.entities))?;
    let host = call.change()?;
    host.check_bytes(Part::World, host.world.bytes_for(&prefab.entities))?;
    // One that is cut is still too long for a name, and is quoted as before.
    let prefix = &prefix[..prefix.floor_char_boundary(LONGEST_COPIED)];
    let ids = (host.world).spawn_prefab(prefab, prefix, position.into(), quarter_turns)?;
    host.finish_entities(ids.iter().copied(), &prefab.entities)?;
    call.check_held()?;
    let mut newborns = Vec::new();
    for &id in &ids {
        newborns.extend(
            call.entity(id)?
                .behaviour()
                .map(|kind| Newborn { id, kind }),
        );
    }
    newborns.sort_unstable_by_key(|newborn| newborn.id);
    Ok(Ok((ids, newborns)))
}
