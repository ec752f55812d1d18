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

    /// Whether the boxes overlap. Touching does not count, and a box with a NaN overlaps nothing.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // No short circuit: one unpredictable branch is cheaper than six.
        let on =
            |axis: usize| (self.min[axis] < other.max[axis]) & (self.max[axis] > other.min[axis]);
        on(0) & on(1) & on(2)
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
