//! What the software renderer makes of a frame.

use std::collections::BTreeMap;

use serde::Serialize;
use vitrine_assets::Image;
use vitrine_format::Hash;

/// A rendered frame. Every buffer has a value for each pixel, top row first.
#[derive(Clone)]
pub struct Picture {
    /// The colours.
    pub image: Image,
    /// Whether to fill `depth`, `ids` and `normals` too. Otherwise they are empty, except in
    /// [`Mode::Depth`](crate::Mode::Depth), which needs them.
    pub detailed: bool,
    /// From 0 at the near plane to 1, which is also the background.
    pub depth: Vec<f32>,
    /// The entity, or 0.
    pub ids: Vec<u32>,
    /// The world normal as a colour, `0xFFRRGGBB`; 0 for the background.
    pub normals: Vec<u32>,
    /// The work that it took.
    pub stats: Stats,
}

impl Picture {
    /// An empty picture to render into, again and again.
    pub fn new(detailed: bool) -> Self {
        Self {
            image: Image::default(),
            detailed,
            depth: Vec::new(),
            ids: Vec::new(),
            normals: Vec::new(),
            stats: Stats::default(),
        }
    }

    /// The pixels that each entity shows in a detailed picture, by id; 0 stands for the rest.
    pub fn seen(&self) -> BTreeMap<u32, Footprint> {
        let mut seen = BTreeMap::<u32, Footprint>::new();
        for (y, row) in (0..).zip(self.ids.chunks(self.image.width.max(1) as usize)) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let bbox = [x, y, x + run.len() as u32, y + 1];
                seen.entry(run[0]).or_default().merge(Footprint {
                    pixels: run.len() as u64,
                    bbox,
                });
                x = bbox[2];
            }
        }
        seen
    }

    /// The SHA-256 of the pixels as R, G, B, A bytes.
    pub fn hash(&self) -> Hash {
        let bytes = self
            .image
            .pixels
            .iter()
            .flat_map(|pixel| pixel.rotate_left(8).to_be_bytes());
        Hash::of(&bytes.collect::<Vec<u8>>())
    }
}

/// The work of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "PascalCase")]
pub struct Stats {
    /// Instanced draws, and the overlay's.
    pub commands: u64,
    /// Triangles submitted.
    pub triangles: u64,
    /// Those that faced away, had no area, or lay out of view.
    pub culled: u64,
    /// Those that crossed the edge of the view.
    pub clipped: u64,
    /// Triangles rasterised, after clipping.
    pub drawn: u64,
    /// Pixels written.
    pub fragments: u64,
    /// Instances in the draws.
    pub instances: u64,
    /// The pixels in the bounding rectangles of the drawn triangles. In a
    /// [physical](crate::Frame::is_physical) frame, those that are blended or free of fog count
    /// 16 times.
    pub covered: u64,
    /// Pairs of triangles that took the [fast path](crate::Renderer::finds_quads) to some pixels.
    #[serde(skip)]
    pub quads: u64,
    /// No less than the memory of the renderer's triangles and shadow maps.
    #[serde(skip)]
    pub bytes: u64,
}

/// The pixels that an entity would cover if it were drawn alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    /// How many.
    pub pixels: u64,
    /// Left, top, right and bottom, the last two exclusive; zeros if there are none.
    pub bbox: [u32; 4],
}

impl Footprint {
    pub(crate) fn add_pixel(&mut self, x: u32, y: u32) {
        self.merge(Self {
            pixels: 1,
            bbox: [x, y, x + 1, y + 1],
        });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        let ([left, top, right, bottom], theirs) = (self.bbox, other.bbox);
        self.bbox = match self.pixels {
            0 => theirs,
            _ => [
                left.min(theirs[0]),
                top.min(theirs[1]),
                right.max(theirs[2]),
                bottom.max(theirs[3]),
            ],
        };
        self.pixels += other.pixels;
    }
}
