//! The part of `scene` that reads and writes one entity.

use wasmtime::component::{WasmList, WasmStr};

use super::abi::{Aabb, Color, Quat, Vec3};
use super::answers::{self, Numbers};
use super::call::{Call, Interface, Reply, misuse};
use super::cost;
use super::scene::optional;
use crate::animation::clip_sets;
use crate::words::Words;

const TRANSFORM_WORDS: usize = 10;

pub fn define_transforms(scene: &mut Interface) -> wasmtime::Result<()> {
    scene.ask("position", |call, (id,)| {
        Ok(Vec3::from(call.entity(id)?.transform().position))
    })?;
    scene.ask("rotation", |call, (id,)| {
        Ok(Quat::from(call.entity(id)?.transform().rotation))
    })?;
    scene.ask("scale", |call, (id,)| {
        Ok(Vec3::from(call.entity(id)?.transform().scale))
    })?;
    scene.tell("set-position", |call, (id, to): (u32, Vec3)| {
        Ok(call.world_mut()?.set_position(id, to.into())?)
    })?;
    scene.tell("set-rotation", |call, (id, to): (u32, Quat)| {
        Ok(call.world_mut()?.set_rotation(id, to.into())?)
    })?;
    scene.tell("set-scale", |call, (id, to): (u32, Vec3)| {
        Ok(call.world_mut()?.set_scale(id, to.into())?)
    })?;
    scene.tell(
        "set-rotation-degrees",
        |call, (id, degrees): (u32, Vec3)| {
            Ok(call
                .world_mut()?
                .set_rotation(id, vitrine_math::quat_from_degrees(degrees.into()))?)
        },
    )?;
    scene.ask("read-transforms", read_transforms)?;
    scene.tell("write-transforms", write_transforms)?;

    scene.ask("world-position", |call, (id,)| {
        Ok(Vec3::from(call.entity(id)?.world_position()))
    })?;
    scene.ask("world-matrix", |call, (id,)| {
        let rows = call.entity(id)?.world_matrix();
        let column = |index: usize| Vec3::from(rows.map(|row| row[index]));
        Ok((column(0), column(1), column(2), column(3)))
    })?;
    scene.ask("bounds", |call, (id,)| {
        Ok(call.entity(id)?.bounds().map(Aabb::from))
    })?;
    scene.ask("hitbox", |call, (id,)| {
        Ok(call.entity(id)?.hitbox().map(Aabb::from))
    })?;
    scene.tell("set-hitbox", |call, (id, hitbox): (u32, Option<Aabb>)| {
        Ok(call.world_mut()?.set_hitbox(id, hitbox.map(Into::into))?)
    })
}

pub fn define_properties(scene: &mut Interface) -> wasmtime::Result<()> {
    scene.ask("name", |call, (id,)| {
        Ok(answers::text(call.entity(id)?.name()))
    })?;
    scene.ask("kind", |call, (id,)| {
        Ok(answers::text(call.entity(id)?.kind()))
    })?;

    scene.ask("tags", |call, (id,)| {
        let tags = call.entity(id)?.tags();
        call.charge(tags.len(), cost::CALL)?;
        Ok(answers::texts(tags))
    })?;
    scene.ask("has-tag", |call, (id, tag): (u32, WasmStr)| {
        Ok(call.entity(id)?.has_tag(&call.text(&tag)?))
    })?;
    scene.tell("add-tag", |call, (id, tag): (u32, WasmStr)| {
        let tag = call.text(&tag)?;
        call.world_mut()?.add_tag(id, &tag)?;
        call.check_held()?;
        call.charge(1, cost::SEARCH)
    })?;
    scene.tell("remove-tag", |call, (id, tag): (u32, WasmStr)| {
        let tag = call.text(&tag)?;
        call.world_mut()?.remove_tag(id, &tag)?;
        call.charge(1, cost::SEARCH)
    })?;

    scene.ask("model", |call, (id,)| {
        Ok(answers::text(call.entity(id)?.model().unwrap_or("")))
    })?;
    scene.tell("set-model", |call, (id, model): (u32, WasmStr)| {
        let model = call.text(&model)?;
        Ok(call.world_mut()?.set_model(id, optional(&model))?)
    })?;
    scene.ask("material", |call, (id,)| {
        Ok(answers::text(call.entity(id)?.material().unwrap_or("")))
    })?;
    scene.tell("set-material", |call, (id, material): (u32, WasmStr)| {
        let material = call.text(&material)?;
        Ok(call.world_mut()?.set_material(id, optional(&material))?)
    })?;

    scene.ask("visible", |call, (id,)| Ok(call.entity(id)?.visible()))?;
    scene.tell("set-visible", |call, (id, visible)| {
        Ok(call.world_mut()?.set_visible(id, visible)?)
    })?;
    scene.ask("layer", |call, (id,)| Ok(call.entity(id)?.layer()))?;
    scene.tell("set-layer", |call, (id, layer)| {
        Ok(call.world_mut()?.set_layer(id, layer)?)
    })?;
    scene.ask("frame", |call, (id,)| Ok(call.entity(id)?.frame()))?;
    scene.tell("set-frame", |call, (id, frame)| {
        Ok(call.world_mut()?.set_frame(id, frame)?)
    })?;
    scene.ask("anim", |call, (id,)| {
        Ok(answers::text(call.entity(id)?.anim().unwrap_or("")))
    })?;
    scene.tell("play", |call, (id, clip): (u32, WasmStr)| {
        call.charge(1, cost::SEARCH)?;
        let clip = call.text(&clip)?;
        let host = call.change()?;
        Ok(host
            .session
            .animations
            .play(&mut host.world, id, optional(&clip))?)
    })?;
    scene.ask("clips", |call, (id,)| {
        let sets = clip_sets(&call.host.session.library, call.entity(id)?);
        for (earlier, clips) in (0..).zip(sets.clone()) {
            // Each name is looked for in the sets before its own.
            call.charge(clips.len(), cost::CALL + earlier * cost::ITEM * 5)?;
        }
        let names = sets.clone().enumerate().flat_map(|(index, clips)| {
            let earlier = sets.clone().take(index);
            let is_new = move |name: &&String| !earlier.clone().any(|set| set.contains_key(*name));
            clips.keys().filter(is_new)
        });
        Ok(answers::texts(names))
    })?;
    scene.ask("tint", |call, (id,)| {
        Ok(Color::from(call.entity(id)?.tint()))
    })?;
    scene.tell("set-tint", |call, (id, tint): (u32, Color)| {
        Ok(call.world_mut()?.set_tint(id, tint.into())?)
    })
}

fn read_transforms(call: &mut Call, (ids,): (WasmList<u32>,)) -> Reply<Numbers> {
    let ids = call.words(&ids)?;
    call.charge(ids.len() * TRANSFORM_WORDS, cost::ITEM)?;
    call.scratch(ids.len() * TRANSFORM_WORDS, 4)?;
    answers::numbers(|words| {
        for &id in ids {
            let local = call.entity(id)?.transform();
            let floats = local
                .position
                .iter()
                .chain(&local.rotation)
                .chain(&local.scale);
            words.extend(floats.map(|value| value.to_bits()));
        }
        Ok(())
    })
}

fn write_transforms(call: &mut Call, (changes,): (WasmList<u32>,)) -> Reply {
    let mut words = Words(call.words(&changes)?);
    let world = call.world_mut()?;
    while let Some(id) = words.next() {
        let mask = words.word()?;
        if mask > 7 {
            return Err(misuse(format!(
                "the mask {mask} has bits other than 1, 2 and 4"
            )));
        }
        if mask & 1 != 0 {
            world.set_position(id, words.floats()?)?;
        }
        if mask & 2 != 0 {
            world.set_rotation(id, words.floats()?)?;
        }
        if mask & 4 != 0 {
            world.set_scale(id, words.floats()?)?;
        }
    }
    Ok(())
}
