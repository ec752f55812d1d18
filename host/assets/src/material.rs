//! Materials with their textures looked up.

use std::sync::{Arc, OnceLock};

use vitrine_format::{self as format, Alpha, Color, Filter, Shading};

use crate::{Paint, Texture};

/// How a surface looks. The default is opaque white, lit at each vertex.
///
/// `glow` and `maps` can be set once it is shared, since a glTF file's maps are loaded after all
/// other assets. Nothing sets them after that.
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
    pub glow: OnceLock<Arc<Glow>>,
    /// What varies across a PBR surface, apart from its colour. A splat has none.
    pub maps: OnceLock<Arc<SurfaceMaps>>,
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
    /// Multiplies the colour. It is in sRGB.
    pub map: Option<SurfaceMap>,
}

/// A texture, and how it lies on a mesh. Its alpha is ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct SurfaceMap {
    /// The texture.
    pub texture: Arc<Texture>,
    /// How it is sampled.
    pub filter: Filter,
    /// Whether it takes the mesh's second UVs, where the mesh has them.
    pub uses_second_uvs: bool,
    /// The rows of the matrix that takes (u, v, 1) to a place in the texture.
    pub transform: [[f32; 3]; 2],
}

impl SurfaceMap {
    /// The [`transform`](Self::transform) that changes nothing.
    pub const IDENTITY: [[f32; 3]; 2] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

    /// A map that lies as its material's texture does.
    pub fn new(texture: Arc<Texture>, filter: Filter) -> Self {
        Self {
            texture,
            filter,
            uses_second_uvs: false,
            transform: Self::IDENTITY,
        }
    }
}

/// The maps of a PBR surface that hold numbers and not colours, so they are read as they are stored.
#[derive(Clone, Debug, PartialEq)]
pub struct SurfaceMaps {
    /// Normals, with red to the texture's right, green to its top and blue out of the surface.
    pub normal: Option<SurfaceMap>,
    /// Multiplies the red and green parts of those normals.
    pub normal_scale: f32,
    /// Its blue multiplies the material's `metallic`, and its green the `roughness`.
    pub metallic_roughness: Option<SurfaceMap>,
    /// Its red is the share of the ambient light that arrives.
    pub occlusion: Option<SurfaceMap>,
    /// How much the occlusion counts, from 0 to 1.
    pub occlusion_strength: f32,
}

impl Default for SurfaceMaps {
    fn default() -> Self {
        Self {
            normal: None,
            normal_scale: 1.0,
            metallic_roughness: None,
            occlusion: None,
            occlusion_strength: 1.0,
        }
    }
}

impl SurfaceMaps {
    /// The normal, metallic-roughness and occlusion maps.
    pub fn all(&self) -> [Option<&SurfaceMap>; 3] {
        [&self.normal, &self.metallic_roughness, &self.occlusion].map(Option::as_ref)
    }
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
            glow: OnceLock::new(),
            maps: OnceLock::new(),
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
    /// Whether one of its maps takes a mesh's second UVs.
    pub fn uses_second_uvs(&self) -> bool {
        let glow = self.glow.get().and_then(|glow| glow.map.as_ref());
        let maps = self.maps.get().map(|maps| maps.all()).unwrap_or_default();
        (maps.into_iter().chain([glow]).flatten()).any(|map| map.uses_second_uvs)
    }

    /// Sets `maps`, unless there are none.
    pub(crate) fn set_maps(&self, maps: SurfaceMaps) {
        if maps.all().iter().any(Option::is_some) {
            self.maps.get_or_init(|| Arc::new(maps));
        }
    }

    /// `find` gives the texture of a name.
    pub(crate) fn from_file<'a>(
        file: &format::Material,
        find: impl Fn(&str) -> Option<&'a Arc<Texture>>,
    ) -> Self {
        let texture = file.texture.as_deref().and_then(&find);
        let map = |name: &Option<String>| {
            Some(SurfaceMap::new(
                find(name.as_deref()?)?.clone(),
                file.filter,
            ))
        };
        let material = Self {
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
        };
        material.set_maps(SurfaceMaps {
            normal: map(&file.normal_map),
            normal_scale: file.normal_scale,
            metallic_roughness: map(&file.metallic_roughness_map),
            occlusion: map(&file.occlusion_map),
            occlusion_strength: file.occlusion_strength,
        });
        let map = map(&file.emissive_map);
        if let Some(color) = file.emissive.or(map.as_ref().map(|_| Color::WHITE)) {
            let [r, g, b, _] =
                (Paint::from_srgb(color).linear).map(|it| it * file.emissive_strength);
            let color = Paint::from_linear([r, g, b, 1.0]);
            material.glow.get_or_init(|| Arc::new(Glow { color, map }));
        }
        material
    }
}
