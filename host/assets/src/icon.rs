//! A game's icon, for windows, pages and executables.

use crate::image::{Image, ImageError};

const MOST_TEXELS: u64 = 2048 * 2048;

impl Image {
    /// Decodes the PNG that a manifest names as its `icon`.
    ///
    /// # Errors
    /// If the file is damaged, or has more pixels than 2048 by 2048.
    pub fn decode_icon(png: &[u8]) -> Result<Self, ImageError> {
        Self::decode_png(png, MOST_TEXELS)
    }

    /// Fits it into the middle of a clear square, whose side must not be 0. Pixel art stays sharp.
    #[must_use]
    pub fn squared(&self, side: u32) -> Self {
        let longest = self.width.max(self.height);
        let size = [self.width, self.height].map(|length| (length * side / longest).max(1));
        // `resized` knows no alpha, so that goes through it as a colour. Colours are weighed by it
        // first, or the colour of clear pixels would show at the edges.
        let resized = |part: fn([u8; 4]) -> [u8; 4]| {
            let convert = |pixel: &u32| u32::from_be_bytes(part(pixel.to_be_bytes()));
            let pixels = self.pixels.iter().map(convert).collect();
            Self { pixels, ..*self }.resized(size).pixels
        };
        let colors = resized(|argb| argb.map(|it| scaled(it, argb[0], 255)));
        let alphas = resized(|argb| [argb[0]; 4]);

        let mut pixels = vec![0; (side * side) as usize];
        let [left, top] = size.map(|length| (side - length) / 2);
        for (index, (color, alpha)) in (0..).zip(colors.into_iter().zip(alphas)) {
            let alpha = alpha as u8;
            let mut argb = color.to_be_bytes().map(|it| scaled(it, 255, alpha.max(1)));
            argb[0] = alpha;
            let place = (top + index / size[0]) * side + left + index % size[0];
            pixels[place as usize] = u32::from_be_bytes(argb);
        }
        Self {
            width: side,
            height: side,
            pixels,
        }
    }
}

fn scaled(channel: u8, by: u8, over: u8) -> u8 {
    let over = u32::from(over);
    ((u32::from(channel) * u32::from(by) + over / 2) / over).min(255) as u8
}
