//! What every stage needs to know of the frame being rendered.

use std::ops::Range;

use vitrine_assets::{Material, Mesh};
use vitrine_format::ColorSpace;

use super::tile::{TILE_HEIGHT, TILE_WIDTH};
use crate::vector::Vec3;
use crate::{Fog, Frame, Instance, Mode};

/// A frame, and how it is to be rendered.
pub struct Job<'a> {
    pub frame: &'a Frame,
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
}

impl<'a> Job<'a> {
    pub fn new(frame: &'a Frame, mode: Mode, detailed: bool) -> Self {
        Self {
            frame,
            mode,
            detailed,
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
}

impl Pass {
    pub fn commands(self, frame: &Frame) -> usize {
        match self {
            Self::Scene => frame.draws.len(),
            Self::Overlay => frame.overlay.batches().len(),
        }
    }

    #[inline(always)]
    pub fn material(self, frame: &Frame, index: usize) -> &Material {
        match self {
            Self::Scene => &frame.draws[index].material,
            Self::Overlay => &frame.overlay.batches()[index].material,
        }
    }

    pub fn command(self, frame: &Frame, index: usize) -> Command<'_> {
        match self {
            Self::Scene => {
                let draw = &frame.draws[index];
                let instances = &frame.instances[draw.instances.clone()];
                Command {
                    mesh: &draw.mesh,
                    material: &draw.material,
                    triangles: 0..draw.mesh.indices.len() / 3,
                    instances,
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
                }
            }
        }
    }
}
