//! Colours as files write them.

use std::{fmt, str::FromStr};

use crate::text::quote;

/// A colour with straight alpha, written `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity.
    pub a: u8,
}

/// The text was not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a colour; write #RRGGBB or #RRGGBBAA", quote(.0))]
pub struct ColorError(String);

impl Color {
    /// Opaque white, which tints nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// Red, green, blue and alpha, each byte / 255.
    pub fn to_f32(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a].map(|byte| f32::from(byte) / 255.0)
    }

    /// As [`to_f32`](Self::to_f32), with red, green and blue decoded from sRGB to linear light.
    pub fn to_linear(self) -> [f32; 4] {
        let [r, g, b, a] = self.to_f32();
        [srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a]
    }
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

impl FromStr for Color {
    type Err = ColorError;

    fn from_str(text: &str) -> Result<Self, ColorError> {
        let digits = text.strip_prefix('#').unwrap_or_default();
        let all_hex = digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let word = match (u32::from_str_radix(digits, 16), digits.len()) {
            (Ok(rgb), 6) if all_hex => rgb << 8 | 0xff,
            (Ok(rgba), 8) if all_hex => rgba,
            _ => return Err(ColorError(text.to_owned())),
        };
        let [r, g, b, a] = word.to_be_bytes();
        Ok(Self { r, g, b, a })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a != 255 {
            write!(f, "{:02x}", self.a)?;
        }
        Ok(())
    }
}
