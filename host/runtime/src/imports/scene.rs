//! The part of `scene` that makes, finds and connects entities.

use vitrine_world::{Properties, Transform, WorldError};

use super::call::optional;
use super::declare::imports;
use crate::failure::unknown;
use crate::map::CurrentMap;
use crate::wit::{Newborn, Template, Text, Texts, WordList};
use crate::{buffers, cost};

const INTERFACE: &str = "scene";

imports!(
    #[cost(ENTITY)]
    fn spawn(call: Call, template: Template) -> (u32, Option<u32>) {
        let tags = template.tags.first.iter().map(|tag| tag.to_string());
        let id = call.world_mut()?.spawn(&vitrine_world::Template {
            name: &template.name,
            transform: Transform {
                position: template.position,
                rotation: template.rotation,
                scale: template.scale,
            },
            parent: template.parent,
            model: optional(&template.model),
            material: optional(&template.material),
            tags: &tags.collect::<Vec<_>>(),
            hitbox: template.hitbox,
            properties: Properties {
                visible: template.visible,
                ..Properties::default()
            },
            ..vitrine_world::Template::of_kind(&template.kind)
        })?;
        call.check_held()?;
        Ok((id, call.entity(id)?.behaviour()))
    }

    fn despawn(call: Call, id: u32) -> WordList {
        buffers::numbers(|dead| {
            dead.extend(call.world_mut()?.despawn(id)?);
            call.check_held()?;
            call.charge(dead.len(), cost::ENTITY)
        })
    }

    fn load(call: Call, name: Text) -> Result<Vec<Newborn>, Text> {
        let content = call.change()?.content.clone();
        let scenes = &content.project.scenes;
        let Some(scene) = scenes.get(&*name) else {
            call.charge(1, cost::of_unknown_name(&name, scenes.len()))?;
            let known = scenes.keys().map(String::as_str);
            return Ok(Err(unknown("scene", &name, known)));
        };
        let map = match CurrentMap::of_scene(&content, scene) {
            Ok(map) => map,
            Err(refusal) => {
                let name = scene.map.as_deref().unwrap_or_default();
                call.charge(1, cost::of_unknown_name(name, content.project.maps.len()))?;
                return Ok(Err(refusal));
            }
        };
        call.charge(1 + call.world().entities().len(), cost::ENTITY)?;
        call.charge(1, cost::of_entities(&scene.entities))?;
        let host = call.change()?;
        host.finish_scene_load()?;
        host.begin_scene_load(scene, map)?;
        Ok(Ok(Newborn::all_in(&host.world)))
    }

    fn kinds_in(call: Call, name: Text) -> Texts {
        call.kinds_in(call.host.content.project.scenes.get(&*name))
    }

    fn finish_load(call: Call) {
        Ok(call.change()?.finish_scene_load()?)
    }

    fn current(call: Call) -> Text {
        Ok(buffers::text(call.world().scene()))
    }

    fn alive(call: Call, id: u32) -> bool {
        Ok(call.world().alive(id))
    }

    fn find(call: Call, name: Text) -> Option<u32> {
        Ok(call.world().find(&name))
    }

    fn entities(call: Call) -> WordList {
        call.ids(|ids| call.world().list_held(ids))
    }

    fn tagged(call: Call, tag: Text) -> WordList {
        call.ids(|ids| ids.extend(call.world().tagged(&tag)))
    }

    #[cost(SEARCH)]
    fn overlapping(call: Call, id: u32) -> WordList {
        buffers::numbers(|found| {
            found.extend(call.host.world.overlapping(id)?);
            call.charge(1, cost::neighbour_search(call.world().held_count()))?;
            call.charge(found.len(), 5 * cost::ITEM)
        })
    }

    #[cost(SEARCH)]
    fn overlapping_tagged(call: Call, id: u32, tag: Text) -> WordList {
        buffers::numbers(|found| {
            let (tagged, overlapping) = call.host.world.overlapping_tagged(id, &tag)?;
            found.extend(tagged);
            call.charge(1, cost::neighbour_search(call.world().held_count()))?;
            call.charge(overlapping, 10 * cost::ITEM)
        })
    }

    fn children(call: Call, id: u32) -> WordList {
        let entity = call.entity(id)?;
        call.ids(|ids| entity.list_children(ids))
    }

    fn parent(call: Call, id: u32) -> Option<u32> {
        Ok(call.entity(id)?.parent())
    }

    #[cost(SEARCH)]
    fn set_parent(call: Call, id: u32, parent: Option<u32>) -> Result<(), Text> {
        match call.world_mut()?.set_parent(id, parent) {
            Ok(walked) => call.charge(walked, cost::ITEM).map(Ok),
            Err(refusal @ (WorldError::ParentCycle { .. } | WorldError::DeadParent(_))) => {
                Ok(Err(refusal.to_string()))
            }
            Err(error) => Err(error.into()),
        }
    }
);
