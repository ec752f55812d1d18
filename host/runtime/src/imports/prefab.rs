//! The part of `scene` that reads and spawns prefabs.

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
        call.check_held()?;
        let mut newborns = Vec::new();
        for &id in &ids {
            let kind = call.entity(id)?.behaviour();
            newborns.extend(kind.map(|kind| Newborn { id, kind }));
        }
        newborns.sort_unstable_by_key(|newborn| newborn.id);
        Ok(Ok((ids.into(), newborns)))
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
