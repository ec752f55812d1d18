//! Image files, decoded once however often they are used.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use vitrine_format::{Project, quote};

use crate::{
    Image, ImageError, Texture, Wrap,
    budget::{Budget, OverBudget, area},
    image::png_size,
    jpeg,
};

const STEPS_TO_DECODE_A_TEXEL: u64 = 3;
pub(super) const STEPS_TO_HALVE_A_TEXEL: u64 = 2;

/// How an image becomes a texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sampling {
    pub wrap: [Wrap; 2],
    pub mipmaps: bool,
}

impl Sampling {
    pub const CLAMPED: Self = Self {
        wrap: [Wrap::Clamp; 2],
        mipmaps: true,
    };
}

/// Textures that are one image each. Many models of a kit share one.
#[derive(Default)]
pub(crate) struct TextureCache(BTreeMap<(String, Sampling), Arc<Texture>>);

impl TextureCache {
    /// The texture of a PNG or JPEG file. Equal keys must mean equal bytes.
    pub fn get(
        &mut self,
        key: &str,
        bytes: &[u8],
        sampling: Sampling,
        budget: &mut Budget,
    ) -> Result<Arc<Texture>, String> {
        let key = (key.to_owned(), sampling);
        if let Some(texture) = self.0.get(&key) {
            return Ok(texture.clone());
        }
        budget.work(bytes.len() as u64)?;
        let is_jpeg = jpeg::is_jpeg(bytes);
        let size = if is_jpeg {
            jpeg::size(bytes)
        } else {
            png_size(bytes)
        };
        let texels = area(size.map_err(message)?);
        let scans = if is_jpeg { jpeg::most_scans(bytes) } else { 0 };
        budget.take_texels(texels)?;
        budget.work(
            texels * (STEPS_TO_DECODE_A_TEXEL + STEPS_TO_HALVE_A_TEXEL) + texels * scans / 2,
        )?;
        let image = if is_jpeg {
            jpeg::decode(bytes)
        } else {
            Image::decode_png(bytes, texels)
        };
        let texture = Arc::new(Texture::new(
            image.map_err(message)?,
            sampling.wrap,
            sampling.mipmaps,
        ));
        self.0.insert(key, texture.clone());
        Ok(texture)
    }
}

/// The PNG files that layers paint. They are dropped after painting, so they have an allowance of
/// their own, as large as the textures'.
pub(crate) struct SourceImages<'a> {
    project: &'a Project,
    images: BTreeMap<String, Rc<Image>>,
    texels: u64,
}

impl<'a> SourceImages<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self {
            project,
            images: BTreeMap::new(),
            texels: 0,
        }
    }

    /// The image at `path` in the assets folder.
    pub(super) fn get(&mut self, path: &str, budget: &mut Budget) -> Result<Rc<Image>, String> {
        let path = format!("{}/{path}", self.project.manifest.assets);
        if let Some(image) = self.images.get(&path) {
            return Ok(image.clone());
        }
        let bytes = self.project.files.get(&path).ok_or_else(|| {
            format!(
                "there is no file {}; a layer's path starts in the assets folder",
                quote(&path)
            )
        })?;
        let in_file = |error| format!("{}: {error}", quote(&path));
        let texels = area(png_size(bytes).map_err(in_file)?);
        if self.texels + texels > budget.limits.texels {
            return Err(OverBudget::Texels(budget.limits.texels).into());
        }
        budget.work(bytes.len() as u64 + texels * STEPS_TO_DECODE_A_TEXEL)?;
        let image = Rc::new(Image::decode_png(bytes, texels).map_err(in_file)?);
        self.texels += texels;
        self.images.insert(path, image.clone());
        Ok(image)
    }
}

fn message(error: ImageError) -> String {
    error.to_string()
}
