//! Paints an editor's whole map on a clear ground, without a camera.

use std::{collections::BTreeSet, convert::Infallible};

use super::{
    cells::Cells,
    scenery::{Quad, Scenery, Sight},
};
use crate::{Alpha, Image, Wrap};

/// A pixel's centre that lies between two texels takes the later one, as a renderer's does.
const NUDGE: f64 = 1.0 / 4096.0;
/// The most pixels that are painted, counting each as often as it is covered.
const MOST_COVERED: f64 = (1u64 << 30) as f64;

/// A picture of a map.
pub struct Poster {
    /// Its pixels.
    pub image: Image,
    /// The map's pixel at its top left.
    corner: [f64; 2],
    /// How many of the map's pixels make one of its own.
    step: f64,
}

impl Scenery {
    /// The map with its margins, without parallax and without its ground. It is halved until no
    /// side passes [`Image::MAX_SIDE`], and it can be painted in seconds.
    pub fn poster(&self, cells: &Cells, milliseconds: u64, has_objects: bool) -> Poster {
        let map = self.map();
        let size = [0, 1].map(|axis| map.margins[axis] + map.extent[axis] + map.margins[axis + 2]);
        let corner @ [left, top] = [0, 1].map(|axis| -f64::from(map.margins[axis]));
        let [wide, high] = size.map(f64::from);
        let no_kinds = BTreeSet::new();
        let sight = Sight {
            cells,
            area: [left, top, left + wide, top + high],
            milliseconds,
            kinds: has_objects.then_some(&no_kinds),
            is_reversed: false,
        };
        let mut covered = 0.0;
        // However thin a quad is, each of its rows and columns is visited.
        let mut edges = 0.0;
        self.each_on_poster(&sight, &mut |quad| {
            let [left, top, right, bottom] = quad.bounds();
            let [width, height] = [(right - left).min(wide), (bottom - top).min(high)];
            covered += width * height;
            edges += width + height;
        });
        let to_fit = size[0].max(size[1]).div_ceil(Image::MAX_SIDE);
        let to_hurry = libm::sqrt(covered / MOST_COVERED).max(edges / MOST_COVERED);
        let to_hurry = libm::ceil(to_hurry) as u32;
        let step = to_fit.max(to_hurry).next_power_of_two();
        let [width, height] = size.map(|side| side.div_ceil(step));
        let pixels = vec![0; (width * height) as usize];
        let mut poster = Poster {
            image: Image {
                width,
                height,
                pixels,
            },
            corner,
            step: step.into(),
        };
        self.each_on_poster(&sight, &mut |quad| poster.paint(quad));
        poster
    }

    /// Visits the quads of all layers but the ground, from the bottom up.
    fn each_on_poster(&self, sight: &Sight, visit: &mut dyn FnMut(&Quad)) {
        let mut layers: Vec<_> = self.map().layers.iter().enumerate().collect();
        layers.retain(|(_, layer)| !layer.image.is_some_and(|it| it.is_ground));
        layers.sort_by(|a, b| a.1.z.total_cmp(&b.1.z));
        for (index, _) in layers {
            let Ok(()) = self.each_quad(index, sight, |quad| {
                visit(quad);
                Ok::<_, Infallible>(())
            });
        }
    }
}

impl Poster {
    /// Where a pixel of the map is in the picture.
    pub fn place(&self, pixel: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (pixel[axis] - self.corner[axis]) / self.step)
    }

    fn paint(&mut self, quad: &Quad) {
        let Quad {
            center,
            across,
            down,
            region,
            ..
        } = *quad;
        let area = across[0] * down[1] - across[1] * down[0];
        let [left, top, right, bottom] = quad.bounds();
        let first = self.place([left, top]);
        let last = self.place([right, bottom]);
        let span =
            |axis: usize, side: u32| first[axis] as u32..(last[axis] as u32).min(side - 1) + 1;
        let texture = quad.material.texture.as_deref();
        for row in span(1, self.image.height) {
            let y = (f64::from(row) + 0.5 + NUDGE) * self.step + self.corner[1] - center[1];
            for column in span(0, self.image.width) {
                let x = (f64::from(column) + 0.5 + NUDGE) * self.step + self.corner[0] - center[0];
                let u = (x * down[1] - y * down[0]) / area + 0.5;
                let v = (y * across[0] - x * across[1]) / area + 0.5;
                if !((0.0..1.0).contains(&u) && (0.0..1.0).contains(&v)) {
                    continue;
                }
                let texel = texture.map_or(u32::MAX, |texture| {
                    let image = &texture.levels[0];
                    let x = wrapped(region[0] + u * region[2], image.width, texture.wrap[0]);
                    let y = wrapped(region[1] + v * region[3], image.height, texture.wrap[1]);
                    image.pixels[(y * image.width + x) as usize]
                });
                let pixel = &mut self.image.pixels[(row * self.image.width + column) as usize];
                *pixel = over(texel, quad, *pixel);
            }
        }
    }
}

fn wrapped(at: f64, side: u32, wrap: Wrap) -> u32 {
    if wrap == Wrap::Clamp {
        (at as u32).min(side - 1)
    } else {
        (libm::floor(at) as i64).rem_euclid(side.into()) as u32
    }
}

/// A tinted texel over a pixel. Both have straight alpha.
fn over(texel: u32, quad: &Quad, pixel: u32) -> u32 {
    let tint = quad.tint;
    let adds = quad.material.alpha == Alpha::Add;
    if texel >> 24 == 255 && tint == [1.0; 4] && !adds {
        return texel;
    }
    let alpha = (texel >> 24) as f32 / 255.0 * tint[3];
    if alpha == 0.0 {
        return pixel;
    }
    let above = texel.to_be_bytes().map(f32::from);
    let below = pixel.to_be_bytes().map(f32::from);
    let rest = below[0] / 255.0 * if adds { 1.0 } else { 1.0 - alpha };
    let total = (alpha + rest).min(1.0);
    let mixed = |it: usize| (above[it] * tint[it - 1] * alpha + below[it] * rest) / total;
    let channels = [255.0 * total, mixed(1), mixed(2), mixed(3)];
    u32::from_be_bytes(channels.map(|it| (it + 0.5) as u8))
}
