//! Drawing in the world, from [`Game::draw`](crate::Game::draw). See [`hud`](crate::hud) for 2D.
//!
//! What is drawn here is sorted and batched with the entities, but is not traced and never collides.

use std::cell::OnceCell;

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::batch::{self, Key, Kind};
pub use crate::facing::{Billboard, Label, billboard, frustum, label, line};
use crate::host::draw as host;
pub use crate::lod::{Impostor, Lod};
use crate::view::Camera;
use crate::{Color, hud};

/// The camera of this frame, which a tool may have put in place of the scene's.
pub fn camera() -> Camera {
    host::camera().into()
}

/// Whether a sphere may show in this frame.
pub fn sees_sphere(center: Vec3, radius: f32) -> bool {
    thread_local! {
        // What `draw` writes is thrown away, so this lasts one frame.
        static VIEW: OnceCell<(Camera, Vec2)> = const { OnceCell::new() };
    }
    let (camera, size) = VIEW.with(|view| *view.get_or_init(|| (camera(), hud::size())));
    camera.sees_sphere(size, center, radius)
}

/// What a frame takes to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stats {
    /// Batches, those of the shadow maps included.
    pub draws: u64,
    /// Meshes in view.
    pub instances: u64,
    /// Meshes out of view.
    pub culled: u64,
}

/// What the scene and the drawing so far take. A frame may ask 8 times.
pub fn stats() -> Stats {
    batch::flush();
    let (draws, instances, culled) = host::stats();
    Stats {
        draws,
        instances,
        culled,
    }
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
    subject: Subject<'a>,
    material: &'a str,
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
    tint: Color,
    frame: u16,
    layer: i32,
}

#[derive(Clone, Copy, Debug)]
enum Subject<'a> {
    Model(&'a str),
    Lod(Lod<'a>),
    Impostor(&'a Impostor<'a>),
}

/// A model at the origin.
pub fn model(name: &str) -> Instance<'_> {
    instance(Subject::Model(name))
}

/// One of several models, picked by its distance from the eye.
pub fn lod(lod: Lod<'_>) -> Instance<'_> {
    instance(Subject::Lod(lod))
}

/// A model that its [baked](Impostor::bake) picture stands in for far away.
pub fn impostor<'a>(impostor: &'a Impostor) -> Instance<'a> {
    instance(Subject::Impostor(impostor)).material(impostor.material)
}

fn instance(subject: Subject<'_>) -> Instance<'_> {
    let (position, rotation, scale) = (Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    Instance {
        subject,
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
        let add = |kind, names: &[&str], limits: &[f32]| {
            batch::add(
                Key {
                    kind,
                    names,
                    limits,
                    layer: self.layer,
                },
                |batch| {
                    batch.words.extend(matrix.to_cols_array().map(f32::to_bits));
                    batch.words.extend(self.tint.to_array().map(f32::to_bits));
                    batch.words.push(self.frame.into());
                },
            );
        };
        match self.subject {
            Subject::Model(model) => add(Kind::Instances, &[model, self.material], &[]),
            Subject::Lod(lod) => add(
                Kind::Lod,
                &[lod.models, &[self.material]].concat(),
                lod.limits,
            ),
            Subject::Impostor(&Impostor {
                model,
                texture,
                views,
                distance,
                ..
            }) => {
                add(
                    Kind::Impostors { views, distance },
                    &[model, self.material, texture],
                    &[],
                );
            }
        }
    }
}
