//! Colours, ready for either colour space.

use vitrine_format::{Color, ColorSpace};

/// One colour as each colour space needs it: red, green, blue and straight alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// For [`ColorSpace::Direct`].
    pub direct: [f32; 4],
    /// For [`ColorSpace::Linear`].
    pub linear: [f32; 4],
}

impl Paint {
    /// Opaque white, which tints nothing.
    pub const WHITE: Self = Self::as_given([1.0; 4]);

    /// A colour as our files write it.
    pub fn from_srgb(color: Color) -> Self {
        let direct = color.to_f32();
        Self {
            direct,
            linear: map_rgb(direct, srgb_to_linear),
        }
    }

    /// A colour as glTF writes it.
    pub fn from_linear(linear: [f32; 4]) -> Self {
        Self {
            direct: map_rgb(linear, linear_to_srgb),
            linear,
        }
    }

    /// The same numbers in both spaces.
    pub const fn as_given(color: [f32; 4]) -> Self {
        Self {
            direct: color,
            linear: color,
        }
    }

    /// The colour in `space`.
    #[inline]
    pub fn get(&self, space: ColorSpace) -> [f32; 4] {
        match space {
            ColorSpace::Direct => self.direct,
            ColorSpace::Linear => self.linear,
        }
    }
}

fn map_rgb([r, g, b, a]: [f32; 4], convert: fn(f32) -> f32) -> [f32; 4] {
    [convert(r), convert(g), convert(b), a]
}

/// Decodes one sRGB channel. 0 and 1 stay as they are.
pub fn srgb_to_linear(encoded: f32) -> f32 {
    let encoded = f64::from(encoded);
    if encoded <= 0.04045 {
        (encoded / 12.92) as f32
    } else {
        libm::pow((encoded + 0.055) / 1.055, 2.4) as f32
    }
}

/// Encodes one channel as sRGB. 0 and 1 stay as they are.
pub fn linear_to_srgb(linear: f32) -> f32 {
    let linear = f64::from(linear);
    if linear <= 0.003_130_8 {
        (linear * 12.92) as f32
    } else {
        (1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055) as f32
    }
}
