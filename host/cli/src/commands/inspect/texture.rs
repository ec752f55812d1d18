//! `vitrine inspect texture`.

use std::collections::BTreeMap;

use serde_json::json;
use vitrine_format::{
    self as format, AssetKind, FileError, FileErrors, Files, LeftOut, Location, imported_name, stem,
};
use vitrine_host::assets::{Image, Texture, Wrap};

use super::findings::{Findings, Problems};
use super::paint;
use crate::error::{Error, Result};

/// A small texture is enlarged up to this.
const WANTED_SIDE: u32 = 512;
const FRAME_LINE: u32 = 0xffff_30ff;

/// Fails if the texture is missing because its Aseprite file could not be converted.
pub fn check_converted(name: &str, files: &Files, left_out: &[LeftOut]) -> Result<()> {
    let is_its =
        |path: &str| stem(path, &[".aseprite", ".ase"]).is_some_and(|it| imported_name(it) == name);
    let exists = (files.iter()).any(|(path, _)| AssetKind::Texture.name_of(path) == Some(name));
    let own = left_out.iter().filter(|file| !exists && is_its(&file.path));
    let mut errors = FileErrors::default();
    for (path, why) in own.filter_map(|file| Some((&file.path, file.fault.as_ref()?))) {
        errors.add(|| FileError::new(path, Location::START, why));
    }
    Ok(errors.into_result()?)
}

/// `file` is absent for an image file.
pub fn inspect(
    file: Option<&format::Texture>,
    texture: &Texture,
    frame: Option<u32>,
    problems: &mut Problems,
) -> Result<Findings> {
    let frames = texture.frame_count();
    if let Some(frame) = frame.filter(|&frame| frame >= frames) {
        let last = frames - 1;
        return Err(Error::usage(format!(
            "there is no frame {frame}; the frames are 0 to {last}"
        )));
    }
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
    let clips = texture.clips.iter().map(|(name, clip)| {
        let times: Vec<_> = clip.times().map(milliseconds).collect();
        let facts =
            json!({"frames": clip.frames, "loop": clip.looping, "ms": times, "next": clip.next});
        (name, facts)
    });
    let clips: BTreeMap<_, _> = clips.collect();
    let counts = json!({
        "clear": clear,
        "clips": clips,
        "frame_ms": texture.frame_ms,
        "frame_size": texture.frame_size(),
        "frames": frames,
        "grid": texture.grid,
        "mip_levels": texture.levels.len(),
        "opaque": opaque,
        "size": [image.width, image.height],
        "slices": texture.slices,
        "translucent": image.pixels.len() - clear - opaque,
    });
    let picture = match frame {
        Some(frame) => {
            let [left, top, width, height] = texture.frame_rect(frame as i32);
            let texel = |x, y| image.pixels[((top + y) * image.width + left + x) as usize];
            paint::image([width, height], texel)
        }
        None => picture(texture, 1 + u32::from(is_tiling)),
    };
    Ok(Findings { counts, picture })
}

/// A time to a hundredth, without a fraction if it is whole.
fn milliseconds(ms: f64) -> serde_json::Value {
    if ms.fract() == 0.0 {
        json!(ms as u64)
    } else {
        json!((ms * 100.0).round() / 100.0)
    }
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
