//! Material files: how a surface looks.

use crate::{
    AssetKind, Color, FileErrors,
    field::{Field, Object},
    source, texture,
};

const FIELDS: &[&str] = &[
    "albedo",
    "texture",
    "shading",
    "unlit",
    "specular",
    "shininess",
    "metallic",
    "roughness",
    "emission",
    "alpha",
    "cutoff",
    "cull",
    "filter",
    "grid",
];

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

/// A material as its file describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Multiplies the texel.
    pub albedo: Color,
    /// The name of its texture.
    pub texture: Option<String>,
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
    /// A PBR or unlit surface adds its albedo times this.
    pub emission: f32,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn too.
    pub two_sided: bool,
    /// How its texture is sampled.
    pub filter: Filter,
    /// Columns and rows of sprites, in place of the texture's.
    pub grid: Option<[u32; 2]>,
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

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let root = root.tagged_root("material/1", FIELDS)?;
        let shading = shading(root);
        if shading.is_some_and(|shading| shading != Shading::BlinnPhong) {
            for key in ["specular", "shininess"] {
                root.refuse(key, "needs \"shading\": \"blinn-phong\"");
            }
        }
        if shading.is_some_and(|shading| shading != Shading::Pbr) {
            for key in ["metallic", "roughness"] {
                root.refuse(key, "needs \"shading\": \"pbr\"");
            }
        }
        if matches!(shading, Some(Shading::Vertex | Shading::BlinnPhong)) {
            root.refuse("emission", "needs \"shading\": \"pbr\" or \"unlit\"");
        }
        let within = |key: &str, least: f32, most: f32| {
            let wanted = format!("from {least} to {most}");
            let holds = |value: f32| (least..=most).contains(&value);
            root.get(key)?.number_where(&wanted, holds)
        };
        if root.text("texture").is_none() {
            root.refuse("grid", "needs a texture");
        }
        let culls = [("back", false), ("none", true)];
        let filters = [("bilinear", Filter::Bilinear), ("nearest", Filter::Nearest)];
        let texture = root.text("texture");
        let shininess = root
            .get("shininess")
            .and_then(|field| field.integer(1..=1024));
        Some(Self {
            albedo: root
                .text("albedo")
                .and_then(Field::parse)
                .unwrap_or(Color::WHITE),
            texture: texture.and_then(|field| field.reference(AssetKind::Texture)),
            shading: shading.unwrap_or_default(),
            specular: root
                .get("specular")
                .and_then(Field::fraction)
                .unwrap_or(Self::DEFAULT_SPECULAR),
            shininess: shininess.unwrap_or(Self::DEFAULT_SHININESS),
            metallic: within("metallic", 0.0, 1.0).unwrap_or(0.0),
            roughness: within("roughness", 0.04, 1.0).unwrap_or(Self::DEFAULT_ROUGHNESS),
            emission: within("emission", 0.0, 1000.0).unwrap_or(0.0),
            alpha: alpha(root).unwrap_or_default(),
            two_sided: root
                .text("cull")
                .and_then(|field| field.choice(&culls))
                .unwrap_or(false),
            filter: root
                .text("filter")
                .and_then(|field| field.choice(&filters))
                .unwrap_or_default(),
            grid: root.get("grid").and_then(texture::grid),
        })
    }
}

fn shading(root: Object<'_>) -> Option<Shading> {
    let unlit = root.get("unlit").and_then(Field::bool);
    let Some(field) = root.text("shading") else {
        return Some(if unlit == Some(true) {
            Shading::Unlit
        } else {
            Shading::Vertex
        });
    };
    let shading = field.choice(&[
        ("vertex", Shading::Vertex),
        ("blinn-phong", Shading::BlinnPhong),
        ("pbr", Shading::Pbr),
        ("unlit", Shading::Unlit),
    ])?;
    if unlit.is_some_and(|unlit| unlit != (shading == Shading::Unlit)) {
        root.refuse("unlit", "contradicts shading; remove one");
    }
    Some(shading)
}

fn alpha(root: Object<'_>) -> Option<Alpha> {
    let modes = [
        ("opaque", Alpha::Opaque),
        ("blend", Alpha::Blend),
        ("cutout", Alpha::Cutout(0.5)),
    ];
    let alpha = root
        .text("alpha")
        .map_or(Some(Alpha::Opaque), |field| field.choice(&modes))?;
    match (alpha, root.get("cutoff")) {
        (_, None) => Some(alpha),
        (Alpha::Cutout(_), Some(field)) => field.positive_up_to(1.0).map(Alpha::Cutout),
        (_, Some(field)) => field.fail("needs \"alpha\": \"cutout\""),
    }
}
