//! Marks on a picture. Colours are `0xAARRGGBB`.

use vitrine_host::assets::Image;

pub const BLACK: u32 = 0xff00_0000;
pub const WHITE: u32 = 0xffff_ffff;

pub fn image([width, height]: [u32; 2], pixel: impl Fn(u32, u32) -> u32) -> Image {
    let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
    Image {
        width,
        height,
        pixels: pixels.collect(),
    }
}

/// Fills the part of a rectangle that is in the picture.
pub fn fill(image: &mut Image, corner: [i64; 2], size: [i64; 2], color: u32) {
    let sides = [image.width, image.height].map(i64::from);
    let clip = |axis: usize, at: i64| at.clamp(0, sides[axis]) as usize;
    let [columns, rows] =
        [0, 1].map(|axis| clip(axis, corner[axis])..clip(axis, corner[axis] + size[axis].max(0)));
    for row in rows {
        image.pixels[row * image.width as usize..][columns.clone()].fill(color);
    }
}

/// A line just inside a rectangle, with a dark one inside that, so that it shows on any ground.
pub fn outline(image: &mut Image, corner: [i64; 2], size: [i64; 2], color: u32) {
    for (inset, color) in [(1, BLACK), (0, color)] {
        let [left, top] = corner.map(|at| at + inset);
        let [width, height] = size.map(|side| side - 2 * inset);
        if width > 0 && height > 0 {
            fill(image, [left, top], [width, 1], color);
            fill(image, [left, top + height - 1], [width, 1], color);
            fill(image, [left, top], [1, height], color);
            fill(image, [left + width - 1, top], [1, height], color);
        }
    }
}

/// An opaque colour, `share` of the way from one to another. Beyond 0 and 1 it goes on.
pub fn mix(from: u32, to: u32, share: f32) -> u32 {
    let [from, to] = [from, to].map(|color| color.to_be_bytes().map(f32::from));
    let channel = |index: usize| (from[index] + (to[index] - from[index]) * share + 0.5) as u8;
    u32::from_be_bytes([255, channel(1), channel(2), channel(3)])
}

/// A pixel over a grey board, which shows through where it is clear.
pub fn over_board(pixel: u32, x: u32, y: u32) -> u32 {
    let board = [0xff60_6060, 0xff80_8080][((x / 8 + y / 8) % 2) as usize];
    mix(board, pixel, (pixel >> 24) as f32 / 255.0)
}
