//! Plays the clips of textures, by setting entities' frames at the end of each tick.

use std::collections::BTreeMap;

use vitrine_assets::Clip;
use vitrine_render::clip_cell;
use vitrine_world::{Entity, World, WorldError};

use crate::library::Library;
use crate::pose::{PoseTime, rig_of};

/// How many parts of a model are asked for clips.
const MOST_PARTS: usize = 16;

/// The clips of an entity's sprite, then of its material, and then of its parts' materials.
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
    let sprite = entity.sprite().and_then(|name| library.texture(name));
    let textures = materials.filter_map(|material| material.texture.as_ref());
    sprite.into_iter().chain(textures).map(|it| &it.clips)
}

/// Sets each playing entity's frame. A clip that an entity lacks leaves its frame alone.
pub fn advance(world: &mut World, library: &Library, tick_rate: f32) -> Result<(), WorldError> {
    let mut after = 0;
    while let Some(entity) = world.next_playing(after) {
        let id = entity.id();
        after = id;
        let Some((cell, next)) = due(library, entity, world.clock(), tick_rate) else {
            continue;
        };
        world.edit(id, |it| it.frame = cell.into())?;
        if next.is_some() {
            world.play(id, next)?;
        }
    }
    Ok(())
}

/// Whether an entity's clip has ended for good, once the clock reads `clock`.
pub fn is_done(library: &Library, entity: Entity, clock: u64, tick_rate: f32) -> bool {
    let Some(playback) = entity.playback() else {
        return false;
    };
    let clock = clock as f64;
    match playing(library, entity) {
        Some((_, clip)) => {
            clip.next.is_none() && clip_cell(clip, playback.ticks_at(clock), tick_rate).1
        }
        None => (rig_of(library, entity))
            .is_some_and(|rig| PoseTime { clock, tick_rate }.is_done(rig, &playback)),
    }
}

/// The clip that an entity plays, and the set that it is from.
fn playing<'a>(
    library: &'a Library,
    entity: Entity,
) -> Option<(&'a BTreeMap<String, Clip>, &'a Clip)> {
    let name = entity.anim()?;
    clip_sets(library, entity).find_map(|clips| Some((clips, clips.get(name)?)))
}

/// The cell that an entity shows at `clock`, and the clip that takes over if its own has ended.
fn due<'a>(
    library: &'a Library,
    entity: Entity,
    clock: u64,
    tick_rate: f32,
) -> Option<(u16, Option<&'a str>)> {
    let (clips, clip) = playing(library, entity)?;
    let ticks = (entity.clip()?).ticks_at(clock, entity.properties().anim_speed);
    let (cell, has_ended) = clip_cell(clip, ticks, tick_rate);
    let next = clip.next.as_ref().filter(|_| has_ended);
    Some(match next.and_then(|name| clips.get_key_value(name)) {
        Some((name, next)) => (clip_cell(next, 0.0, tick_rate).0, Some(name)),
        None => (cell, None),
    })
}
