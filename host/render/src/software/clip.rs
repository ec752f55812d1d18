//! Clips a triangle to the six planes of the view.

use std::array::from_fn;

use super::geometry::{Attributes, UV};

/// A triangle gains at most one corner from each plane.
const MOST_CORNERS: usize = 9;
const PLANES: usize = 6;
/// Set in an outcode beside the planes' bits.
pub const NOT_FINITE: u8 = 0x80;

/// A corner of a polygon. It is in `f64`, so that a huge triangle's visible part keeps its shape.
#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub clip: [f64; 4],
    pub attributes: Attributes,
    /// Whether the edge to the next corner is the triangle's own.
    pub real_edge: bool,
}

/// What a polygon's corners must be able to do.
pub trait Point: Copy + Default {
    fn clip(&self) -> [f64; 4];
    fn has_real_edge(&self) -> bool;
    /// The point whose every value is `mix` of its own and the other's.
    fn mixed(&self, other: &Self, mix: impl Fn(f64, f64) -> f64, real_edge: bool) -> Self;

    #[inline(always)]
    fn distance(&self, plane: usize) -> f64 {
        let clip = self.clip();
        let value = clip[[2, 0, 1][plane / 2]];
        clip[3]
            + if plane.is_multiple_of(2) {
                value
            } else {
                -value
            }
    }

    /// Always from the inside outwards, so that triangles which share an edge share this point.
    #[inline(always)]
    fn toward(&self, outside: &Self, plane: usize, real_edge: bool) -> Self {
        let share = self.distance(plane) / (self.distance(plane) - outside.distance(plane));
        self.mixed(outside, |from, to| from + (to - from) * share, real_edge)
    }
}

/// A corner's place alone.
impl Point for [f64; 4] {
    fn clip(&self) -> [f64; 4] {
        *self
    }

    fn has_real_edge(&self) -> bool {
        true
    }

    fn mixed(&self, other: &Self, mix: impl Fn(f64, f64) -> f64, _: bool) -> Self {
        from_fn(|index| mix(self[index], other[index]))
    }
}

impl Point for Corner {
    fn clip(&self) -> [f64; 4] {
        self.clip
    }

    fn has_real_edge(&self) -> bool {
        self.real_edge
    }

    fn mixed(&self, other: &Self, mix: impl Fn(f64, f64) -> f64, real_edge: bool) -> Self {
        Self {
            clip: from_fn(|index| mix(self.clip[index], other.clip[index])),
            attributes: from_fn(|index| {
                mix(
                    self.attributes[index].into(),
                    other.attributes[index].into(),
                ) as f32
            }),
            real_edge,
        }
    }
}

#[derive(Default)]
pub struct Polygon<P> {
    corners: [P; MOST_CORNERS],
    count: usize,
}

impl<P: Point> Polygon<P> {
    #[inline(always)]
    pub fn new(triangle: [P; 3]) -> Self {
        let mut polygon = Self::default();
        triangle.into_iter().for_each(|corner| polygon.push(corner));
        polygon
    }

    pub fn clipped(triangle: [P; 3]) -> Self {
        let mut polygon = Self::new(triangle);
        (0..PLANES).for_each(|plane| polygon.cut(plane));
        polygon
    }

    /// Drops what lies outside a plane.
    #[inline(always)]
    pub fn cut(&mut self, plane: usize) {
        if (self.corners().iter()).any(|corner| corner.distance(plane) < 0.0) {
            *self = self.inside(plane);
        }
    }

    #[inline(always)]
    pub fn corners(&self) -> &[P] {
        &self.corners[..self.count]
    }

    /// Rounding can make a sliver cross a plane more than twice; what does not fit is dropped.
    #[inline(always)]
    fn push(&mut self, corner: P) {
        if self.count < MOST_CORNERS {
            self.corners[self.count] = corner;
            self.count += 1;
        }
    }

    #[inline(always)]
    fn inside(&self, plane: usize) -> Self {
        let mut kept = Self::default();
        for (index, corner) in self.corners().iter().enumerate() {
            let next = self.corners().get(index + 1).unwrap_or(&self.corners[0]);
            match (corner.distance(plane) >= 0.0, next.distance(plane) >= 0.0) {
                (true, true) => kept.push(*corner),
                (true, false) => {
                    kept.push(*corner);
                    kept.push(corner.toward(next, plane, false));
                }
                (false, true) => kept.push(next.toward(corner, plane, corner.has_real_edge())),
                (false, false) => {}
            }
        }
        kept
    }
}

/// The UVs across a triangle that is seen without perspective, once its corners are snapped. The
/// corners that clipping makes take theirs from here, or a sprite's texels would slip where the
/// screen's edge cuts it.
pub struct UvPlane {
    origin: [f64; 2],
    /// For u and for v: its value at the origin, and its steps across and down.
    rows: [[f64; 3]; 2],
}

impl UvPlane {
    /// `None` if the corners are in a line.
    pub fn new(places: [[f32; 2]; 3], attributes: [Attributes; 3]) -> Option<Self> {
        let [a, b, c] = places.map(|place| place.map(f64::from));
        let ([bx, by], [cx, cy]) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
        let area = bx * cy - by * cx;
        let row = |at: usize| {
            let [first, second, third] = attributes.map(|all| f64::from(all[at]));
            let (b, c) = (second - first, third - first);
            [first, (b * cy - c * by) / area, (c * bx - b * cx) / area]
        };
        area.is_normal().then(|| Self {
            origin: a,
            rows: [row(UV), row(UV + 1)],
        })
    }

    pub fn at(&self, [x, y]: [i32; 2]) -> [f32; 2] {
        let (x, y) = (f64::from(x) - self.origin[0], f64::from(y) - self.origin[1]);
        self.rows
            .map(|[first, across, down]| (first + across * x + down * y) as f32)
    }
}
