//! Finds the quads among a mesh's triangles.

use vitrine_assets::{Mesh, Paint};

use crate::simd::{Floats, LANES};
use crate::vector::{Affine, Mat4, Vec3};

/// Two triangles that face the same way and share an edge. Its corners go round it, and that edge
/// runs from the first to the third.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The mesh's index of each corner.
    vertices: [usize; 4],
    /// The corners of each triangle, in the mesh's order.
    pub triangles: [[usize; 3]; 2],
    /// The corners' x, y and z, each twice over.
    positions: [[f32; LANES]; 3],
}

/// What all of a shape's corners have in common, and how its texture lies.
#[derive(Clone, Copy)]
pub struct Finish {
    pub paint: Option<Paint>,
    pub normal: Vec3,
    /// Of the first corner and the third.
    pub uvs: [[f32; 2]; 2],
    /// See [`first_edge_keeps_x`], with u for x.
    pub first_edge_keeps_u: Option<bool>,
}

/// Two rows of a matrix, by columns. Each row has four lanes, one for each corner.
pub struct TwoRows<F>([F; 4]);

impl<F: Floats> TwoRows<F> {
    #[inline(always)]
    pub fn new(matrix: &Mat4, first: usize) -> Self {
        let mut columns = [F::splat(0.0); 4];
        for (at, column) in columns.iter_mut().enumerate() {
            *column = halves(matrix[first][at], matrix[first + 1][at]);
        }
        Self(columns)
    }

    /// As [`compose`](crate::vector::compose).
    #[inline(always)]
    pub fn times(&self, [x, y, z]: &Affine) -> Self {
        let (Self([a, b, c, d]), mut columns) = (self, self.0);
        for (at, column) in columns.iter_mut().enumerate() {
            *column = a.scaled(x[at]) + b.scaled(y[at]) + c.scaled(z[at]);
        }
        columns[3] = columns[3] + *d;
        Self(columns)
    }
}

/// Four lanes of each.
#[inline(always)]
pub fn halves<F: Floats>(a: f32, b: f32) -> F {
    F::load(&[a, a, a, a, b, b, b, b])
}

impl Shape {
    /// The triangle at `first` and the next, if they make one.
    #[inline(always)]
    pub fn new(mesh: &Mesh, first: usize) -> Option<Self> {
        let &[a, b, c, d, e, f] = mesh.indices[3 * first..].first_chunk()?;
        let (vertices, triangles) = if (a, c) == (d, e) {
            ([a, b, c, f], [[0, 1, 2], [0, 2, 3]])
        } else if (b, c) == (e, d) {
            ([c, a, b, f], [[1, 2, 0], [0, 2, 3]])
        } else if (a, c) == (f, d) {
            ([a, b, c, e], [[0, 1, 2], [2, 3, 0]])
        } else {
            return None;
        };
        let [a, b, c, d] = vertices;
        let vertices = [a as usize, b as usize, c as usize, d as usize];
        let [a, b, c, d] = of_corners(&mesh.positions, vertices);
        let along = |at: usize| [a[at], b[at], c[at], d[at], a[at], b[at], c[at], d[at]];
        Some(Self {
            vertices,
            triangles,
            positions: [along(0), along(1), along(2)],
        })
    }

    /// A vertex of its first triangle.
    pub fn vertex(&self) -> usize {
        self.vertices[0]
    }

    /// The corners through two rows, as [`transform`](crate::vector::transform) has them.
    #[inline(always)]
    pub fn through<F: Floats>(&self, &TwoRows([a, b, c, d]): &TwoRows<F>) -> F {
        let [x, y, z] = &self.positions;
        a * F::load(x) + b * F::load(y) + c * F::load(z) + d
    }

    /// `None` if its colour or its normal varies.
    #[inline(always)]
    pub fn finish(&self, mesh: &Mesh) -> Option<Finish> {
        let paint = if mesh.colors.is_empty() {
            None
        } else {
            Some(the_only(of_corners(&mesh.colors, self.vertices))?)
        };
        let [a, b, c, d] = of_corners(&mesh.uvs, self.vertices);
        let along = |axis: usize| [a[axis], b[axis], c[axis], d[axis]];
        Some(Finish {
            paint,
            normal: the_only(of_corners(&mesh.normals, self.vertices))?,
            uvs: [a, c],
            first_edge_keeps_u: first_edge_keeps_x(along(0), along(1)),
        })
    }
}

/// Whether x is the same at both ends of the first edge, or else y is. `None` unless the corners
/// make an upright rectangle.
#[inline(always)]
pub fn first_edge_keeps_x<T: PartialEq>(x: [T; 4], y: [T; 4]) -> Option<bool> {
    let keeps = |kept: &[T; 4], other: &[T; 4]| {
        kept[0] == kept[1] && other[1] == other[2] && kept[2] == kept[3] && other[3] == other[0]
    };
    if keeps(&x, &y) {
        Some(true)
    } else {
        keeps(&y, &x).then_some(false)
    }
}

/// The value, if all four are equal.
#[inline(always)]
pub fn the_only<T: PartialEq>([a, b, c, d]: [T; 4]) -> Option<T> {
    ((a == b) & (a == c) & (a == d)).then_some(a)
}

#[inline(always)]
fn of_corners<T: Copy>(values: &[T], [a, b, c, d]: [usize; 4]) -> [T; 4] {
    [values[a], values[b], values[c], values[d]]
}
