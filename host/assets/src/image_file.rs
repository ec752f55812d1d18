//! A PNG or JPEG file, measured before it is decoded. Its content tells which it is.

use crate::{
    Image, ImageError,
    budget::{Budget, area},
    image::png_size,
    jpeg,
};

const STEPS_TO_DECODE_A_TEXEL: u64 = 3;
/// What a decoder holds beside the image: an interlaced PNG's samples, or a JPEG's coefficients,
/// planes and samples.
const BYTES_TO_DECODE_A_PNG_TEXEL: u64 = 4;
const BYTES_TO_DECODE_A_JPEG_TEXEL: u64 = 16;

pub(crate) struct ImageFile<'a> {
    bytes: &'a [u8],
    pub texels: u64,
}

impl Image {
    /// The width and height in the header of a PNG or JPEG file.
    ///
    /// # Errors
    /// If it is neither, or its size is refused.
    pub fn size_in(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
        if jpeg::is_jpeg(bytes) {
            jpeg::size(bytes)
        } else {
            png_size(bytes)
        }
    }

    /// Decodes a PNG or JPEG file of any size that is allowed.
    ///
    /// # Errors
    /// If it is damaged, or its size is refused.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        if jpeg::is_jpeg(bytes) {
            jpeg::decode(bytes)
        } else {
            Self::decode_png(bytes, u64::MAX)
        }
    }
}

impl<'a> ImageFile<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        let size = Image::size_in(bytes);
        let texels = area(size.map_err(|error| error.to_string())?);
        Ok(Self { bytes, texels })
    }

    /// Pays for the work. The image's own memory is the caller's to take.
    pub fn decode(&self, budget: &mut Budget) -> Result<Image, String> {
        let Self { bytes, texels } = *self;
        budget.work(texels * STEPS_TO_DECODE_A_TEXEL)?;
        let image = if jpeg::is_jpeg(bytes) {
            budget.work(texels * jpeg::most_scans(bytes) / 2)?;
            budget.expect_bytes(texels * BYTES_TO_DECODE_A_JPEG_TEXEL)?;
            jpeg::decode(bytes)
        } else {
            budget.expect_bytes(texels * BYTES_TO_DECODE_A_PNG_TEXEL)?;
            Image::decode_png(bytes, texels)
        };
        image.map_err(|error| error.to_string())
    }
}
