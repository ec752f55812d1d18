//! Puts pictures on a framebuffer.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use vitrine_host::assets::Image;
use vitrine_player_core::viewport::nearest;

use super::{ConsoleError, Layout, system};

/// A panel, or a file that stands in for one.
///
/// Frames are written, not mapped: that is what tells the driver of an SPI panel to send them.
pub struct Framebuffer {
    file: File,
    path: PathBuf,
    layout: Layout,
    /// Where the first visible pixel is in the file.
    start: u64,
    /// From the first visible pixel to the last.
    bytes: Vec<u8>,
    /// The picture's column for each of the panel's columns that it covers.
    columns: Vec<usize>,
}

/// How long the parts of [`Framebuffer::present`] took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presented {
    /// Scaling, and converting the pixels.
    pub pack: Duration,
    /// Handing them to the system.
    pub write: Duration,
}

impl Framebuffer {
    /// Opens a device such as `/dev/fb0`, and asks it for its layout.
    ///
    /// # Errors
    /// If it cannot be opened, is not a framebuffer, or has neither 16 nor 32 bits of true colour.
    pub fn open(path: &Path) -> Result<Self, ConsoleError> {
        let (file, layout, start) = system::open_panel(path)?;
        Ok(Self::new(file, path, layout, start))
    }

    /// Draws into a file, which is made if need be, as if it were a panel with this layout.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn open_file(path: &Path, layout: Layout) -> Result<Self, ConsoleError> {
        let refused = ConsoleError::device(path, "name a file that can be written");
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let file = options.open(path).map_err(refused)?;
        let length = layout.stride as u64 * u64::from(layout.size[1]);
        let metadata = file.metadata().map_err(refused)?;
        if metadata.is_file() && metadata.len() < length {
            file.set_len(length).map_err(refused)?;
        }
        Ok(Self::new(file, path, layout, 0))
    }

    fn new(file: File, path: &Path, layout: Layout, start: u64) -> Self {
        let [width, height] = layout.size.map(|side| side as usize);
        Self {
            file,
            path: path.to_owned(),
            layout,
            start,
            bytes: vec![0; (height - 1) * layout.stride + width * layout.pixel_bytes],
            columns: Vec::new(),
        }
    }

    /// The panel's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.layout.size
    }

    /// Shows `image` stretched over `place` (x, y, width, height) by nearest pixel, with black
    /// around it. What lies beyond the panel is cut off.
    ///
    /// # Errors
    /// If the write fails.
    pub fn present(&mut self, image: &Image, place: [u32; 4]) -> Result<Presented, ConsoleError> {
        let began = Instant::now();
        match self.layout.pixel_bytes {
            2 => self.pack::<2>(image, place),
            _ => self.pack::<4>(image, place),
        }
        let packed = Instant::now();
        let refused = ConsoleError::device(&self.path, "check that the panel is still there");
        self.file
            .seek(SeekFrom::Start(self.start))
            .map_err(refused)?;
        self.file.write_all(&self.bytes).map_err(refused)?;
        Ok(Presented {
            pack: packed - began,
            write: packed.elapsed(),
        })
    }

    fn pack<const BYTES: usize>(&mut self, image: &Image, [left, top, width, height]: [u32; 4]) {
        let encode = self.layout.encoder();
        let pixel = |color| {
            let bytes = encode(color).to_le_bytes();
            std::array::from_fn::<u8, BYTES, _>(|index| bytes[index])
        };
        let panel_width = self.layout.size[0];
        let left = left.min(panel_width);
        let shown = 0..width.min(panel_width - left);
        self.columns.clear();
        self.columns
            .extend(shown.map(|x| nearest(x, width, image.width)));

        for (y, row) in (0u32..).zip(self.bytes.chunks_mut(self.layout.stride)) {
            let row = &mut row.as_chunks_mut::<BYTES>().0[..panel_width as usize];
            let source = y
                .checked_sub(top)
                .filter(|&y| y < height && image.width > 0)
                .and_then(|y| {
                    let mut rows = image.pixels.chunks_exact(image.width as usize);
                    rows.nth(nearest(y, height, image.height))
                });
            let Some(source) = source else {
                row.fill(pixel(0));
                continue;
            };
            let (before, rest) = row.split_at_mut(left as usize);
            let (picture, after) = rest.split_at_mut(self.columns.len());
            before.fill(pixel(0));
            after.fill(pixel(0));
            for (to, &column) in picture.iter_mut().zip(&self.columns) {
                *to = pixel(source[column]);
            }
        }
    }
}
