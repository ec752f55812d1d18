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
    /// How much of a metal a PBR surface is, from 0 to 1.
    pub metallic: f32,
    /// How rough a PBR surface is, from 0.04 to 1.
    pub roughness: f32,
    /// A PBR or unlit surface adds its untextured colour times this.
    pub emission: f32,
    /// Light of its own, whatever its colour.
    pub glow: Option<Arc<Glow>>,
    /// Layers that take the place of the texture and the roughness.
    pub splat: Option<Arc<Splat>>,
    /// Whether it neither tests nor writes depth.
    pub on_top: bool,
    /// Whether fog and air tint it. Only an unlit material may go without.
    pub fogged: bool,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn too.
    pub two_sided: bool,
    /// How its texture is sampled.
    pub filter: Filter,
    /// Columns and rows of sprites: its own, or else its texture's.
    pub grid: [u32; 2],
}

/// Light that a surface gives off. It lights nothing else.
#[derive(Clone, Debug, PartialEq)]
pub struct Glow {
    /// Its colour, which may be brighter than 1.
    pub color: Paint,
    /// Multiplies the colour. It has the UVs and the filter of its material's texture.
    pub map: Option<Arc<Texture>>,
}

/// Four textures that lie flat in the world, mixed by a map over a mesh's UVs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Splat {
    /// The layers' weights as red, green, blue and alpha, read as they are stored. Without it, or
    /// where all are 0, only the first layer shows.
    pub map: Option<Arc<Texture>>,
    /// How the map is sampled. The layers use their material's filter.
    pub map_filter: Filter,
    /// The layers.
    pub layers: [SplatLayer; 4],
}

/// One layer of a [`Splat`].
#[derive(Clone, Debug, PartialEq)]
pub struct SplatLayer {
    /// It repeats, whatever its own wrapping. Without one the layer is white.
    pub texture: Option<Arc<Texture>>,
    /// The length in the world after which it repeats.
    pub repeat: f32,
    /// How rough it is.
    pub roughness: f32,
}

impl Default for SplatLayer {
    fn default() -> Self {
        Self {
            texture: None,
            repeat: 8.0,
            roughness: 0.9,
        }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            albedo: Paint::WHITE,
            texture: None,
            shading: Shading::Vertex,
            specular: format::Material::DEFAULT_SPECULAR,
            shininess: format::Material::DEFAULT_SHININESS,
            metallic: 0.0,
            roughness: format::Material::DEFAULT_ROUGHNESS,
            emission: 0.0,
            glow: None,
            splat: None,
            on_top: false,
            fogged: true,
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
            metallic: file.metallic,
            roughness: file.roughness,
            emission: file.emission,
            alpha: file.alpha,
            two_sided: file.two_sided,
            filter: file.filter,
            grid: file
                .grid
                .or(texture.map(|texture| texture.grid))
                .unwrap_or([1, 1]),
            ..Self::default()
        }
    }
}
