//! The interface `view`.

use vitrine_format as format;

use super::abi::{Camera, Color, Projection, Vec3};
use super::call::Interface;

pub fn define(view: &mut Interface) -> wasmtime::Result<()> {
    view.ask("camera", |call, ()| {
        let format::Camera {
            projection,
            near,
            far,
            position,
            look_at,
        } = call.world().camera();
        let projection = match projection {
            format::Projection::Perspective { fov_deg } => Projection::Perspective(fov_deg),
            format::Projection::Orthographic { size } => Projection::Orthographic(size),
        };
        Ok(Camera {
            position: position.into(),
            look_at: look_at.into(),
            projection,
            near,
            far,
        })
    })?;
    view.tell(
        "set-camera",
        |call,
         (Camera {
             position,
             look_at,
             projection,
             near,
             far,
         },)| {
            let projection = match projection {
                Projection::Perspective(fov_deg) => format::Projection::Perspective { fov_deg },
                Projection::Orthographic(size) => format::Projection::Orthographic { size },
            };
            let (position, look_at) = (position.into(), look_at.into());
            call.world_mut()?.set_camera(format::Camera {
                projection,
                near,
                far,
                position,
                look_at,
            });
            Ok(())
        },
    )?;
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
