//! The part of `assets` that tells of a texture's frames, clips and slices.

use vitrine_render::clip_frame;

use super::declare::imports;
use crate::wit::{Text, Texts};

const INTERFACE: &str = "assets";

type Rectangle = (i32, i32, i32, i32);

imports!(
    fn frame_count(call: Call, texture: Text) -> u32 {
        let texture = call.library().texture(&texture);
        Ok(texture.map_or(0, |it| it.frame_count()))
    }

    fn frame_region(call: Call, texture: Text, frame: i32) -> Option<(u32, u32, u32, u32)> {
        let texture = call.library().texture(&texture);
        Ok(texture.map(|it| it.frame_rect(frame).into()))
    }

    #[cost(SEARCH)]
    fn clip_frame_at(call: Call, texture: Text, clip: Text, ticks: u64) -> Option<u32> {
        let texture = call.library().texture(&texture);
        let tick_rate = call.manifest().tick_rate;
        Ok(texture.and_then(|it| clip_frame(it, &clip, ticks, tick_rate).map(u32::from)))
    }

    fn slices(call: Call, texture: Text) -> Texts {
        match call.library().texture(&texture) {
            Some(texture) => call.texts(texture.slices.keys()),
            None => call.texts(std::iter::empty::<&str>()),
        }
    }

    #[cost(SEARCH)]
    fn slice(
        call: Call,
        texture: Text,
        name: Text,
        frame: i32,
    ) -> Option<(Rectangle, Option<Rectangle>, Option<(i32, i32)>)> {
        let texture = call.library().texture(&texture);
        let key = texture.and_then(|it| it.slice(&name, frame));
        Ok(key.map(|it| {
            (
                it.rect.into(),
                it.center.map(Into::into),
                it.pivot.map(Into::into),
            )
        }))
    }
);
