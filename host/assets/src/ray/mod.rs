//! Rays at triangles. `docs/spec/rays.md` states the arithmetic, which is frozen.
//!
//! A triangle is met no sooner than the ray enters the triangle's own box, and a box that holds
//! another is entered no later, rounding included. So any tree of boxes finds the same hit.

mod tree;

use vitrine_format::Aabb;

pub use tree::RayTree;

use crate::Mesh;
use crate::vector::{self, Vector, cross, dot, scale, sub};

/// Keeps rounding from opening a gap between the boxes of neighbouring triangles.
const SLACK: f64 = 1.0 + 1.0 / (1u64 << 32) as f64;

/// Three corners.
pub type Triangle = [[f32; 3]; 3];

/// The points `origin + t * direction`, for t from 0 to a reach.
///
/// ```
/// use vitrine_assets::{Mesh, ray::Ray};
///
/// let ray = Ray::new([0.25, 0.0, 3.0], [0.0, 0.0, -1.0], 10.0).unwrap();
/// assert_eq!(ray.cast(&Mesh::quad()).hit.unwrap().distance, 3.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    origin: Vector,
    direction: Vector,
    reach: f64,
    /// 1 over each part of the direction.
    inverse: Vector,
    /// The axis along which it runs fastest.
    axis: usize,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The ray's t.
    pub distance: f64,
    /// From the triangle's first corner to its other two.
    pub sides: [[f64; 3]; 2],
}

/// What a ray finds in a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    /// The nearest hit.
    pub hit: Option<Hit>,
    /// How many triangles' boxes it crosses, which no tree can spare a closer look.
    pub crossed: usize,
}

impl Hit {
    /// The same hit, in the space where `matrix` places its triangle.
    #[must_use]
    pub fn turned(self, matrix: &[[f32; 4]; 3]) -> Self {
        let rows = matrix.map(|[x, y, z, _]| [x, y, z].map(f64::from));
        Self {
            sides: self.sides.map(|side| rows.map(|row| dot(row, side))),
            ..self
        }
    }

    /// The nearer of two, or the first of equals.
    pub fn nearer(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(a), Some(b)) if b.distance < a.distance => second,
            _ => first.or(second),
        }
    }
}

impl Ray {
    /// A ray whose t is a distance, unless it has no direction or a number is not finite.
    pub fn new(origin: [f64; 3], direction: [f64; 3], reach: f64) -> Option<Self> {
        Self::along(origin, vector::unit(direction)?, reach)
    }

    fn along(origin: Vector, direction: Vector, reach: f64) -> Option<Self> {
        let is_faster = |axis: usize, than: usize| direction[axis].abs() > direction[than].abs();
        let axis = usize::from(is_faster(1, 0));
        let axis = if is_faster(2, axis) { 2 } else { axis };
        let mut numbers = origin.iter().chain(&direction).chain([&reach]);
        (numbers.all(|number| number.is_finite()) && direction[axis].is_normal()).then(|| Self {
            origin,
            direction,
            reach,
            inverse: direction.map(|part| 1.0 / part),
            axis,
        })
    }

    /// The same points, at the same t, in the space that `matrix` places. There are none if that
    /// flattens it.
    pub fn within(&self, matrix: &[[f32; 4]; 3]) -> Option<Self> {
        let [x, y, z, place] = columns(matrix);
        let rows = [cross(y, z), cross(z, x), cross(x, y)];
        let volume = dot(x, rows[0]);
        let local = |vector| rows.map(|row| dot(row, vector) / volume);
        Self::along(
            local(sub(self.origin, place)),
            local(self.direction),
            self.reach,
        )
    }

    /// The point at a t.
    pub fn at(&self, distance: f64) -> [f64; 3] {
        vector::add(self.origin, scale(self.direction, distance))
    }

    /// The unit normal of a hit's triangle, on this ray's side.
    pub fn normal(&self, hit: Hit) -> [f32; 3] {
        let [first, second] = hit.sides;
        let normal = vector::unit(cross(first, second)).unwrap_or(self.direction);
        let way = if dot(normal, self.direction) > 0.0 {
            -1.0
        } else {
            1.0
        };
        vector::narrow(scale(normal, way))
    }

    /// The t at which it is first in a box.
    #[inline]
    pub fn enters(&self, bounds: &Aabb) -> Option<f64> {
        let mut enters = 0.0;
        let mut leaves = self.reach;
        for axis in 0..3 {
            let least = f64::from(bounds.min[axis]) - self.origin[axis];
            let most = f64::from(bounds.max[axis]) - self.origin[axis];
            let inverse = self.inverse[axis];
            if inverse.is_infinite() {
                if least > 0.0 || most < 0.0 {
                    return None;
                }
                continue;
            }
            let [near, far] = if inverse > 0.0 {
                [least, most]
            } else {
                [most, least]
            };
            // Unlike `f64::max`, comparisons pick the same zero on every CPU.
            if near * inverse > enters {
                enters = near * inverse;
            }
            if far * inverse < leaves {
                leaves = far * inverse;
            }
        }
        (enters <= leaves * SLACK).then_some(enters)
    }

    /// Where it meets a triangle, from either side. It cannot slip between two that share an edge.
    pub fn meets(&self, triangle: Triangle) -> Option<Hit> {
        self.meets_from(self.enters(&box_of(triangle))?, triangle)
    }

    /// The same, for a triangle whose box it `enters` at this t.
    fn meets_from(&self, enters: f64, triangle: Triangle) -> Option<Hit> {
        // Each corner as it is seen along the ray, and the t that is level with it.
        let [a, b, c] = triangle.map(|corner| {
            let away = sub(corner.map(f64::from), self.origin);
            let t = away[self.axis] / self.direction[self.axis];
            let aside = |axis: usize| away[axis % 3] - t * self.direction[axis % 3];
            [aside(self.axis + 1), aside(self.axis + 2), t]
        });
        let area = |from: Vector, to: Vector| from[0] * to[1] - from[1] * to[0];
        let weights = [area(b, c), area(c, a), area(a, b)];
        let is_inside = weights.iter().all(|&it| it >= 0.0) || weights.iter().all(|&it| it <= 0.0);
        // With no area this is NaN, which is in no range.
        let t = dot(weights, [a[2], b[2], c[2]]) / (weights[0] + weights[1] + weights[2]);
        (is_inside && (0.0..=self.reach).contains(&t)).then(|| Hit {
            distance: if t > enters { t } else { enters },
            sides: [1, 2].map(|to| sub(triangle[to].map(f64::from), triangle[0].map(f64::from))),
        })
    }

    /// The nearest of some triangles that it meets, or the first of equals.
    pub fn first_of(&self, triangles: impl IntoIterator<Item = Triangle>) -> Option<Hit> {
        let hits = triangles.into_iter().map(|triangle| self.meets(triangle));
        hits.fold(None, Hit::nearer)
    }

    /// As [`first_of`](Self::first_of) for a mesh, through a tree that the first ray builds.
    pub fn cast(&self, mesh: &Mesh) -> Cast {
        mesh.tree.cast(mesh, self)
    }
}

fn columns(matrix: &[[f32; 4]; 3]) -> [Vector; 4] {
    [0, 1, 2, 3].map(|column| matrix.map(|row| f64::from(row[column])))
}

#[inline]
fn box_of([a, b, c]: Triangle) -> Aabb {
    // The sign of a zero, which differs between CPUs here, changes nothing in `enters`.
    Aabb {
        min: [0, 1, 2].map(|axis| a[axis].min(b[axis]).min(c[axis])),
        max: [0, 1, 2].map(|axis| a[axis].max(b[axis]).max(c[axis])),
    }
}
