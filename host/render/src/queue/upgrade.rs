//! PBR twins of the materials that are lit at their vertices, for scenes with shadows and lamps.

use std::collections::HashMap;
use std::sync::Arc;

use vitrine_assets::{Material, Shading};

/// A material, held so that no other takes its address, and its twin.
type Twins = HashMap<usize, [Arc<Material>; 2]>;

/// Makes the twins. One lasts while each frame uses it, since a GPU knows materials by address.
#[derive(Default)]
pub struct Upgrade {
    /// Whether materials are replaced at all.
    pub is_on: bool,
    used: Twins,
    earlier: Twins,
}

impl Upgrade {
    pub(super) fn begin(&mut self) {
        std::mem::swap(&mut self.used, &mut self.earlier);
        self.used.clear();
    }

    /// What is drawn in place of a material.
    pub(super) fn of(&mut self, material: &Arc<Material>) -> Arc<Material> {
        if !self.is_on || material.shading != Shading::Vertex {
            return material.clone();
        }
        let key = Arc::as_ptr(material).addr();
        let make = || {
            let twin = Material {
                shading: Shading::Pbr,
                // It had no highlight, so it is matte.
                roughness: 0.9,
                ..Material::clone(material)
            };
            [material.clone(), Arc::new(twin)]
        };
        let kept = || self.earlier.remove(&key).unwrap_or_else(make);
        self.used.entry(key).or_insert_with(kept)[1].clone()
    }
}
