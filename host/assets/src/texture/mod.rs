//! Images that are ready to be sampled.

mod brush;
mod cache;
mod canvas;
mod noise;
mod picture;

use std::collections::BTreeMap;

use vitrine_format::{Clip, SliceKey};

use crate::Image;
use crate::image::{plain_mean, weighted_mean};

pub(crate) use cache::{Sampling, SourceImages, TextureCache};
pub(crate) use canvas::build;
pub(crate) use noise::{GOLDEN_RATIO, mix};

/// What a coordinate outside 0 to 1 samples.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    /// The nearest edge.
    #[default]
    Clamp,
    /// The image again.
    Repeat,
    /// The image again, with every other copy flipped.
    Mirror,
}

/// An image with its mip levels, sprite grid and animations.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// The image, then any smaller levels, each half the size of the last, down to 1 by 1.
    pub levels: Vec<Image>,
    /// The smaller levels again, with colours that ignore alpha. Empty if the image is opaque.
    pub plain_levels: Vec<Image>,
    /// Whether it was made with a texel that is neither clear nor opaque.
    pub has_soft_alpha: bool,
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Columns and rows of sprites; 1 by 1 if it has none.
    pub grid: [u32; 2],
    /// How long each frame shows, in milliseconds, if it says. Cells past these are no frames.
    pub frame_ms: Vec<u32>,
    /// Its slices' keys, by name.
    pub slices: BTreeMap<String, Vec<SliceKey>>,
    /// Its animations, by name.
    pub clips: BTreeMap<String, Clip>,
    /// The clip shown when nothing else picks a frame.
    pub play: Option<String>,
}

impl Texture {
    /// A texture without a grid or clips.
    ///
    /// # Panics
    /// With `mipmaps`, if the image has fewer pixels than its size says.
    pub fn new(image: Image, wrap: [Wrap; 2], mipmaps: bool) -> Self {
        let (mut levels, mut plain_levels) = (Vec::new(), Vec::new());
        if mipmaps {
            levels = image.mip_levels(weighted_mean);
            if image.pixels.iter().any(|pixel| pixel >> 24 != 255) {
                plain_levels = image.mip_levels(plain_mean);
            }
        }
        let has_soft_alpha = image.pixels.iter().any(|it| !matches!(it >> 24, 0 | 255));
        levels.insert(0, image);
        Self {
            has_soft_alpha,
            levels,
            plain_levels,
            wrap,
            grid: [1, 1],
            frame_ms: Vec::new(),
            slices: BTreeMap::new(),
            clips: BTreeMap::new(),
            play: None,
        }
    }

    /// The width and height of the whole image.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        (self.levels.first()).map_or([0; 2], |image| [image.width, image.height])
    }

    /// The width and height of one frame.
    #[inline]
    pub fn frame_size(&self) -> [u32; 2] {
        let size = self.size();
        [0, 1].map(|axis| size[axis] / self.grid[axis])
    }

    /// How many frames it has: 1 if it is no sheet.
    #[inline]
    pub fn frame_count(&self) -> u32 {
        match self.frame_ms.len() {
            0 => self.grid[0] * self.grid[1],
            count => count as u32,
        }
    }

    /// The x, y, width and height of a frame, which wraps around the sheet.
    #[inline]
    pub fn frame_rect(&self, frame: i32) -> [u32; 4] {
        let cell = frame.rem_euclid(self.frame_count() as i32) as u32;
        let [width, height] = self.frame_size();
        let columns = self.grid[0];
        [
            cell % columns * width,
            cell / columns * height,
            width,
            height,
        ]
    }

    /// A slice as it is in a frame, which wraps around the sheet, unless it is absent there.
    pub fn slice(&self, name: &str, frame: i32) -> Option<&SliceKey> {
        let frame = frame.rem_euclid(self.frame_count() as i32);
        let keys = self.slices.get(name)?;
        let begun = &keys[..keys.partition_point(|key| i32::from(key.frame) <= frame)];
        (begun.last()).filter(|key| key.rect[2] > 0 && key.rect[3] > 0)
    }

    /// One of the [`levels`](Self::levels), for a use in which alpha is opacity, or else is not.
    #[inline]
    pub fn level(&self, level: usize, is_see_through: bool) -> &Image {
        match self.plain_levels.get(level.wrapping_sub(1)) {
            Some(plain) if !is_see_through => plain,
            _ => &self.levels[level],
        }
    }
}
