//! Transforms, matrices and boxes. Traces depend on the order of every operation here.

use glam::Vec3A;
use vitrine_format::Aabb;
use vitrine_math::{QUAT_IDENTITY, rotation_matrix};

use crate::bounds::Bounds;

/// The top three rows of an affine matrix; the last column is the translation.
pub type Matrix = [[f32; 4]; 3];

/// Where an entity is, relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Applied last.
    pub position: [f32; 3],
    /// A quaternion, `[x, y, z, w]`, used as it is given.
    pub rotation: [f32; 4],
    /// Applied first.
    pub scale: [f32; 3],
}

impl Default for Transform {
    fn default() -> Self {
        Self {
            position: [0.0; 3],
            rotation: QUAT_IDENTITY,
            scale: [1.0; 3],
        }
    }
}

impl Transform {
    #[inline]
    pub(crate) fn canonical(self) -> Self {
        Self {
            position: canonical_all(self.position),
            rotation: canonical_all(self.rotation),
            scale: canonical_all(self.scale),
        }
    }

    #[inline]
    pub(crate) fn split(self) -> ([f32; 3], Pose) {
        let (rotation, scale) = (self.rotation, self.scale);
        (self.position, Pose { rotation, scale })
    }
}

/// A transform less its position, which changes far more often.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
}

impl Default for Pose {
    fn default() -> Self {
        Transform::default().split().1
    }
}

impl Pose {
    #[inline]
    pub fn at(self, position: [f32; 3]) -> Transform {
        Transform {
            position,
            rotation: self.rotation,
            scale: self.scale,
        }
    }

    #[inline]
    pub fn same_bits(&self, other: &Self) -> bool {
        same_bits(&self.rotation, &other.rotation) & same_bits(&self.scale, &other.scale)
    }

    /// The first three columns of its matrix.
    #[inline]
    pub fn axes(&self) -> Axes {
        let r = rotation_matrix(self.rotation);
        let column = |j: usize| Vec3A::new(r[0][j], r[1][j], r[2][j]) * self.scale[j];
        [column(0), column(1), column(2)]
    }
}

/// The first three columns of a matrix.
pub(crate) type Axes = [Vec3A; 3];

/// A matrix's axes and origin.
pub(crate) fn columns(matrix: &Matrix) -> (Axes, Vec3A) {
    let column = |index: usize| Vec3A::from_array(matrix.map(|row| row[index]));
    ([0, 1, 2].map(column), column(3))
}

/// A matrix times a column whose fourth element is `w`.
#[inline]
pub(crate) fn apply((axes, origin): (&Axes, Vec3A), column: Vec3A, w: f32) -> Vec3A {
    axes[0] * column.x + axes[1] * column.y + axes[2] * column.z + origin * w
}

/// The box around `local` once `axes` have turned it. Adding the origin makes it a world box.
#[inline]
pub(crate) fn turned_box(axes: &Axes, local: &Aabb) -> Bounds {
    let ends = |j: usize| {
        let (a, b) = (axes[j] * local.min[j], axes[j] * local.max[j]);
        // Not `min` and `max`, whose NaNs and zeros differ between CPUs.
        let rises = a.cmplt(b);
        (Vec3A::select(rises, a, b), Vec3A::select(rises, b, a))
    };
    let (x, y, z) = (ends(0), ends(1), ends(2));
    Bounds {
        min: x.0 + y.0 + z.0,
        max: x.1 + y.1 + z.1,
    }
}

#[inline]
pub(crate) fn canonical_vector(vector: Vec3A) -> Vec3A {
    #[cold]
    fn fixed(vector: Vec3A) -> Vec3A {
        vector.map(canonical)
    }
    if vector.is_nan() {
        fixed(vector)
    } else {
        vector
    }
}

/// Replaces any NaN with the one NaN that games see; CPUs differ in those that they make.
#[inline]
pub(crate) fn canonical(value: f32) -> f32 {
    // On integers, because a compiler may treat all NaNs as alike.
    let bits = value.to_bits();
    f32::from_bits(if bits & 0x7fff_ffff > 0x7f80_0000 {
        0x7fc0_0000
    } else {
        bits
    })
}

#[inline]
pub(crate) fn canonical_all<const N: usize>(mut values: [f32; N]) -> [f32; N] {
    for value in &mut values {
        *value = canonical(*value);
    }
    values
}

#[inline]
pub(crate) fn same_bits<const N: usize>(a: &[f32; N], b: &[f32; N]) -> bool {
    (0..N).fold(0, |difference, i| {
        difference | (a[i].to_bits() ^ b[i].to_bits())
    }) == 0
}

#[inline]
pub(crate) fn same_box(a: &Option<Aabb>, b: &Option<Aabb>) -> bool {
    match (a, b) {
        (Some(a), Some(b)) => same_bits(&a.min, &b.min) && same_bits(&a.max, &b.max),
        _ => a.is_none() && b.is_none(),
    }
}
