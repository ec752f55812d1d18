//! Eight boxes, laid out so that another is tested against all of them at once.

use std::array::from_fn;

use glam::{Vec3A, Vec4};

use crate::bounds::Bounds;

pub(super) const LANES: usize = 8;

type Lanes = [f32; LANES];

/// Holds no NaN.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block {
    min: [Lanes; 3],
    max: [Lanes; 3],
}

#[inline]
fn half(lanes: &Lanes, half: usize) -> Vec4 {
    Vec4::from_slice(&lanes[4 * half..])
}

impl Block {
    pub const EMPTY: Self = Self {
        min: [[f32::INFINITY; LANES]; 3],
        max: [[f32::NEG_INFINITY; LANES]; 3],
    };

    #[inline]
    pub fn get(&self, lane: usize) -> Bounds {
        Bounds {
            min: Vec3A::from_array(from_fn(|axis| self.min[axis][lane])),
            max: Vec3A::from_array(from_fn(|axis| self.max[axis][lane])),
        }
    }

    #[inline]
    pub fn set(&mut self, lane: usize, bounds: &Bounds) {
        for axis in 0..3 {
            (self.min[axis][lane], self.max[axis][lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }

    #[inline]
    pub fn union(&self) -> Bounds {
        let least = |lanes: &Lanes| half(lanes, 0).min(half(lanes, 1)).min_element();
        let most = |lanes: &Lanes| half(lanes, 0).max(half(lanes, 1)).max_element();
        Bounds {
            min: Vec3A::from_array(from_fn(|axis| least(&self.min[axis]))),
            max: Vec3A::from_array(from_fn(|axis| most(&self.max[axis]))),
        }
    }

    /// A bit for each lane that overlaps `bounds`.
    #[inline]
    pub fn overlapping(&self, bounds: &Bounds) -> u32 {
        let on = |axis: usize, part: usize| {
            half(&self.min[axis], part).cmplt(Vec4::splat(bounds.max[axis]))
                & half(&self.max[axis], part).cmpgt(Vec4::splat(bounds.min[axis]))
        };
        let bits = |part| (on(0, part) & on(1, part) & on(2, part)).bitmask();
        bits(0) | bits(1) << 4
    }
}
