//! A prefab at its place in a world.

use std::sync::Arc;

use vitrine_format::{Prefab, SceneEntity};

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
    /// The position and the `rotation_deg` of one of its prefab's entities. A child keeps its own.
    pub fn transform(&self, prefab: &Prefab, entity: &SceneEntity) -> ([f32; 3], [f32; 3]) {
        if entity.parent.is_some() {
            return (entity.position, entity.rotation_deg);
        }
        let [half_width, half_depth] = prefab.footprint.map(|side| f64::from(side) / 2.0);
        let [left, top] = self.origin.map(f64::from);
        let [x, y, z] = entity.position.map(f64::from);
        let across = x - half_width;
        let down = z - half_depth;
        let [x, z] = match self.rotation {
            90 => [left + half_depth + down, top + half_width - across],
            180 => [left + half_width - across, top + half_depth - down],
            270 => [left + half_depth - down, top + half_width + across],
            _ => [left + half_width + across, top + half_depth + down],
        };
        let y = y + f64::from(self.level) / 1000.0;
        let mut rotation_deg = entity.rotation_deg;
        rotation_deg[1] += f32::from(self.rotation);
        ([x, y, z].map(|at| at as f32), rotation_deg)
    }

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
