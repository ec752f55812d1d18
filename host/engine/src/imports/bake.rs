//! `assets.bake-impostor`.

use vitrine_assets::{Texture, Wrap};
use vitrine_format::quote;
use vitrine_render::{Bake, Lighting, RenderError};
use wasmtime::component::{WasmList, WasmStr};

use super::assets::replace_look;
use super::call::{Call, Reply, Stop, misuse};
use super::{cost, effects};
use crate::footprint::Part;
use crate::made::LARGEST_TEXTURE_SIDE;
use crate::words::{BRIGHTNESS, Words, within};

/// Why a bake stopped.
enum Halt {
    Render(RenderError),
    Unpaid(Stop),
}

impl From<RenderError> for Halt {
    fn from(error: RenderError) -> Self {
        Self::Render(error)
    }
}

pub fn check_views(views: u32) -> Reply {
    match views {
        1..=64 => Ok(()),
        _ => Err(misuse(format!(
            "an impostor cannot have {views} views; use 1 to 64"
        ))),
    }
}

pub fn bake_impostor(
    call: &mut Call,
    (name, model, material, views, pixels, pitch, settings): (
        WasmStr,
        WasmStr,
        WasmStr,
        u32,
        u32,
        f32,
        WasmList<u32>,
    ),
) -> Reply {
    // The old texture goes first, so that a large one can be replaced. This checks the name too.
    let text = call.text(&name)?;
    call.change()?.session.library.set_texture(&text, None)?;
    let bake = plan(call, [views, pixels], pitch, Words(call.words(&settings)?))?;
    let (library, [width, height]) = (&call.host.session.library, bake.size());
    if width > LARGEST_TEXTURE_SIDE {
        return Err(misuse(format!(
            "{views} views of {pixels} pixels make a texture {width} wide, and the most is {LARGEST_TEXTURE_SIDE}; use fewer or smaller views"
        )));
    }
    call.check_room([0, u64::from(width * height), 1])?;
    let (model, material) = (call.text(&model)?, library.material(&call.text(&material)?));
    let model = (library.model(&model))
        .ok_or_else(|| misuse(format!("there is no model {}", quote(&model))))?;

    let views = u64::from(views);
    call.charge(1, views * cost::BAKED_VIEW)?;
    call.charge((pixels * pixels) as usize, views * cost::BAKED_PIXEL)?;
    for part in &model.parts {
        call.charge(1, views * cost::ENTITY)?;
        let elements = part.mesh.positions.len() + part.mesh.indices.len() / 3;
        call.charge(elements, views * cost::BAKED_ELEMENT)?;
    }
    // The atlas, and one view with its light and depth.
    let for_pixels = 4 * u64::from(width * height) + 32 * u64::from(pixels * pixels);
    let host = &*call.host;
    let limits =
        (host.content.limits).render(host.room_for(Part::Scratch).saturating_sub(for_pixels));
    let image = bake.render((model, material), &limits, |stats| {
        let paid = call.charge(stats.covered as usize, cost::BAKED_PIXEL);
        paid.and_then(|()| call.scratch(1, for_pixels + stats.bytes))
            .map_err(Halt::Unpaid)
    });
    let image = image.map_err(|halt| match halt {
        Halt::Unpaid(stop) => stop,
        Halt::Render(error) => host
            .render_failure(error, (Part::Scratch, for_pixels))
            .into(),
    })?;
    let texture = Texture::new(image, [Wrap::Clamp; 2], false);
    replace_look(call, &name, |library, name| {
        library.set_texture(name, Some(texture))
    })
}

fn plan(call: &Call, [views, pixels]: [u32; 2], pitch: f32, mut settings: Words) -> Reply<Bake> {
    check_views(views)?;
    if !(8..=1024).contains(&pixels) {
        return Err(misuse(format!(
            "a view cannot be {pixels} pixels a side; use 8 to 1024"
        )));
    }
    within("the pitch in radians", [pitch], -1.6..=1.6)?;
    let mut bake = Bake {
        views,
        pixels,
        pitch,
        lighting: call.host.lighting(),
        sky: None,
        color_space: call.host.color_space(),
    };
    while let Some(tag) = settings.next() {
        match tag {
            1 => {
                effects::need_linear(bake.color_space)?;
                bake.sky = Some(effects::sky(&mut settings)?);
            }
            2 => {
                bake.lighting = Lighting {
                    direction: settings.finite("the light's direction")?,
                    color: settings.within("the light's colour", BRIGHTNESS)?,
                    ambient: settings.within("the ambient colour", BRIGHTNESS)?,
                }
            }
            _ => return Err(misuse(format!("there is no setting {tag}"))),
        }
    }
    Ok(bake)
}
