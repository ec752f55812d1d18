//! Rays at the scene's meshes and terrains. `docs/spec/rays.md` states the order and the fuel.

mod models;

use vitrine_assets::ray::{Hit, Ray};
use vitrine_world::Entity;

use crate::cost;
use crate::fault::Fault;
use crate::fuel::Fuel;
use crate::host::Host;
use crate::pose::PoseTime;

/// The tag that picks terrains.
pub const TERRAIN: &str = "terrain";
/// What the names of a streamed world's plants start with. They are only for show.
const FLORA: &str = "world:flora:";

/// What a ray may hit.
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    /// What has one of these, or with none all that is visible.
    pub tags: &'a [&'a str],
    /// An entity that is left out with its descendants, or 0.
    pub ignore: u32,
}

/// The first thing on a ray.
pub struct Found<'a> {
    pub distance: f64,
    pub normal: [f32; 3],
    /// 0 for a terrain.
    pub entity: u32,
    /// Empty for an entity.
    pub terrain: &'a str,
}

pub fn cast<'a>(
    host: &'a Host,
    ray: &Ray,
    filter: Filter,
    fuel: Fuel,
) -> Result<Option<Found<'a>>, Fault> {
    let mut best: Option<Found> = None;
    let mut note = |hit: Hit, entity, terrain| {
        if best
            .as_ref()
            .is_none_or(|best| hit.distance < best.distance)
        {
            best = Some(Found {
                distance: hit.distance,
                normal: ray.normal(hit),
                entity,
                terrain,
            });
        }
    };
    for entity in host.world.entities() {
        fuel.charge_each(1 + entity.depth(), cost::ITEM)?;
        if let Some(hit) = at_entity(host, entity, ray, filter, fuel)? {
            note(hit, entity.id(), "");
        }
    }
    let is_picked = filter.tags.contains(&TERRAIN);
    for (name, ground) in host.state.library.terrains() {
        fuel.charge(cost::ITEM)?;
        if is_picked || filter.tags.is_empty() && ground.is_visible() {
            let spend = |count| fuel.charge_each(count, cost::RAY_STEP);
            if let Some(hit) = ground.terrain.cast(ray, spend)? {
                note(hit, 0, name);
            }
        }
    }
    Ok(best)
}

fn at_entity(
    host: &Host,
    entity: Entity,
    ray: &Ray,
    Filter { tags, ignore }: Filter,
    fuel: Fuel,
) -> Result<Option<Hit>, Fault> {
    let Some(name) = entity.model().filter(|_| entity.sprite().is_none()) else {
        return Ok(None);
    };
    // With a hitbox or a pose, its bounds say nothing of its triangles.
    let may_be_posed = entity.clip().is_some() || entity.posing().is_some();
    let is_bounded = entity.hitbox().is_none() && !may_be_posed;
    let bounds = entity.present_bounds().filter(|_| is_bounded);
    if bounds.is_some_and(|bounds| ray.enters(&bounds).is_none()) {
        return Ok(None);
    }
    fuel.charge(cost::CALL + tags.len() as u64 * cost::SIGHTED)?;
    let counts = match tags {
        [] => entity.visible() && !name.starts_with(FLORA),
        _ => tags.iter().any(|tag| entity.has_tag(tag)),
    };
    if !counts || entity.is_within(ignore) {
        return Ok(None);
    }
    let of_world = || host.state.streamed.as_ref()?.model(name);
    let model = host.state.library.model(name).or_else(of_world);
    let matrix = entity.present_matrix();
    let Some((model, ray)) = model.zip(ray.within(&matrix)) else {
        return Ok(None);
    };
    let now = PoseTime::of(&host.world, host.content.project.manifest.tick_rate);
    let hit = match model.rig.as_ref().filter(|_| may_be_posed) {
        Some(rig) => models::at_posed((model, rig), entity, now, &ray, fuel)?,
        None => models::at_rest(model, &ray, fuel)?,
    };
    Ok(hit.map(|hit| hit.turned(&matrix)))
}
