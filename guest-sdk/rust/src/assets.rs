//! Models, materials and textures that the game makes itself, in `init` or an update.
//!
//! A made asset's name has a `:` in it, and is used wherever an asset's name is. It outlives scene
//! loads and is part of snapshots. Setting a name again replaces it for all its users.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! use vitrine_sdk::assets::{Material, Mesh, Texture};
//!
//! Texture::from_fn(2, 2, |x, y| if x == y { Color::WHITE } else { Color::BLACK }).set("my:check");
//! Material::new().texture("my:check").nearest().set("my:floor");
//! let positions = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
//! assets::set_model("my:wedge", &[Mesh { positions, material: "my:floor".into(), ..Mesh::default() }]);
//! Spawn::new("static").model("my:wedge").spawn();
//! ```

use glam::{UVec2, Vec2, Vec3};

use crate::host::assets as host;
use crate::tags::assets_set_material as tag;
use crate::{Aabb, Color};

/// Triangles in one material. Fronts are counter-clockwise.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// One for each vertex.
    pub positions: Vec<Vec3>,
    /// One for each vertex, or none for flat shading.
    pub normals: Vec<Vec3>,
    /// One for each vertex, or none.
    pub uvs: Vec<Vec2>,
    /// One for each vertex, or none for white.
    pub colors: Vec<Color>,
    /// Three vertices for each triangle, or none to take the vertices in order.
    pub indices: Vec<u32>,
    /// Its material, or empty for the entity's.
    pub material: String,
}

fn bits<T: Copy, const N: usize>(items: &[T], floats: impl Fn(T) -> [f32; N]) -> Vec<u32> {
    items
        .iter()
        .flat_map(|&item| floats(item).map(f32::to_bits))
        .collect()
}

/// Makes a model of one or more meshes.
pub fn set_model(name: &str, parts: &[Mesh]) {
    let part = |mesh: &Mesh| host::MeshPart {
        positions: bits(&mesh.positions, Into::<[f32; 3]>::into),
        normals: bits(&mesh.normals, Into::<[f32; 3]>::into),
        uvs: bits(&mesh.uvs, Into::<[f32; 2]>::into),
        colors: bits(&mesh.colors, Color::to_array),
        indices: mesh.indices.clone(),
        material: mesh.material.clone(),
    };
    host::set_model(name, &parts.iter().map(part).collect::<Vec<_>>());
}

/// Releases a model that the game made.
pub fn remove_model(name: &str) {
    host::remove_model(name);
}

/// The bounds of any model.
pub fn model_bounds(name: &str) -> Option<Aabb> {
    host::model_bounds(name).map(Aabb::from)
}

/// The surface of a model.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Triangles {
    /// In the model's space.
    pub positions: Vec<Vec3>,
    /// The corners of each triangle, anticlockwise.
    pub indices: Vec<[u32; 3]>,
}

/// The triangles of any model, in its rest pose and at full detail.
pub fn model_triangles(name: &str) -> Option<Triangles> {
    let (positions, indices) = host::model_triangles(name)?;
    let position = |bits: &[u32; 3]| Vec3::from(bits.map(f32::from_bits));
    Some(Triangles {
        positions: positions.as_chunks().0.iter().map(position).collect(),
        indices: indices.as_chunks().0.to_vec(),
    })
}

/// A material to make. It starts as a material file's defaults.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is made until `set` is called"]
pub struct Material {
    texture: String,
    settings: Vec<u32>,
}

impl Material {
    /// White, opaque and lit at the vertices.
    pub fn new() -> Self {
        Self::default()
    }

    fn with(mut self, words: &[u32]) -> Self {
        self.settings.extend(words);
        self
    }

    /// Gives it a texture.
    pub fn texture(self, name: &str) -> Self {
        Self {
            texture: name.into(),
            ..self
        }
    }

    /// Multiplies its texels.
    pub fn albedo(self, color: Color) -> Self {
        self.with(&[tag::ALBEDO])
            .with(&color.to_array().map(f32::to_bits))
    }

    /// Lights each pixel, with a highlight of this strength and tightness (1 to 1024).
    pub fn blinn_phong(self, specular: f32, shininess: u32) -> Self {
        self.with(&[tag::SHADING, 1, tag::GLOSS, specular.to_bits(), shininess])
    }

    /// Lights it physically in a `linear` scene, with the sky, shadows and lights of
    /// [`effects`](crate::effects). Both numbers run from 0 to 1.
    pub fn pbr(self, metallic: f32, roughness: f32) -> Self {
        self.with(&[
            tag::SHADING,
            3,
            tag::SURFACE,
            metallic.to_bits(),
            roughness.to_bits(),
        ])
    }

    /// Has a PBR or unlit surface add its albedo times `strength`.
    pub fn emission(self, strength: f32) -> Self {
        self.with(&[tag::EMISSION, strength.to_bits()])
    }

    /// Draws it over whatever is nearer.
    pub fn on_top(self) -> Self {
        self.with(&[tag::ON_TOP])
    }

    /// Skips the light.
    pub fn unlit(self) -> Self {
        self.with(&[tag::SHADING, 2])
    }

    /// Mixes it with what lies behind, by its alpha.
    pub fn blend(self) -> Self {
        self.with(&[tag::ALPHA, 1, 0])
    }

    /// Adds its colour, times its alpha, to what lies behind, as a glow or a flame does.
    pub fn additive(self) -> Self {
        self.with(&[tag::ALPHA, 3, 0])
    }

    /// Drops the pixels whose alpha is below `cutoff`.
    pub fn cutout(self, cutoff: f32) -> Self {
        self.with(&[tag::ALPHA, 2, cutoff.to_bits()])
    }

    /// Draws back faces too.
    pub fn two_sided(self) -> Self {
        self.with(&[tag::TWO_SIDED])
    }

    /// Keeps its texels hard.
    pub fn nearest(self) -> Self {
        self.with(&[tag::NEAREST_FILTER])
    }

    /// Treats its texture as a sprite sheet.
    pub fn grid(self, columns: u32, rows: u32) -> Self {
        self.with(&[tag::GRID, columns, rows])
    }

    /// Makes it under a name.
    pub fn set(&self, name: &str) {
        host::set_material(name, &self.texture, &self.settings);
    }
}

/// Releases a material that the game made.
pub fn remove_material(name: &str) {
    host::remove_material(name);
}

/// A texture to make, of up to 4096 × 4096 pixels.
#[derive(Clone, Debug, Default)]
pub struct Texture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// `0xAARRGGBB`, top row first.
    pub pixels: Vec<u32>,
    /// Whether it repeats beyond its edges.
    pub tiling: bool,
    /// Whether smaller copies are used at a distance.
    pub mipmaps: bool,
}

impl Texture {
    /// A texture with the colour that `color` gives for each column and row.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let pixels = (0..width * height)
            .map(|at| color(at % width, at / width).to_argb())
            .collect();
        Self {
            width,
            height,
            pixels,
            ..Self::default()
        }
    }

    /// Makes it under a name.
    pub fn set(&self, name: &str) {
        let options = u32::from(self.tiling) | u32::from(self.mipmaps) << 1;
        host::set_texture(name, self.width, self.height, &self.pixels, options);
    }
}

/// Releases a texture that the game made.
pub fn remove_texture(name: &str) {
    host::remove_texture(name);
}

/// The size of any texture.
pub fn texture_size(name: &str) -> Option<UVec2> {
    host::texture_size(name).map(UVec2::from)
}
