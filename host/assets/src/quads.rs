//! Builds a mesh out of quads.

use crate::{Mesh, mesh::bounds_of};

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub uv: [f32; 2],
}

#[derive(Default)]
pub(crate) struct Quads {
    corners: Vec<Corner>,
    indices: Vec<u32>,
}

impl Quads {
    /// The most memory that a quad takes in a finished mesh.
    pub const QUAD_BYTES: u64 = 4 * 32 + 6 * 4;

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    pub fn add_corner(&mut self, corner: Corner) -> u32 {
        self.corners.push(corner);
        self.corners.len() as u32 - 1
    }

    /// Corners go by rows as seen from the front. The quad is split from bottom left to top right.
    pub fn join(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, c, b, b, c, d]);
    }

    /// As [`join`](Self::join), with corners of its own.
    pub fn add(&mut self, corners: [Corner; 4]) {
        let indices = corners.map(|corner| self.add_corner(corner));
        self.join(indices);
    }

    pub fn finish(mut self) -> Mesh {
        self.indices.shrink_to_fit();
        let corners = self.corners.iter();
        Mesh {
            bounds: bounds_of(corners.clone().map(|corner| corner.position)),
            positions: corners.clone().map(|corner| corner.position).collect(),
            normals: corners.clone().map(|corner| corner.normal).collect(),
            uvs: corners.map(|corner| corner.uv).collect(),
            second_uvs: Vec::new(),
            colors: Vec::new(),
            indices: self.indices,
            tree: Default::default(),
        }
    }
}
