//! How a framebuffer's pixels lie in its bytes.

use std::str::FromStr;

use vitrine_host::format::escape;

const MAX_SIDE: u32 = 8192;
const MAX_STRIDE: u32 = 1 << 16;

/// The name, the bits in a pixel, and the offset and bits of red, green and blue.
type Format = (&'static str, u32, [(u32, u32); 3]);
const FORMATS: [Format; 6] = [
    ("rgb565", 16, [(11, 5), (5, 6), (0, 5)]),
    ("bgr565", 16, [(0, 5), (5, 6), (11, 5)]),
    ("xrgb8888", 32, [(16, 8), (8, 8), (0, 8)]),
    ("xbgr8888", 32, [(0, 8), (8, 8), (16, 8)]),
    ("rgbx8888", 32, [(24, 8), (16, 8), (8, 8)]),
    ("bgrx8888", 32, [(8, 8), (16, 8), (24, 8)]),
];

/// Where one colour lies in a little-endian pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// Its lowest bit.
    pub offset: u32,
    /// How many bits it has.
    pub bits: u32,
}

/// A checked description of a framebuffer. It parses from text like `320x240,rgb565,stride=704`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) size: [u32; 2],
    pub(super) pixel_bytes: usize,
    pub(super) stride: usize,
    channels: [Channel; 3],
}

/// Why something is not a [`Layout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// The text has another form.
    #[error("\"{}\" is not a layout; write one like 320x240,rgb565 or 320x240,rgb565,stride=704", escape(.0))]
    Syntax(String),
    /// The pixel format has no such name.
    #[error("\"{}\" is not a pixel format; use one of {}", escape(.0), FORMATS.map(|format| format.0).join(", "))]
    Format(String),
    /// A side is 0 or too long.
    #[error("the size is {0}x{1}, and a side must be 1 to {MAX_SIDE}")]
    Size(u32, u32),
    /// A pixel is neither 16 nor 32 bits.
    #[error("a pixel has {0} bits; set the panel to 16 or 32, as with `fbset -depth 32`")]
    Depth(u32),
    /// A row does not fit in the stride, or the stride is too long.
    #[error("the stride is {stride} bytes, and must be {row} to {MAX_STRIDE}")]
    Stride {
        /// From one row to the next.
        stride: u32,
        /// The bytes of a row's pixels.
        row: u32,
    },
    /// The colours are empty, overlap, or lie outside the pixel.
    #[error(
        "red, green and blue are not separate parts of a pixel ({0:?}); use a true-colour mode"
    )]
    Channels([Channel; 3]),
}

impl Layout {
    /// Checks a layout. `stride` is in bytes, and `channels` are red, green and blue.
    ///
    /// # Errors
    /// If a value is out of range, or they do not fit together.
    pub fn new(
        size: [u32; 2],
        pixel_bits: u32,
        stride: u32,
        channels: [Channel; 3],
    ) -> Result<Self, LayoutError> {
        if !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(LayoutError::Size(size[0], size[1]));
        }
        if !matches!(pixel_bits, 16 | 32) {
            return Err(LayoutError::Depth(pixel_bits));
        }
        let row = size[0] * pixel_bits / 8;
        if !(row..=MAX_STRIDE).contains(&stride) {
            return Err(LayoutError::Stride { stride, row });
        }
        let mut taken = 0;
        for channel in channels {
            let fits =
                (1..=16).contains(&channel.bits) && channel.offset <= pixel_bits - channel.bits;
            if !fits || taken & channel.encode(255) != 0 {
                return Err(LayoutError::Channels(channels));
            }
            taken |= channel.encode(255);
        }
        Ok(Self {
            size,
            pixel_bytes: pixel_bits as usize / 8,
            stride: stride as usize,
            channels,
        })
    }

    /// Turns `0xAARRGGBB` into a pixel. Spare bits are set, since some panels read them as alpha.
    pub(super) fn encoder(&self) -> impl Fn(u32) -> u32 + use<> {
        let [red, green, blue] = self.channels;
        let spare = !(red.encode(255) | green.encode(255) | blue.encode(255));
        move |color| {
            let [_, r, g, b] = color.to_be_bytes();
            spare | red.encode(r) | green.encode(g) | blue.encode(b)
        }
    }
}

impl Channel {
    fn encode(self, value: u8) -> u32 {
        ((u32::from(value) * 0x101) >> (16 - self.bits)) << self.offset
    }
}

impl FromStr for Layout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, LayoutError> {
        let syntax = || LayoutError::Syntax(text.into());
        let number = |digits: &str| digits.parse::<u32>().map_err(|_| syntax());
        let (size, rest) = text.split_once(',').ok_or_else(syntax)?;
        let (width, height) = size.split_once('x').ok_or_else(syntax)?;
        let size = [number(width)?, number(height)?];
        let (name, stride) = match rest.split_once(',') {
            Some((name, option)) => {
                let stride = option.strip_prefix("stride=").ok_or_else(syntax)?;
                (name, Some(number(stride)?))
            }
            None => (rest, None),
        };
        let (_, pixel_bits, channels) = FORMATS
            .into_iter()
            .find(|format| format.0.eq_ignore_ascii_case(name))
            .ok_or_else(|| LayoutError::Format(name.into()))?;
        let stride = stride.unwrap_or(size[0].saturating_mul(pixel_bits / 8));
        let channels = channels.map(|(offset, bits)| Channel { offset, bits });
        Self::new(size, pixel_bits, stride, channels)
    }
}
