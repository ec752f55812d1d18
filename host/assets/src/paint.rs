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
        Self {
            direct: color.to_f32(),
            linear: color.to_linear(),
        }
    }

    /// A colour as glTF writes it.
    pub fn from_linear(linear: [f32; 4]) -> Self {
        let [r, g, b, a] = linear;
        Self {
            direct: [linear_to_srgb(r), linear_to_srgb(g), linear_to_srgb(b), a],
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

/// Encodes one channel as sRGB. 0 and 1 stay as they are.
pub fn linear_to_srgb(linear: f32) -> f32 {
    let linear = f64::from(linear);
    if linear <= 0.003_130_8 {
        (linear * 12.92) as f32
    } else {
        (1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055) as f32
    }
}
