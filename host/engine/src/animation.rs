//! Plays the clips of entities, by setting their frames at the end of each tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use vitrine_assets::Clip;
use vitrine_render::clip_cell;
use vitrine_world::{Entity, EntityId, World, WorldError};

use crate::made::Library;

/// How many parts of a model are asked for clips.
const MOST_PARTS: usize = 16;

/// The tick at which each playing entity's clip began.
#[derive(Clone, Default)]
pub struct Animations(pub Arc<BTreeMap<EntityId, u64>>);

/// The clips of an entity's material, and then of its parts' materials.
pub fn clip_sets<'a>(
    library: &'a Library,
    entity: Entity,
) -> impl Iterator<Item = &'a BTreeMap<String, Clip>> + Clone + use<'a> {
    let own = entity.material().and_then(|name| library.material(name));
    let model = entity.model().and_then(|name| library.model(name));
    let parts = model
        .into_iter()
        .flat_map(|model| model.parts.iter().take(MOST_PARTS));
    let materials = own
        .into_iter()
        .chain(parts.filter_map(|part| part.material.as_ref()));
    materials.filter_map(|material| Some(&material.texture.as_ref()?.clips))
}

impl Animations {
    /// Starts a clip from its beginning or, with `None`, stops it where it is.
    pub fn play(
        &mut self,
        world: &mut World,
        id: EntityId,
        clip: Option<&str>,
    ) -> Result<(), WorldError> {
        world.set_anim(id, clip)?;
        let started = Arc::make_mut(&mut self.0);
        match clip {
            Some(_) => started.insert(id, world.tick()),
            None => started.remove(&id),
        };
        Ok(())
    }

    /// Sets each playing entity's frame. A clip that an entity lacks leaves its frame alone.
    pub fn advance(
        &mut self,
        world: &mut World,
        library: &Library,
        tick_rate: f32,
    ) -> Result<(), WorldError> {
        let mut changes = Vec::new();
        for (&id, &start) in self.0.iter() {
            let Some(entity) = world.entity(id).ok().filter(|entity| entity.is_alive()) else {
                changes.push((id, None));
                continue;
            };
            let name = entity.anim().unwrap_or_default();
            let found =
                clip_sets(library, entity).find_map(|clips| Some((clips, clips.get(name)?)));
            let Some((clips, clip)) = found else { continue };
            let (mut cell, ended) = clip_cell(clip, world.tick().saturating_sub(start), tick_rate);
            if let Some((name, next)) = clip
                .next
                .as_ref()
                .filter(|_| ended)
                .and_then(|next| clips.get_key_value(next))
            {
                cell = clip_cell(next, 0, tick_rate).0;
                changes.push((id, Some(name.as_str())));
            }
            if cell != entity.frame() {
                world.set_frame(id, cell)?;
            }
        }
        for (id, next) in changes {
            match next {
                Some(_) => self.play(world, id, next)?,
                None => drop(Arc::make_mut(&mut self.0).remove(&id)),
            }
        }
        Ok(())
    }
}
