//! A prefab at its place in a world.

use std::sync::Arc;

use super::rect::Rect;

/// A site, a place or a scattered prefab.
#[derive(Clone, Debug, PartialEq)]
pub struct Placement {
    /// Unique in its world. Its entities are called `<key>_<name>`.
    pub key: String,
    /// The name of its prefab, which the project has.
    pub prefab: Arc<str>,
    /// The least cell of its footprint.
    pub corner: [i32; 2],
    /// The cells of its footprint along x and z, once turned.
    pub size: [u32; 2],
    /// Degrees about Y: 0, 90, 180 or 270.
    pub rotation: u16,
    /// The height that it stands at, in millimetres.
    pub level: i32,
    /// The x and z of its corner, in metres.
    pub origin: [f32; 2],
}

impl Placement {
    /// `rect` lies in the world, whose cells are `cell` metres wide.
    pub(super) fn new(key: String, prefab: &Arc<str>, rect: Rect, cell: f32, level: i32) -> Self {
        Self {
            key,
            prefab: prefab.clone(),
            corner: rect.min.map(|at| at as i32),
            size: rect.size().map(|side| side as u32),
            rotation: 0,
            level,
            origin: rect.min.map(|at| at as f32 * cell),
        }
    }

    pub(super) fn rect(&self) -> Rect {
        Rect::new(self.corner.map(i64::from), self.size.map(i64::from))
    }
}

/// Two numbers as a key holds them, such as `n1_0`.
pub(super) fn key_part([x, z]: [i64; 2]) -> String {
    format!("{x}_{z}").replace('-', "n")
}
