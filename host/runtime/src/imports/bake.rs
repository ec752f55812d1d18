//! `assets.bake-impostor`.

use vitrine_assets::{Image, Texture, Wrap};
use vitrine_format::quote;
use vitrine_render::{Bake, Lighting, RenderError};

use super::assets::replace_look;
use super::call::{Call, Reply, misuse};
use super::declare::imports;
use super::effects;
use crate::cost;
use crate::fault::Fault;
use crate::footprint::Part;
use crate::library::recipe::LARGEST_TEXTURE_SIDE;
use crate::tags::assets_bake_impostor as setting;
use crate::wit::{Text, WordList};
use crate::words::{BRIGHTNESS, Words, within};

const INTERFACE: &str = "assets";

imports!(
    fn bake_impostor(
        call: Call,
        name: Text,
        model: Text,
        material: Text,
        views: u32,
        pixels: u32,
        pitch: f32,
        settings: WordList,
    ) {
        // The old texture goes first, so that a large one can be replaced. That reads the name again.
        call.charge(name.len(), cost::BYTE)?;
        call.library_mut()?.set_texture(&name, None)?;
        let bake = plan(call, [views, pixels], pitch, Words(settings))?;
        let atlas = render(call, &bake, &model, &material)?;
        let texture = Texture::new(atlas, [Wrap::Clamp; 2], false);
        replace_look(call, &name, |it| it.set_texture(&name, Some(texture)))
    }
);

/// Why a bake stopped.
enum Halt {
    Render(RenderError),
    Unpaid(Fault),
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

fn render(call: &Call, bake: &Bake, model: &str, material: &str) -> Reply<Image> {
    let Bake { views, pixels, .. } = *bake;
    let [width, height] = bake.size();
    if width > LARGEST_TEXTURE_SIDE {
        return Err(misuse(format!(
            "{views} views of {pixels} pixels make a texture {width} wide, and the most is {LARGEST_TEXTURE_SIDE}; use fewer or smaller views"
        )));
    }
    call.check_room([0, u64::from(width * height), 1])?;
    let material = call.library().material(material);
    let Some(model) = call.library().model(model) else {
        return Err(misuse(format!("there is no model {}", quote(model))));
    };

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
    image.map_err(|halt| match halt {
        Halt::Unpaid(fault) => fault,
        Halt::Render(error) => host
            .render_failure(error, (Part::Scratch, for_pixels))
            .into(),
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
        color_space: call.world().color_space(),
    };
    while let Some(tag) = settings.next() {
        match tag {
            setting::SKY => {
                effects::need_linear(bake.color_space)?;
                bake.sky = Some(effects::sky(&mut settings)?);
            }
            setting::LIGHT => {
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
