//! Changing an entity. Setting what is already so touches nothing, so chunks stay shared.

use vitrine_format::Aabb;

use super::World;
use crate::{
    EntityId, Properties, WorldError,
    limits::within,
    transform::{Pose, canonical_all, same_box},
};

impl World {
    /// Sets the local position.
    #[inline(always)]
    pub fn set_position(&mut self, id: EntityId, position: [f32; 3]) -> Result<(), WorldError> {
        let slot = self.entities.slot(id)?;
        self.entities.set_position(slot, canonical_all(position));
        Ok(())
    }

    /// Sets the local rotation, a quaternion.
    #[inline]
    pub fn set_rotation(&mut self, id: EntityId, rotation: [f32; 4]) -> Result<(), WorldError> {
        let (entity, rotation) = (self.entity(id)?, canonical_all(rotation));
        let pose = Pose {
            rotation,
            ..entity.pose()
        };
        self.entities.set_pose(entity.slot, pose);
        Ok(())
    }

    /// Sets the local scale.
    #[inline]
    pub fn set_scale(&mut self, id: EntityId, scale: [f32; 3]) -> Result<(), WorldError> {
        let (entity, scale) = (self.entity(id)?, canonical_all(scale));
        let pose = Pose {
            scale,
            ..entity.pose()
        };
        self.entities.set_pose(entity.slot, pose);
        Ok(())
    }

    /// Attaches an entity to `parent`, or detaches it, keeping its local transform. One that leaves
    /// a parent leaves that parent's node too.
    ///
    /// Returns how many entities it walked: on attaching to a new parent, the entity, its
    /// descendants and its new ancestors; otherwise 0.
    ///
    /// # Errors
    /// For a dead parent, a cycle, or too deep a hierarchy. Nothing has then changed, and no more
    /// than the ancestors were walked, except for the last.
    pub fn set_parent(
        &mut self,
        id: EntityId,
        parent: Option<EntityId>,
    ) -> Result<usize, WorldError> {
        let slot = self.entities.slot(id)?;
        let leaves = (self.entities.at(slot).parent()).is_some_and(|old| Some(old) != parent);
        let parent = parent
            .map(|parent| self.entities.slot(parent))
            .transpose()?;
        let walked = self.entities.set_parent(slot, parent, &self.limits)?;
        if leaves {
            self.set_parent_node(id, None)?;
        }
        Ok(walked)
    }

    /// Sets or clears the model. An unknown one gives no bounds.
    pub fn set_model(&mut self, id: EntityId, model: Option<&str>) -> Result<(), WorldError> {
        let entity = self.entities.at(self.entities.slot(id)?);
        if entity.model() != model {
            let model = self.names.optional("model name", model)?;
            self.entities
                .edit_shape(entity.slot, |record| record.model = model);
        }
        Ok(())
    }

    /// Sets or clears the local box that replaces the model's bounds.
    pub fn set_hitbox(&mut self, id: EntityId, hitbox: Option<Aabb>) -> Result<(), WorldError> {
        let (slot, hitbox) = (self.entities.slot(id)?, check_hitbox(hitbox)?);
        if !same_box(&self.entities.at(slot).hitbox(), &hitbox) {
            self.entities
                .edit_shape(slot, |record| record.hitbox = hitbox);
        }
        Ok(())
    }

    /// Sets or clears the material.
    pub fn set_material(&mut self, id: EntityId, material: Option<&str>) -> Result<(), WorldError> {
        let entity = self.entities.at(self.entities.slot(id)?);
        if entity.material() != material {
            let material = self.names.optional("material name", material)?;
            self.entities
                .edit(entity.slot, |record| record.material = material);
        }
        Ok(())
    }

    /// Adds a tag after the others. Returns whether it is new.
    pub fn add_tag(&mut self, id: EntityId, tag: &str) -> Result<bool, WorldError> {
        let entity = self.entities.at(self.entities.slot(id)?);
        if entity.has_tag(tag) {
            return Ok(false);
        }
        let tag = self.names.checked("tag", tag)?;
        within!(self.limits, tags_per_entity, entity.tags().len() + 1)?;
        self.entities.add_tag(entity.slot, tag);
        Ok(true)
    }

    /// Removes a tag. Returns whether the entity had it.
    pub fn remove_tag(&mut self, id: EntityId, tag: &str) -> Result<bool, WorldError> {
        let entity = self.entity(id)?;
        self.naming().check("tag", tag)?;
        let had = entity.has_tag(tag);
        if had {
            self.entities.remove_tag(entity.slot, tag);
        }
        Ok(had)
    }

    /// Changes plain values, as in `world.edit(id, |it| it.visible = false)`.
    ///
    /// # Errors
    /// If a value is then out of range. Nothing has then changed.
    #[inline]
    pub fn edit(
        &mut self,
        id: EntityId,
        change: impl FnOnce(&mut Properties),
    ) -> Result<(), WorldError> {
        let entity = self.entity(id)?;
        let mut changed = *entity.properties();
        change(&mut changed);
        let changed = changed.checked(self.naming())?;
        if !changed.is_same(entity.properties()) {
            self.entities
                .edit(entity.slot, |record| record.properties = changed);
        }
        Ok(())
    }
}

pub(super) fn check_hitbox(hitbox: Option<Aabb>) -> Result<Option<Aabb>, WorldError> {
    let valid = |Aabb { min, max }: &Aabb| {
        (0..3).all(|axis| [f32::MIN, min[axis], max[axis], f32::MAX].is_sorted())
    };
    match hitbox {
        Some(hitbox) if !valid(&hitbox) => Err(WorldError::BadHitbox(hitbox)),
        _ => Ok(hitbox),
    }
}
