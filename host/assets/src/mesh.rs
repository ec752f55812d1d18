//! Checked triangles.

use vitrine_format::Aabb;

use crate::{
    Paint,
    ray::RayTree,
    vector::{self, UP},
};

/// Triangles with counter-clockwise fronts. From [`Mesh::new`], every number is finite and every
/// index names a vertex.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<[f32; 3]>,
    /// One for each vertex.
    pub normals: Vec<[f32; 3]>,
    /// One for each vertex, with v downwards.
    pub uvs: Vec<[f32; 2]>,
    /// One for each vertex, for the maps that ask for them; or none, and then those take `uvs`.
    pub second_uvs: Vec<[f32; 2]>,
    /// One for each vertex, or none for white.
    pub colors: Vec<Paint>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
    /// The bounds of the positions; a point at the origin if there are none.
    pub bounds: Aabb,
    /// Speeds up rays.
    pub tree: RayTree,
}

/// Lists of numbers do not make a mesh.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MeshError {
    /// A list is neither empty nor as long as the positions.
    #[error("there are {found} {list} for {vertices} positions; give one for each, or none")]
    Length {
        /// `normals`, `uvs` or `colors`.
        list: &'static str,
        /// Its length.
        found: usize,
        /// How many positions there are.
        vertices: usize,
    },
    /// The indices, or without them the positions, do not come in threes.
    #[error("{0} corners do not make whole triangles; give a multiple of 3")]
    PartialTriangle(usize),
    /// An index names no vertex.
    #[error("indices[{at}] is {index}, but there are only {vertices} vertices")]
    IndexOutOfRange {
        /// Its place in the list.
        at: usize,
        /// Its value.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A number is infinite or NaN.
    #[error("{list}[{at}] is not finite")]
    NotFinite {
        /// `positions`, `normals`, `uvs` or `colors`.
        list: &'static str,
        /// The vertex.
        at: usize,
    },
}

impl Mesh {
    /// A square of side 1 in XY, around the origin, that faces +Z and shows a whole texture.
    pub fn quad() -> Self {
        let uvs = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        let positions = uvs.map(|[u, v]| [u - 0.5, 0.5 - v, 0.0]);
        Self {
            bounds: Aabb {
                min: positions[0],
                max: positions[2],
            },
            positions: positions.into(),
            normals: vec![[0.0, 0.0, 1.0]; 4],
            uvs: uvs.into(),
            second_uvs: Vec::new(),
            colors: Vec::new(),
            indices: vec![0, 1, 2, 0, 2, 3],
            tree: RayTree::default(),
        }
    }

    /// Checks the lists and fills in those that are empty: indices count up from 0, UVs are zero
    /// and normals are flat. Flat normals need **a vertex for each index**, so without normals the
    /// mesh may have more vertices than were given.
    ///
    /// # Errors
    /// The first wrong length, index or number.
    pub fn new(
        positions: Vec<[f32; 3]>,
        normals: Vec<[f32; 3]>,
        uvs: Vec<[f32; 2]>,
        colors: Vec<Paint>,
        mut indices: Vec<u32>,
    ) -> Result<Self, MeshError> {
        let vertices = positions.len();
        check("positions", &positions, vertices, all_finite)?;
        check("normals", &normals, vertices, all_finite)?;
        check("uvs", &uvs, vertices, all_finite)?;
        check("colors", &colors, vertices, |paint| {
            all_finite(&paint.direct) && all_finite(&paint.linear)
        })?;
        if indices.is_empty() {
            indices.extend(0..vertices as u32);
        }
        if !indices.len().is_multiple_of(3) {
            return Err(MeshError::PartialTriangle(indices.len()));
        }
        if let Some(at) = indices.iter().position(|&index| index as usize >= vertices) {
            return Err(MeshError::IndexOutOfRange {
                at,
                index: indices[at],
                vertices,
            });
        }
        let bounds = bounds_of(positions.iter().copied());
        let mut mesh = Self {
            positions,
            normals,
            uvs,
            second_uvs: Vec::new(),
            colors,
            indices,
            bounds,
            tree: RayTree::default(),
        };
        if mesh.normals.is_empty() {
            mesh.shade_flat();
        }
        mesh.uvs.resize(mesh.positions.len(), [0.0; 2]);
        Ok(mesh)
    }

    /// What a map takes that asks for the second UVs.
    pub fn second_uvs_or_first(&self) -> &[[f32; 2]] {
        if self.second_uvs.is_empty() {
            &self.uvs
        } else {
            &self.second_uvs
        }
    }

    fn shade_flat(&mut self) {
        self.positions = one_per_index(&self.positions, &self.indices);
        self.uvs = one_per_index(&self.uvs, &self.indices);
        self.colors = one_per_index(&self.colors, &self.indices);
        self.indices = (0..self.indices.len() as u32).collect();
        self.bounds = bounds_of(self.positions.iter().copied());
        self.normals.reserve_exact(self.positions.len());
        for triangle in self.positions.as_chunks::<3>().0 {
            let normal = vector::face_normal(triangle.map(|corner| corner.map(f64::from)));
            self.normals
                .extend([vector::narrow(normal.unwrap_or(UP)); 3]);
        }
    }
}

pub(crate) fn one_per_index<T: Copy>(list: &[T], indices: &[u32]) -> Vec<T> {
    if list.is_empty() {
        return Vec::new();
    }
    indices.iter().map(|&index| list[index as usize]).collect()
}

fn all_finite<const N: usize>(numbers: &[f32; N]) -> bool {
    numbers.iter().all(|number| number.is_finite())
}

fn check<T>(
    list: &'static str,
    items: &[T],
    vertices: usize,
    is_finite: impl Fn(&T) -> bool,
) -> Result<(), MeshError> {
    if !items.is_empty() && items.len() != vertices {
        return Err(MeshError::Length {
            list,
            found: items.len(),
            vertices,
        });
    }
    match items.iter().position(|item| !is_finite(item)) {
        Some(at) => Err(MeshError::NotFinite { list, at }),
        None => Ok(()),
    }
}

/// The bounds of finite points; a point at the origin if there are none.
pub(crate) fn bounds_of(points: impl Iterator<Item = [f32; 3]>) -> Aabb {
    let (min, max) = vector::extremes(points.map(|point| point.map(f64::from)));
    if min[0] > max[0] {
        return Aabb {
            min: [0.0; 3],
            max: [0.0; 3],
        };
    }
    Aabb {
        min: vector::narrow(min),
        max: vector::narrow(max),
    }
}
