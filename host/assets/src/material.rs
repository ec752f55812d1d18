//! Materials with their textures looked up.

use std::sync::Arc;

use vitrine_format::{self as format, Alpha, Filter, Shading};

use crate::{Paint, Texture};

/// How a surface looks. The default is opaque white, lit at each vertex.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the texel.
    pub albedo: Paint,
    /// Without one, every texel is white.
    pub texture: Option<Arc<Texture>>,
    /// How light falls on it.
    pub shading: Shading,
    /// The strength of a Blinn-Phong highlight, from 0 to 1.
    pub specular: f32,
    /// The exponent of a Blinn-Phong highlight, from 1 to 1024.
    pub shininess: u32,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn too.
    pub two_sided: bool,
    /// How its texture is sampled.
    pub filter: Filter,
    /// Columns and rows of sprites: its own, or else its texture's.
    pub grid: [u32; 2],
}

impl Default for Material {
    fn default() -> Self {
        Self {
            albedo: Paint::WHITE,
            texture: None,
            shading: Shading::Vertex,
            specular: format::Material::DEFAULT_SPECULAR,
            shininess: format::Material::DEFAULT_SHININESS,
            alpha: Alpha::Opaque,
            two_sided: false,
            filter: Filter::Bilinear,
            grid: [1, 1],
        }
    }
}

impl Material {
    pub(crate) fn from_file(file: &format::Material, texture: Option<&Arc<Texture>>) -> Self {
        Self {
            albedo: Paint::from_srgb(file.albedo),
            texture: texture.cloned(),
            shading: file.shading,
            specular: file.specular,
            shininess: file.shininess,
            alpha: file.alpha,
            two_sided: file.two_sided,
            filter: file.filter,
            grid: file
                .grid
                .or(texture.map(|texture| texture.grid))
                .unwrap_or([1, 1]),
        }
    }
}
