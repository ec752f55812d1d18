//! The host, as physics sees it.

use glam::{Affine3A, Quat, Vec3};

use crate::error::{Cause, bounded, within};

/// The imports that physics calls. `wit/` documents each under its name.
pub trait Scene {
    /// `run.dt`.
    fn dt(&self) -> f32;
    /// `scene.paused`.
    fn is_paused(&self) -> bool;
    /// `scene.alive`.
    fn is_alive(&self, id: u32) -> bool;
    /// `scene.name`.
    fn name(&self, id: u32) -> String;
    /// `scene.model`.
    fn model(&self, id: u32) -> String;
    /// `scene.children`.
    fn children(&self, id: u32) -> Vec<u32>;
    /// Sets the local position and rotation of each of these entities.
    fn place(&self, moved: &[(u32, Vec3, Quat)]);
    /// `assets.model-triangles`.
    fn model_triangles(&self, model: &str) -> Option<(Vec<u32>, Vec<u32>)>;
    /// `bodies.changes`.
    fn changes(&self) -> String;
    /// `bodies.places`.
    fn places(&self, ids: &[u32]) -> Vec<u32>;
    /// `bodies.local-bounds`, as the least and the greatest corner.
    fn local_bounds(&self, id: u32) -> Option<[Vec3; 2]>;
    /// `bodies.terrain-grid`.
    fn terrain_grid(&self, name: &str) -> Vec<u32>;
    /// `bodies.map-shapes`.
    fn map_shapes(&self, tags: &[String]) -> Vec<u32>;
}

/// Where an entity is in the world.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Place {
    pub parent: Option<u32>,
    pub position: Vec3,
    /// As the host has it, so perhaps not of length 1.
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Place {
    /// That of an entity, if it is alive.
    pub fn of(scene: &dyn Scene, id: u32) -> Option<Self> {
        Self::take(&mut &scene.places(&[id])[..])
    }

    /// Takes one entity's words from the front of those that `places` gave.
    #[inline]
    pub fn take(words: &mut &[u32]) -> Option<Self> {
        match take::<1>(words)? {
            [0] => None,
            [1] => {
                let floats = take::<10>(words)?.map(f32::from_bits);
                Some(Self {
                    parent: None,
                    position: Vec3::from_slice(&floats),
                    rotation: Quat::from_slice(&floats[3..]),
                    scale: Vec3::from_slice(&floats[7..]),
                })
            }
            _ => {
                let [parent] = take(words)?;
                let matrix = Affine3A::from_cols_array(&take(words)?.map(f32::from_bits));
                let (scale, rotation, position) = matrix.to_scale_rotation_translation();
                Some(Self {
                    parent: Some(parent),
                    position,
                    // A scale of 0 leaves no axes to find it by.
                    rotation: Some(rotation)
                        .filter(|it| it.is_finite())
                        .unwrap_or_default(),
                    scale,
                })
            }
        }
    }

    pub fn check(&self) -> Result<(), Cause> {
        bounded("its position", self.position)?;
        for factor in self.scale.to_array() {
            within("its scale", factor, [-1e6, 1e6])?;
        }
        bounded("its rotation", self.rotation.xyz())?;
        bounded("its rotation", Vec3::splat(self.rotation.w)).map(drop)
    }

    /// Its rotation, of length 1.
    pub fn turn(&self) -> Quat {
        let unit = glam::Vec4::from(self.rotation).try_normalize();
        unit.map_or(Quat::IDENTITY, Quat::from_vec4)
    }
}

#[inline]
fn take<const N: usize>(words: &mut &[u32]) -> Option<[u32; N]> {
    let (first, rest) = words.split_first_chunk()?;
    *words = rest;
    Some(*first)
}
