//! Meshes of simple shapes, centred on the origin.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::assets::Mesh;
use crate::math;

/// The level unit vector that is a share of a turn from +X toward +Z. A whole turn closes exactly.
fn round(share: f32) -> Vec3 {
    let angle = TAU * f64::from(share.fract());
    vec3(math::cos(angle) as f32, 0.0, math::sin(angle) as f32)
}

impl Mesh {
    /// 1 × 1 in XY, facing +Z.
    pub fn quad() -> Self {
        Self::sheet([1, 1], |uv| (vec3(uv.x - 0.5, 0.5 - uv.y, 0.0), Vec3::Z))
    }

    /// 1 × 1 in XZ, facing +Y, with `cells` a side (at least 1).
    pub fn plane(cells: u32) -> Self {
        Self::sheet([cells.max(1); 2], |uv| {
            (vec3(uv.x - 0.5, 0.0, uv.y - 0.5), Vec3::Y)
        })
    }

    /// Of radius 1, with `rings` (at least 2) from pole to pole and `sides` (at least 3) round Y.
    pub fn sphere(rings: u32, sides: u32) -> Self {
        Self::sheet([sides.max(3), rings.max(2)], |uv| {
            let down = PI * f64::from(uv.y);
            let radius = if uv.y < 1.0 {
                math::sin(down) as f32
            } else {
                0.0
            };
            let point = round(1.0 - uv.x) * radius + Vec3::Y * math::cos(down) as f32;
            (point, point)
        })
    }

    /// Of radius 1, from y = −1 to 1, with `sides` (at least 3) and both caps.
    pub fn cylinder(sides: u32) -> Self {
        let sides = sides.max(3);
        let wall = Self::sheet([sides, 1], |uv| {
            let outward = round(1.0 - uv.x);
            (outward.with_y(1.0 - 2.0 * uv.y), outward)
        });
        wall.capped(sides, 1.0).capped(sides, -1.0)
    }

    /// From a base of radius 1 at y = −1 to a tip at y = 1, with `sides` (at least 3).
    pub fn cone(sides: u32) -> Self {
        let sides = sides.max(3);
        let mut wall = Self::sheet([sides, 1], |uv| {
            let outward = round(1.0 - uv.x);
            (
                (outward * uv.y).with_y(1.0 - 2.0 * uv.y),
                outward.with_y(1.0) * FRAC_1_SQRT_2,
            )
        });
        // The second triangle of each cell has two corners at the tip.
        wall.indices = wall
            .indices
            .chunks(6)
            .flat_map(|cell| &cell[..3])
            .copied()
            .collect();
        wall.capped(sides, -1.0)
    }

    /// The same triangles, each with its own vertices and the normal of its face.
    pub fn flat_shaded(self) -> Self {
        fn spread<T: Copy>(values: Vec<T>, indices: &[u32]) -> Vec<T> {
            match values.is_empty() || indices.is_empty() {
                true => values,
                false => indices
                    .iter()
                    .map(|&index| values[index as usize])
                    .collect(),
            }
        }
        let positions = spread(self.positions, &self.indices);
        let face = |&[a, b, c]: &[Vec3; 3]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3];
        Self {
            normals: positions.as_chunks().0.iter().flat_map(face).collect(),
            positions,
            uvs: spread(self.uvs, &self.indices),
            colors: spread(self.colors, &self.indices),
            indices: Vec::new(),
            material: self.material,
        }
    }

    /// Scaled, then turned, then moved. A mirrored mesh keeps its fronts outside.
    pub fn transformed(mut self, scale: Vec3, rotation: Quat, position: Vec3) -> Self {
        let sign = scale.signum().element_product();
        let across = vec3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y) * sign;
        for point in &mut self.positions {
            *point = rotation * (*point * scale) + position;
        }
        for normal in &mut self.normals {
            *normal = rotation * (*normal * across).normalize_or(*normal);
        }
        if sign < 0.0 {
            if self.indices.is_empty() {
                self.indices.extend(0..self.positions.len() as u32);
            }
            self.indices.chunks_mut(3).for_each(<[u32]>::reverse);
        }
        self
    }

    /// In a material of its own.
    pub fn with_material(self, material: &str) -> Self {
        Self {
            material: material.into(),
            ..self
        }
    }

    fn push(&mut self, (position, normal): (Vec3, Vec3), uv: Vec2) {
        self.positions.push(position);
        self.normals.push(normal);
        self.uvs.push(uv);
    }

    /// A grid whose front is the side from which u runs right and v down.
    fn sheet([columns, rows]: [u32; 2], vertex: impl Fn(Vec2) -> (Vec3, Vec3)) -> Self {
        let mut mesh = Self::default();
        for (column, row) in
            (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row)))
        {
            let uv = vec2(column as f32 / columns as f32, row as f32 / rows as f32);
            if column < columns && row < rows {
                let here = mesh.positions.len() as u32;
                let below = here + columns + 1;
                mesh.indices
                    .extend([here, below, below + 1, here, below + 1, here + 1]);
            }
            mesh.push(vertex(uv), uv);
        }
        mesh
    }

    /// Adds a disc at `y`, which is 1 or −1, facing away from the origin.
    fn capped(mut self, sides: u32, y: f32) -> Self {
        let (center, normal) = (self.positions.len() as u32, Vec3::Y * y);
        self.push((normal, normal), Vec2::splat(0.5));
        for side in 0..sides {
            let rim = round(1.0 - side as f32 / sides as f32);
            self.push((rim.with_y(y), normal), vec2(rim.x, rim.z) * 0.5 + 0.5);
            let [here, next] = [side, (side + 1) % sides].map(|side| center + 1 + side);
            self.indices.extend(if y > 0.0 {
                [center, here, next]
            } else {
                [center, next, here]
            });
        }
        self
    }
}
