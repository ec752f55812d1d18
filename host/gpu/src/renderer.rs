//! Turns a frame into passes and draws.

use std::time::Duration;

use vitrine_assets::{ColorSpace, Image};
use vitrine_render::Frame;
use web_time::Instant;

use crate::connection::{self, Adapters, Connection};
use crate::painter::Painter;
use crate::pipelines::TEXTURE;
use crate::post::Developer;
use crate::targets::{self, Targets};
use crate::{GpuError, read_back};

/// A GPU, with its copies of the assets that it has drawn.
pub struct Gpu {
    pub(crate) connection: Connection,
    pub(crate) targets: Targets,
    /// The layout that binds one target for reading.
    pub(crate) source: wgpu::BindGroupLayout,
    developer: Developer,
    painter: Painter,
}

/// What a frame cost the CPU.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rendered {
    /// The frame's draws and its overlay's.
    pub commands: u64,
    /// Filling the buffers and recording the passes.
    pub build: Duration,
    /// Handing them to the driver.
    pub submit: Duration,
}

impl Gpu {
    /// Opens the default adapter, with no window.
    ///
    /// # Errors
    /// If there is none, or it cannot be opened.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = connection::instance();
        Self::new(pollster::block_on(Connection::open(
            &instance,
            None,
            Adapters::Any,
        ))?)
    }

    pub(crate) fn new(gpu: Connection) -> Result<Self, GpuError> {
        let source = gpu.layout(&[TEXTURE]);
        let this = Self {
            targets: Targets::new(&gpu, &source, [1, 1]),
            developer: Developer::new(&gpu, &source),
            painter: Painter::new(&gpu),
            source,
            connection: gpu,
        };
        this.connection.check()?;
        Ok(this)
    }

    /// The adapter's name, safe to print.
    pub fn adapter(&self) -> &str {
        &self.connection.name
    }

    /// Starts drawing `frame` as the software renderer's `color` mode would. The frame's weight is
    /// not checked here; `Studio::admit` does that.
    ///
    /// # Errors
    /// If the frame is too large for this GPU, or the device has failed.
    pub fn render(&mut self, frame: &Frame) -> Result<Rendered, GpuError> {
        let (started, gpu) = (Instant::now(), &self.connection);
        let size = [frame.width, frame.height];
        gpu.check()?;
        gpu.check_size(size)?;
        if self.targets.size != size {
            self.targets = Targets::new(gpu, &self.source, size);
        }
        let (targets, painter, cascades) = (&self.targets, &mut self.painter, frame.cascades());
        painter.upload(gpu, frame, cascades.as_ref().map_or(&[], |all| all));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if cascades.is_some() {
            painter.draw_shadows(gpu, &mut encoder, frame);
        }
        let is_linear = frame.color_space == ColorSpace::Linear;
        let color = [&targets.picture, &targets.light][usize::from(is_linear)];
        let (clear, depth) = (Some(frame.background), Some(&targets.depth));
        let mut pass = targets::begin(&mut encoder, &color.view, clear, depth);
        painter.draw_scene(gpu, &mut pass, frame);
        drop(pass);
        if is_linear {
            let (post, device) = (frame.effects.post, (gpu, &self.source));
            self.developer.develop(device, &mut encoder, targets, post);
        }
        if !frame.overlay.batches().is_empty() {
            let mut pass = targets::begin(&mut encoder, &targets.picture.view, None, None);
            painter.draw_overlay(gpu, &mut pass, frame);
        }
        let commands = encoder.finish();
        let build = started.elapsed();
        gpu.queue.submit([commands]);
        gpu.check()?;
        Ok(Rendered {
            commands: frame.commands(),
            build,
            submit: started.elapsed() - build,
        })
    }

    /// Blocks until the last frame is drawn.
    ///
    /// # Errors
    /// If the device has failed.
    pub fn wait(&self) -> Result<(), GpuError> {
        self.connection.wait()
    }

    /// Copies the last frame into `image`.
    ///
    /// # Errors
    /// If the device has failed.
    pub fn read_back(&mut self, image: &mut Image) -> Result<(), GpuError> {
        read_back::copy(&self.connection, self.targets.picture.view.texture(), image)
    }

    /// Loses the device, as a driver's reset would, to try what a caller does then.
    pub fn lose_device(&self) {
        self.connection.device.destroy();
        let _lost = self.connection.wait();
    }
}
