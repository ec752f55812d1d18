//! An entity's sprite, and the box that it gives.

use std::sync::Arc;

use vitrine_format::{Aabb, SpriteStyle};

use crate::error::WorldError;
use crate::names::{Name, NameCache, Naming};

/// The size in pixels of a frame of the texture of a given name, if there is one.
pub type FrameSizes = Arc<dyn Fn(&str) -> Option<[u32; 2]> + Send + Sync>;

/// What sprites' bounds are worked out from.
#[derive(Clone)]
pub struct Sheets {
    /// The sizes of textures.
    pub frame_sizes: FrameSizes,
    /// How many pixels make one unit of the world.
    pub pixels_per_unit: f32,
}

impl Default for Sheets {
    fn default() -> Self {
        Self {
            frame_sizes: Arc::new(|_| None),
            pixels_per_unit: 1.0,
        }
    }
}

/// Kept apart from an entity's record, so that other entities pay nothing for it.
#[derive(Clone)]
pub(crate) struct Sprite {
    pub texture: Option<Name>,
    pub style: SpriteStyle,
}

impl Sprite {
    /// Checks what a game or a snapshot file gave. An empty name means none.
    pub fn check(texture: Option<&str>, style: &SpriteStyle) -> Result<(), WorldError> {
        // Not even an open game has textures with other names.
        Naming::Strict.check_asset("texture name", texture)?;
        if style.is_valid() {
            Ok(())
        } else {
            Err(WorldError::BadSprite(*style))
        }
    }

    /// Nothing, if it has neither a texture nor a style of its own.
    pub fn new(
        texture: Option<&str>,
        style: SpriteStyle,
        names: &mut NameCache,
    ) -> Option<Arc<Self>> {
        let texture = texture
            .filter(|it| !it.is_empty())
            .map(|it| names.share(it));
        let style = SpriteStyle {
            // Adding zero turns −0 into 0, so that equal styles have equal bits.
            pivot: style.pivot.map(|share| share + 0.0),
            ..style
        };
        let is_used = texture.is_some() || style != SpriteStyle::default();
        is_used.then(|| Arc::new(Self { texture, style }))
    }

    pub fn bounds(&self, sheets: &Sheets) -> Option<Aabb> {
        let frame_size = (sheets.frame_sizes)(self.texture.as_ref()?)?;
        let corners = [[0.0; 2], self.style.shown(frame_size)];
        Some((self.style).bounds(corners, frame_size, sheets.pixels_per_unit))
    }
}
