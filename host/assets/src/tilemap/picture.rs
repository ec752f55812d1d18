//! Paints a whole map from its pieces, without a camera.

use super::pieces::Piece;
use crate::{Image, Material, Texture};

/// A picture that is being painted.
pub(super) struct Canvas<'a> {
    pub image: Image,
    /// The pixels a side of a cell.
    pub cell: u32,
    pub frame_of: &'a dyn Fn(&Texture) -> u16,
}

impl Canvas<'_> {
    /// `first` is the top left cell of the pieces' chunk.
    pub fn paint(&mut self, material: &Material, pieces: &[Piece], first: [u32; 2]) {
        let texture = material.texture.as_deref();
        let frame = u32::from(texture.map_or(0, self.frame_of));
        let [columns, rows] = material.grid;
        let frame = [frame % columns, frame / columns % rows];
        let image = texture.map(|texture| &texture.levels[0]);
        let size = image.map_or([1, 1], |image| [image.width, image.height]);
        let cell = self.cell;
        for piece in pieces {
            // Each pixel along a side whose centre is in the piece, and its texel.
            let along = |axis: usize| {
                let [from, to] = piece.corners.map(|it| (2 * first[axis] + it[axis]) * cell);
                let [start, end] = piece.uvs.map(|uv| f64::from(uv[axis]));
                (from / 2..to / 2).map(move |pixel| {
                    // A centre on the piece's first side must not round into what lies before it.
                    let share = (f64::from(2 * pixel + 1 - from) + 1e-3) / f64::from(to - from);
                    let uv = start + (end - start) * share;
                    let in_sheet = f64::from(frame[axis]) + uv - libm::floor(uv);
                    let texel = in_sheet * f64::from(size[axis]) / f64::from(material.grid[axis]);
                    (pixel, (texel as u32).min(size[axis] - 1))
                })
            };
            for (y, row) in along(1) {
                for (x, column) in along(0) {
                    let texel =
                        image.map_or(u32::MAX, |it| it.pixels[(row * it.width + column) as usize]);
                    if texel >> 24 >= 128 {
                        let index = (y * self.image.width + x) as usize;
                        self.image.pixels[index] = tinted(texel, material.albedo.direct);
                    }
                }
            }
        }
    }
}

fn tinted(texel: u32, [red, green, blue, _]: [f32; 4]) -> u32 {
    let [_, r, g, b] = texel.to_be_bytes().map(f32::from);
    u32::from_be_bytes([255.0, r * red, g * green, b * blue].map(|it| (it + 0.5) as u8))
}
