//! The little vector arithmetic that a frame needs, in a fixed order of operations.

use std::array::from_fn;

use vitrine_format::Aabb;

pub type Vec3 = [f32; 3];
/// The top three rows of an affine matrix.
pub type Affine = [[f32; 4]; 3];
/// By rows.
pub type Mat4 = [[f32; 4]; 4];

pub const IDENTITY: Affine = [
    [1.0, 0.0, 0.0, 0.0],
    [0.0, 1.0, 0.0, 0.0],
    [0.0, 0.0, 1.0, 0.0],
];

#[inline]
pub fn sub(a: Vec3, b: Vec3) -> Vec3 {
    from_fn(|axis| a[axis] - b[axis])
}

/// `a + b · scale`.
#[inline]
pub fn along(a: Vec3, b: Vec3, scale: f32) -> Vec3 {
    from_fn(|axis| a[axis] + b[axis] * scale)
}

#[inline]
pub fn dot(a: Vec3, b: Vec3) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
pub fn cross(a: Vec3, b: Vec3) -> Vec3 {
    [
        a[1] * b[2] - a[2] * b[1],
        a[2] * b[0] - a[0] * b[2],
        a[0] * b[1] - a[1] * b[0],
    ]
}

#[inline]
pub fn length(a: Vec3) -> f32 {
    dot(a, a).sqrt()
}

/// The unit vector along `a`, or zeros if it has no direction.
#[inline]
pub fn normalize(a: Vec3) -> Vec3 {
    let length = length(a);
    if length > 0.0 && length.is_finite() {
        a.map(|value| value / length)
    } else {
        [0.0; 3]
    }
}

#[inline]
pub fn axes(row: &[f32; 4]) -> Vec3 {
    [row[0], row[1], row[2]]
}

/// A point through the rows of a matrix.
#[inline]
pub fn transform<const N: usize>(rows: &[[f32; 4]; N], point: Vec3) -> [f32; N] {
    from_fn(|row| dot(axes(&rows[row]), point) + rows[row][3])
}

/// `outer · inner`.
#[inline]
pub fn compose(outer: &Mat4, inner: &Affine) -> Mat4 {
    let mut product = [[0.0; 4]; 4];
    for (sums, row) in product.iter_mut().zip(outer) {
        for (column, sum) in sums.iter_mut().enumerate() {
            *sum = dot(
                axes(row),
                [inner[0][column], inner[1][column], inner[2][column]],
            );
        }
        sums[3] += row[3];
    }
    product
}

/// `outer · inner`, where both are affine.
#[inline]
pub fn product(&[x, y, z]: &Affine, inner: &Affine) -> Affine {
    let [x, y, z, _] = compose(&[x, y, z, [0.0; 4]], inner);
    [x, y, z]
}

#[inline]
pub fn mirrors(matrix: &Affine) -> bool {
    dot(axes(&matrix[0]), cross(axes(&matrix[1]), axes(&matrix[2]))) < 0.0
}

/// The inverse transpose, up to a positive factor.
#[inline]
pub fn normal_matrix(matrix: &Affine) -> [Vec3; 3] {
    let [x, y, z] = matrix.each_ref().map(axes);
    let sign = if mirrors(matrix) { -1.0 } else { 1.0 };
    [cross(y, z), cross(z, x), cross(x, y)].map(|row| row.map(|value| value * sign))
}

/// The centre and the half extents of a box after a transform.
#[inline]
pub fn placed_box(matrix: &Affine, local: &Aabb) -> (Vec3, Vec3) {
    let center = from_fn(|axis| local.min[axis] * 0.5 + local.max[axis] * 0.5);
    let half = sub(local.max, center);
    let reach = |[x, y, z, _]: [f32; 4]| dot([x.abs(), y.abs(), z.abs()], half);
    (
        transform(matrix, center),
        [reach(matrix[0]), reach(matrix[1]), reach(matrix[2])],
    )
}

/// The length of the longest of a matrix's three axes.
#[inline]
pub fn largest_scale(matrix: &Affine) -> f32 {
    let squared = |column: usize| {
        let axis = [matrix[0][column], matrix[1][column], matrix[2][column]];
        dot(axis, axis)
    };
    squared(0).max(squared(1)).max(squared(2)).sqrt()
}

/// Rounds down a value of fewer than 22 bits. Unlike `f32::floor`, it is never a call.
#[inline(always)]
pub fn floor(value: f32) -> i32 {
    // Floats from 2²³ to 2²⁴ are the integers, in order.
    const SHIFT: f32 = (3 << 22) as f32;
    let rounded = value + SHIFT;
    let nearest = rounded
        .to_bits()
        .wrapping_sub(SHIFT.to_bits())
        .cast_signed();
    nearest - i32::from(rounded - SHIFT > value)
}
