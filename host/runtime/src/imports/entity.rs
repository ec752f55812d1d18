//! The part of `scene` that reads and writes what an entity is, and how it looks.

use super::call::optional;
use super::declare::imports;
use crate::animation::{self, clip_sets};
use crate::host::Mode;
use crate::wit::{Color, Text, Texts};
use crate::{buffers, cost};

const INTERFACE: &str = "scene";

imports!(
    fn name(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.name()))
    }

    fn kind(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.kind()))
    }

    fn tags(call: Call, id: u32) -> Texts {
        let tags = call.entity(id)?.tags();
        call.charge(tags.len(), cost::CALL)?;
        Ok(buffers::texts(tags))
    }

    fn has_tag(call: Call, id: u32, tag: Text) -> bool {
        Ok(call.entity(id)?.has_tag(&tag))
    }

    #[cost(SEARCH)]
    fn add_tag(call: Call, id: u32, tag: Text) {
        call.world_mut()?.add_tag(id, &tag)?;
        call.check_held()
    }

    #[cost(SEARCH)]
    fn remove_tag(call: Call, id: u32, tag: Text) {
        call.world_mut()?.remove_tag(id, &tag)?;
        Ok(())
    }

    fn model(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.model().unwrap_or("")))
    }

    fn set_model(call: Call, id: u32, model: Text) {
        Ok(call.world_mut()?.set_model(id, optional(&model))?)
    }

    fn material(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.material().unwrap_or("")))
    }

    fn set_material(call: Call, id: u32, material: Text) {
        Ok(call.world_mut()?.set_material(id, optional(&material))?)
    }

    fn visible(call: Call, id: u32) -> bool {
        Ok(call.entity(id)?.properties().visible)
    }

    fn set_visible(call: Call, id: u32, visible: bool) {
        Ok(call.world_mut()?.edit(id, |it| it.visible = visible)?)
    }

    fn layer(call: Call, id: u32) -> i32 {
        Ok(call.entity(id)?.properties().layer)
    }

    fn set_layer(call: Call, id: u32, layer: i32) {
        Ok(call.world_mut()?.edit(id, |it| it.layer = layer)?)
    }

    fn frame(call: Call, id: u32) -> u16 {
        Ok(call.entity(id)?.properties().frame as u16)
    }

    fn set_frame(call: Call, id: u32, frame: u16) {
        Ok(call.world_mut()?.edit(id, |it| it.frame = frame.into())?)
    }

    fn signed_frame(call: Call, id: u32) -> i32 {
        Ok(call.entity(id)?.properties().frame)
    }

    fn set_signed_frame(call: Call, id: u32, frame: i32) {
        Ok(call.world_mut()?.edit(id, |it| it.frame = frame)?)
    }

    #[cost(SEARCH)]
    fn anim_done(call: Call, id: u32) -> bool {
        // An observation comes after its tick's end.
        let has_stepped = call.host.mode == Mode::Observing && !call.world().is_paused();
        let ended = call.world().clock() + u64::from(has_stepped);
        let tick_rate = call.manifest().tick_rate;
        Ok(animation::is_done(
            call.library(),
            call.entity(id)?,
            ended,
            tick_rate,
        ))
    }

    fn tint(call: Call, id: u32) -> Color {
        Ok(call.entity(id)?.properties().tint)
    }

    fn set_tint(call: Call, id: u32, tint: Color) {
        Ok(call.world_mut()?.edit(id, |it| it.tint = tint)?)
    }

    fn anim(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.anim().unwrap_or("")))
    }

    #[cost(SEARCH)]
    fn play(call: Call, id: u32, clip: Text) {
        call.fuel.charge(cost::of_posing(call.entity(id)?))?;
        call.world_mut()?.play(id, optional(&clip))?;
        call.host.check_clip(id);
        Ok(())
    }

    fn clips(call: Call, id: u32) -> Texts {
        let sets = clip_sets(call.library(), call.entity(id)?);
        for (earlier, clips) in (0..).zip(sets.clone()) {
            // Each name is looked for in the sets before its own.
            call.charge(clips.len(), cost::CALL + earlier * cost::ITEM * 5)?;
        }
        let names = sets.clone().enumerate().flat_map(|(index, clips)| {
            let earlier = sets.clone().take(index);
            let is_new = move |name: &&String| !earlier.clone().any(|set| set.contains_key(*name));
            clips.keys().filter(is_new)
        });
        Ok(buffers::texts(names))
    }
);
