//! Textures of borders and of autotiles, cut into pieces that filtering cannot mix.

use std::sync::Arc;

use vitrine_format::Edge;

use super::{
    autotile::TILES,
    border::{Border, Shape},
};
use crate::{
    Image, Texture, Wrap,
    budget::{Budget, area},
};

/// The work of a texel, in the budget's steps.
const STEPS_A_TEXEL: u64 = 4;

/// A sheet with its source's grid and clips. Each frame is a grid of pieces, and each piece has a
/// margin of one repeated texel.
#[derive(Clone, Debug)]
pub(super) struct Atlas {
    pub texture: Arc<Texture>,
    /// The texels of a piece, without its margin.
    pub piece: [u32; 2],
    /// The columns and rows of pieces in a frame.
    pieces: [u32; 2],
}

/// The texels of one frame of a texture.
pub(super) fn frame_size(texture: &Texture) -> [u32; 2] {
    let image = &texture.levels[0];
    [
        image.width / texture.grid[0],
        image.height / texture.grid[1],
    ]
}

impl Atlas {
    /// Each [`Shape`] across, and each quarter down.
    pub fn of_borders(source: &Texture, edge: &Edge, budget: &mut Budget) -> Result<Self, String> {
        let frame = frame_size(source);
        let border = Border::new(edge, frame);
        let piece = frame.map(|side| side / 2);
        Self::new(source, piece, [4, 4], budget, |[shape, quarter], [x, y]| {
            let texel = [quarter % 2 * piece[0] + x, quarter / 2 * piece[1] + y];
            (texel, border.covers(Shape::ALL[shape as usize], texel))
        })
    }

    /// The tiles, where they stand in the source.
    pub fn of_tiles(source: &Texture, budget: &mut Budget) -> Result<Self, String> {
        let side = frame_size(source)[0] / TILES[0];
        Self::new(source, [side; 2], TILES, budget, |[column, row], [x, y]| {
            ([column * side + x, row * side + y], true)
        })
    }

    /// The UV, within a frame, of a point of a piece. `halves` are 0, 1 or 2.
    pub fn uv(&self, piece: [u32; 2], halves: [u32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let stride = self.piece[axis] + 2;
            let texels = piece[axis] * stride + 1 + halves[axis] * self.piece[axis] / 2;
            texels as f32 / (self.pieces[axis] * stride) as f32
        })
    }

    /// For a piece and a texel of it, `find` gives the frame's texel and whether it shows.
    fn new(
        source: &Texture,
        piece: [u32; 2],
        pieces: [u32; 2],
        budget: &mut Budget,
        find: impl Fn([u32; 2], [u32; 2]) -> ([u32; 2], bool),
    ) -> Result<Self, String> {
        let size = [0, 1].map(|axis| source.grid[axis] * pieces[axis] * (piece[axis] + 2));
        let [width, height] = size;
        if width.max(height) > Image::MAX_SIDE {
            return Err(format!(
                "needs an atlas of {width} by {height} texels, and a side may be {}; make it smaller",
                Image::MAX_SIDE
            ));
        }
        budget.take_texels(area(size))?;
        budget.work(STEPS_A_TEXEL * area(size))?;
        let clips = source.clips.values();
        budget.take_bytes(clips.map(|clip| 384 + 2 * clip.frames.len() as u64).sum())?;
        let frame = frame_size(source);
        // For each column and each row: where its frame starts, its piece, and its place there.
        let [columns, rows]: [Vec<_>; 2] = [0, 1].map(|axis| {
            let stride = piece[axis] + 2;
            let split = |at: u32| {
                let first = at / stride / pieces[axis] * frame[axis];
                let within = (at % stride).clamp(1, piece[axis]) - 1;
                (first, at / stride % pieces[axis], within)
            };
            (0..size[axis]).map(split).collect()
        });
        let image = &source.levels[0];
        let mut pixels = Vec::with_capacity(area(size) as usize);
        for &(top, row, y) in &rows {
            pixels.extend(columns.iter().map(|&(left, column, x)| {
                let ([x, y], shows) = find([column, row], [x, y]);
                let pixel = image.pixels[((top + y) * image.width + left + x) as usize];
                // A clear texel keeps its colour, or filtering would darken the outline.
                if shows { pixel } else { pixel & 0xff_ffff }
            }));
        }
        let image = Image {
            width,
            height,
            pixels,
        };
        let texture = Arc::new(Texture {
            grid: source.grid,
            clips: source.clips.clone(),
            play: source.play.clone(),
            ..Texture::new(image, [Wrap::Clamp; 2], false)
        });
        Ok(Self {
            texture,
            piece,
            pieces,
        })
    }
}
