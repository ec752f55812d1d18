//! What an entity's model shows at a time on the clock. Nothing here is kept from tick to tick, so a
//! pose costs nothing until it is drawn or asked for.

use std::sync::Arc;

use vitrine_assets::{Cue, Mix, Rig, Step};
use vitrine_world::{Entity, Matrix, Mount, Playback, World};

use crate::cost;
use crate::failure::Failure;
use crate::fault::Fault;
use crate::fuel::Fuel;
use crate::library::Library;

/// The rig of an entity's model.
pub fn rig_of<'a>(library: &'a Library, entity: Entity) -> Option<&'a Arc<Rig>> {
    library.model(entity.model()?)?.rig.as_ref()
}

/// A time on the clock, which may lie between ticks.
#[derive(Clone, Copy)]
pub struct PoseTime {
    pub clock: f64,
    pub tick_rate: f32,
}

impl PoseTime {
    /// The end of the world's tick.
    pub fn of(world: &World, tick_rate: f32) -> Self {
        let clock = world.clock() as f64;
        Self { clock, tick_rate }
    }

    /// The clip that is played and its time, unless the rig lacks it.
    pub fn cue(self, rig: &Rig, playback: &Playback) -> Option<Cue> {
        let clip = rig.find_clip(&playback.clip.name)?;
        let seconds = self.seconds(playback, rig.clips()[clip].seconds) as f32;
        Some(Cue { clip, seconds })
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_done(self, rig: &Rig, playback: &Playback) -> bool {
        let has_ended = |cue: Cue| cue.seconds >= rig.clips()[cue.clip].seconds;
        playback.manner.is_once && self.cue(rig, playback).is_some_and(has_ended)
    }

    fn seconds(self, playback: &Playback, length: f32) -> f64 {
        let seconds = playback.ticks_at(self.clock) / f64::from(self.tick_rate);
        let length = f64::from(length);
        if playback.manner.is_once || length == 0.0 || !seconds.is_finite() {
            seconds.min(length)
        } else {
            // The remainder is exact, so it is the same on every machine.
            seconds % length
        }
    }

    /// The blended clip at the same share of its length, or at its own time beside a still clip.
    fn blended(self, rig: &Rig, playback: &Playback, first: Cue) -> Option<(Cue, f32)> {
        let blend = playback.manner.blend.as_ref()?;
        let clip = rig.find_clip(&blend.clip)?;
        let [of_first, length] = [first.clip, clip].map(|it| rig.clips()[it].seconds);
        let seconds = if of_first == 0.0 {
            self.seconds(playback, length)
        } else {
            f64::from(first.seconds) / f64::from(of_first) * f64::from(length)
        };
        let seconds = seconds as f32;
        Some((Cue { clip, seconds }, blend.weight))
    }

    fn fade(self, rig: &Rig, playback: Option<&Playback>, share: f64) -> Step {
        let cue = playback.and_then(|it| self.cue(rig, it));
        let blend = (playback.zip(cue)).and_then(|(it, first)| self.blended(rig, it, first));
        let share = share as f32;
        Step::Fade { cue, blend, share }
    }

    /// Fills `mix` with what poses an entity whose model has `rig`. Names that the rig lacks are
    /// passed over, so the mix is empty for an entity that is at rest and hides nothing.
    pub fn mix(self, rig: &Rig, entity: Entity, mix: &mut Mix) {
        mix.steps.clear();
        mix.hidden.clear();
        let fades = entity.posing().map_or(&[][..], |it| &it.fades);
        let last_over = fades.iter().rposition(|it| it.ramp.at(self.clock) == 1.0);
        let mut share = 1.0;
        for fade in &fades[last_over.map_or(0, |last| last + 1)..] {
            mix.steps.push(self.fade(rig, fade.from.as_ref(), share));
            share = fade.ramp.at(self.clock);
        }
        let own = self.fade(rig, entity.playback().as_ref(), share);
        if !mix.steps.is_empty() || !matches!(own, Step::Fade { cue: None, .. }) {
            mix.steps.push(own);
        }
        let Some(posing) = entity.posing() else {
            return;
        };
        let layers = posing.layers.iter().filter(|it| !it.is_over(self.clock));
        mix.steps.extend(layers.filter_map(|layer| {
            let node = match &layer.node {
                Some(name) => Some(rig.find_node(name)?),
                None => None,
            };
            let cue = self.cue(rig, &layer.playback)?;
            let share = layer.share_at(self.clock);
            Some(Step::Layer { cue, node, share })
        }));
        let hidden = posing.hidden.iter().filter_map(|it| rig.find_node(it));
        mix.hidden.extend(hidden);
    }

    /// From a node's space to that of its entity, once the work is paid for.
    pub fn place(
        self,
        rig: &Rig,
        entity: Entity,
        node: usize,
        fuel: Fuel,
    ) -> Result<Matrix, Fault> {
        fuel.charge(cost::of_posing(entity))?;
        let mut mix = Mix::default();
        self.mix(rig, entity, &mut mix);
        fuel.charge(rig.work_to_place(node, &mix) * cost::POSE_STEP)?;
        Ok(rig.place(node, &mix))
    }
}

/// Moves each entity that hangs on a node to where the node is at the end of this tick.
pub fn place_mounts(
    world: &mut World,
    library: &Library,
    tick_rate: f32,
    fuel: Fuel,
) -> Result<(), Fault> {
    let now = PoseTime::of(world, tick_rate);
    let mut after = 0;
    while let Some(entity) = world.next_mounted(after) {
        after = entity.id();
        fuel.charge(cost::SEARCH + cost::of_posing(entity))?;
        let find = || {
            let parent = world.entity(entity.parent()?).ok()?;
            let rig = rig_of(library, parent)?;
            Some((rig, parent, rig.find_node(entity.parent_node()?)?))
        };
        let matrix = match find() {
            Some((rig, parent, node)) => now.place(rig, parent, node, fuel)?,
            None => Mount::UNPLACED,
        };
        world.place_mount(after, matrix).map_err(Failure::from)?;
    }
    Ok(())
}
