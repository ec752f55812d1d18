//! JPEG images.

use jpeg_decoder::{Decoder, PixelFormat};

use crate::{
    Image, ImageError,
    image::{check_size, pack},
};

pub(crate) fn is_jpeg(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0xff, 0xd8])
}

/// No fewer than the passes that decoding makes over the image.
pub(crate) fn most_scans(bytes: &[u8]) -> u64 {
    bytes
        .windows(2)
        .filter(|pair| *pair == [0xff, 0xda])
        .count() as u64
}

pub(crate) fn size(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(invalid)?;
    let info = decoder.info().ok_or_else(|| invalid("it has no frame"))?;
    let is_lossless = info.coding_process == jpeg_decoder::CodingProcess::Lossless;
    if is_lossless || !matches!(info.pixel_format, PixelFormat::L8 | PixelFormat::RGB24) {
        return Err(invalid(
            "only lossy 8-bit grey and RGB are supported, and not CMYK",
        ));
    }
    let size = check_size(info.width.into(), info.height.into())?;
    // Decoding holds coefficients, planes and samples at once: thrice what a PNG needs.
    let max_texels = 32 << 20;
    match size {
        [width, height] if u64::from(width * height) > max_texels => Err(ImageError::TooLarge {
            width,
            height,
            max_texels,
        }),
        _ => Ok(size),
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, ImageError> {
    let [width, height] = size(bytes)?;
    let samples = Decoder::new(bytes).decode().map_err(invalid)?;
    let count = (width * height) as usize;
    if samples.len() != count && samples.len() != 3 * count {
        return Err(invalid("its data does not match its size"));
    }
    let pixels = samples
        .chunks_exact(samples.len() / count)
        .map(pack)
        .collect();
    Ok(Image {
        width,
        height,
        pixels,
    })
}

fn invalid(cause: impl ToString) -> ImageError {
    ImageError::Invalid {
        format: "JPEG",
        cause: cause.to_string(),
    }
}
