//! A file's textures.

use std::{collections::BTreeMap, sync::Arc};

use gltf_json::{
    self as json, Index,
    texture::{MagFilter, MinFilter, Sampler, WrappingMode},
    validation::Checked::{self, Valid},
};
use vitrine_format::{Filter, Hash, quote};

use super::{
    document::{Document, element},
    uri::Resource,
};
use crate::{Texture, Wrap, assets::Builder, texture::Sampling};

/// What `gltf_json` gives a texture without a `source`.
const NO_SOURCE: usize = u32::MAX as usize;

/// What has been decoded for one file, by the index of its image.
#[derive(Default)]
pub(super) struct Textures(BTreeMap<(usize, Sampling), Arc<Texture>>);

impl Textures {
    /// `None` for a texture that has only an image of another format.
    pub fn get(
        &mut self,
        document: &Document<'_>,
        builder: &mut Builder<'_>,
        index: Index<json::Texture>,
    ) -> Result<Option<(Arc<Texture>, Filter)>, String> {
        let root = &document.root;
        let json::Texture {
            sampler, source, ..
        } = element(&root.textures, index, "textures")?;
        if source.value() == NO_SOURCE {
            return Ok(None);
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
        if let Some(known) = self.0.get(&key) {
            return Ok(Some((known.clone(), filter)));
        }
        let image = element(&root.images, *source, "images")?;
        let texture = decode(document, builder, image, sampling)
            .map_err(|msg| format!("images[{source}]: {msg}"))?;
        self.0.insert(key, texture.clone());
        Ok(Some((texture, filter)))
    }
}

fn decode(
    document: &Document<'_>,
    builder: &mut Builder<'_>,
    image: &json::Image,
    sampling: Sampling,
) -> Result<Arc<Texture>, String> {
    let Resource { path, bytes } = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => document.resource(uri)?,
        (None, Some(view)) => Resource {
            path: None,
            bytes: document.view(view)?.0.into(),
        },
        (None, None) => return Err("has neither a uri nor a bufferView".into()),
    };
    let (cache, budget) = (&mut builder.cache, &mut builder.budget);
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

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}
