//! Renders a run's frames, on WebGPU or in software.

use vitrine_gpu::{Adapters, Gpu, GpuError, Screen};
use vitrine_render::Frame;
use vitrine_runtime::{Run, Shot, ShotError, Studio};
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

use crate::error::{Error, Result};

/// A canvas that WebGPU draws in.
#[wasm_bindgen]
pub struct GpuCanvas(Gpu, Screen);

#[wasm_bindgen]
impl GpuCanvas {
    /// `takes_any` allows an adapter that only stands in for a GPU.
    pub async fn open(canvas: OffscreenCanvas, takes_any: bool) -> Result<Self> {
        let adapters = if takes_any {
            Adapters::Any
        } else {
            Adapters::Hardware
        };
        let opened = Gpu::for_surface(wgpu::SurfaceTarget::OffscreenCanvas(canvas), adapters).await;
        let (gpu, screen) = opened.map_err(Error::new)?;
        Ok(Self(gpu, screen))
    }

    fn show(&mut self, frame: &Frame) -> std::result::Result<(), GpuError> {
        let width = frame.width;
        let height = frame.height;
        self.0.render(frame)?;
        self.1
            .present(&mut self.0, [width, height], [0, 0, width, height])
    }
}

pub struct Painter {
    pub gpu: Option<GpuCanvas>,
    pub studio: Studio,
    /// In the order of a canvas: red, green, blue, alpha.
    pixels: Vec<u32>,
}

impl Default for Painter {
    fn default() -> Self {
        Self {
            gpu: None,
            studio: Studio::new(1),
            pixels: Vec::new(),
        }
    }
}

impl Painter {
    /// Draws the run, and what `decorate` adds. If the GPU fails, software draws from then on, and
    /// this says why.
    pub fn paint(
        &mut self,
        run: &mut Run,
        shot: &Shot,
        decorate: impl FnOnce(&mut Frame),
    ) -> std::result::Result<Option<GpuError>, ShotError> {
        self.studio.compose(run, shot)?;
        decorate(self.studio.frame());
        let mut lost = None;
        if let Some(gpu) = &mut self.gpu {
            match gpu.show(self.studio.admit(run)?) {
                Ok(()) => return Ok(None),
                Err(error) => (lost, self.gpu) = (Some(error), None),
            }
        }
        let image = &self.studio.develop(run, shot)?.image;
        let reorder = |argb: &u32| (argb << 8 | 0xff).to_be();
        self.pixels.clear();
        self.pixels.extend(image.pixels.iter().map(reorder));
        Ok(lost)
    }

    /// The last picture that was drawn in software.
    pub fn pixels(&self) -> &[u8] {
        bytemuck::cast_slice(&self.pixels)
    }
}
