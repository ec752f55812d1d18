//! An entity's plain values: those from which nothing else in the world is derived.
//!
//! A new one is added here alone. Scenes, prefabs, spawns and snapshots all carry it from then on.

use vitrine_format::binary::{Malformed, Reader, Writer};
use vitrine_format::{Color, ColorSpace, Lamp, SceneEntity, Spot};

use crate::error::WorldError;
use crate::names::Naming;
use crate::transform::{canonical_all, same_bits};

// The tags of their fields in a snapshot file. A tag is never used for anything else.
const VISIBLE: u8 = 1;
const LAYER: u8 = 2;
const FRAME: u8 = 3;
const TINT: u8 = 4;
/// A frame that does not fit in the 16 bits of `FRAME`.
const WIDE_FRAME: u8 = 5;
const ANIM_SPEED: u8 = 16;
const LIGHT: u8 = 32;

/// An entity's plain values. [`World::edit`](crate::World::edit) changes them.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    /// Whether it is drawn. Its children do not follow, and a hidden entity still collides.
    pub visible: bool,
    /// The draw order, from -1000 to 1000 unless the game is open.
    pub layer: i32,
    /// The cell of a sprite sheet. It wraps around the sheet when it is drawn.
    pub frame: i32,
    /// The red, green, blue and alpha that multiply its colour. It is not traced.
    pub tint: [f32; 4],
    /// How many times faster its clips play. Unless it is changed through
    /// [`World::set_anim_speed`](crate::World::set_anim_speed), the one that is playing jumps.
    pub anim_speed: f32,
    /// The light that its file gave it. It is not traced.
    pub light: Option<Lamp>,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            visible: true,
            layer: 0,
            frame: 0,
            tint: [1.0; 4],
            anim_speed: 1.0,
            light: None,
        }
    }
}

impl Properties {
    /// Those that a scene or a prefab gives an entity, in a scene of this colour space.
    pub(crate) fn of(entity: &SceneEntity, space: ColorSpace) -> Self {
        Self {
            visible: entity.visible,
            layer: entity.layer,
            frame: entity.frame.into(),
            tint: in_space(entity.tint, space),
            anim_speed: entity.anim_speed + 0.0,
            light: entity.light,
        }
    }

    /// Checks values that a game or a snapshot file gave.
    pub(crate) fn checked(self, naming: Naming) -> Result<Self, WorldError> {
        if naming == Naming::Strict && !(-1000..=1000).contains(&self.layer) {
            return Err(WorldError::BadLayer(self.layer));
        }
        if !(0.0..=SceneEntity::FASTEST_ANIM).contains(&self.anim_speed) {
            return Err(WorldError::BadAnimSpeed(self.anim_speed));
        }
        Ok(Self {
            tint: canonical_all(self.tint),
            // Adding zero turns −0 into 0.
            anim_speed: self.anim_speed + 0.0,
            ..self
        })
    }

    /// Compares floats by their bits, since a game can tell 0 from −0.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let Self {
            visible,
            layer,
            frame,
            tint,
            anim_speed,
            light,
        } = *self;
        visible == other.visible
            && layer == other.layer
            && frame == other.frame
            && same_bits(&tint, &other.tint)
            && anim_speed == other.anim_speed
            && light == other.light
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        let Self {
            visible,
            layer,
            frame,
            tint,
            anim_speed,
            light,
        } = *self;
        let default = Self::default();
        if visible != default.visible {
            out.field(VISIBLE, |out| out.bool(visible));
        }
        if layer != default.layer {
            out.field(LAYER, |out| out.i32(layer));
        }
        let narrow = u16::try_from(frame).ok();
        if let Some(frame) = narrow.filter(|_| frame != default.frame) {
            out.field(FRAME, |out| out.u16(frame));
        }
        if !same_bits(&tint, &default.tint) {
            out.field(TINT, |out| out.floats(&tint));
        }
        if narrow.is_none() {
            out.field(WIDE_FRAME, |out| out.i32(frame));
        }
        if anim_speed != default.anim_speed {
            out.field(ANIM_SPEED, |out| out.floats(&[anim_speed]));
        }
        if let Some(lamp) = light {
            out.field(LIGHT, |out| write_lamp(lamp, out));
        }
        out.end_fields();
    }

    /// The values still need to be [checked](Self::checked).
    pub(crate) fn read(from: &mut Reader) -> Result<Self, Malformed> {
        let mut read = Self::default();
        from.fields(|tag, from| {
            match tag {
                VISIBLE => read.visible = from.bool()?,
                LAYER => read.layer = from.i32()?,
                FRAME => read.frame = from.u16()?.into(),
                TINT => read.tint = from.floats()?,
                WIDE_FRAME => read.frame = from.i32()?,
                ANIM_SPEED => [read.anim_speed] = from.floats()?,
                LIGHT => read.light = Some(read_lamp(from)?),
                _ => return Err(Malformed::unknown_field(tag)),
            }
            Ok(())
        })?;
        Ok(read)
    }
}

fn write_lamp(lamp: Lamp, out: &mut Writer) {
    let Lamp {
        color,
        intensity,
        range,
        spot,
    } = lamp;
    out.0.extend([color.r, color.g, color.b]);
    out.floats(&[intensity, range]);
    out.option(spot, |out, Spot { direction, degrees }| {
        out.floats(&direction);
        out.floats(&degrees);
    });
}

fn read_lamp(from: &mut Reader) -> Result<Lamp, Malformed> {
    let [r, g, b] = *from.array()?;
    let [intensity, range] = from.floats()?;
    let spot = from.option(|from| {
        Ok::<_, Malformed>(Spot {
            direction: from.floats()?,
            degrees: from.floats()?,
        })
    })?;
    let lamp = Lamp {
        color: Color::rgb(r, g, b),
        intensity,
        range,
        spot,
    };
    Malformed::unless(lamp.is_in_range(), "a light is out of range").map(|()| lamp)
}

/// A file's colour, as a game sees it in a scene of this colour space.
pub(crate) fn in_space(color: Color, space: ColorSpace) -> [f32; 4] {
    // Most tints are white, which is the same in both and costly to decode.
    if space == ColorSpace::Linear && color != Color::WHITE {
        color.to_linear()
    } else {
        color.to_f32()
    }
}
