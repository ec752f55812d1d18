//! How a texture is shown as a sprite.

use crate::geometry::Aabb;

/// All of a sprite but its texture and its frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteStyle {
    /// Its width and height in pixels, or else those of what it shows.
    pub size: Option<[f32; 2]>,
    /// The point that lies at its position, as shares of its size from its top left.
    pub pivot: [f32; 2],
    /// The x, y, width and height to show, in pixels from its frame's top left.
    pub region: Option<[u32; 4]>,
    /// Whether it is mirrored about its pivot, along x and along y.
    pub flips: [bool; 2],
    /// Whether its light is added to what lies behind it.
    pub adds: bool,
    /// Whether it goes in front of the sprites of its layer and z that are higher up.
    pub sorts_by_y: bool,
}

impl Default for SpriteStyle {
    fn default() -> Self {
        Self {
            size: None,
            pivot: [0.5; 2],
            region: None,
            flips: [false; 2],
            adds: false,
            sorts_by_y: false,
        }
    }
}

impl SpriteStyle {
    /// The most for a size, a pivot or a region, either way.
    pub const MOST: u32 = 1_000_000;

    /// Whether all its numbers are in range.
    pub fn is_valid(&self) -> bool {
        let most = Self::MOST as f32;
        let has_area = |[_, _, width, height]: [u32; 4]| width > 0 && height > 0;
        (self.size.iter().flatten()).all(|&side| side > 0.0 && side <= most)
            && self.pivot.iter().all(|share| share.abs() <= most)
            && self.region.iter().flatten().all(|&it| it <= Self::MOST)
            && self.region.is_none_or(has_area)
    }

    /// Its flips, blending and sorting, from the lowest bit up.
    pub fn options(&self) -> u32 {
        let bits = [self.sorts_by_y, self.adds, self.flips[1], self.flips[0]];
        (bits.into_iter()).fold(0, |word, bit| word << 1 | u32::from(bit))
    }

    /// Sets those, in the same order.
    pub fn set_options(&mut self, options: [bool; 4]) {
        [self.flips[0], self.flips[1], self.adds, self.sorts_by_y] = options;
    }

    /// The width and height of what it shows of a frame.
    #[inline]
    pub fn shown(&self, frame_size: [u32; 2]) -> [f32; 2] {
        let shown = (self.region).map_or(frame_size, |[_, _, width, height]| [width, height]);
        shown.map(|side| side as f32)
    }

    /// The local x and y of a point that is given in texels from the top left of what it shows.
    #[inline]
    pub fn place(&self, texel: [f32; 2], frame_size: [u32; 2], pixels_per_unit: f32) -> [f32; 2] {
        let shown = self.shown(frame_size);
        let size = self.size.unwrap_or(shown);
        let [x, y] = [0, 1].map(|it| texel[it] * size[it] / shown[it] - self.pivot[it] * size[it]);
        let x = if self.flips[0] { -x } else { x };
        let y = if self.flips[1] { y } else { -y };
        // Adding zero turns −0 into 0.
        [x, y].map(|pixels| pixels / pixels_per_unit + 0.0)
    }

    /// The local box between two such points.
    pub fn bounds(
        &self,
        corners: [[f32; 2]; 2],
        frame_size: [u32; 2],
        pixels_per_unit: f32,
    ) -> Aabb {
        let [a, b] = corners.map(|corner| self.place(corner, frame_size, pixels_per_unit));
        Aabb::of_rectangle([
            a[0].min(b[0]),
            a[1].min(b[1]),
            a[0].max(b[0]),
            a[1].max(b[1]),
        ])
    }
}
