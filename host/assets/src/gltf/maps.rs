//! The maps that a model can be drawn without: normal, metallic-roughness and occlusion maps, and
//! emissive ones with UVs of their own.
//!
//! They are loaded after all other assets, into the room that is left. One that is damaged or does
//! not fit is left out with a warning, so none can stop a game.

use std::sync::Arc;

use gltf_json::{self as json, Index, texture::Info};
use serde::Deserialize;
use vitrine_format::{FileError, Filter, Location};

use super::{
    document::{Document, element},
    texture::Textures,
    uv_map::{UvMap, UvSets},
};
use crate::{
    Glow, Image, Material, Paint, SurfaceMap, SurfaceMaps, Texture, Wrap, assets::Builder,
    vector::narrow,
};

/// The greatest emissive strength, which half floats still hold.
const BRIGHTEST: f32 = 1e4;
/// The greatest scale of a normal map, far from where a normal's length would overflow.
const STEEPEST: f32 = 1e4;
/// Stands in for a metallic-roughness map. The factor beside one is mostly 1, which is all metal.
const NO_METAL: u32 = 0xff00_ff00;

/// A material that waits for its maps.
pub(crate) struct WantedMaps<'a> {
    pub(super) path: &'a str,
    pub(super) index: Index<json::Material>,
    pub(super) material: Arc<Material>,
    pub(super) uv_sets: UvSets,
    pub(super) has_metal_map: bool,
}

/// The light that a material gives off, unless that is none.
pub(super) fn emissive_color(source: &json::Material) -> Option<Paint> {
    let strength = (source.extensions.as_ref())
        .and_then(|all| all.emissive_strength.as_ref())
        .map_or(1.0, |it| it.emissive_strength.0);
    let [r, g, b] = (source.emissive_factor.0)
        .map(|channel| (channel.clamp(0.0, 1.0) * strength.clamp(0.0, BRIGHTEST)).max(0.0));
    ([r, g, b] != [0.0; 3]).then(|| Paint::from_linear([r, g, b, 1.0]))
}

/// A material's metallic-roughness map, unless its specular and glossiness take that one's place.
pub(super) fn metallic_roughness(source: &json::Material) -> Option<&Info> {
    let is_older =
        (source.extensions.as_ref()).is_some_and(|all| all.pbr_specular_glossiness.is_some());
    let map = &source.pbr_metallic_roughness.metallic_roughness_texture;
    map.as_ref().filter(|_| !is_older)
}

/// Gives the builder's waiting materials their maps.
pub(crate) fn add_maps(builder: &mut Builder<'_>) {
    let all = std::mem::take(&mut builder.wanted_maps);
    let texels = builder.budget.texels;
    let no_metal = Image {
        width: 1,
        height: 1,
        pixels: vec![NO_METAL],
    };
    let no_metal = Arc::new(Texture::new(no_metal, [Wrap::Clamp; 2], false));
    let no_metal = SurfaceMap::new(no_metal, Filter::Nearest);
    for wanted in all.chunk_by(|a, b| a.path == b.path) {
        if let Err(why) = add_to_file(builder, wanted, &no_metal) {
            let msg = format!("its materials' maps are ignored: {why}");
            warn(builder, wanted[0].path, msg);
        }
    }
    for wanted in all.iter().filter(|it| it.has_metal_map) {
        // Only a file that could not be read again has left this unset.
        wanted.material.set_maps(SurfaceMaps {
            metallic_roughness: Some(no_metal.clone()),
            ..SurfaceMaps::default()
        });
    }
    // A run keeps all of its texels.
    builder.budget.texels = texels;
}

fn warn(builder: &mut Builder<'_>, path: &str, msg: String) {
    (builder.warnings).add(|| FileError::new(path, Location::START, msg));
}

/// Reads a file again, since keeping it would take memory from the assets that a run needs.
fn add_to_file<'a>(
    builder: &mut Builder<'a>,
    materials: &[WantedMaps<'a>],
    no_metal: &SurfaceMap,
) -> Result<(), String> {
    let path = materials[0].path;
    let bytes = builder.project.files.get(path).unwrap_or_default();
    let before = builder.budget.bytes;
    let document = Document::parse(path, bytes, builder.project, &mut builder.budget)
        .inspect_err(|_| builder.budget.bytes = before)?;
    let mut loader = MapLoader {
        document: &document,
        builder,
        textures: Textures::default(),
        no_metal,
    };
    let added = document
        .read::<References>()
        .and_then(|all| materials.iter().try_for_each(|it| loader.add(it, &all)));
    builder.budget.free_bytes(document.held_bytes);
    added
}

/// What `gltf_json` drops: the `KHR_texture_transform` of normal and occlusion maps.
#[derive(Deserialize)]
struct References {
    materials: Vec<MaterialReferences>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MaterialReferences {
    normal_texture: Option<Info>,
    occlusion_texture: Option<Info>,
}

struct MapLoader<'l, 'a> {
    document: &'l Document<'a>,
    builder: &'l mut Builder<'a>,
    textures: Textures,
    no_metal: &'l SurfaceMap,
}

impl MapLoader<'_, '_> {
    fn add(&mut self, wanted: &WantedMaps<'_>, all: &References) -> Result<(), String> {
        let source = element(&self.document.root.materials, wanted.index, "materials")?;
        let own = element(
            &all.materials,
            Index::new(wanted.index.value() as u32),
            "materials",
        )?;
        let no_metal = self.no_metal;
        let mut map = |name: &str, info: &Info| self.map_or_warn(wanted, name, info);
        let scale = source.normal_texture.as_ref().map_or(1.0, |it| it.scale);
        let strength = (source.occlusion_texture.as_ref()).map_or(1.0, |it| it.strength.0);
        wanted.material.set_maps(SurfaceMaps {
            metallic_roughness: metallic_roughness(source).map(|info| {
                map("metallicRoughnessTexture", info).unwrap_or_else(|| no_metal.clone())
            }),
            normal: (own.normal_texture.as_ref()).and_then(|info| map("normalTexture", info)),
            normal_scale: scale.clamp(-STEEPEST, STEEPEST),
            occlusion: (own.occlusion_texture.as_ref())
                .and_then(|info| map("occlusionTexture", info)),
            occlusion_strength: strength.clamp(0.0, 1.0),
        });
        // Without its map the whole surface would shine.
        if let Some((color, info)) = emissive_color(source).zip(source.emissive_texture.as_ref())
            && UvMap::of(info) != wanted.uv_sets.first
            && let map @ Some(_) = map("emissiveTexture", info)
        {
            (wanted.material.glow).get_or_init(|| Arc::new(Glow { color, map }));
        }
        Ok(())
    }

    fn map_or_warn(
        &mut self,
        wanted: &WantedMaps<'_>,
        name: &str,
        info: &Info,
    ) -> Option<SurfaceMap> {
        let before = (self.builder.budget.texels, self.builder.budget.bytes);
        let why = match self.map(info, &wanted.uv_sets) {
            Ok(map) => return Some(map),
            Err(why) => why,
        };
        (self.builder.budget.texels, self.builder.budget.bytes) = before;
        let msg = format!("materials[{}]: its {name} is ignored: {why}", wanted.index);
        warn(self.builder, wanted.path, msg);
        None
    }

    fn map(
        &mut self,
        info: &Info,
        UvSets { first, second }: &UvSets,
    ) -> Result<SurfaceMap, String> {
        let own = UvMap::of(info);
        let (uses_second_uvs, transform) = if own == *first {
            (false, SurfaceMap::IDENTITY)
        } else if own.set == first.set && first.is_invertible() {
            (false, own.after(first).map(narrow))
        } else if Some(own.set) == *second {
            (true, own.rows.map(narrow))
        } else {
            return Err(format!(
                "a mesh keeps two sets of UVs, and TEXCOORD_{} is neither; give it another map's",
                own.set
            ));
        };
        let found = self.textures.get(self.document, self.builder, info.index)?;
        let (texture, filter) = found.ok_or("it has no PNG or JPEG image")?;
        Ok(SurfaceMap {
            texture,
            filter,
            uses_second_uvs,
            transform,
        })
    }
}
