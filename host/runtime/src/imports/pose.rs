//! The interface `pose`: the clips and nodes of glTF models.

use std::ops::RangeInclusive;

use vitrine_assets::{Rig, lacks};
use vitrine_format::{SceneEntity, quote};
use vitrine_world::{NewLayer, World, WorldError};

use super::call::{Call, Reply, misuse, optional};
use super::declare::imports;
use crate::fault::Fault;
use crate::pose::{PoseTime, rig_of};
use crate::wit::{Text, Texts, Vec3};
use crate::words::within;
use crate::{buffers, cost};

const INTERFACE: &str = "pose";

const FADE: RangeInclusive<f32> = 0.0..=600.0;
const WEIGHT: RangeInclusive<f32> = 0.0..=1.0;
const FASTEST: f32 = SceneEntity::FASTEST_ANIM;

imports!(
    fn clips(call: Call, model: Text) -> Texts {
        match rig_named(call, &model) {
            Some(rig) => call.texts(rig.clip_names()),
            None => Ok(Default::default()),
        }
    }

    fn clip_length(call: Call, model: Text, clip: Text) -> Option<f32> {
        let rig = rig_named(call, &model);
        Ok(rig.and_then(|rig| Some(rig.clips()[rig.find_clip(&clip)?].seconds)))
    }

    fn nodes(call: Call, model: Text) -> Texts {
        match rig_named(call, &model) {
            Some(rig) => call.texts(rig.node_names()),
            None => Ok(Default::default()),
        }
    }

    #[cost(SEARCH)]
    fn play(call: Call, id: u32, clip: Text, fade: f32, loops: bool) {
        let clip = optional(&clip);
        clip.map(|clip| length_of(call, id, clip)).transpose()?;
        let fade = ticks(call, "a fade", fade, FADE)?;
        edit(call, id, |world| world.fade_to(id, clip, fade, !loops))
    }

    fn time(call: Call, id: u32) -> f32 {
        let entity = call.entity(id)?;
        let playing = rig_of(call.library(), entity).zip(entity.playback());
        let cue = playing.and_then(|(rig, playback)| now(call).cue(rig, &playback));
        Ok(cue.map_or(0.0, |cue| cue.seconds))
    }

    #[cost(SEARCH)]
    fn set_time(call: Call, id: u32, time: f32) {
        let played = ticks(call, "a clip's time", time, 0.0..=1e6)?;
        Ok(call.world_mut()?.seek(id, played)?)
    }

    #[cost(SEARCH)]
    fn blend(call: Call, id: u32, clip: Text, weight: f32) {
        let [weight] = within("a blend's weight", [weight + 0.0], WEIGHT)?;
        let blend = optional(&clip).map(|clip| -> Reply<_> {
            let second = length_of(call, id, clip)?;
            let Some(first) = call.entity(id)?.anim() else {
                return Err(misuse(
                    "the entity plays no clip to blend with; play one first",
                ));
            };
            Ok((
                clip,
                weight,
                pace(length_of(call, id, first)?, second, weight),
            ))
        });
        let blend = blend.transpose()?;
        edit(call, id, |world| world.set_blend(id, blend))
    }

    #[cost(SEARCH)]
    fn play_layer(
        call: Call,
        id: u32,
        clip: Text,
        node: Text,
        fade: f32,
        loops: bool,
        weight: f32,
        speed: f32,
    ) {
        let length = f64::from(length_of(call, id, &clip)?);
        let [weight] = within("a layer's weight", [weight], WEIGHT)?;
        let [speed] = within("a layer's speed", [speed], 0.001..=FASTEST)?;
        let lasts = length * f64::from(call.manifest().tick_rate) / f64::from(speed);
        let layer = NewLayer {
            clip: &clip,
            node: optional_node(call, id, &node)?,
            fade: ticks(call, "a fade", fade, FADE)?,
            lasts: (!loops).then_some(lasts),
            weight,
            speed,
        };
        edit(call, id, |world| world.play_layer(id, &layer))
    }

    #[cost(SEARCH)]
    fn stop_layer(call: Call, id: u32, node: Text, fade: f32) {
        let node = optional_node(call, id, &node)?;
        let fade = ticks(call, "a fade", fade, FADE)?;
        edit(call, id, |world| world.stop_layer(id, node, fade))
    }

    #[cost(SEARCH)]
    fn layer(call: Call, id: u32, node: Text) -> Option<(Text, f32)> {
        let node = optional_node(call, id, &node)?;
        let entity = call.entity(id)?;
        let now = now(call);
        let layer = entity.posing().and_then(|it| it.layer_on(node, now.clock));
        let playing = rig_of(call.library(), entity).zip(layer.map(|it| &it.playback));
        Ok(playing.and_then(|(rig, playback)| {
            let seconds = now.cue(rig, playback)?.seconds;
            Some((buffers::text(&playback.clip.name), seconds))
        }))
    }

    #[cost(SEARCH)]
    fn set_node_visible(call: Call, id: u32, node: Text, visible: bool) {
        find_node(call, id, &node)?;
        edit(call, id, |world| world.set_node_visible(id, &node, visible))
    }

    fn node_visible(call: Call, id: u32, node: Text) -> bool {
        find_node(call, id, &node)?;
        Ok(!call.entity(id)?.hides_node(&node))
    }

    #[cost(SEARCH)]
    fn node_matrix(call: Call, id: u32, node: Text) -> (Vec3, Vec3, Vec3, Vec3) {
        let (rig, node) = find_node(call, id, &node)?;
        let entity = call.entity(id)?;
        let rows = entity.in_world(&now(call).place(rig, entity, node, call.fuel)?);
        let column = |index: usize| rows.map(|row| row[index]);
        Ok((column(0), column(1), column(2), column(3)))
    }

    #[cost(SEARCH)]
    fn set_parent_node(call: Call, id: u32, node: Text) {
        let node = optional(&node);
        match (node, call.entity(id)?.parent()) {
            (Some(node), Some(parent)) => drop(find_node(call, parent, node)?),
            (Some(_), None) => return Err(misuse("the entity has no parent; set one first")),
            (None, _) => {}
        }
        edit(call, id, |world| world.set_parent_node(id, node))
    }

    fn parent_node(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.parent_node().unwrap_or("")))
    }
);

fn now(call: &Call) -> PoseTime {
    PoseTime::of(call.world(), call.manifest().tick_rate)
}

fn ticks(call: &Call, what: &str, seconds: f32, range: RangeInclusive<f32>) -> Reply<f64> {
    // Adding zero turns −0 into 0.
    let [seconds] = within(what, [seconds + 0.0], range)?;
    Ok(f64::from(seconds) * f64::from(call.manifest().tick_rate))
}

/// How many times faster a clip plays, so that its round takes the weighted mean of two lengths.
fn pace(first: f32, second: f32, weight: f32) -> f32 {
    if first == 0.0 || second == 0.0 {
        return 1.0;
    }
    (first / (first * (1.0 - weight) + second * weight)).min(FASTEST)
}

fn rig_named<'a>(call: &'a Call, model: &str) -> Option<&'a Rig> {
    call.library().model(model)?.rig.as_deref()
}

/// The length of a clip of an entity's model.
fn length_of(call: &Call, id: u32, clip: &str) -> Reply<f32> {
    let rig = rig_of(call.library(), call.entity(id)?);
    let found = rig.and_then(|rig| Some(rig.clips()[rig.find_clip(clip)?].seconds));
    let known = rig.into_iter().flat_map(|rig| rig.clip_names());
    found.ok_or_else(|| unknown(call, id, ("clip", clip), known))
}

fn find_node<'a>(call: &'a Call, id: u32, node: &str) -> Reply<(&'a Rig, usize)> {
    let rig = rig_of(call.library(), call.entity(id)?);
    let found = rig.and_then(|rig| Some((&**rig, rig.find_node(node)?)));
    let known = rig.into_iter().flat_map(|rig| rig.node_names());
    found.ok_or_else(|| unknown(call, id, ("node", node), known))
}

fn optional_node<'n>(call: &Call, id: u32, node: &'n str) -> Reply<Option<&'n str>> {
    let checked = optional(node).map(|node| find_node(call, id, node).map(|_| node));
    checked.transpose()
}

#[cold]
fn unknown<'a>(
    call: &Call,
    id: u32,
    (what, name): (&str, &str),
    known: impl Iterator<Item = &'a str>,
) -> Fault {
    let model = call.entity(id).ok().and_then(|it| it.model());
    let fault = model.and_then(|it| call.host.content.assets.rig_fault(it));
    misuse(match fault {
        Some(fault) => format!("{}: {}", quote(&fault.file), fault.msg),
        None => lacks(model, what, name, known),
    })
}

/// Changes what poses an entity, all of which is copied on the way.
fn edit(
    call: &mut Call,
    id: u32,
    change: impl FnOnce(&mut World) -> Result<(), WorldError>,
) -> Reply {
    call.fuel.charge(cost::of_posing(call.entity(id)?))?;
    change(call.world_mut()?)?;
    call.check_held()
}
