//! The part of `scene` that reads and spawns prefabs.

use wasmtime::component::WasmStr;

use super::abi::{Newborn, Vec3};
use super::call::{Call, Interface, Reply};
use super::{answers, cost};
use crate::error::unknown;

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
        call.charge(prefabs.len() + 1, cost::ENTITY)?;
        return Ok(Err(unknown(
            "prefab",
            &name,
            prefabs.keys().map(String::as_str),
        )));
    };
    call.charge(prefab.entities.len(), cost::ENTITY)?;
    let tags = prefab.entities.iter().map(|entity| entity.tags.len());
    call.charge(tags.sum(), cost::SEARCH)?;
    let ids = call
        .world_mut()?
        .spawn_prefab(prefab, &prefix, position.into(), quarter_turns)?;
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
