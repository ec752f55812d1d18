//! Transforms, matrices and boxes. Traces depend on the order of every operation here.

use std::array::from_fn;

use vitrine_format::Aabb;
use vitrine_math::{QUAT_IDENTITY, rotation_matrix};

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
    pub(crate) fn canonical(mut self) -> Self {
        canonicalise(&mut self.position);
        canonicalise(&mut self.rotation);
        canonicalise(&mut self.scale);
        self
    }

    #[inline]
    pub(crate) fn same_bits(&self, other: &Self) -> bool {
        same_bits(&self.position, &other.position)
            && same_bits(&self.rotation, &other.rotation)
            && same_bits(&self.scale, &other.scale)
    }

    /// The world matrix of this transform under `parent`.
    #[inline]
    pub(crate) fn matrix(&self, parent: Option<&Matrix>) -> Matrix {
        let (r, [x, y, z]) = (rotation_matrix(self.rotation), self.scale);
        let local: Matrix = from_fn(|i| [r[i][0] * x, r[i][1] * y, r[i][2] * z, self.position[i]]);
        let mut matrix = parent.map_or(local, |parent| multiply(parent, &local));
        canonicalise(matrix.as_flattened_mut());
        matrix
    }
}

#[inline]
fn multiply(a: &Matrix, b: &Matrix) -> Matrix {
    const BOTTOM: [f32; 4] = [0.0, 0.0, 0.0, 1.0];
    from_fn(|i| {
        from_fn(|j| a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j] + a[i][3] * BOTTOM[j])
    })
}

/// The box around `local` once `matrix` has moved it.
#[inline]
pub(crate) fn world_box(matrix: &Matrix, local: &Aabb) -> Aabb {
    let mut bounds = *local;
    for (axis, row) in matrix.iter().enumerate() {
        let [x, y, z] = from_fn(|column| {
            let (a, b) = (
                row[column] * local.min[column],
                row[column] * local.max[column],
            );
            if a < b { (a, b) } else { (b, a) }
        });
        bounds.min[axis] = canonical(x.0 + y.0 + z.0 + row[3]);
        bounds.max[axis] = canonical(x.1 + y.1 + z.1 + row[3]);
    }
    bounds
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
pub(crate) fn canonicalise(values: &mut [f32]) {
    for value in values {
        *value = canonical(*value);
    }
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
