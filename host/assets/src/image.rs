//! Pixels, and the files that hold them.

use std::io::Cursor;

use vitrine_format::escape;

/// A picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// `0xAARRGGBB` with straight alpha, top row first.
    pub pixels: Vec<u32>,
}

/// A file gave no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImageError {
    /// It is damaged, or of another format.
    #[error("not a valid {format} file ({}); export it again", escape(cause))]
    Invalid {
        /// `PNG` or `JPEG`.
        format: &'static str,
        /// What the decoder said.
        cause: String,
    },
    /// A side is 0 or longer than [`Image::MAX_SIDE`].
    #[error(
        "the image claims to be {width} by {height} pixels, and a side must be 1 to {}",
        Image::MAX_SIDE
    )]
    BadSize {
        /// The width in its header.
        width: u32,
        /// The height in its header.
        height: u32,
    },
    /// It has more pixels than the caller allows.
    #[error("the image is {width} by {height} pixels, more than the {max_texels} allowed")]
    TooLarge {
        /// The width in its header.
        width: u32,
        /// The height in its header.
        height: u32,
        /// What the caller allowed.
        max_texels: u64,
    },
}

impl Image {
    /// The longest side of a decoded image.
    pub const MAX_SIDE: u32 = 8192;

    /// Decodes a PNG of any colour type and depth. 16-bit samples keep their high byte; `tRNS` is
    /// applied, and gamma and colour profiles are ignored.
    ///
    /// # Errors
    /// If the file is damaged, or its size is refused, which is checked before decoding.
    pub fn decode_png(bytes: &[u8], max_texels: u64) -> Result<Self, ImageError> {
        let [width, height] = png_size(bytes)?;
        if u64::from(width) * u64::from(height) > max_texels {
            return Err(ImageError::TooLarge {
                width,
                height,
                max_texels,
            });
        }
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(invalid_png)?;
        let channels = reader.output_color_type().0.samples();
        let count = (width * height) as usize;
        let mut pixels = Vec::with_capacity(count);
        if reader.info().interlaced {
            let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
            let frame = reader.next_frame(&mut samples).map_err(invalid_png)?;
            pixels.extend(
                samples[..frame.buffer_size()]
                    .chunks_exact(channels)
                    .map(pack),
            );
        } else {
            // By rows, so that a large image is not held twice.
            while let Some(row) = reader.next_row().map_err(invalid_png)? {
                pixels.extend(row.data().chunks_exact(channels).map(pack));
            }
        }
        if pixels.len() != count {
            return Err(invalid_png("its first frame does not fill it"));
        }
        Ok(Self {
            width,
            height,
            pixels,
        })
    }

    /// Encodes as 8-bit RGBA, quickly, and to the same bytes on every machine.
    ///
    /// # Panics
    /// If a side is 0, or `pixels` does not match the size.
    pub fn encode_png(&self) -> Vec<u8> {
        let samples: Vec<_> = self
            .pixels
            .iter()
            .map(|pixel| pixel.rotate_left(8).to_be_bytes())
            .collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(samples.as_flattened())?;
            writer.finish()
        });
        written.expect("an image has width × height pixels, and at least one");
        file
    }

    /// What a screen shows of it, at another size: each pixel is opaque, and the mean of the area
    /// that it covers. No side may be 0.
    #[must_use]
    pub fn resized(&self, [width, height]: [u32; 2]) -> Self {
        // Along a side, each old pixel is `new` units long and each new pixel `old`.
        let shares = |index: u32, old: u32, new: u32| {
            let (start, end) = (index * old, (index + 1) * old);
            (start / new..end.div_ceil(new)).map(move |from| {
                (
                    from,
                    u64::from(end.min((from + 1) * new) - start.max(from * new)),
                )
            })
        };
        let total = u64::from(self.width) * u64::from(self.height);
        let pixel = |index: u32| {
            let mut sums = [total / 2; 4];
            for (y, down) in shares(index / width, self.height, height) {
                for (x, across) in shares(index % width, self.width, width) {
                    let bytes = self.pixels[(y * self.width + x) as usize].to_be_bytes();
                    for (sum, byte) in sums.iter_mut().zip(bytes) {
                        *sum += u64::from(byte) * down * across;
                    }
                }
            }
            u32::from_be_bytes(sums.map(|sum| (sum / total) as u8)) | 0xff << 24
        };
        let pixels = (0..width * height).map(pixel).collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// The smaller mip levels, whose pixels are each the `mean` of four in the level before.
    pub(crate) fn mip_levels(&self, mean: impl Fn([u32; 4]) -> u32) -> Vec<Self> {
        let next = |last: &Self| (last.pixels.len() > 1).then(|| last.halved(&mean));
        std::iter::successors(next(self), next).collect()
    }

    fn halved(&self, mean: impl Fn([u32; 4]) -> u32) -> Self {
        let (width, height) = ((self.width / 2).max(1), (self.height / 2).max(1));
        let row = |y: u32| {
            &self.pixels[(y.min(self.height - 1) * self.width) as usize..][..self.width as usize]
        };
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let (upper, lower) = (row(2 * y), row(2 * y + 1));
            pixels.extend((0..width as usize).map(|x| {
                let (left, right) = (2 * x, (2 * x + 1).min(upper.len() - 1));
                mean([upper[left], upper[right], lower[left], lower[right]])
            }));
        }
        Self {
            width,
            height,
            pixels,
        }
    }
}

/// Each channel by itself.
pub(crate) fn plain_mean(block: [u32; 4]) -> u32 {
    let sum = |channel: usize| block.map(|pixel| u32::from(pixel.to_be_bytes()[channel]));
    u32::from_be_bytes(
        [0, 1, 2, 3].map(|channel| ((sum(channel).iter().sum::<u32>() + 2) / 4) as u8),
    )
}

/// Colours are weighted by alpha, so clear texels add none.
pub(crate) fn weighted_mean(block: [u32; 4]) -> u32 {
    let alpha: u32 = block.iter().map(|pixel| pixel >> 24).sum();
    let channel = |shift: u32| {
        let sum: u32 = block
            .iter()
            .map(|pixel| (pixel >> shift & 255) * (pixel >> 24))
            .sum();
        (sum + alpha / 2).checked_div(alpha).unwrap_or(0) << shift
    };
    ((alpha + 2) / 4) << 24 | channel(16) | channel(8) | channel(0)
}

/// One pixel from grey, grey and alpha, RGB or RGBA.
pub(crate) fn pack(samples: &[u8]) -> u32 {
    u32::from_be_bytes(match *samples {
        [grey] => [255, grey, grey, grey],
        [grey, a] => [a, grey, grey, grey],
        [r, g, b] => [255, r, g, b],
        [r, g, b, a] => [a, r, g, b],
        _ => [0; 4],
    })
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<[u32; 2], ImageError> {
    if [width, height]
        .iter()
        .all(|side| (1..=Image::MAX_SIDE).contains(side))
    {
        Ok([width, height])
    } else {
        Err(ImageError::BadSize { width, height })
    }
}

/// The size in a PNG's header, which the format puts at a fixed place.
pub(crate) fn png_size(bytes: &[u8]) -> Result<[u32; 2], ImageError> {
    match bytes
        .strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")
        .map(|rest| rest.as_chunks().0)
    {
        Some([width, height, ..]) => {
            check_size(u32::from_be_bytes(*width), u32::from_be_bytes(*height))
        }
        _ if bytes.is_empty() => Err(invalid_png("it is empty")),
        _ => Err(invalid_png("it has no PNG header, nor a JPEG one")),
    }
}

fn invalid_png(cause: impl ToString) -> ImageError {
    ImageError::Invalid {
        format: "PNG",
        cause: cause.to_string(),
    }
}
