//! A texture's frames, clips and slices, and drawing them with no entity.

use glam::{IVec2, Vec2, Vec3};

use crate::batch::{self, Key, Kind};
use crate::host::assets as host;
use crate::sprite::{Region, SpriteStyle};
use crate::{Color, hud};

/// A texture of the project's or the game's, as a sheet of frames.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// Sheet("coin").clip("spin", tick()).hud(vec2(4.0, 4.0));
/// Sheet("hero").frame(2).layer(1).draw(vec2(40.0, 8.0));
/// let sword = Sheet("hero").slice("sword", 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet<'a>(pub &'a str);

/// A named rectangle of a frame, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slice {
    /// From the frame's top left.
    pub top_left: IVec2,
    /// Its width and height.
    pub size: IVec2,
    /// The top left, from its own, and the size of the middle of a nine-slice.
    pub center: Option<(IVec2, IVec2)>,
    /// A point, from its top left.
    pub pivot: Option<IVec2>,
}

impl<'a> Sheet<'a> {
    /// How many frames it has: 1 without a grid, and 0 if there is no such texture.
    pub fn frame_count(self) -> u32 {
        host::frame_count(self.0)
    }

    /// Where in the texture a frame lies. Frames wrap around.
    pub fn frame_region(self, frame: i32) -> Option<Region> {
        host::frame_region(self.0, frame).map(Region::of)
    }

    /// The frame that one of its clips shows so many ticks after it began.
    pub fn clip_frame(self, clip: &str, ticks: u64) -> Option<i32> {
        host::clip_frame_at(self.0, clip, ticks).map(|frame| frame as i32)
    }

    /// The names of its slices, sorted.
    pub fn slices(self) -> Vec<String> {
        host::slices(self.0)
    }

    /// A slice as it is in a frame, unless it is absent there.
    pub fn slice(self, name: &str, frame: i32) -> Option<Slice> {
        let split = |(x, y, width, height)| (IVec2::new(x, y), IVec2::new(width, height));
        let (rect, center, pivot) = host::slice(self.0, name, frame)?;
        let (top_left, size) = split(rect);
        Some(Slice {
            top_left,
            size,
            center: center.map(split),
            pivot: pivot.map(IVec2::from),
        })
    }

    /// One of its frames, to draw.
    pub fn frame(self, frame: i32) -> SheetFrame<'a> {
        SheetFrame {
            sheet: self,
            frame,
            style: SpriteStyle::default(),
            z: 0.0,
            radians: 0.0,
            tint: Color::WHITE,
            layer: 0,
        }
    }

    /// What a clip shows after so many ticks, to draw. An unknown clip shows frame 0.
    pub fn clip(self, clip: &str, ticks: u64) -> SheetFrame<'a> {
        self.frame(self.clip_frame(clip, ticks).unwrap_or(0))
    }
}

/// A frame of a [`Sheet`] to draw, from [`Game::draw`](crate::Game::draw).
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` or `hud` is called"]
pub struct SheetFrame<'a> {
    sheet: Sheet<'a>,
    frame: i32,
    style: SpriteStyle,
    z: f32,
    radians: f32,
    tint: Color,
    layer: i32,
}

impl SheetFrame<'_> {
    /// Says how it is shown. The HUD takes only the size, the region and the flips.
    pub fn style(self, style: SpriteStyle) -> Self {
        Self { style, ..self }
    }

    /// Gives it a z in the world.
    pub fn z(self, z: f32) -> Self {
        Self { z, ..self }
    }

    /// Turns it anticlockwise in the world.
    pub fn rotation(self, radians: f32) -> Self {
        Self { radians, ..self }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Puts it in a layer of the world. Higher ones are drawn later.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Draws it as a sprite at a point of the world.
    pub fn draw(self, at: Vec2) {
        let key = Key {
            kind: Kind::Sprites,
            names: &[self.sheet.0],
            limits: &[],
            layer: self.layer,
        };
        let position: Vec3 = at.extend(self.z);
        batch::add(key, |batch| {
            batch.floats(&position.extend(self.radians).to_array());
            batch.floats(&self.tint.to_array());
            batch.words.push(self.frame as u32);
            batch.floats(&self.style.size.unwrap_or_default().to_array());
            batch.floats(&self.style.pivot.to_array());
            batch
                .words
                .extend(self.style.region.unwrap_or_default().words());
            batch.words.push(self.style.options());
        });
    }

    /// Draws it on the HUD, from its top left.
    pub fn hud(self, top_left: Vec2) {
        let Some(cell) = self.sheet.frame_region(self.frame) else {
            return;
        };
        let part = self.style.region;
        let start = cell.top_left.as_vec2() + part.unwrap_or_default().top_left.as_vec2();
        let shown = part.unwrap_or(cell).size.as_vec2();
        let flips = Vec2::new(self.style.flip_x.into(), self.style.flip_y.into());
        hud::image(self.sheet.0)
            .region(start + shown * flips, shown * (1.0 - 2.0 * flips))
            .tint(self.tint)
            .draw(top_left, self.style.size.unwrap_or(shown));
    }
}
