//! A file's materials and their base colour and emissive textures.

use std::{collections::BTreeMap, sync::Arc};

use gltf_json::{
    self as json, Index,
    material::AlphaMode,
    texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode},
    validation::Checked::{self, Valid},
};
use vitrine_format::{Alpha, Filter, Hash, Shading, quote};
use vitrine_math::{cos, sin};

use super::{Loader, document::element, uri::Resource};
use crate::{Glow, Material, Paint, Texture, Wrap, texture::Sampling, vector::narrow};

/// What `gltf_json` gives a texture without a `source`.
const NO_SOURCE: usize = u32::MAX as usize;

/// The greatest emissive strength, which half floats still hold.
const BRIGHTEST: f32 = 1e4;

/// What has been built for one file, by index.
#[derive(Default)]
pub(super) struct Materials {
    materials: BTreeMap<usize, (Arc<Material>, UvMap)>,
    images: BTreeMap<(usize, Sampling), Arc<Texture>>,
}

/// Which texture coordinates a material uses, and their `KHR_texture_transform`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct UvMap {
    pub set: u32,
    rows: [[f64; 3]; 2],
}

impl Default for UvMap {
    fn default() -> Self {
        Self {
            set: 0,
            rows: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
        }
    }
}

impl UvMap {
    fn of(info: &Info) -> Self {
        let Some(transform) = info
            .extensions
            .as_ref()
            .and_then(|all| all.texture_transform.as_ref())
        else {
            return Self {
                set: info.tex_coord,
                ..Self::default()
            };
        };
        let angle = f64::from(transform.rotation.0);
        let (sine, cosine) = (sin(angle), cos(angle));
        let ([x, y], [wide, tall]) = (
            transform.offset.0.map(f64::from),
            transform.scale.0.map(f64::from),
        );
        Self {
            set: transform.tex_coord.unwrap_or(info.tex_coord),
            rows: [
                [cosine * wide, sine * tall, x],
                [-sine * wide, cosine * tall, y],
            ],
        }
    }

    pub fn apply(&self, [u, v]: [f64; 2]) -> [f64; 2] {
        self.rows.map(|row| row[0] * u + row[1] * v + row[2])
    }
}

impl Loader<'_, '_> {
    pub(super) fn material(
        &mut self,
        index: Index<json::Material>,
    ) -> Result<(Arc<Material>, UvMap), String> {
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
            // The map is not read, and the factor beside one is mostly 1: all metal.
            None if base.metallic_roughness_texture.is_some() => (0.0, base.roughness_factor.0),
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
        if let Some(info) = info {
            (material.texture, material.filter) = self.texture(info.index)?;
        }
        if !is_unlit {
            self.add_glow(source, &mut material, &mut uv_map)?;
        }
        let built = (Arc::new(material), uv_map.unwrap_or_default());
        self.materials
            .materials
            .insert(index.value(), built.clone());
        Ok(built)
    }

    /// A mesh has one set of UVs, which `uv_map` holds if the base colour has a texture.
    fn add_glow(
        &mut self,
        source: &json::Material,
        material: &mut Material,
        uv_map: &mut Option<UvMap>,
    ) -> Result<(), String> {
        let strength = (source.extensions.as_ref())
            .and_then(|all| all.emissive_strength.as_ref())
            .map_or(1.0, |it| it.emissive_strength.0);
        let [r, g, b] = source
            .emissive_factor
            .0
            .map(|channel| (channel.clamp(0.0, 1.0) * strength.clamp(0.0, BRIGHTEST)).max(0.0));
        if [r, g, b] == [0.0; 3] {
            return Ok(());
        }
        let mut map = None;
        if let Some(info) = &source.emissive_texture {
            if *uv_map.get_or_insert(UvMap::of(info)) != UvMap::of(info) {
                self.warnings.insert("an emissive texture has other UVs than the base colour's, so its light is left out");
                return Ok(());
            }
            let (Some(texture), filter) = self.texture(info.index)? else {
                return Ok(());
            };
            map = Some(texture);
            if material.texture.is_none() {
                material.filter = filter;
            }
        }
        let color = Paint::from_linear([r, g, b, 1.0]);
        material.glow = Some(Arc::new(Glow { color, map }));
        Ok(())
    }

    fn texture(
        &mut self,
        index: Index<json::Texture>,
    ) -> Result<(Option<Arc<Texture>>, Filter), String> {
        let root = &self.document.root;
        let json::Texture {
            sampler, source, ..
        } = element(&root.textures, index, "textures")?;
        if source.value() == NO_SOURCE {
            self.warnings
                .insert("a texture has no PNG or JPEG image, so it is left out");
            return Ok((None, Filter::Bilinear));
        }
        let default = Sampler::default();
        let sampler = sampler.map_or(Ok(&default), |index| {
            element(&root.samplers, index, "samplers")
        })?;
        let filter = match sampler.mag_filter {
            Some(Valid(MagFilter::Nearest)) => Filter::Nearest,
            _ => Filter::Bilinear,
        };
        let sampling = Sampling {
            wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
            mipmaps: !matches!(
                sampler.min_filter,
                Some(Valid(MinFilter::Nearest | MinFilter::Linear))
            ),
        };
        let key = (source.value(), sampling);
        if !self.materials.images.contains_key(&key) {
            let image = element(&root.images, *source, "images")?;
            let texture = self
                .image(image, sampling)
                .map_err(|msg| format!("images[{source}]: {msg}"))?;
            self.materials.images.insert(key, texture);
        }
        Ok((self.materials.images.get(&key).cloned(), filter))
    }

    fn image(&mut self, image: &json::Image, sampling: Sampling) -> Result<Arc<Texture>, String> {
        let Resource { path, bytes } = match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self.document.resource(uri)?,
            (None, Some(view)) => Resource {
                path: None,
                bytes: self.document.view(view)?.0.into(),
            },
            (None, None) => return Err("has neither a uri nor a bufferView".into()),
        };
        let (cache, budget) = (&mut self.builder.cache, &mut self.builder.budget);
        match path {
            Some(path) => cache
                .get(&path, &bytes, sampling, budget)
                .map_err(|msg| format!("{}: {msg}", quote(&path))),
            // The models of a kit often embed the same image. No path has a colon.
            None => {
                budget.work(bytes.len() as u64)?;
                cache.get(&format!(":{}", Hash::of(&bytes)), &bytes, sampling, budget)
            }
        }
    }
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
