//! The part of `scene` that makes, finds and connects entities.

use vitrine_world::{Transform, World, WorldError};
use wasmtime::component::WasmStr;

use super::abi::{Newborn, Template};
use super::call::{Call, Interface, Reply};
use super::{answers, cost};
use crate::error::unknown;

pub fn define(scene: &mut Interface) -> wasmtime::Result<()> {
    scene.ask("spawn", spawn)?;
    super::prefab::define(scene)?;
    scene.ask("despawn", |call, (id,): (u32,)| {
        answers::numbers(|dead| {
            dead.extend(call.world_mut()?.despawn(id)?);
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
            call.charge(1, cost::SEARCH + found.len() as u64 * 5 * cost::ITEM)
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

fn spawn(call: &mut Call, (template,): (Template,)) -> Reply<(u32, Option<u32>)> {
    call.charge(1, cost::ENTITY)?;
    call.charge(template.tags.len(), cost::SEARCH)?;
    let tags = template
        .tags
        .iter()
        .map(|tag| Ok(call.text(tag)?.into_owned()));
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
    Ok((id, call.entity(id)?.behaviour()))
}

fn load(call: &mut Call, (name,): (WasmStr,)) -> Reply<Result<Vec<Newborn>, String>> {
    let name = call.text(&name)?;
    let content = call.change()?.content.clone();
    let scenes = &content.project.scenes;
    let Some(scene) = scenes.get(&*name) else {
        call.charge(scenes.len() + 1, cost::ENTITY)?;
        return Ok(Err(unknown(
            "scene",
            &name,
            scenes.keys().map(String::as_str),
        )));
    };
    call.charge(
        1 + scene.entities.len() + call.world().entities().len(),
        cost::ENTITY,
    )?;
    let host = call.change()?;
    host.world.finish_scene_load()?;
    host.begin_scene_load(scene)?;
    Ok(Ok(newborns(&host.world)))
}
