//! Paints a texture file's layers over one another, a row at a time.

use vitrine_format::{self as format, Blend, FileError, Layer};

use super::{
    SourceImages,
    brush::{Brush, Rgba},
    cache::STEPS_TO_HALVE_A_TEXEL,
};
use crate::{
    Image, Texture, Wrap,
    budget::{Budget, OverBudget, area},
};

const STEPS_TO_BLEND: u64 = 2;
const STEPS_TO_STORE: u64 = 2;
/// Paid on every row, even one that a layer does not reach.
const STEPS_PER_ROW: u64 = 4;

struct Coat<'a> {
    layer: &'a Layer,
    brush: Brush,
}

pub(crate) fn build(
    file: &format::Texture,
    sources: &mut SourceImages<'_>,
    budget: &mut Budget,
) -> Result<Texture, FileError> {
    let cell = file.frame_size();
    let [width, height] = [0, 1].map(|axis| cell[axis] * file.grid[axis]);
    let texels = area(file.size) * file.frames.len().max(1) as u64;
    let over = |over: OverBudget| FileError::new(&file.file, file.size_at, format!("size: {over}"));
    budget.take_texels(texels).map_err(over)?;
    budget
        .work(texels * (STEPS_TO_STORE + STEPS_TO_HALVE_A_TEXEL))
        .map_err(over)?;

    let mut shared = coats(file, "", &file.layers, sources, budget)?;
    let mut frames = Vec::new();
    for (index, layers) in file.frames.iter().enumerate() {
        frames.push(coats(
            file,
            &format!("frames[{index}]."),
            layers,
            sources,
            budget,
        )?);
    }
    frames.resize_with(frames.len().max(1), Vec::new);

    let mut pixels = Vec::with_capacity(texels as usize);
    let mut below = vec![[0.0; 4]; file.size[0] as usize];
    let mut row = below.clone();
    // The columns, or rows, that are left once a grid's margin and spacing are cut away.
    let kept = |axis: usize, count: u32| {
        let place = move |at| file.margin[axis] + at + at / cell[axis] * file.spacing[axis];
        (0..count).map(place)
    };
    let columns: Vec<_> = kept(0, width / frames.len() as u32).collect();
    for y in kept(1, height) {
        below.fill([0.0; 4]);
        paint_row(&mut shared, y, &mut below);
        for frame in &mut frames {
            row.copy_from_slice(&below);
            paint_row(frame, y, &mut row);
            pixels.extend(columns.iter().map(|&x| store(row[x as usize])));
        }
    }
    let wrap = if file.tiling {
        Wrap::Repeat
    } else {
        Wrap::Clamp
    };
    Ok(Texture {
        grid: file.grid,
        frame_ms: file.frame_ms.clone().unwrap_or_default(),
        slices: file.slices.clone(),
        clips: file.clips.clone(),
        play: file.play.clone(),
        ..Texture::new(
            Image {
                width,
                height,
                pixels,
            },
            [wrap; 2],
            file.mipmaps,
        )
    })
}

/// Readies and pays for the layers at the JSON path `owner`.
fn coats<'a>(
    file: &format::Texture,
    owner: &str,
    layers: &'a [Layer],
    sources: &mut SourceImages<'_>,
    budget: &mut Budget,
) -> Result<Vec<Coat<'a>>, FileError> {
    let mut coat = |layer: &'a Layer| -> Result<_, String> {
        let brush = Brush::new(&layer.pattern, file, |path| sources.get(path, budget))?;
        let covered = (brush.columns.len() * brush.rows.len()) as u64;
        let for_pixels = covered.saturating_mul(brush.steps + STEPS_TO_BLEND);
        budget.work(for_pixels.saturating_add(u64::from(file.size[1]) * STEPS_PER_ROW))?;
        Ok(Coat { layer, brush })
    };
    let located = |(index, layer): (usize, &'a Layer)| {
        coat(layer).map_err(|msg| {
            FileError::new(
                &file.file,
                layer.at,
                format!("{owner}layers[{index}]: {msg}"),
            )
        })
    };
    layers.iter().enumerate().map(located).collect()
}

fn paint_row(coats: &mut [Coat<'_>], y: u32, row: &mut [Rgba]) {
    for Coat { layer, brush } in coats.iter_mut().filter(|coat| coat.brush.rows.contains(&y)) {
        for x in brush.columns.clone() {
            let mut source = (brush.color_at)(x, y);
            source[3] *= layer.opacity;
            if source[3] > 0.0 {
                row[x as usize] = blend(layer.blend, source, row[x as usize]);
            }
        }
    }
}

fn blend(mode: Blend, source: Rgba, canvas: Rgba) -> Rgba {
    let (over, under) = (source[3], canvas[3]);
    let alpha = over + under * (1.0 - over);
    let channel = |s: f32, d: f32| {
        let mixed = match mode {
            Blend::Normal => s,
            Blend::Multiply => d * s,
            Blend::Screen => 1.0 - (1.0 - d) * (1.0 - s),
            Blend::Add => (d + s).min(1.0),
        };
        (over * (1.0 - under) * s + over * under * mixed + (1.0 - over) * under * d) / alpha
    };
    [
        channel(source[0], canvas[0]),
        channel(source[1], canvas[1]),
        channel(source[2], canvas[2]),
        alpha,
    ]
}

fn store([r, g, b, a]: Rgba) -> u32 {
    // The cast clamps.
    let byte = |value: f32| (value * 255.0 + 0.5) as u8;
    match byte(a) {
        0 => 0,
        alpha => u32::from_be_bytes([alpha, byte(r), byte(g), byte(b)]),
    }
}
