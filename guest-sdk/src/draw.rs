//! Drawing in the world, from [`Game::draw`](crate::Game::draw). See [`hud`](crate::hud) for 2D.
//!
//! What is drawn here is sorted and batched with the entities, but is not traced and never collides.

use std::cell::RefCell;

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::Color;
use crate::host::draw as host;

/// The instances that have not gone to the host yet. They share a model, a material and a layer.
#[derive(Default)]
struct Batch {
    model: String,
    material: String,
    layer: i32,
    words: Vec<u32>,
}

thread_local! {
    static BATCH: RefCell<Batch> = RefCell::default();
}

impl Batch {
    fn send(&mut self) {
        if !self.words.is_empty() {
            host::instances(&self.model, &self.material, self.layer, &self.words);
            self.words.clear();
        }
    }
}

pub(crate) fn flush() {
    BATCH.with_borrow_mut(Batch::send);
}

/// Whether this frame goes to a player's screen, and not to a file.
pub fn has_display() -> bool {
    host::has_display()
}

/// One model to draw.
///
/// ```no_run
/// # use vitrine_sdk::prelude::*;
/// draw::model("crate").at(vec3(0.0, 0.5, -3.0)).tint(Color::hex(0xffcc00)).draw();
/// draw::sprite("spark", vec2(1.0, 2.0), Vec2::ONE).frame(3).draw();
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing is drawn until `draw` is called"]
pub struct Instance<'a> {
    model: &'a str,
    material: &'a str,
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
    tint: Color,
    frame: u16,
    layer: i32,
}

/// A model at the origin.
pub fn model(name: &str) -> Instance<'_> {
    let (position, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    Instance {
        model: name,
        material: "",
        position,
        rotation,
        scale,
        tint: Color::WHITE,
        frame: 0,
        layer: 0,
    }
}

/// A rectangle of a material in the XY plane.
pub fn sprite(material: &str, center: Vec2, size: Vec2) -> Instance<'_> {
    model("vitrine:quad")
        .material(material)
        .at(center.extend(0.0))
        .scale(size.extend(1.0))
}

impl<'a> Instance<'a> {
    /// Gives it a material, for the parts that name none.
    pub fn material(self, material: &'a str) -> Self {
        Self { material, ..self }
    }

    /// Places it.
    pub fn at(self, position: Vec3) -> Self {
        Self { position, ..self }
    }

    /// Turns it.
    pub fn rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Scales it.
    pub fn scale(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// Multiplies its colours.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Picks a cell of its sprite sheet.
    pub fn frame(self, frame: u16) -> Self {
        Self { frame, ..self }
    }

    /// Puts it in a layer. Higher ones are drawn later.
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Draws it in this frame.
    pub fn draw(self) {
        let matrix =
            Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position);
        BATCH.with_borrow_mut(|batch| {
            if (batch.model.as_str(), batch.material.as_str(), batch.layer)
                != (self.model, self.material, self.layer)
            {
                batch.send();
                self.model.clone_into(&mut batch.model);
                self.material.clone_into(&mut batch.material);
                batch.layer = self.layer;
            }
            batch.words.extend(matrix.to_cols_array().map(f32::to_bits));
            batch.words.extend(self.tint.to_array().map(f32::to_bits));
            batch.words.push(self.frame.into());
        });
    }
}
