//! The part of `scene` that makes, finds and connects entities.

use vitrine_sandbox::Hosted;
use vitrine_world::{Transform, World, WorldError};
use wasmtime::StoreContextMut;
use wasmtime::component::WasmStr;

use super::abi::{Newborn, Template};
use super::call::{Call, Interface, Reply, lift_list};
use super::{answers, cost};
use crate::error::unknown;
use crate::host::Host;

pub fn define(scene: &mut Interface) -> wasmtime::Result<()> {
    scene.ask_lifted("spawn", lift_tags, spawn)?;
    super::prefab::define(scene)?;
    scene.ask("despawn", |call, (id,): (u32,)| {
        answers::numbers(|dead| {
            dead.extend(call.world_mut()?.despawn(id)?);
            call.check_held()?;
            call.charge(dead.len(), cost::ENTITY)
        })
    })?;
    scene.ask("load", load)?;
    scene.tell("finish-load", |call, ()| {
        Ok(call.world_mut()?.finish_scene_load()?)
    })?;
    scene.ask("current", |call, ()| {
        Ok(answers::text(call.world().scene()))
    })?;

    scene.ask("alive", |call, (id,): (u32,)| Ok(call.world().alive(id)))?;
    scene.ask("find", |call, (name,): (WasmStr,)| {
        Ok(call.world().find(&call.text(&name)?))
    })?;
    scene.ask("entities", |call, ()| {
        call.ids(|ids| call.world().list_held(ids))
    })?;
    scene.ask("tagged", |call, (tag,): (WasmStr,)| {
        call.list(call.world().tagged(&call.text(&tag)?))
    })?;
    scene.ask("overlapping", |call, (id,): (u32,)| {
        answers::numbers(|found| {
            found.extend(call.host.world.overlapping(id)?);
            call.charge(
                1,
                cost::SEARCH + cost::neighbour_search(call.world().held_count()),
            )?;
            call.charge(found.len(), 5 * cost::ITEM)
        })
    })?;

    scene.ask("children", |call, (id,): (u32,)| {
        let entity = call.entity(id)?;
        call.ids(|ids| entity.list_children(ids))
    })?;
    scene.ask("parent", |call, (id,): (u32,)| {
        Ok(call.entity(id)?.parent())
    })?;
    scene.ask("set-parent", |call, (id, parent): (u32, Option<u32>)| {
        call.charge(1, cost::SEARCH)?;
        match call.world_mut()?.set_parent(id, parent) {
            Ok(walked) => call.charge(walked, cost::ITEM).map(Ok),
            Err(refusal @ (WorldError::ParentCycle { .. } | WorldError::DeadParent(_))) => {
                Ok(Err(refusal.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    })
}

/// The entities that have a behaviour, just after a scene has loaded.
pub fn newborns(world: &World) -> Vec<Newborn> {
    let behaviours = world.behaviours();
    behaviours
        .ids
        .iter()
        .zip(&behaviours.kinds)
        .map(|(&id, &kind)| Newborn { id, kind })
        .collect()
}

/// The WIT spells "none" as an empty name.
pub fn optional(name: &str) -> Option<&str> {
    Some(name).filter(|name| !name.is_empty())
}

/// The most bytes that are copied of what should be a name.
pub const LONGEST_COPIED: usize = 512;

type Spawn = (Template, Vec<WasmStr>);

fn lift_tags(
    store: StoreContextMut<Hosted<Host>>,
    (template,): (Template,),
) -> wasmtime::Result<Spawn> {
    let tags = lift_list(store, &template.tags, cost::SEARCH)?;
    Ok((template, tags))
}

fn spawn(call: &mut Call, (template, tags): Spawn) -> Reply<(u32, Option<u32>)> {
    call.charge(1, cost::ENTITY)?;
    let tags = tags.iter().map(|tag| {
        // One that is cut is still no name, and is quoted as before.
        let tag = call.text(tag)?;
        Ok(tag[..tag.floor_char_boundary(LONGEST_COPIED)].to_owned())
    });
    let tags = tags.collect::<Reply<Vec<String>>>()?;
    let (kind, name) = (call.text(&template.kind)?, call.text(&template.name)?);
    let (model, material) = (call.text(&template.model)?, call.text(&template.material)?);
    let id = call.world_mut()?.spawn(&vitrine_world::Template {
        name: &name,
        transform: Transform {
            position: template.position.into(),
            rotation: template.rotation.into(),
            scale: template.scale.into(),
        },
        parent: template.parent,
        model: optional(&model),
        material: optional(&material),
        tags: &tags,
        hitbox: template.hitbox.map(Into::into),
        visible: template.visible,
        ..vitrine_world::Template::of_kind(&kind)
    })?;
    call.check_held()?;
    Ok((id, call.entity(id)?.behaviour()))
}

fn load(call: &mut Call, (name,): (WasmStr,)) -> Reply<Result<Vec<Newborn>, String>> {
    let name = call.text(&name)?;
    let content = call.change()?.content.clone();
    let scenes = &content.project.scenes;
    let Some(scene) = scenes.get(&*name) else {
        call.charge(1, cost::of_unknown_name(&name, scenes.len()))?;
        return Ok(Err(unknown(
            "scene",
            &name,
            scenes.keys().map(String::as_str),
        )));
    };
    call.charge(1 + call.world().entities().len(), cost::ENTITY)?;
    call.charge(1, cost::of_entities(&scene.entities))?;
    let host = call.change()?;
    host.world.finish_scene_load()?;
    host.begin_scene_load(scene)?;
    Ok(Ok(newborns(&host.world)))
}
