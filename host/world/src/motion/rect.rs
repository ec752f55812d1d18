//! A rectangle along the axes.

use glam::DVec2;
use vitrine_format::Aabb;

/// A rectangle of the XY plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub(super) min: DVec2,
    pub(super) max: DVec2,
}

pub(super) fn widen(point: [f32; 2]) -> DVec2 {
    point.map(f64::from).into()
}

/// Adding zero turns −0 into 0, which a trace would tell apart.
pub(super) fn narrow(point: DVec2) -> [f32; 2] {
    point.to_array().map(|value| value as f32 + 0.0)
}

impl Rect {
    /// The one between two opposite corners.
    pub fn new(corner: [f32; 2], opposite: [f32; 2]) -> Self {
        Self::at(widen(corner)).union(Self::at(widen(opposite)))
    }

    /// Its least x and y and its greatest, each rounded outwards.
    #[inline]
    pub fn outer(self) -> [f32; 4] {
        let [left, bottom] = narrow(self.min).map(f32::next_down);
        let [right, top] = narrow(self.max).map(f32::next_up);
        [left, bottom, right, top]
    }

    /// Whether it has both a width and a height.
    pub fn has_area(self) -> bool {
        self.min.cmplt(self.max).all()
    }

    /// The least one that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// This one, `by` larger on each side.
    #[must_use]
    pub fn grown(self, by: f64) -> Self {
        Self {
            min: self.min - by,
            max: self.max + by,
        }
    }

    /// The greatest distance of a side from its axis.
    pub fn extent(self) -> f64 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    pub(super) fn at(point: DVec2) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    pub(super) fn moved(self, by: DVec2) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    pub(super) fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Whether they overlap or touch.
    pub(super) fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & self.max.cmpge(other.min)).all()
    }

    pub(super) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & self.max.cmpge(other.max)).all()
    }
}

impl From<Aabb> for Rect {
    #[inline]
    fn from(Aabb { min, max }: Aabb) -> Self {
        Self::new([min[0], min[1]], [max[0], max[1]])
    }
}
