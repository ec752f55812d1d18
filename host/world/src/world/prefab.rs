//! Spawning a prefab's entities.

use std::iter::successors;

use vitrine_format::{Prefab, SceneEntity};
use vitrine_math::quat_from_degrees;

use super::{Template, World};
use crate::{EntityId, Transform, WorldError};

/// Where a prefab stands, in the manner of a streamed world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The least corner of its footprint after turning, and the height that its entities gain.
    pub corner: [f64; 3],
    /// Anticlockwise as seen from above.
    pub quarter_turns: i32,
}

impl Placement {
    /// Where an entity without a parent goes. Traces depend on the order of these operations.
    fn apply(&self, entity: &SceneEntity, footprint: [f32; 2]) -> Transform {
        let [left, level, back] = self.corner;
        let [half_width, half_depth] = footprint.map(|side| f64::from(side) / 2.0);
        let [x, y, z] = entity.position.map(f64::from);
        let x = x - half_width;
        let z = z - half_depth;
        let turns = self.quarter_turns.rem_euclid(4);
        let [x, z] = match turns {
            0 => [left + half_width + x, back + half_depth + z],
            1 => [left + half_depth + z, back + half_width - x],
            2 => [left + half_width - x, back + half_depth - z],
            _ => [left + half_depth - z, back + half_width + x],
        };
        Transform {
            position: [x, y + level, z].map(|value| value as f32),
            rotation: turned(entity, turns),
            scale: entity.scale,
        }
    }
}

impl World {
    /// Checks that the game has every kind in a prefab.
    ///
    /// # Errors
    /// [`WorldError::UnknownKinds`].
    pub fn check_prefab(&self, prefab: &Prefab) -> Result<(), WorldError> {
        let is_known = |entity: &SceneEntity| self.entities.is_known_kind(&entity.kind);
        if prefab.entities.iter().all(is_known) {
            return Ok(());
        }
        (prefab.check_kinds(&self.kinds)).map_err(WorldError::UnknownKinds)
    }

    /// One of a prefab's entities, ready to spawn as `name`. It has no parent yet; one that is to
    /// get one keeps its local transform.
    pub fn prefab_template<'a>(
        &self,
        prefab: &Prefab,
        entity: &'a SceneEntity,
        name: &'a str,
        placement: &Placement,
    ) -> Template<'a> {
        let mut template = Template::of_entity(entity, self.globals.color_space);
        template.name = name;
        if entity.parent.is_none() {
            template.transform = placement.apply(entity, prefab.footprint);
        }
        template
    }

    /// Spawns a prefab's entities as `<prefix>_<name>`, and returns their ids in file order.
    /// An empty prefix is the prefab's name. Their constructors are the caller's to run.
    ///
    /// The prefab's origin goes to `position`, and it is then turned about its footprint's centre.
    ///
    /// # Errors
    /// For a bad name or a limit. The entities spawned until then stay.
    pub fn spawn_prefab(
        &mut self,
        prefab: &Prefab,
        prefix: &str,
        position: [f32; 3],
        quarter_turns: i32,
    ) -> Result<Vec<EntityId>, WorldError> {
        let prefix = if prefix.is_empty() {
            &prefab.name
        } else {
            prefix
        };
        let entities = &prefab.entities;
        let mut ids: Vec<Option<EntityId>> = vec![None; entities.len()];
        let mut waiting = Vec::new();
        for first in 0..entities.len() {
            // A child is placed from its parent's matrix, so its ancestors go first.
            let lineage = successors(Some(first), |&index| entities[index].parent);
            waiting.extend(lineage.take_while(|&index| ids[index].is_none()));
            while let Some(index) = waiting.pop() {
                let entity = &entities[index];
                let name = format!("{prefix}_{}", entity.name);
                let mut template = Template::of_entity(entity, self.globals.color_space);
                template.name = &name;
                match entity.parent {
                    Some(parent) => template.parent = ids[parent],
                    None => {
                        template.transform =
                            placed(entity, prefab.footprint, position, quarter_turns);
                    }
                }
                ids[index] = Some(self.spawn(&template)?);
            }
        }
        Ok(ids.into_iter().flatten().collect())
    }
}

/// Where an entity without a parent goes. Traces depend on the order of these operations.
fn placed(
    entity: &SceneEntity,
    footprint: [f32; 2],
    origin: [f32; 3],
    quarter_turns: i32,
) -> Transform {
    let [x, y, z] = entity.position;
    let [cx, cz] = footprint.map(|side| side / 2.0);
    let turns = quarter_turns.rem_euclid(4);
    let [x, z] = match turns {
        0 => [x, z],
        1 => [cx + (z - cz), cz - (x - cx)],
        2 => [cx - (x - cx), cz - (z - cz)],
        _ => [cx - (z - cz), cz + (x - cx)],
    };
    Transform {
        position: [origin[0] + x, origin[1] + y, origin[2] + z],
        rotation: turned(entity, turns),
        scale: entity.scale,
    }
}

/// The turn about Y is applied last, so a further one adds to it.
fn turned(entity: &SceneEntity, quarter_turns: i32) -> [f32; 4] {
    let [pitch, yaw, roll] = entity.rotation_deg;
    quat_from_degrees([pitch, yaw + 90.0 * quarter_turns as f32, roll])
}
