//! The part of `scene` that reads and spawns prefabs.

use vitrine_format::{Prefab, Project, SceneEntity, quote};
use vitrine_world::Placement;

use super::call::{Reply, misuse};
use super::declare::imports;
use crate::failure::unknown;
use crate::footprint::Part;
use crate::wit::{Name, Newborn, Text, Texts, Vec3, WordList};
use crate::{buffers, cost};

const INTERFACE: &str = "scene";

imports!(
    fn spawn_prefab(
        call: Call,
        name: Text,
        prefix: Name,
        position: Vec3,
        quarter_turns: i32,
    ) -> Result<(WordList, Vec<Newborn>), Text> {
        let content = call.change()?.content.clone();
        let prefabs = &content.project.prefabs;
        let Some(prefab) = prefabs.get(&*name) else {
            call.charge(1, cost::of_unknown_name(&name, prefabs.len()))?;
            let known = prefabs.keys().map(String::as_str);
            return Ok(Err(unknown("prefab", &name, known)));
        };
        call.charge(1, cost::of_entities(&prefab.entities))?;
        let host = call.change()?;
        host.check_bytes(Part::World, host.world.bytes_for(&prefab.entities))?;
        let ids = host
            .world
            .spawn_prefab(prefab, &prefix, position, quarter_turns)?;
        for (index, &id) in ids.iter().enumerate() {
            host.changes.note_member(prefab, index, id);
        }
        call.check_held()?;
        let mut newborns = Vec::new();
        for &id in &ids {
            let kind = call.entity(id)?.behaviour();
            newborns.extend(kind.map(|kind| Newborn { id, kind }));
        }
        newborns.sort_unstable_by_key(|newborn| newborn.id);
        Ok(Ok((ids.into(), newborns)))
    }

    fn prefab_entities(call: Call, name: Text) -> Result<Texts, Text> {
        let prefabs = &call.host.content.project.prefabs;
        let Some(prefab) = prefabs.get(&*name) else {
            call.charge(1, cost::of_unknown_name(&name, prefabs.len()))?;
            let known = prefabs.keys().map(String::as_str);
            return Ok(Err(unknown("prefab", &name, known)));
        };
        let names = prefab.entities.iter().map(|entity| &entity.name);
        call.texts(names).map(Ok)
    }

    fn prefab_parent(call: Call, name: Text, index: u32) -> Option<u32> {
        let (_, entity) = member(&call.host.content.project, &name, index)?;
        Ok(entity.parent.map(|parent| parent as u32))
    }

    fn place_prefab_entity(
        call: Call,
        name: Text,
        index: u32,
        prefix: Name,
        corner: Vec3,
        quarter_turns: i32,
    ) -> (u32, Option<u32>) {
        let content = call.change()?.content.clone();
        let (prefab, entity) = member(&content.project, &name, index)?;
        call.charge(1, cost::of_entities(std::slice::from_ref(entity)))?;
        let prefix = if prefix.is_empty() { &*name } else { &*prefix };
        let name = format!("{prefix}_{}", entity.name);
        let placement = Placement {
            corner: corner.map(f64::from),
            quarter_turns,
        };
        let world = call.world_mut()?;
        let id = world.spawn(&world.prefab_template(prefab, entity, &name, &placement))?;
        call.host.changes.note_member(prefab, index as usize, id);
        call.check_held()?;
        Ok((id, call.entity(id)?.behaviour()))
    }

    fn prefab_footprint(call: Call, name: Text) -> Option<(f32, f32)> {
        let prefab = call.host.content.project.prefabs.get(&*name);
        Ok(prefab.map(|prefab| prefab.footprint.into()))
    }

    fn prefab_tags(call: Call, name: Text) -> Texts {
        let prefab = call.host.content.project.prefabs.get(&*name);
        let tags = prefab.map_or(&[][..], |prefab| &prefab.tags);
        call.charge(tags.len(), cost::CALL)?;
        Ok(buffers::texts(tags))
    }
);

/// A prefab, and its entity at an index.
fn member<'a>(
    project: &'a Project,
    name: &str,
    index: u32,
) -> Reply<(&'a Prefab, &'a SceneEntity)> {
    let known = project.prefabs.keys().map(String::as_str);
    let prefab = project.prefabs.get(name);
    let prefab = prefab.ok_or_else(|| misuse(unknown("prefab", name, known)))?;
    let entity = prefab.entities.get(index as usize).ok_or_else(|| {
        misuse(format!(
            "the prefab {} has no entity {index}; it has {}, counted from 0",
            quote(name),
            prefab.entities.len()
        ))
    })?;
    Ok((prefab, entity))
}
