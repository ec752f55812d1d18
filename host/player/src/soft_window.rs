//! Puts the software renderer's pictures in a window.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use vitrine_host::assets::Image;
use winit::window::Window;

use crate::viewport::nearest;

pub struct SoftWindow {
    /// Made when it is first needed, since a window cannot have a GPU's surface as well.
    surface: Option<Surface<Arc<Window>, Arc<Window>>>,
    window: Arc<Window>,
    /// The picture's column for each of the window's columns that it covers.
    columns: Vec<usize>,
}

impl SoftWindow {
    pub fn new(window: Arc<Window>) -> Self {
        Self {
            surface: None,
            window,
            columns: Vec::new(),
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    /// Shows `image` stretched over `place`, which lies inside `size`, with black around it.
    pub fn present(
        &mut self,
        image: &Image,
        size: [u32; 2],
        place: [u32; 4],
    ) -> Result<(), SoftBufferError> {
        let [Some(across), Some(down)] = size.map(NonZeroU32::new) else {
            return Ok(());
        };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            none => {
                let context = Context::new(self.window.clone())?;
                none.insert(Surface::new(&context, self.window.clone())?)
            }
        };
        surface.resize(across, down)?;
        let [left, top, width, height] = place;
        let (left, right) = (left as usize, (left + width) as usize);
        self.columns.clear();
        self.columns
            .extend((0..width).map(|x| nearest(x, width, image.width)));

        let mut buffer = surface.buffer_mut()?;
        for (y, row) in (0..).zip(buffer.chunks_exact_mut(size[0] as usize)) {
            if !(top..top + height).contains(&y) {
                row.fill(0);
                continue;
            }
            let start = nearest(y - top, height, image.height) * image.width as usize;
            let source = &image.pixels[start..];
            row[..left].fill(0);
            row[right..].fill(0);
            for (pixel, &column) in row[left..].iter_mut().zip(&self.columns) {
                *pixel = source[column] & 0x00ff_ffff;
            }
        }
        buffer.present()
    }
}
