//! A box in vector registers.

use glam::Vec3A;
use vitrine_format::Aabb;

use crate::transform::same_bits;

/// An [`Aabb`] in the form in which the end of a tick works on it.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    /// Overlaps nothing, and adds nothing to a union.
    pub const NOWHERE: Self = Self {
        min: Vec3A::INFINITY,
        max: Vec3A::NEG_INFINITY,
    };

    /// Touching does not count, and a box with a NaN overlaps nothing.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmplt(other.max) & self.max.cmpgt(other.min)).all()
    }

    /// Whether they overlap or touch.
    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }

    /// False for [`NOWHERE`](Self::NOWHERE), and for a box with a NaN.
    #[inline]
    pub fn is_somewhere(&self) -> bool {
        self.min.cmple(self.max).all()
    }

    #[inline]
    pub fn same_bits(&self, other: &Self) -> bool {
        // Equal numbers may be zeros of both signs, and unequal ones the same NaN.
        let clearly_differs = (self.min.cmplt(other.min) | self.min.cmpgt(other.min)).any();
        !clearly_differs
            && same_bits(&self.min.to_array(), &other.min.to_array())
            && same_bits(&self.max.to_array(), &other.max.to_array())
    }
}

impl From<Aabb> for Bounds {
    #[inline]
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }
}

impl From<Bounds> for Aabb {
    #[inline]
    fn from(Bounds { min, max }: Bounds) -> Self {
        Self {
            min: min.into(),
            max: max.into(),
        }
    }
}
