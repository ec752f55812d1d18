//! The geometric values that files hold.

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl Aabb {
    /// How far a sprite's or a rectangle's box reaches each way along z. All that a 2D camera sees
    /// can then overlap.
    pub const FLAT_REACH: f32 = 100.0;

    /// The box of a rectangle in XY: its left, bottom, right and top.
    pub fn of_rectangle([left, bottom, right, top]: [f32; 4]) -> Self {
        Self {
            min: [left, bottom, -Self::FLAT_REACH],
            max: [right, top, Self::FLAT_REACH],
        }
    }

    /// This box, moved by an offset.
    #[must_use]
    #[inline]
    pub fn moved(&self, by: [f32; 3]) -> Self {
        let moved = |corner: [f32; 3]| [0, 1, 2].map(|axis| corner[axis] + by[axis]);
        Self {
            min: moved(self.min),
            max: moved(self.max),
        }
    }
}

/// A coordinate axis. `axis as usize` indexes a vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Rightwards.
    X,
    /// Upwards.
    Y,
    /// Backwards.
    Z,
}
