//! Material files: how a surface looks.

use serde_json::Value as Json;

use crate::{
    asset::AssetKind,
    color::Color,
    error::FileErrors,
    field::{Field, Object},
    source,
    table::{Bool, COLOR, Choice, FRACTION, Integer, NAME, Number, Table, Text, record},
    texture::GRID,
};

const TAG: &str = "material/1";
const DEFAULT_CUTOFF: f32 = 0.5;
const TEXTURE: Text<String> = Text(|field| field.reference(AssetKind::Texture), NAME.1);

/// How light falls on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shading {
    /// Diffuse light, worked out at each vertex.
    #[default]
    Vertex,
    /// Diffuse light and a highlight, worked out at each pixel.
    BlinnPhong,
    /// Physically based, at each pixel, with the sky, lamps and shadows. It needs linear light.
    Pbr,
    /// The light is skipped.
    Unlit,
}

/// What a surface's alpha means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Alpha {
    /// It is ignored.
    #[default]
    Opaque,
    /// The surface is mixed in; depth is tested but not written.
    Blend,
    /// A pixel is dropped below this alpha, and otherwise opaque.
    Cutout(f32),
    /// The surface's colour times its alpha is added; depth is tested but not written.
    Add,
}

impl Alpha {
    /// Whether what lies behind shows through, so that the surface writes no depth and is drawn
    /// from back to front.
    #[inline]
    pub fn is_blended(self) -> bool {
        matches!(self, Self::Blend | Self::Add)
    }
}

/// How a texture is sampled between its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// The four nearest are mixed.
    #[default]
    Bilinear,
    /// The nearest is taken.
    Nearest,
}

record! {
    /// A material as its file describes it.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Material, const MATERIAL: MaterialKeys {
        /// Multiplies the texture.
        pub albedo: Color = COLOR, or Color::WHITE;
        /// The texture to show.
        pub texture: Option<String> = TEXTURE, optional;
        /// How it is lit.
        pub shading: Shading = Choice(&[
            ("vertex", Shading::Vertex), ("blinn-phong", Shading::BlinnPhong),
            ("pbr", Shading::Pbr), ("unlit", Shading::Unlit),
        ]), or Shading::default();
        /// Short for unlit shading.
        unlit: bool = Bool, or false;
        /// The highlight's strength; blinn-phong only.
        pub specular: f32 = FRACTION, or Material::DEFAULT_SPECULAR;
        /// The highlight's exponent; blinn-phong only.
        pub shininess: u32 = Integer(1, 1024), or Material::DEFAULT_SHININESS;
        /// 1 for bare metal; pbr only.
        pub metallic: f32 = FRACTION, or 0.0;
        /// Low is glossy; pbr only.
        pub roughness: f32 = Number::Within(0.04, 1.0), or Material::DEFAULT_ROUGHNESS;
        /// Adds the albedo times this; pbr and unlit only.
        pub emission: f32 = Number::Within(0.0, 1000.0), or 0.0;
        /// A texture of normals in tangent space, with green up; pbr only.
        pub normal_map: Option<String> = TEXTURE, optional;
        /// Multiplies the slopes of the normal map.
        pub normal_scale: f32 = Number::Within(-100.0, 100.0), or 1.0;
        /// Its blue multiplies metallic and its green roughness, both then 1 by default; pbr only.
        pub metallic_roughness_map: Option<String> = TEXTURE, optional;
        /// Its red is the share of the ambient light that arrives; pbr only.
        pub occlusion_map: Option<String> = TEXTURE, optional;
        /// How much the occlusion map counts.
        pub occlusion_strength: f32 = FRACTION, or 1.0;
        /// Light of its own, whatever the albedo; by default none, or white with a map; pbr only.
        pub emissive: Option<Color> = COLOR, optional;
        /// Multiplies the emissive colour; pbr only.
        pub emissive_map: Option<String> = TEXTURE, optional;
        /// Multiplies the emissive colour, in linear light.
        pub emissive_strength: f32 = Number::Within(0.0, 1000.0), or 1.0;
        /// What alpha does.
        pub alpha: Alpha = Choice(&[
            ("opaque", Alpha::Opaque), ("blend", Alpha::Blend),
            ("cutout", Alpha::Cutout(DEFAULT_CUTOFF)), ("add", Alpha::Add),
        ]), or Alpha::default();
        /// Pixels with less alpha are dropped; cutout only.
        cutoff: f32 = Number::Above(0.0, 1.0), or DEFAULT_CUTOFF;
        /// The faces that are not drawn.
        cull: bool = Choice(&[("back", false), ("none", true)]), or false;
        /// Whether back faces are drawn too.
        pub two_sided: bool;
        /// Use nearest for pixel art.
        pub filter: Filter = Choice(&[
            ("bilinear", Filter::Bilinear), ("nearest", Filter::Nearest),
        ]), or Filter::default();
        /// The columns and rows of a sprite sheet; by default the texture's.
        pub grid: Option<[u32; 2]> = GRID, optional;
    }
}

impl Material {
    /// The `specular` of a material that gives none.
    pub const DEFAULT_SPECULAR: f32 = 0.4;
    /// The `shininess` of a material that gives none.
    pub const DEFAULT_SHININESS: u32 = 32;
    /// The `roughness` of a material that gives none.
    pub const DEFAULT_ROUGHNESS: f32 = 0.6;

    /// Reads a material. `file` labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// The textures that it names.
    pub fn textures(&self) -> impl Iterator<Item = &str> {
        [
            &self.texture,
            &self.normal_map,
            &self.metallic_roughness_map,
            &self.occlusion_map,
            &self.emissive_map,
        ]
        .into_iter()
        .filter_map(Option::as_deref)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let root = MATERIAL.open_file(root, TAG)?;
        let shading = shading(root);
        if let Some(shading) = shading {
            refuse_unused(root, shading);
        }
        if MATERIAL.texture.given(root).is_none() {
            MATERIAL.grid.refuse(root, "needs a texture");
        }
        refuse_idle_factors(root);
        // A map says how rough and how metallic each point is, unless a factor lowers that.
        let has_map = MATERIAL.metallic_roughness_map.given(root).is_some();
        let factor = |is_given: bool, value| if has_map && !is_given { 1.0 } else { value };
        Some(Self {
            shading: shading.unwrap_or_default(),
            shininess: MATERIAL.shininess.value(root),
            albedo: MATERIAL.albedo.value(root),
            texture: MATERIAL.texture.value(root),
            specular: MATERIAL.specular.value(root),
            metallic: factor(
                MATERIAL.metallic.given(root).is_some(),
                MATERIAL.metallic.value(root),
            ),
            roughness: factor(
                MATERIAL.roughness.given(root).is_some(),
                MATERIAL.roughness.value(root),
            ),
            emission: MATERIAL.emission.value(root),
            normal_map: MATERIAL.normal_map.value(root),
            normal_scale: MATERIAL.normal_scale.value(root),
            metallic_roughness_map: MATERIAL.metallic_roughness_map.value(root),
            occlusion_map: MATERIAL.occlusion_map.value(root),
            occlusion_strength: MATERIAL.occlusion_strength.value(root),
            emissive: MATERIAL.emissive.value(root),
            emissive_map: MATERIAL.emissive_map.value(root),
            emissive_strength: MATERIAL.emissive_strength.value(root),
            alpha: alpha(root).unwrap_or_default(),
            two_sided: MATERIAL.cull.value(root),
            filter: MATERIAL.filter.value(root),
            grid: MATERIAL.grid.value(root),
        })
    }
}

pub(crate) fn schema() -> Json {
    MATERIAL.file_schema(TAG)
}

fn shading(root: Object<'_>) -> Option<Shading> {
    let unlit = MATERIAL
        .unlit
        .given(root)
        .and_then(|_| MATERIAL.unlit.read(root));
    if unlit == Some(true) && MATERIAL.shading.given(root).is_none() {
        return Some(Shading::Unlit);
    }
    let shading = MATERIAL.shading.read(root)?;
    if unlit.is_some_and(|unlit| unlit != (shading == Shading::Unlit)) {
        MATERIAL
            .unlit
            .refuse(root, "contradicts shading; remove one");
    }
    Some(shading)
}

/// Reports the keys that `shading` has no use for.
fn refuse_unused(root: Object<'_>, shading: Shading) {
    if shading != Shading::BlinnPhong {
        let msg = "needs \"shading\": \"blinn-phong\"";
        MATERIAL.specular.refuse(root, msg);
        MATERIAL.shininess.refuse(root, msg);
    }
    if shading != Shading::Pbr {
        let msg = "needs \"shading\": \"pbr\"";
        MATERIAL.metallic.refuse(root, msg);
        MATERIAL.roughness.refuse(root, msg);
        MATERIAL.normal_map.refuse(root, msg);
        MATERIAL.metallic_roughness_map.refuse(root, msg);
        MATERIAL.occlusion_map.refuse(root, msg);
        MATERIAL.emissive.refuse(root, msg);
        MATERIAL.emissive_map.refuse(root, msg);
    }
    if matches!(shading, Shading::Vertex | Shading::BlinnPhong) {
        let msg = "needs \"shading\": \"pbr\" or \"unlit\"";
        MATERIAL.emission.refuse(root, msg);
    }
}

/// Reports the factors that have nothing to multiply.
fn refuse_idle_factors(root: Object<'_>) {
    if MATERIAL.normal_map.given(root).is_none() {
        MATERIAL.normal_scale.refuse(root, "needs a normal_map");
    }
    if MATERIAL.occlusion_map.given(root).is_none() {
        MATERIAL
            .occlusion_strength
            .refuse(root, "needs an occlusion_map");
    }
    if MATERIAL.emissive.given(root).is_none() && MATERIAL.emissive_map.given(root).is_none() {
        MATERIAL
            .emissive_strength
            .refuse(root, "needs emissive or an emissive_map");
    }
}

fn alpha(root: Object<'_>) -> Option<Alpha> {
    match (MATERIAL.alpha.read(root)?, MATERIAL.cutoff.given(root)) {
        (Alpha::Cutout(_), _) => MATERIAL.cutoff.read(root).map(Alpha::Cutout),
        (_, Some(cutoff)) => cutoff.fail("needs \"alpha\": \"cutout\""),
        (alpha, None) => Some(alpha),
    }
}
