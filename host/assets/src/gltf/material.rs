//! A file's materials. Their base colour and emissive textures are loaded with them, and their
//! other maps later, by [`maps`](super::maps).

use std::{collections::BTreeMap, sync::Arc};

use gltf_json::{self as json, Index, material::AlphaMode, validation::Checked::Valid};
use vitrine_format::{Alpha, Filter, Shading};

use super::{
    Loader,
    document::element,
    maps::{WantedMaps, emissive_color, metallic_roughness},
    texture::Textures,
    uv_map::{UvMap, UvSets},
};
use crate::{Glow, Material, Paint, SurfaceMap, Texture, vector::narrow};

/// What has been built for one file, by index.
#[derive(Default)]
pub(super) struct Materials {
    materials: BTreeMap<usize, (Arc<Material>, UvSets)>,
    textures: Textures,
}

impl Loader<'_, '_> {
    pub(super) fn material(
        &mut self,
        index: Index<json::Material>,
    ) -> Result<(Arc<Material>, UvSets), String> {
        if let Some(known) = self.materials.materials.get(&index.value()) {
            return Ok(known.clone());
        }
        let source = element(&self.document.root.materials, index, "materials")?;
        let extensions = source.extensions.as_ref();
        let base = &source.pbr_metallic_roughness;
        let older = extensions.and_then(|all| all.pbr_specular_glossiness.as_ref());
        let (factor, info) = match older {
            Some(older) => (older.diffuse_factor.0, &older.diffuse_texture),
            None => (base.base_color_factor.0, &base.base_color_texture),
        };
        let (metallic, roughness) = match older {
            Some(older) => (0.0, 1.0 - older.glossiness_factor.0),
            None => (base.metallic_factor.0, base.roughness_factor.0),
        };
        let is_unlit = extensions.is_some_and(|all| all.unlit.is_some());
        let mut material = Material {
            albedo: Paint::from_linear(narrow(
                factor.map(|channel| f64::from(channel).clamp(0.0, 1.0)),
            )),
            shading: if is_unlit {
                Shading::Unlit
            } else {
                Shading::Pbr
            },
            metallic: metallic.clamp(0.0, 1.0),
            roughness: roughness.clamp(0.04, 1.0),
            alpha: match source.alpha_mode {
                Valid(AlphaMode::Opaque) => Alpha::Opaque,
                Valid(AlphaMode::Blend) => Alpha::Blend,
                Valid(AlphaMode::Mask) => match source.alpha_cutoff.unwrap_or_default().0 {
                    ..=0.0 => Alpha::Opaque,
                    // Any cutoff above 1 hides everything.
                    cutoff => Alpha::Cutout(cutoff.min(2.0)),
                },
                _ => return Err(format!("materials[{index}]: its alphaMode is unknown")),
            },
            two_sided: source.double_sided,
            ..Material::default()
        };
        let mut uv_map = info.as_ref().map(UvMap::of);
        if let Some(info) = info
            && let Some((texture, filter)) = self.texture(info.index)?
        {
            material.texture = Some(texture);
            material.filter = filter;
        }
        let mut late_sets = Vec::new();
        if !is_unlit {
            late_sets.extend(source.normal_texture.as_ref().map(|it| it.tex_coord));
            late_sets.extend(metallic_roughness(source).map(|it| UvMap::of(it).set));
            late_sets.extend(source.occlusion_texture.as_ref().map(|it| it.tex_coord));
            late_sets.extend(self.add_glow(source, &mut material, &mut uv_map)?);
        }
        let first = uv_map.unwrap_or_default();
        let needs_its_own = |set: &u32| *set != first.set || !first.is_invertible();
        let second = late_sets.iter().copied().find(needs_its_own);
        let built = (Arc::new(material), UvSets { first, second });
        if !late_sets.is_empty() {
            self.builder.wanted_maps.push(WantedMaps {
                path: self.document.path,
                index,
                material: built.0.clone(),
                uv_sets: built.1,
                has_metal_map: metallic_roughness(source).is_some(),
            });
        }
        self.materials
            .materials
            .insert(index.value(), built.clone());
        Ok(built)
    }

    /// `uv_map` holds the mesh's first UVs, if the base colour has a texture. A glow whose map has
    /// other UVs is left for later, and its set is returned.
    fn add_glow(
        &mut self,
        source: &json::Material,
        material: &mut Material,
        uv_map: &mut Option<UvMap>,
    ) -> Result<Option<u32>, String> {
        let Some(color) = emissive_color(source) else {
            return Ok(None);
        };
        let mut map = None;
        if let Some(info) = &source.emissive_texture {
            let own = UvMap::of(info);
            if *uv_map.get_or_insert(own) != own {
                return Ok(Some(own.set));
            }
            let Some((texture, filter)) = self.texture(info.index)? else {
                return Ok(None);
            };
            map = Some(SurfaceMap::new(texture, filter));
        }
        material.glow = Arc::new(Glow { color, map }).into();
        Ok(None)
    }

    fn texture(
        &mut self,
        index: Index<json::Texture>,
    ) -> Result<Option<(Arc<Texture>, Filter)>, String> {
        let found = (self.materials.textures).get(self.document, self.builder, index)?;
        if found.is_none() {
            self.warnings
                .insert("a texture has no PNG or JPEG image, so it is left out");
        }
        Ok(found)
    }
}
