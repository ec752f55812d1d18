//! Shows a GPU's last frame in a window.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;

use crate::connection::{self, Adapters, Connection, one_line};
use crate::pipelines::{self, SCREEN_SHADER};
use crate::{Gpu, GpuError, targets};

/// A window's surface.
pub struct Screen {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pipeline: wgpu::RenderPipeline,
}

impl Gpu {
    /// Opens an adapter that can draw in `window`.
    ///
    /// # Errors
    /// If there is none, or it cannot be opened.
    pub fn for_window<W>(window: Arc<W>, adapters: Adapters) -> Result<(Self, Screen), GpuError>
    where
        W: wgpu::DisplayAndWindowHandle + 'static,
    {
        pollster::block_on(Self::for_surface(window, adapters))
    }

    /// As [`for_window`](Self::for_window), without blocking. In a browser, `target` is a canvas.
    ///
    /// # Errors
    /// If there is no adapter, or it cannot be opened.
    pub async fn for_surface(
        target: impl Into<wgpu::SurfaceTarget<'static>>,
        adapters: Adapters,
    ) -> Result<(Self, Screen), GpuError> {
        let instance = connection::instance();
        let surface = instance.create_surface(target);
        // That there is no adapter says more than that there is no surface.
        let connection = Connection::open(&instance, surface.as_ref().ok(), adapters).await?;
        let surface = surface.map_err(|error| GpuError::Surface(one_line(error)))?;
        let gpu = Self::new(connection)?;
        let screen = Screen::new(&gpu, surface)?;
        Ok((gpu, screen))
    }
}

impl Screen {
    fn new(owner: &Gpu, surface: wgpu::Surface<'static>) -> Result<Self, GpuError> {
        use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
        let gpu = &owner.connection;
        let offered = surface.get_capabilities(&gpu.adapter);
        let formats = [
            (Bgra8Unorm, "show"),
            (Rgba8Unorm, "show"),
            (Bgra8UnormSrgb, "show_decoded"),
            (Rgba8UnormSrgb, "show_decoded"),
        ];
        let (mut configuration, (format, entry)) = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .zip(
                formats
                    .into_iter()
                    .find(|(format, _)| offered.formats.contains(format)),
            )
            .ok_or_else(|| GpuError::Surface("it has no 8-bit colour format".into()))?;
        configuration.format = format;
        // The player paces itself by ticks, so it should not wait for the display too.
        configuration.present_mode = Some(wgpu::PresentMode::Mailbox)
            .filter(|mode| offered.present_modes.contains(mode))
            .unwrap_or(wgpu::PresentMode::Fifo);
        let shader = gpu.shader(SCREEN_SHADER);
        Ok(Self {
            surface,
            configuration,
            is_configured: false,
            pipeline: pipelines::for_screen(gpu, (&shader, entry), &[&owner.source], format, None),
        })
    }

    /// Shows the last frame at `place` (x, y, width and height) in a window of `size`, scaled
    /// without smoothing, between black bars. A window that is empty or hidden is left alone.
    ///
    /// # Errors
    /// If the surface or the device is lost.
    pub fn present(
        &mut self,
        owner: &mut Gpu,
        size: [u32; 2],
        place: [u32; 4],
    ) -> Result<(), GpuError> {
        let gpu = &owner.connection;
        gpu.check()?;
        if size.contains(&0) {
            return Ok(());
        }
        gpu.check_size(size)?;
        let Some(texture) = self.acquire(gpu, size)? else {
            return Ok(());
        };
        let view = texture.texture.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = targets::begin(&mut encoder, &view, Some([0.0, 0.0, 0.0, 1.0]), None);
        let [x, y, width, height] = place.map(|value| value as f32);
        if width > 0.0 && height > 0.0 {
            pass.set_viewport(x, y, width, height, 0.0, 1.0);
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, &owner.targets.picture.source, &[]);
            pass.draw(0..3, 0..1);
        }
        drop(pass);
        gpu.queue.submit([encoder.finish()]);
        gpu.queue.present(texture);
        gpu.check()
    }

    fn acquire(
        &mut self,
        gpu: &Connection,
        size: [u32; 2],
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        for _ in 0..2 {
            let configuration = &mut self.configuration;
            if !self.is_configured || [configuration.width, configuration.height] != size {
                [configuration.width, configuration.height] = size;
                self.surface.configure(&gpu.device, configuration);
                gpu.check()?;
                self.is_configured = true;
            }
            match self.surface.get_current_texture() {
                Current::Success(texture) => return Ok(Some(texture)),
                Current::Suboptimal(texture) => {
                    self.is_configured = false;
                    return Ok(Some(texture));
                }
                Current::Timeout | Current::Occluded => break,
                Current::Outdated => self.is_configured = false,
                Current::Lost | Current::Validation => {
                    gpu.check()?;
                    return Err(GpuError::Surface("its surface was lost".into()));
                }
            }
        }
        Ok(None)
    }
}
