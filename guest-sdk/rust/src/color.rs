//! Colours.

use serde::Serialize;

/// A colour with straight alpha; 1 is full strength.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity.
    pub a: f32,
}

impl Color {
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);

    /// An opaque colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// An opaque colour from bytes, as they are: for textures, the HUD and `direct` scenes.
    pub const fn bytes(r: u8, g: u8, b: u8) -> Self {
        Self::hex(u32::from_be_bytes([0, r, g, b]))
    }

    /// An opaque colour from sRGB bytes, for the materials, tints and lights of a `linear` scene.
    pub fn srgb(r: u8, g: u8, b: u8) -> Self {
        Self::bytes(r, g, b).to_linear()
    }

    /// The same colour, this many times as bright.
    pub const fn scaled(self, factor: f32) -> Self {
        Self::rgb(self.r * factor, self.g * factor, self.b * factor).with_alpha(self.a)
    }

    pub(crate) const fn to_rgb(self) -> [f32; 3] {
        [self.r, self.g, self.b]
    }

    /// The same colour with another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// This colour, given as a screen shows it, for a scene whose `color_space` is `linear`.
    pub fn to_linear(self) -> Self {
        let decode = |value: f32| match f64::from(value) {
            dark if dark <= 0.04045 => (dark / 12.92) as f32,
            value => crate::math::pow((value + 0.055) / 1.055, 2.4) as f32,
        };
        Self {
            r: decode(self.r),
            g: decode(self.g),
            b: decode(self.b),
            a: self.a,
        }
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// As `0xAARRGGBB`.
    pub fn to_argb(self) -> u32 {
        u32::from_be_bytes(
            [self.a, self.r, self.g, self.b].map(|value| (value * 255.0 + 0.5) as u8),
        )
    }
}
