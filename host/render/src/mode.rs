//! The ways to look at a frame.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// The shaded scene and the game's own drawing.
    #[default]
    Color,
    /// The edges of triangles, with hidden lines removed.
    Wireframe,
    /// World normals, with back faces and wrong normals hatched.
    Normals,
    /// Nearer is lighter.
    Depth,
    /// Each entity in its [`id_color`].
    Ids,
    /// White on black.
    Silhouette,
    /// How many fragments cover each pixel.
    Overdraw,
    /// A checker board in place of every texture.
    UvChecker,
    /// The scene at half brightness, for the boxes drawn over it.
    Collision,
}

impl Mode {
    /// Every mode with its name.
    pub const ALL: [(&str, Self); 9] = [
        ("color", Self::Color),
        ("wireframe", Self::Wireframe),
        ("normals", Self::Normals),
        ("depth", Self::Depth),
        ("ids", Self::Ids),
        ("silhouette", Self::Silhouette),
        ("overdraw", Self::Overdraw),
        ("uv_checker", Self::UvChecker),
        ("collision", Self::Collision),
    ];

    /// Its name.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    pub(crate) fn is_shaded(self) -> bool {
        matches!(self, Self::Color | Self::UvChecker | Self::Collision)
    }

    pub(crate) fn is_on_black(self) -> bool {
        matches!(
            self,
            Self::Depth | Self::Ids | Self::Silhouette | Self::Overdraw
        )
    }
}

impl FromStr for Mode {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|(name, _)| *name == text)
            .map(|&(_, mode)| mode);
        found.ok_or_else(|| format!("use one of {}", Self::ALL.map(|(name, _)| name).join(", ")))
    }
}

/// The red, green and blue that stand for an entity. Neighbouring ids lie far apart.
pub fn id_color(id: u32) -> [u8; 3] {
    let sixths = (id.wrapping_mul(2_654_435_769) >> 16) * 6;
    let top = [242, 200, 158][id as usize % 3];
    let bottom = top * if (id / 3).is_multiple_of(2) { 22 } else { 55 } / 100;
    let ramp = ((top - bottom) * (sixths & 0xffff)) >> 16;
    let (rising, falling) = (bottom + ramp, top - ramp);
    let color = match sixths >> 16 {
        0 => [top, rising, bottom],
        1 => [falling, top, bottom],
        2 => [bottom, top, rising],
        3 => [bottom, falling, top],
        4 => [rising, bottom, top],
        _ => [top, bottom, falling],
    };
    color.map(|channel| channel as u8)
}
