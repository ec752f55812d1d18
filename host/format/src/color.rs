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
