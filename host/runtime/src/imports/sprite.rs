//! The part of `scene` for sprites, the speed of clips, and pausing.

use vitrine_format::SpriteStyle;

use super::call::{Call, Reply, optional};
use super::declare::imports;
use crate::buffers;
use crate::wit::{Aabb, Text};
use crate::words::options;

const INTERFACE: &str = "scene";

imports!(
    fn sprite(call: Call, id: u32) -> Text {
        Ok(buffers::text(call.entity(id)?.sprite().unwrap_or("")))
    }

    #[cost(SEARCH)]
    fn set_sprite(call: Call, id: u32, texture: Text) {
        call.world_mut()?.set_sprite(id, optional(&texture))?;
        call.check_held()
    }

    fn sprite_size(call: Call, id: u32) -> (f32, f32) {
        let entity = call.entity(id)?;
        let style = entity.sprite_style();
        let texture = entity.sprite().and_then(|it| call.library().texture(it));
        let shown = || style.shown(texture.map_or([0; 2], |it| it.frame_size()));
        Ok(style.size.unwrap_or_else(shown).into())
    }

    #[cost(SEARCH)]
    fn set_sprite_size(call: Call, id: u32, width: f32, height: f32) {
        let size = Some([width, height]).filter(|size| *size != [0.0; 2]);
        edit(call, id, |it| it.size = size)
    }

    fn pivot(call: Call, id: u32) -> (f32, f32) {
        Ok(call.entity(id)?.sprite_style().pivot.into())
    }

    #[cost(SEARCH)]
    fn set_pivot(call: Call, id: u32, x: f32, y: f32) {
        edit(call, id, |it| it.pivot = [x, y])
    }

    fn region(call: Call, id: u32) -> (u32, u32, u32, u32) {
        let region = call.entity(id)?.sprite_style().region;
        Ok(region.unwrap_or_default().into())
    }

    #[cost(SEARCH)]
    fn set_region(call: Call, id: u32, x: u32, y: u32, width: u32, height: u32) {
        let region = Some([x, y, width, height]).filter(|region| *region != [0; 4]);
        edit(call, id, |it| it.region = region)
    }

    fn sprite_options(call: Call, id: u32) -> u32 {
        Ok(call.entity(id)?.sprite_style().options())
    }

    #[cost(SEARCH)]
    fn set_sprite_options(call: Call, id: u32, bits: u32) {
        let options = options(bits)?;
        edit(call, id, |it| it.set_options(options))
    }

    #[cost(SEARCH)]
    fn slice_box(call: Call, id: u32, name: Text) -> Option<Aabb> {
        let entity = call.entity(id)?;
        let texture = entity.sprite().and_then(|it| call.library().texture(it));
        let found =
            texture.and_then(|it| Some((it.slice(&name, entity.frame())?, it.frame_size())));
        Ok(found.map(|(slice, frame_size)| {
            let style = entity.sprite_style();
            let start = style.region.unwrap_or_default();
            let rect = slice.rect.map(|it| it as f32);
            let corner =
                |far: f32| [0, 1].map(|it| rect[it] + far * rect[2 + it] - start[it] as f32);
            let pixels_per_unit = call.manifest().pixels_per_unit;
            style.bounds([corner(0.0), corner(1.0)], frame_size, pixels_per_unit)
        }))
    }

    fn anim_speed(call: Call, id: u32) -> f32 {
        Ok(call.entity(id)?.properties().anim_speed)
    }

    #[cost(SEARCH)]
    fn set_anim_speed(call: Call, id: u32, speed: f32) {
        Ok(call.world_mut()?.set_anim_speed(id, speed)?)
    }

    fn paused(call: Call) -> bool {
        Ok(call.world().is_paused())
    }

    fn set_paused(call: Call, paused: bool) {
        call.world_mut()?.set_paused(paused);
        Ok(())
    }

    fn clock(call: Call) -> u64 {
        Ok(call.world().clock())
    }
);

fn edit(call: &mut Call, id: u32, change: impl FnOnce(&mut SpriteStyle)) -> Reply {
    call.world_mut()?.edit_sprite(id, change)?;
    call.check_held()
}
