//! Where a material's textures take their coordinates from.

use gltf_json::texture::Info;
use vitrine_math::{cos, sin};

/// A set of texture coordinates, and their `KHR_texture_transform`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct UvMap {
    pub set: u32,
    pub rows: [[f64; 3]; 2],
}

impl Default for UvMap {
    fn default() -> Self {
        Self {
            set: 0,
            rows: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
        }
    }
}

impl UvMap {
    pub fn of(info: &Info) -> Self {
        let Some(transform) = info
            .extensions
            .as_ref()
            .and_then(|all| all.texture_transform.as_ref())
        else {
            return Self {
                set: info.tex_coord,
                ..Self::default()
            };
        };
        let angle = f64::from(transform.rotation.0);
        let (sine, cosine) = (sin(angle), cos(angle));
        let ([x, y], [wide, tall]) = (
            transform.offset.0.map(f64::from),
            transform.scale.0.map(f64::from),
        );
        Self {
            set: transform.tex_coord.unwrap_or(info.tex_coord),
            rows: [
                [cosine * wide, sine * tall, x],
                [-sine * wide, cosine * tall, y],
            ],
        }
    }

    pub fn apply(&self, [u, v]: [f64; 2]) -> [f64; 2] {
        self.rows.map(|row| row[0] * u + row[1] * v + row[2])
    }

    /// Whether the coordinates can be had back from what [`apply`](Self::apply) gives.
    pub fn is_invertible(&self) -> bool {
        self.determinant().is_normal()
    }

    /// The rows that take what `first`, which is invertible, gives to what this gives.
    pub fn after(&self, first: &Self) -> [[f64; 3]; 2] {
        let [[a, b, x], [c, d, y]] = first.rows;
        self.rows.map(|[u, v, shift]| {
            let across = (u * d - v * c) / first.determinant();
            let down = (v * a - u * b) / first.determinant();
            [across, down, shift - across * x - down * y]
        })
    }

    fn determinant(&self) -> f64 {
        let [[a, b, _], [c, d, _]] = self.rows;
        a * d - b * c
    }
}

/// The coordinates that a material needs its meshes to keep.
#[derive(Clone, Copy, Default)]
pub(super) struct UvSets {
    /// Those of the base colour, which a mesh keeps transformed.
    pub first: UvMap,
    /// A set for the maps that cannot use the first, which a mesh keeps as it is.
    pub second: Option<u32>,
}
