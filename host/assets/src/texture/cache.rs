//! Image files, decoded once however often they are used.

use std::{collections::BTreeMap, rc::Rc, sync::Arc};

use vitrine_format::{Project, quote};

use crate::{
    Image, Texture, Wrap,
    budget::{Budget, OverBudget},
    image_file::ImageFile,
};

const PIXEL_BYTES: u64 = 4;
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
        let file = ImageFile::open(bytes)?;
        budget.take_texels(file.texels)?;
        budget.work(file.texels * STEPS_TO_HALVE_A_TEXEL)?;
        let image = file.decode(budget)?;
        let texture = Arc::new(Texture::new(image, sampling.wrap, sampling.mipmaps));
        self.0.insert(key, texture.clone());
        Ok(texture)
    }
}

/// The image files that layers paint. They are dropped after painting, so they have an allowance of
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
        budget.work(bytes.len() as u64)?;
        let file = ImageFile::open(bytes).map_err(in_file)?;
        if self.texels + file.texels > budget.limits.texels {
            return Err(OverBudget::Texels(budget.limits.texels).into());
        }
        budget.take_bytes(file.texels * PIXEL_BYTES)?;
        self.texels += file.texels;
        let image = Rc::new(file.decode(budget).map_err(in_file)?);
        self.images.insert(path, image.clone());
        Ok(image)
    }

    /// Drops the images, and gives their memory back.
    pub fn free(self, budget: &mut Budget) {
        budget.free_bytes(self.texels * PIXEL_BYTES);
    }
}
