//! The interface `view`.

use super::abi::{Camera, Color, Vec3};
use super::call::Interface;

pub fn define(view: &mut Interface) -> wasmtime::Result<()> {
    view.ask("camera", |call, ()| Ok(Camera::from(call.world().camera())))?;
    view.tell("set-camera", |call, (camera,): (Camera,)| {
        call.world_mut()?.set_camera(camera.into());
        Ok(())
    })?;
    view.ask("light", |call, ()| {
        let light = call.world().light();
        Ok((
            Vec3::from(light.direction),
            Color::from(light.color),
            Color::from(light.ambient),
        ))
    })?;
    view.tell(
        "set-light",
        |call, (direction, color, ambient): (Vec3, Color, Color)| {
            let (direction, color, ambient) = (direction.into(), color.into(), ambient.into());
            call.world_mut()?.set_light(vitrine_world::Light {
                direction,
                color,
                ambient,
            });
            Ok(())
        },
    )?;
    view.tell("set-fog", |call, (color, start, end): (Color, f32, f32)| {
        let [r, g, b, _] = color.into();
        call.change()?.session.fog = (end > start).then_some(vitrine_render::Fog {
            color: [r, g, b],
            start,
            end,
        });
        Ok(())
    })?;
    view.ask("background", |call, ()| {
        Ok(Color::from(call.world().background()))
    })?;
    view.tell("set-background", |call, (color,): (Color,)| {
        call.world_mut()?.set_background(color.into());
        Ok(())
    })
}
