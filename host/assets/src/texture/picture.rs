//! The layer that paints a PNG.

use std::rc::Rc;

use vitrine_format::Fit;

use super::brush::{Brush, Rgba, add, covered, floor, mix, premultiplied, straight};
use crate::Image;

const STEPS_PER_SAMPLE: u64 = 10;

/// How one axis of the image lies on the texture.
struct Span {
    /// The first texel used, and how many.
    first: u32,
    texels: u32,
    /// Where they start and end, in the texture's pixels.
    start: f64,
    end: f64,
    texels_per_pixel: f64,
    /// For each pixel.
    samples: u32,
}

impl Span {
    fn new(first: u32, texels: u32, side: u32, texels_per_pixel: f64) -> Self {
        let start = (f64::from(side) - f64::from(texels) / texels_per_pixel) / 2.0;
        let samples = (texels_per_pixel.ceil() as u32).max(1);
        Self {
            first,
            texels,
            start,
            end: f64::from(side) - start,
            texels_per_pixel,
            samples,
        }
    }

    /// Where the covered part of a pixel starts, and its length.
    fn covered(&self, pixel: u32) -> (f64, f64) {
        let start = f64::from(pixel).max(self.start);
        (start, (f64::from(pixel + 1).min(self.end) - start).max(0.0))
    }

    /// The two texels around a sample of the covered part, and the weight of the second.
    fn sample(&self, (start, length): (f64, f64), index: u32) -> (usize, usize, f32) {
        let at = start + length * (f64::from(index) + 0.5) / f64::from(self.samples);
        let texel = (at - self.start) * self.texels_per_pixel - 0.5;
        let before = floor(texel);
        let clamp =
            |texel: i64| self.first as usize + texel.clamp(0, i64::from(self.texels) - 1) as usize;
        (
            clamp(before),
            clamp(before + 1),
            (texel - before as f64) as f32,
        )
    }
}

pub(super) fn brush(
    size: [u32; 2],
    image: Rc<Image>,
    fit: Fit,
    rect: Option<[u32; 4]>,
) -> Result<Brush, String> {
    let rect @ [left, top, width, height] = rect.unwrap_or([0, 0, image.width, image.height]);
    if left + width > image.width || top + height > image.height {
        return Err(format!(
            "rect {rect:?} must lie inside the image, which is {} by {}",
            image.width, image.height
        ));
    }
    let stretched = [
        f64::from(width) / f64::from(size[0]),
        f64::from(height) / f64::from(size[1]),
    ];
    let shrink = match fit {
        Fit::Contain => [stretched[0].max(stretched[1]); 2],
        Fit::Cover => [stretched[0].min(stretched[1]); 2],
        Fit::Stretch => stretched,
    };
    let across = Span::new(left, width, size[0], shrink[0]);
    let down = Span::new(top, height, size[1], shrink[1]);
    let samples = across.samples * down.samples;
    let half = [&across, &down].map(|span| (span.end - span.start) / 2.0);
    let brush = Brush::everywhere(size, u64::from(samples) * STEPS_PER_SAMPLE, move |x, y| {
        let (columns, rows) = (across.covered(x), down.covered(y));
        let mut sum = [0.0; 4];
        for row in 0..down.samples {
            let (upper, lower, t) = down.sample(rows, row);
            // Summing by rows keeps f32 exact enough for millions of samples.
            let mut row_sum = [0.0; 4];
            for column in 0..across.samples {
                let (left, right, s) = across.sample(columns, column);
                let along = |y| mix(texel(&image, left, y), texel(&image, right, y), s);
                row_sum = add(row_sum, mix(along(upper), along(lower), t));
            }
            sum = add(sum, row_sum);
        }
        covered(
            straight(sum),
            (columns.1 * rows.1 / f64::from(samples)) as f32,
        )
    });
    Ok(brush.within(size.map(|side| f64::from(side) / 2.0), half))
}

/// Premultiplied.
fn texel(image: &Image, x: usize, y: usize) -> Rgba {
    let [a, r, g, b] = image.pixels[y * image.width as usize + x].to_be_bytes();
    let unit = |byte: u8| f32::from(byte) / 255.0;
    premultiplied([unit(r), unit(g), unit(b), unit(a)])
}
