//! `draw.effects`.

use std::f32::consts::TAU;

use vitrine_format::ColorSpace;
use vitrine_render::{Haze, Lamp, Post, Sky};

use super::call::{Reply, misuse};
use super::declare::imports;
use crate::stage::Stage;
use crate::tags::draw_effects as effect;
use crate::wit::WordList;
use crate::words::{BRIGHTNESS, EXTENT, Words};

const INTERFACE: &str = "draw";

imports!(
    fn effects(call: Call, words: WordList) {
        call.on_stage(|_, stage| set(stage, Words(words)))
    }
);

fn set(stage: &mut Stage, mut words: Words) -> Reply {
    let effects = &mut stage.frame.effects;
    while let Some(tag) = words.next() {
        need_linear(stage.frame.color_space)?;
        match tag {
            effect::SKY => effects.sky = Some(sky(&mut words)?),
            effect::HAZE => effects.haze = Some(haze(&mut words)?).filter(|_| !stage.is_clear),
            effect::SHADOWS => {
                effects.shadow_distance = Some(words.within::<1>("the shadows' depth", EXTENT)?[0])
            }
            effect::POST => effects.post = Some(post(&mut words)?),
            effect::POINT_LIGHT | effect::SPOT_LIGHT if effects.lamps.len() == Lamp::MOST => {
                return Err(misuse(format!(
                    "a frame holds at most {} lights; leave out the far ones",
                    Lamp::MOST
                )));
            }
            effect::POINT_LIGHT => effects.lamps.push(point_light(&mut words)?),
            effect::SPOT_LIGHT => effects.lamps.push(spot_light(&mut words)?),
            effect::CLEAR => {
                effects.clear();
                stage.lamps.clear();
            }
            _ => return Err(misuse(format!("there is no effect {tag}"))),
        }
    }
    Ok(())
}

pub fn need_linear(space: ColorSpace) -> Reply {
    match space {
        ColorSpace::Linear => Ok(()),
        _ => Err(misuse(
            r#"effects need linear light; give the scene "color_space": "linear""#,
        )),
    }
}

pub fn sky(words: &mut Words) -> Reply<Sky> {
    let [thickness] = words.within("the sky's thickness", EXTENT)?;
    let [altitude] = words.finite("the altitude")?;
    let ground = words.within("the ground's colour", BRIGHTNESS)?;
    let [backdrop, aerial] = words.options()?;
    Ok(Sky {
        thickness,
        altitude,
        ground,
        backdrop,
        aerial,
    })
}

fn haze(words: &mut Words) -> Reply<Haze> {
    let most = *EXTENT.end();
    let color = words.within("the haze's colour", BRIGHTNESS)?;
    let [start, end] = words.within("the haze's start and end", -most..=most)?;
    let [density] = words.within("the haze's density", 0.0..=most)?;
    let [height] = words.within("the haze's height", -most..=most)?;
    let [falloff] = words.within("the haze's falloff", 0.0..=most)?;
    Ok(Haze {
        color,
        start,
        end,
        density,
        height,
        falloff,
    })
}

fn post(words: &mut Words) -> Reply<Post> {
    let mut read = |what| words.within(what, BRIGHTNESS).map(|[value]| value);
    Ok(Post {
        exposure: read("exposure")?,
        bloom: read("bloom")?,
        threshold: read("the bloom's threshold")?,
        saturation: read("saturation")?,
        contrast: read("contrast")?,
        fxaa: words.options::<1>()?[0],
    })
}

fn point_light(words: &mut Words) -> Reply<Lamp> {
    let position = words.finite("a light's position")?;
    let color = words.within("a light's colour", BRIGHTNESS)?;
    let [range] = words.within("a light's range", EXTENT)?;
    Ok(Lamp::point(position, color, range))
}

fn spot_light(words: &mut Words) -> Reply<Lamp> {
    let lamp = point_light(words)?;
    let direction = words.finite("a spot light's direction")?;
    let [inner, outer] = words.within("a cone's width in radians", 0.0..=TAU)?;
    if inner > outer {
        return Err(misuse(format!(
            "a spot light's inner cone of {inner} is wider than its outer one of {outer}"
        )));
    }
    Some(lamp.aimed(direction, inner, outer))
        .filter(|spot| spot.axis != [0.0; 3])
        .ok_or_else(|| misuse("a spot light's direction has no length"))
}
