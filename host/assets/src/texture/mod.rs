//! Images that are ready to be sampled.

mod brush;
mod cache;
mod canvas;
mod noise;
mod picture;

use std::collections::BTreeMap;

use vitrine_format::Clip;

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
    /// Along u, then v.
    pub wrap: [Wrap; 2],
    /// Columns and rows of sprites; 1 by 1 if it has none.
    pub grid: [u32; 2],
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
        levels.insert(0, image);
        Self {
            levels,
            plain_levels,
            wrap,
            grid: [1, 1],
            clips: BTreeMap::new(),
            play: None,
        }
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
