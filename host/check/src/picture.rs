//! A picture of how two sheets differ.

use vitrine_assets::Image;

const BLACK: u32 = 0xff00_0000;
const MAGENTA: u32 = 0xffff_00ff;
/// A pinned sheet may have any shape, so the picture is cropped to this.
const LONGEST_SIDE: u32 = 4096;

/// The expected sheet, the actual one, and the actual one dimmed with what differs in magenta,
/// from left to right; and how many pixels differ.
pub fn of_difference(expected: &Image, actual: &Image) -> (Image, u64) {
    let width = expected.width.max(actual.width).min(LONGEST_SIDE);
    let height = expected.height.max(actual.height).min(LONGEST_SIDE);
    let mut pixels = Vec::new();
    let mut count = 0;
    for y in 0..height {
        let row = |image| (0..width).map(move |x| pixel(image, x, y));
        pixels.extend(
            row(expected)
                .chain(row(actual))
                .map(|pixel| pixel.unwrap_or(BLACK)),
        );
        for (a, b) in row(expected).zip(row(actual)) {
            count += u64::from(a != b);
            let dimmed = BLACK | (b.unwrap_or(BLACK) >> 2 & 0x003f_3f3f);
            pixels.push(if a == b { dimmed } else { MAGENTA });
        }
    }
    (
        Image {
            width: 3 * width,
            height,
            pixels,
        },
        count,
    )
}

fn pixel(image: &Image, x: u32, y: u32) -> Option<u32> {
    (x < image.width && y < image.height).then(|| image.pixels[(y * image.width + x) as usize])
}
