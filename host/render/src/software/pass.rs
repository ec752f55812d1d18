//! What every stage needs to know of the frame being rendered.

use std::ops::Range;

use vitrine_assets::{Material, Mesh};
use vitrine_format::ColorSpace;

use super::tile::{TILE_HEIGHT, TILE_WIDTH};
use crate::vector::{Mat4, Vec3};
use crate::{Cascade, Draw, Fog, Frame, Instance, InstancePose, Mode, VectorPath};

/// A frame, and how it is to be rendered.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub frame: &'a Frame,
    /// The frame's own, or a cascade's.
    pub draws: &'a [Draw],
    pub to_clip: Mat4,
    pub size: [u32; 2],
    /// Whether only depth is wanted, for a shadow map.
    pub is_shadow: bool,
    /// Whether PBR and the effects apply.
    pub is_physical: bool,
    /// Whether upright quads take their fast path.
    pub finds_quads: bool,
    pub path: VectorPath,
    pub mode: Mode,
    /// Whether depth, ids and normals are kept.
    pub detailed: bool,
    /// The space that the scene is shaded in. Modes that do not shade work in bytes.
    pub space: ColorSpace,
    pub fog: Option<Fog>,
    /// The unit vector toward the light.
    pub to_light: Vec3,
    /// The tiles across and down.
    pub columns: usize,
    pub rows: usize,
}

/// The scene is drawn first, and the overlay once the scene's colours are bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Pass {
    #[default]
    Scene,
    Overlay,
}

/// One of the frame's draws, or one of its overlay's batches.
pub struct Command<'a> {
    pub mesh: &'a Mesh,
    pub material: &'a Material,
    pub triangles: Range<usize>,
    pub instances: &'a [Instance],
    /// One for each instance, or none.
    pub poses: &'a [InstancePose],
}

impl<'a> Job<'a> {
    pub fn new(frame: &'a Frame, mode: Mode, path: VectorPath) -> Self {
        Self {
            frame,
            draws: &frame.draws,
            to_clip: frame.view.to_clip,
            size: [frame.width, frame.height],
            is_shadow: false,
            is_physical: mode == Mode::Color && frame.is_physical(),
            finds_quads: false,
            path,
            mode,
            detailed: false,
            space: if mode.is_shaded() {
                frame.color_space
            } else {
                ColorSpace::Direct
            },
            fog: frame
                .fog
                .filter(|fog| mode == Mode::Color && fog.end > fog.start),
            to_light: frame.lighting.to_light(),
            columns: (frame.width as usize).div_ceil(TILE_WIDTH),
            rows: (frame.height as usize).div_ceil(TILE_HEIGHT),
        }
    }

    pub fn for_shadow(&self, casters: &'a [Draw], cascade: &Cascade) -> Self {
        Self {
            draws: casters,
            to_clip: cascade.to_clip,
            size: [Cascade::SIDE; 2],
            is_shadow: true,
            columns: Cascade::SIDE as usize / TILE_WIDTH,
            rows: Cascade::SIDE as usize / TILE_HEIGHT,
            ..Self::new(self.frame, Mode::Silhouette, self.path)
        }
    }

    /// What `limit` allows it to cover. A game does not choose the size of a shadow map, which
    /// has the limit once for each 2²⁰ of its pixels.
    pub fn allowance(&self, limit: u64) -> u64 {
        match self.is_shadow {
            true => limit.saturating_mul(u64::from(Cascade::SIDE).pow(2) >> 20),
            false => limit,
        }
    }

    pub fn triangles(&self) -> u64 {
        match self.is_shadow {
            true => self.draws.iter().map(Draw::triangles).sum(),
            false => self.frame.triangles(),
        }
    }

    /// What skinning and morphing count toward the limit on triangles.
    pub fn deforming_work(&self) -> u64 {
        let of_draw = |draw: &Draw| -> u64 {
            let poses = self.frame.poses_of(draw).iter();
            poses
                .map(|pose| pose.work(draw.mesh.indices.len() as u64 / 3))
                .sum()
        };
        self.draws.iter().map(of_draw).sum()
    }

    /// How many times a material's pixels count toward the limit on covered pixels: those that
    /// are lit one by one cost far more than those that may yet be hidden.
    pub fn weight_of(&self, material: &Material) -> u64 {
        let is_urgent = material.alpha.is_blended() || !material.fogged;
        if self.is_physical && is_urgent { 16 } else { 1 }
    }
}

impl Pass {
    pub fn commands(self, job: &Job) -> usize {
        match self {
            Self::Scene => job.draws.len(),
            Self::Overlay if job.is_shadow => 0,
            Self::Overlay => job.frame.overlay.batches().len(),
        }
    }

    #[inline(always)]
    pub fn material(self, frame: &Frame, index: usize) -> &Material {
        match self {
            Self::Scene => &frame.draws[index].material,
            Self::Overlay => &frame.overlay.batches()[index].material,
        }
    }

    /// From its world to clip space.
    #[inline(always)]
    pub fn to_clip(self, job: &Job) -> Mat4 {
        match self {
            Self::Scene => job.to_clip,
            Self::Overlay => [
                [2.0 / job.frame.width as f32, 0.0, 0.0, -1.0],
                [0.0, -2.0 / job.frame.height as f32, 0.0, 1.0],
                [0.0; 4],
                [0.0, 0.0, 0.0, 1.0],
            ],
        }
    }

    pub fn command<'a>(self, job: &Job<'a>, index: usize) -> Command<'a> {
        let frame = job.frame;
        match self {
            Self::Scene => {
                let draw = &job.draws[index];
                let instances = &frame.instances[draw.instances.clone()];
                Command {
                    mesh: &draw.mesh,
                    material: &draw.material,
                    triangles: 0..draw.mesh.indices.len() / 3,
                    instances,
                    poses: frame.poses_of(draw),
                }
            }
            Self::Overlay => {
                let batch = &frame.overlay.batches()[index];
                let (mesh, triangles) = (frame.overlay.mesh(), batch.triangles.clone());
                Command {
                    mesh,
                    material: &batch.material,
                    triangles,
                    instances: &[Instance::PLAIN],
                    poses: &[],
                }
            }
        }
    }
}
