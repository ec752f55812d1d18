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
    /// Whether the boxes overlap. Touching does not count, and a box with a NaN overlaps nothing.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // No short circuit: one unpredictable branch is cheaper than six.
        let on =
            |axis: usize| (self.min[axis] < other.max[axis]) & (self.max[axis] > other.min[axis]);
        on(0) & on(1) & on(2)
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
