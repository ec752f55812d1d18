//! The part of `view` that reads and writes how the scene is seen.

use vitrine_world::{Fog, Light};

use super::declare::imports;
use crate::wit::{Camera, Color, Vec3};

const INTERFACE: &str = "view";

imports!(
    fn camera(call: Call) -> Camera {
        Ok(call.world().camera())
    }

    fn set_camera(call: Call, camera: Camera) {
        call.world_mut()?.set_camera(camera);
        Ok(())
    }

    fn light(call: Call) -> (Vec3, Color, Color) {
        let light = call.world().light();
        Ok((light.direction, light.color, light.ambient))
    }

    fn set_light(call: Call, direction: Vec3, color: Color, ambient: Color) {
        call.world_mut()?.set_light(Light {
            direction,
            color,
            ambient,
        });
        Ok(())
    }

    fn background(call: Call) -> Color {
        Ok(call.world().background())
    }

    fn set_background(call: Call, color: Color) {
        call.world_mut()?.set_background(color);
        Ok(())
    }

    fn set_fog(call: Call, color: Color, start: f32, end: f32) {
        let [r, g, b, _] = color;
        let fog = Fog {
            color: [r, g, b],
            start,
            end,
        };
        call.world_mut()?.set_fog((end > start).then_some(fog));
        Ok(())
    }
);
