//! What each kind of layer paints at a pixel.

use std::{ops::Range, rc::Rc};

use vitrine_format::{self as format, Color, Pattern};

use super::{noise::Noise, picture};
use crate::{Image, vector::sine_and_cosine};

/// Red, green, blue and alpha; straight unless said otherwise.
pub(super) type Rgba = [f32; 4];

/// Where a pixel is sampled along each axis.
const OFFSETS: [f64; 4] = [0.125, 0.375, 0.625, 0.875];

/// A pattern made ready for a texture's size.
pub(super) struct Brush {
    /// The colour of a pixel, with its coverage in the alpha.
    pub color_at: Box<dyn FnMut(u32, u32) -> Rgba>,
    /// It paints nothing outside these columns and rows.
    pub columns: Range<u32>,
    pub rows: Range<u32>,
    /// The most work for one pixel.
    pub steps: u64,
}

impl Brush {
    pub fn new(
        pattern: &Pattern,
        file: &format::Texture,
        image_at: impl FnOnce(&str) -> Result<Rc<Image>, String>,
    ) -> Result<Self, String> {
        let size = file.size;
        Ok(match *pattern {
            Pattern::Solid(color) => {
                let color = color.to_f32();
                Self::everywhere(size, 0, move |_, _| color)
            }
            Pattern::Noise {
                color,
                seed,
                scale,
                octaves,
            } => {
                let mut noise = Noise::new(seed, scale, octaves, size, file.tiling);
                let color = color.to_f32();
                Self::everywhere(size, noise.steps(), move |x, y| {
                    covered(color, noise.at(x, y) as f32)
                })
            }
            Pattern::Stripes {
                width,
                ref colors,
                angle_deg,
            } => stripes(size, width.into(), colors, angle_deg),
            Pattern::Rect {
                xy,
                size: extent,
                color,
                corner,
                outline,
            } => {
                let half = extent.map(|side| f64::from(side) / 2.0);
                let centre = [0, 1].map(|axis| f64::from(xy[axis]) + half[axis]);
                let corner = f64::from(corner).min(half[0]).min(half[1]);
                rounded_box(
                    size,
                    centre,
                    RoundedBox { half, corner },
                    outline.into(),
                    color,
                )
            }
            Pattern::Circle {
                center,
                radius,
                color,
                outline,
            } => {
                let disc = RoundedBox {
                    half: [radius.into(); 2],
                    corner: radius.into(),
                };
                rounded_box(size, center.map(f64::from), disc, outline.into(), color)
            }
            Pattern::Gradient {
                from,
                to,
                angle_deg,
            } => gradient(size, from, to, angle_deg),
            Pattern::Checker { cells, colors } => {
                let colors = colors.map(Color::to_f32);
                let cell = move |at: u32, side: u32| (2 * at + 1) * cells / (2 * side);
                Self::everywhere(size, 1, move |x, y| {
                    colors[(cell(x, size[0]) + cell(y, size[1])) as usize % 2]
                })
            }
            Pattern::Image {
                ref path,
                fit,
                rect,
            } => picture::brush(size, image_at(path)?, fit, rect)?,
        })
    }

    pub fn everywhere(
        size: [u32; 2],
        steps: u64,
        color_at: impl FnMut(u32, u32) -> Rgba + 'static,
    ) -> Self {
        Self {
            color_at: Box::new(color_at),
            columns: 0..size[0],
            rows: 0..size[1],
            steps,
        }
    }

    /// Keeps to the pixels that touch a box.
    pub fn within(self, centre: [f64; 2], half: [f64; 2]) -> Self {
        let clip = |axis: usize, all: Range<u32>| {
            let start = (centre[axis] - half[axis]) as u32;
            start..((centre[axis] + half[axis]).ceil() as u32).min(all.end)
        };
        Self {
            columns: clip(0, self.columns),
            rows: clip(1, self.rows),
            ..self
        }
    }
}

pub(super) fn covered([r, g, b, a]: Rgba, coverage: f32) -> Rgba {
    [r, g, b, a * coverage]
}

pub(super) fn premultiplied([r, g, b, a]: Rgba) -> Rgba {
    [r * a, g * a, b * a, a]
}

pub(super) fn straight([r, g, b, a]: Rgba) -> Rgba {
    if a > 0.0 {
        [r / a, g / a, b / a, a]
    } else {
        [0.0; 4]
    }
}

pub(super) fn add(a: Rgba, b: Rgba) -> Rgba {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
}

pub(super) fn mix(from: Rgba, to: Rgba, t: f32) -> Rgba {
    let channel = |i: usize| from[i] + (to[i] - from[i]) * t;
    [channel(0), channel(1), channel(2), channel(3)]
}

/// Quicker than `f64::floor`, which is a call on some CPUs. Saturates.
pub(super) fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole.saturating_sub(i64::from(whole as f64 > value))
}

fn stripes(size: [u32; 2], width: f64, colors: &[Color], angle_deg: f32) -> Brush {
    let (sine, cosine) = sine_and_cosine(angle_deg);
    let colors: Vec<_> = colors.iter().map(|color| color.to_f32()).collect();
    // The share of pixels that lie on an edge between bands, and need all their samples.
    let on_edges = (2.0 / width).min(1.0);
    Brush::everywhere(size, 6 + (32.0 * on_edges) as u64, move |x, y| {
        let band = |dx: f64, dy: f64| {
            floor(((f64::from(x) + dx) * cosine + (f64::from(y) + dy) * sine) / width)
        };
        let color = |band: i64| colors[band.rem_euclid(colors.len() as i64) as usize];
        // These two samples lie furthest apart across the bands.
        let [dx, dy] = [cosine, sine].map(|slope| OFFSETS[if slope < 0.0 { 3 } else { 0 }]);
        let first = band(dx, dy);
        if first == band(1.0 - dx, 1.0 - dy) {
            return color(first);
        }
        let mut sum = [0.0; 4];
        for dy in OFFSETS {
            for dx in OFFSETS {
                sum = add(sum, premultiplied(color(band(dx, dy))));
            }
        }
        covered(straight(sum), 1.0 / 16.0)
    })
}

/// Centred on the origin. A disc is one whose corners meet.
#[derive(Clone, Copy)]
struct RoundedBox {
    half: [f64; 2],
    corner: f64,
}

impl RoundedBox {
    /// Negative inside, 0 on the edge and positive outside, for a point in the first quadrant.
    fn side_of(&self, x: f64, y: f64) -> f64 {
        let (dx, dy) = (
            x - (self.half[0] - self.corner),
            y - (self.half[1] - self.corner),
        );
        if dx > 0.0 && dy > 0.0 {
            dx * dx + dy * dy - self.corner * self.corner
        } else {
            (x - self.half[0]).max(y - self.half[1])
        }
    }
}

fn rounded_box(
    size: [u32; 2],
    centre: [f64; 2],
    outer: RoundedBox,
    outline: f64,
    color: Color,
) -> Brush {
    let hole = (outline > 0.0).then_some(RoundedBox {
        half: outer.half.map(|half| half - outline),
        corner: (outer.corner - outline).max(0.0),
    });
    let color = color.to_f32();
    let brush = Brush::everywhere(size, if hole.is_some() { 16 } else { 10 }, move |x, y| {
        let mut hits = 0u8;
        for dy in OFFSETS {
            let y = (f64::from(y) + dy - centre[1]).abs();
            for dx in OFFSETS {
                let x = (f64::from(x) + dx - centre[0]).abs();
                hits += u8::from(
                    outer.side_of(x, y) <= 0.0 && hole.is_none_or(|hole| hole.side_of(x, y) >= 0.0),
                );
            }
        }
        covered(color, f32::from(hits) / 16.0)
    });
    brush.within(centre, outer.half)
}

fn gradient(size: [u32; 2], from: Color, to: Color, angle_deg: f32) -> Brush {
    let (sine, cosine) = sine_and_cosine(angle_deg);
    let [across, down] = [
        f64::from(size[0] - 1) * cosine,
        f64::from(size[1] - 1) * sine,
    ];
    let (start, length) = (across.min(0.0) + down.min(0.0), across.abs() + down.abs());
    let [from, to] = [from, to].map(|color| premultiplied(color.to_f32()));
    Brush::everywhere(size, 2, move |x, y| {
        let along = f64::from(x) * cosine + f64::from(y) * sine - start;
        let t = if length > 0.0 { along / length } else { 0.0 };
        straight(mix(from, to, t as f32))
    })
}
