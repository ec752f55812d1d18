//! Takes one instance's vertices to the screen, and lights them.

use std::array::from_fn;

use vitrine_assets::{Alpha, Image, Material, Mesh, Shading};
use vitrine_format::ColorSpace;

use super::cell::Cell;
use super::deform::Shape;
use super::geometry::{Attributes, SUBPIXELS};
use super::pass::{Job, Pass};
use crate::vector::{Mat4, Vec3, compose, dot, mirrors, normal_matrix, normalize, sub, transform};
use crate::{Instance, Mode};

/// Sprites often stand at exactly half a subpixel, where noise must not part their corners.
pub const FLAT_HALF: f32 = 0.51;

/// From between −1 and 1 to the subpixels of a side, and `half` a subpixel on.
#[inline(always)]
pub fn place(value: f32, side: u32, half: f32) -> f32 {
    (value + 1.0) * (side as i32 * SUBPIXELS / 2) as f32 + half
}

/// One instance's way from its mesh to the screen.
pub struct Placement<'a> {
    pub job: &'a Job<'a>,
    pub mesh: &'a Mesh,
    pub instance: &'a Instance,
    pass: Pass,
    /// The first level of its texture.
    pub image: Option<&'a Image>,
    own_cell: Option<Cell>,
    /// What its material's maps take as second UVs, if they take any.
    pub second_uvs: Option<&'a [[f32; 2]]>,
    /// Whether it is seen without perspective, as sprites are.
    pub is_flat: bool,
    pub to_clip: Mat4,
    normals: [Vec3; 3],
    albedo: [f32; 4],
    space: ColorSpace,
    lit_here: bool,
    /// Whether nothing reads its attributes.
    pub is_bare: bool,
    pub weight: u64,
    pub mirrored: bool,
    pub keeps_backs: bool,
}

impl<'a> Placement<'a> {
    pub fn new(
        job: &'a Job,
        pass: Pass,
        (mesh, material): (&'a Mesh, &'a Material),
        instance: &'a Instance,
    ) -> Self {
        let frame = job.frame;
        let space = match pass {
            Pass::Scene => job.space,
            Pass::Overlay => ColorSpace::Direct,
        };
        let image = (material.texture.as_ref()).and_then(|texture| texture.levels.first());
        let albedo = material.albedo.get(space);
        Self {
            job,
            mesh,
            instance,
            pass,
            image,
            own_cell: (image.filter(|_| instance.uv != Instance::PLAIN.uv))
                .map(|image| Cell::new(image, instance.uv)),
            second_uvs: (!job.is_shadow && material.uses_second_uvs())
                .then(|| mesh.second_uvs_or_first()),
            is_flat: pass == Pass::Overlay || (frame.view.is_orthographic() && !job.is_shadow),
            to_clip: compose(&pass.to_clip(job), &instance.matrix),
            normals: normal_matrix(&instance.matrix),
            albedo: from_fn(|channel| albedo[channel] * instance.tint[channel]),
            space,
            lit_here: material.shading == Shading::Vertex
                || (material.shading == Shading::Pbr && !job.is_physical),
            is_bare: job.is_shadow && material.alpha == Alpha::Opaque,
            weight: match pass {
                Pass::Scene => job.weight_of(material),
                Pass::Overlay => 1,
            },
            mirrored: mirrors(&instance.matrix),
            // A blended part writes no depth, so its backs would be painted over its fronts.
            keeps_backs: material.two_sided
                || job.is_shadow
                || (job.mode == Mode::Normals && !material.alpha.is_blended()),
        }
    }

    #[inline]
    pub fn attributes(&self, shape: &impl Shape, index: usize) -> Attributes {
        let (mesh, frame) = (self.mesh, self.job.frame);
        let mut color = self.albedo;
        if let Some(paint) = mesh.colors.get(index) {
            color = from_fn(|channel| color[channel] * paint.get(self.space)[channel]);
        }
        let [position, normal] = shape.vertex(index);
        let normal = normalize(self.normals.map(|row| dot(row, normal)));
        if self.lit_here {
            let facing = dot(normal, self.job.to_light);
            let facing = if facing > 0.0 { facing } else { 0.0 };
            for (channel, value) in color.iter_mut().enumerate().take(3) {
                *value *= frame.lighting.ambient[channel] + frame.lighting.color[channel] * facing;
            }
        }
        let ([u, v], cell) = (mesh.uvs[index], self.instance.uv);
        let to_eye = sub(
            frame.view.camera.position,
            transform(&self.instance.matrix, position),
        );
        let ([r, g, b, a], [x, y, z]) = (color, normal);
        [
            r,
            g,
            b,
            a,
            u * cell[0] + cell[2],
            v * cell[1] + cell[3],
            x,
            y,
            z,
            to_eye[0],
            to_eye[1],
            to_eye[2],
        ]
    }

    /// What the triangle with this vertex may show of the texture, unless that is all of it.
    #[inline]
    pub fn cell(&self, vertex: u32) -> Option<Cell> {
        match self.pass {
            Pass::Scene => self.own_cell,
            Pass::Overlay => Some(Cell::new(
                self.image?,
                self.job.frame.overlay.cell_at(vertex as usize),
            )),
        }
    }

    /// For a point of the mesh.
    #[inline]
    pub fn in_clip_space(&self, position: Vec3) -> [f32; 4] {
        let mut clip = transform(&self.to_clip, position);
        // What is nearer the sun than the map reaches is flattened against its near plane.
        if self.job.is_shadow && clip[2] < -1.0 {
            clip[2] = -1.0;
        }
        clip
    }

    /// What is added to a place before it is rounded down to subpixels.
    #[inline(always)]
    pub fn half(&self) -> f32 {
        if self.is_flat { FLAT_HALF } else { 0.5 }
    }

    /// A point's place on the screen, in subpixels, ready to be rounded down.
    #[inline]
    pub fn place(&self, [x, y, _, w]: [f32; 4]) -> [f32; 2] {
        let half = self.half();
        [
            place(x / w, self.job.size[0], half),
            place(-y / w, self.job.size[1], half),
        ]
    }

    /// The place on the screen of a point inside the view.
    #[inline]
    pub fn snap(&self, clip: [f32; 4]) -> [i32; 2] {
        let place = self.place(clip);
        from_fn(|axis| (place[axis] as i32).clamp(0, self.job.size[axis] as i32 * SUBPIXELS))
    }
}
