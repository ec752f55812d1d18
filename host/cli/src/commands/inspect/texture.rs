//! `vitrine inspect texture`.

use std::collections::BTreeMap;

use serde_json::json;
use vitrine_format::{self as format, Location};
use vitrine_host::assets::{Image, Texture, Wrap};

use super::findings::{Findings, Problems};
use super::paint;

/// A small texture is enlarged up to this.
const WANTED_SIDE: u32 = 512;
const FRAME_LINE: u32 = 0xffff_30ff;

/// `file` is absent for an image file.
pub fn inspect(
    file: Option<&format::Texture>,
    texture: &Texture,
    problems: &mut Problems,
) -> Findings {
    let image = &texture.levels[0];
    let at = file.map_or(Location::START, |file| file.size_at);
    let is_tiling = texture.wrap == [Wrap::Repeat; 2];
    let alphas = image.pixels.iter().map(|pixel| pixel >> 24);
    let clear = alphas.clone().filter(|&alpha| alpha == 0).count();
    let opaque = alphas.filter(|&alpha| alpha == 255).count();
    let is_used = used_frames(texture);
    if clear == image.pixels.len() {
        problems.warn(at, "every texel is clear");
    } else {
        for (name, clip) in &texture.clips {
            if let Some(frame) = clip.frames.iter().find(|&&it| !is_used[usize::from(it)]) {
                problems.warn(
                    at,
                    format_args!("the clip {name:?} shows frame {frame}, which is clear"),
                );
            }
        }
    }
    if is_used.len() > 1 && texture.levels.len() > 1 {
        problems.warn(
            at,
            "mipmaps mix a sheet's frames when it is drawn small; turn them off",
        );
    }
    for (axis, sides) in [(0, "left and right"), (1, "top and bottom")] {
        if is_tiling && has_seam(image, axis) {
            problems.warn(
                at,
                format_args!("it is tiling, but its {sides} sides do not match"),
            );
        }
    }
    let clips = texture.clips.iter();
    let clips: BTreeMap<_, _> = clips
        .map(|(name, clip)| (name, clip.frames.len()))
        .collect();
    let counts = json!({
        "clear": clear,
        "clips": clips,
        "grid": texture.grid,
        "mip_levels": texture.levels.len(),
        "opaque": opaque,
        "size": [image.width, image.height],
        "translucent": image.pixels.len() - clear - opaque,
    });
    let picture = picture(texture, 1 + u32::from(is_tiling));
    Findings { counts, picture }
}

/// Whether each frame has a texel that is not clear.
fn used_frames(texture: &Texture) -> Vec<bool> {
    let image = &texture.levels[0];
    let [columns, rows] = texture.grid;
    let mut is_used = vec![false; (columns * rows) as usize];
    for (index, pixel) in (0..).zip(&image.pixels) {
        let column = index % image.width * columns / image.width;
        let row = index / image.width * rows / image.height;
        is_used[(row * columns + column) as usize] |= pixel >> 24 != 0;
    }
    is_used
}

/// Whether the step from the last column, or row, to the first is far larger than any other.
fn has_seam(image: &Image, axis: usize) -> bool {
    let size = [image.width, image.height].map(|side| side as usize);
    let strides = [1, size[0]];
    let texel = |along: usize, across: usize| {
        image.pixels[along % size[axis] * strides[axis] + across * strides[1 - axis]].to_be_bytes()
    };
    let step_after = |along: usize| {
        let pairs =
            (0..size[1 - axis]).map(|across| [along, along + 1].map(|at| texel(at, across)));
        let change = |[a, b]: [[u8; 4]; 2]| (0..4).map(|it| a[it].abs_diff(b[it])).max();
        pairs.filter_map(change).map(usize::from).sum::<usize>() / size[1 - axis]
    };
    let last = size[axis] - 1;
    step_after(last) > 8 + 2 * (0..last).map(step_after).max().unwrap_or(0)
}

/// The texture `copies` times each way, with lines between a sheet's frames if there is room.
fn picture(texture: &Texture, copies: u32) -> Image {
    let image = &texture.levels[0];
    let zoom = (WANTED_SIDE / (copies * image.width.max(image.height))).max(1);
    let size = [image.width, image.height].map(|side| side * zoom);
    let frame = [0, 1].map(|axis| size[axis] / texture.grid[axis]);
    let has_lines = zoom >= 3 && texture.grid != [1, 1];
    paint::image(size.map(|side| side * copies), |x, y| {
        let is_between = |at: u32, side: u32| at > 0 && at.is_multiple_of(side);
        if has_lines && (is_between(x, frame[0]) || is_between(y, frame[1])) {
            return FRAME_LINE;
        }
        let index = y % size[1] / zoom * image.width + x % size[0] / zoom;
        paint::over_board(image.pixels[index as usize], x, y)
    })
}
