//! Where a node of a model is.

use crate::vector::{self, UP, Vector};

/// An affine map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// Where each axis goes.
    axes: [Vector; 3],
    origin: Vector,
}

impl Transform {
    pub const IDENTITY: Self = Self {
        axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        origin: [0.0; 3],
    };

    /// From four columns of four.
    pub fn from_matrix(matrix: [f64; 16]) -> Self {
        let column = |column: usize| [0, 1, 2].map(|row| matrix[4 * column + row]);
        Self {
            axes: [0, 1, 2].map(column),
            origin: column(3),
        }
    }

    /// Scales, then turns by a quaternion, then moves.
    pub fn from_parts(origin: Vector, [x, y, z, w]: [f64; 4], scale: Vector) -> Self {
        // Dividing by the squared length makes up for a quaternion written with few digits.
        let length = x * x + y * y + z * z + w * w;
        let s = if length > 0.0 { 2.0 / length } else { 0.0 };
        let turned = [
            [
                1.0 - s * (y * y + z * z),
                s * (x * y + w * z),
                s * (x * z - w * y),
            ],
            [
                s * (x * y - w * z),
                1.0 - s * (x * x + z * z),
                s * (y * z + w * x),
            ],
            [
                s * (x * z + w * y),
                s * (y * z - w * x),
                1.0 - s * (x * x + y * y),
            ],
        ];
        Self {
            axes: [0, 1, 2].map(|axis| vector::scale(turned[axis], scale[axis])),
            origin,
        }
    }

    /// The map of a `child` of a node that has this one.
    pub fn then(&self, child: &Self) -> Self {
        Self {
            axes: child.axes.map(|axis| combine(&self.axes, axis)),
            origin: self.point(child.origin),
        }
    }

    /// Goes a `share` of the way to `other`.
    pub fn mixed(&self, other: &Self, share: f64) -> Self {
        let mix =
            |from, to| vector::add(vector::scale(from, 1.0 - share), vector::scale(to, share));
        Self {
            axes: [0, 1, 2].map(|axis| mix(self.axes[axis], other.axes[axis])),
            origin: mix(self.origin, other.origin),
        }
    }

    /// Whether the two differ by no more than an exporter's rounding.
    pub fn is_close_to(&self, other: &Self) -> bool {
        let values = |map: &Self| map.axes.into_iter().chain([map.origin]).flatten();
        let size = self
            .axes
            .as_flattened()
            .iter()
            .fold(0.0, |most, it| it.abs().max(most));
        values(self)
            .zip(values(other))
            .all(|(a, b)| (a - b).abs() <= 1e-4 * size)
    }

    /// Its top three rows. What an `f32` cannot hold becomes 0, so no NaN leaves here.
    pub fn rows(&self) -> [[f32; 4]; 3] {
        let [x, y, z] = self.axes;
        [0, 1, 2].map(|row| {
            let values = vector::narrow([x[row], y[row], z[row], self.origin[row]]);
            values.map(|value| if value.is_finite() { value } else { 0.0 })
        })
    }

    pub fn point(&self, point: Vector) -> Vector {
        vector::add(combine(&self.axes, point), self.origin)
    }

    pub fn mirrors(&self) -> bool {
        let [x, y, z] = self.axes;
        vector::dot(vector::cross(x, y), z) < 0.0
    }

    /// Maps a normal to a unit normal. Cofactors serve even where there is no inverse.
    pub fn normal(&self, normal: Vector) -> Vector {
        let [x, y, z] = self.axes;
        let sign = if self.mirrors() { -1.0 } else { 1.0 };
        let cofactors =
            [(y, z), (z, x), (x, y)].map(|(a, b)| vector::scale(vector::cross(a, b), sign));
        vector::unit(combine(&cofactors, normal)).unwrap_or(UP)
    }
}

fn combine([x, y, z]: &[Vector; 3], weights: Vector) -> Vector {
    let in_plane = vector::add(vector::scale(*x, weights[0]), vector::scale(*y, weights[1]));
    vector::add(in_plane, vector::scale(*z, weights[2]))
}
