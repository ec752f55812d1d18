//! Puts the software renderer's pictures in a window.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, OnceLock};

use softbuffer::{Context, SoftBufferError, Surface};
use vitrine_host::assets::Image;
use vitrine_player_core::viewport::nearest;
use winit::window::Window;

use crate::PlayError;
use crate::link::lock;

/// A window that the game's thread draws in and the main thread opens. On Windows and macOS no
/// other thread can get its handle.
pub struct SoftWindow {
    /// Made when it is first needed, since a window cannot have a GPU's surface as well.
    canvas: OnceLock<Result<Mutex<Canvas>, String>>,
    is_wanted: AtomicBool,
    pub window: Arc<Window>,
}

struct Canvas {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// The picture's column for each of the window's columns that it covers.
    columns: Vec<usize>,
}

impl SoftWindow {
    pub fn new(window: Window) -> Self {
        Self {
            canvas: OnceLock::new(),
            is_wanted: AtomicBool::new(false),
            window: Arc::new(window),
        }
    }

    /// Makes the surface. Only the main thread may call it.
    pub fn open(&self) {
        let open = || -> Result<_, SoftBufferError> {
            let context = Context::new(self.window.clone())?;
            let surface = Surface::new(&context, self.window.clone())?;
            let columns = Vec::new();
            Ok(Mutex::new(Canvas { surface, columns }))
        };
        self.canvas
            .get_or_init(|| open().map_err(|error| error.to_string()));
    }

    /// [Opens](Self::open) it if a picture was lost for want of that, and says whether one was.
    pub fn open_if_wanted(&self) -> bool {
        let is_wanted = self.is_wanted.swap(false, SeqCst);
        if is_wanted {
            self.open();
        }
        is_wanted
    }

    pub fn size(&self) -> [u32; 2] {
        self.window.inner_size().into()
    }

    /// Shows `image` stretched over `place`, which lies inside `size`, with black around it.
    pub fn present(&self, image: &Image, size: [u32; 2], place: [u32; 4]) -> Result<(), PlayError> {
        let Some(canvas) = self.canvas.get() else {
            self.is_wanted.store(true, SeqCst);
            return Ok(());
        };
        let canvas = canvas
            .as_ref()
            .map_err(|why| PlayError::Present(why.clone()))?;
        let presented = lock(canvas).present(image, size, place);
        presented.map_err(|error| PlayError::Present(error.to_string()))
    }
}

impl Canvas {
    fn present(
        &mut self,
        image: &Image,
        size: [u32; 2],
        place: [u32; 4],
    ) -> Result<(), SoftBufferError> {
        let [Some(across), Some(down)] = size.map(NonZeroU32::new) else {
            return Ok(());
        };
        let surface = &mut self.surface;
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
