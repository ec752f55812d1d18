//! What to draw, for any renderer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use vitrine_assets::{Material, Mesh, Shading};
use vitrine_format::{Camera, ColorSpace};

use crate::vector::{Affine, IDENTITY, mirrors, normalize};
use crate::{Cascade, Effects, InstancePose, Overlay, Poses, View};

/// One frame. Colours that are plain floats are in its [`color_space`](Self::color_space).
#[derive(Clone)]
pub struct Frame {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The camera.
    pub view: View,
    /// How colours are mixed and encoded.
    pub color_space: ColorSpace,
    /// The colour of empty pixels.
    pub background: [f32; 4],
    /// The light.
    pub lighting: Lighting,
    /// The fog.
    pub fog: Option<Fog>,
    /// The sky, shadows and the rest.
    pub effects: Effects,
    /// The instanced draws, in order.
    pub draws: Vec<Draw>,
    /// What is drawn into each of the [cascades](Self::cascades).
    pub casters: [Vec<Draw>; Cascade::COUNT],
    /// What the draws' ranges point into.
    pub instances: Vec<Instance>,
    /// What skins and morphs some of them.
    pub poses: Poses,
    /// The 2D drawing, which goes over the finished scene.
    pub overlay: Overlay,
}

/// One directional light, and the light that reaches everything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// Where the light travels; any length.
    pub direction: [f32; 3],
    /// Its colour.
    pub color: [f32; 3],
    /// The ambient colour.
    pub ambient: [f32; 3],
}

impl Lighting {
    /// The unit vector toward the light.
    pub fn to_light(&self) -> [f32; 3] {
        normalize(self.direction).map(|value| -value)
    }
}

/// A colour that surfaces fade to with their distance from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// The colour.
    pub color: [f32; 3],
    /// Where the fade begins.
    pub start: f32,
    /// Where it is complete.
    pub end: f32,
}

/// Instances of one mesh in one material.
#[derive(Clone)]
pub struct Draw {
    /// The mesh.
    pub mesh: Arc<Mesh>,
    /// The material.
    pub material: Arc<Material>,
    /// Which of the frame's instances.
    pub instances: Range<usize>,
    /// If they are skinned or morphed, where their poses begin among the frame's.
    pub first_pose: Option<u32>,
}

impl Draw {
    /// The triangles of all its instances.
    pub fn triangles(&self) -> u64 {
        (self.mesh.indices.len() / 3) as u64 * self.instances.len() as u64
    }
}

/// One placing of a mesh, laid out so that a GPU can read it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The top three rows of its world matrix.
    pub matrix: Affine,
    /// Multiplies the material's albedo.
    pub tint: [f32; 4],
    /// UVs are multiplied by the first two and then shifted by the last two. Along a side where
    /// that picks a part of the texture, no texel outside the part is shown.
    pub uv: [f32; 4],
    /// Its entity, or 0.
    pub id: u32,
}

impl Instance {
    /// The mesh as it is, of no entity.
    pub const PLAIN: Self = Self {
        matrix: IDENTITY,
        tint: [1.0; 4],
        uv: [1.0, 1.0, 0.0, 0.0],
        id: 0,
    };

    /// Whether its matrix turns fronts into backs.
    #[inline]
    pub fn is_mirrored(&self) -> bool {
        mirrors(&self.matrix)
    }
}

impl Frame {
    /// An empty frame, black and lit by nothing but full ambient light.
    pub fn new(width: u32, height: u32, camera: Camera) -> Self {
        Self {
            width,
            height,
            view: View::new(camera, width as f32 / height as f32),
            color_space: ColorSpace::Direct,
            background: [0.0, 0.0, 0.0, 1.0],
            lighting: Lighting {
                direction: [0.0, -1.0, 0.0],
                color: [0.0; 3],
                ambient: [1.0; 3],
            },
            fog: None,
            effects: Effects::default(),
            draws: Vec::new(),
            casters: Default::default(),
            instances: Vec::new(),
            poses: Poses::default(),
            overlay: Overlay::default(),
        }
    }

    /// Empties the frame, keeping its buffers, and gives it a new size and camera.
    pub fn reset(&mut self, width: u32, height: u32, camera: Camera) {
        (self.width, self.height) = (width, height);
        self.view = View::new(camera, width as f32 / height as f32);
        self.clear_draws();
        self.effects.clear();
        self.overlay.clear();
    }

    /// Removes the draws, the casters, their instances and their poses.
    pub fn clear_draws(&mut self) {
        self.draws.clear();
        self.casters.iter_mut().for_each(Vec::clear);
        self.instances.clear();
        self.poses.clear();
    }

    /// Whether it is in linear light and has an effect or a PBR surface. In any other frame the
    /// effects are ignored, and PBR surfaces are lit at their vertices.
    pub fn is_physical(&self) -> bool {
        let Effects {
            sky, haze, post, ..
        } = &self.effects;
        let is_pbr = |draw: &Draw| draw.material.shading == Shading::Pbr;
        self.color_space == ColorSpace::Linear
            && (sky.is_some() || haze.is_some() || post.is_some() || self.draws.iter().any(is_pbr))
    }

    /// The shadow maps' places, if the light casts shadows.
    pub fn cascades(&self) -> Option<[Cascade; Cascade::COUNT]> {
        let distance = self
            .effects
            .shadow_distance
            .filter(|_| self.is_physical())?;
        Some(Cascade::fit(&self.view, self.lighting.to_light(), distance))
    }

    /// Adds a draw after the others.
    pub fn add(
        &mut self,
        mesh: &Arc<Mesh>,
        material: &Arc<Material>,
        instances: impl IntoIterator<Item = Instance>,
    ) {
        let start = self.instances.len();
        self.instances.extend(instances);
        let instances = start..self.instances.len();
        self.draws.push(Draw {
            mesh: mesh.clone(),
            material: material.clone(),
            instances,
            first_pose: None,
        });
    }

    /// Gives the last draw's instances a pose each.
    pub(crate) fn pose_last_draw(&mut self, poses: impl IntoIterator<Item = InstancePose>) {
        if let Some(draw) = self.draws.last_mut() {
            draw.first_pose = Some(self.poses.instances.len() as u32);
            self.poses.instances.extend(poses);
        }
    }

    /// The poses of a draw's instances, or none if they have their mesh's own shape.
    #[inline]
    pub fn poses_of(&self, draw: &Draw) -> &[InstancePose] {
        draw.first_pose.map_or(&[], |first| {
            &self.poses.instances[first as usize..][..draw.instances.len()]
        })
    }

    /// The draws, the casters' draws and the overlay's batches.
    pub fn commands(&self) -> u64 {
        let casters: usize = self.casters.iter().map(Vec::len).sum();
        (self.draws.len() + casters + self.overlay.batches().len()) as u64
    }

    /// The triangles of all instances and of the overlay.
    pub fn triangles(&self) -> u64 {
        self.draws.iter().map(Draw::triangles).sum::<u64>()
            + self.overlay.mesh().indices.len() as u64 / 3
    }
}
