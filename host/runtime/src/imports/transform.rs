//! The part of `scene` that reads and writes where an entity is.

use super::call::misuse;
use super::declare::imports;
use crate::wit::{Aabb, Quat, Vec3, WordList};
use crate::words::Words;
use crate::{buffers, cost};

const INTERFACE: &str = "scene";

imports!(
    fn position(call: Call, id: u32) -> Vec3 {
        Ok(call.entity(id)?.transform().position)
    }

    fn set_position(call: Call, id: u32, position: Vec3) {
        Ok(call.world_mut()?.set_position(id, position)?)
    }

    fn rotation(call: Call, id: u32) -> Quat {
        Ok(call.entity(id)?.transform().rotation)
    }

    fn set_rotation(call: Call, id: u32, rotation: Quat) {
        Ok(call.world_mut()?.set_rotation(id, rotation)?)
    }

    fn rotation_degrees(call: Call, id: u32) -> Vec3 {
        let degrees = vitrine_math::quat_to_degrees(call.entity(id)?.transform().rotation);
        // The bits of a NaN differ between CPUs.
        Ok(degrees.map(|angle| if angle.is_nan() { f32::NAN } else { angle }))
    }

    fn set_rotation_degrees(call: Call, id: u32, degrees: Vec3) {
        let rotation = vitrine_math::quat_from_degrees(degrees);
        Ok(call.world_mut()?.set_rotation(id, rotation)?)
    }

    fn scale(call: Call, id: u32) -> Vec3 {
        Ok(call.entity(id)?.transform().scale)
    }

    fn set_scale(call: Call, id: u32, scale: Vec3) {
        Ok(call.world_mut()?.set_scale(id, scale)?)
    }

    fn read_transforms(call: Call, ids: WordList) -> WordList {
        const TRANSFORM_WORDS: usize = 10;
        call.charge(ids.len() * TRANSFORM_WORDS, cost::ITEM)?;
        call.scratch(ids.len() * TRANSFORM_WORDS, 4)?;
        buffers::numbers(|words| {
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

    fn write_transforms(call: Call, changes: WordList) {
        let mut words = Words(changes);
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

    fn world_position(call: Call, id: u32) -> Vec3 {
        Ok(call.entity(id)?.world_position())
    }

    fn world_matrix(call: Call, id: u32) -> (Vec3, Vec3, Vec3, Vec3) {
        let rows = call.entity(id)?.world_matrix();
        let column = |index: usize| rows.map(|row| row[index]);
        Ok((column(0), column(1), column(2), column(3)))
    }

    fn bounds(call: Call, id: u32) -> Option<Aabb> {
        Ok(call.entity(id)?.bounds())
    }

    fn hitbox(call: Call, id: u32) -> Option<Aabb> {
        Ok(call.entity(id)?.hitbox())
    }

    fn set_hitbox(call: Call, id: u32, hitbox: Option<Aabb>) {
        Ok(call.world_mut()?.set_hitbox(id, hitbox)?)
    }
);
