//! Renders frames and puts them on a screen, falling back from the GPU to software.

use std::sync::Arc;
use std::time::Instant;

use vitrine_gpu::{Adapters, Gpu, GpuError, Screen};
use vitrine_host::ShotError;
use vitrine_host::assets::Image;
use vitrine_host::render::{Frame, Picture};

use crate::console::Framebuffer;
use crate::soft_window::SoftWindow;
use crate::{FrameCost, Notes, PlayError, RendererChoice};

/// A frame that is ready for either renderer.
pub(crate) trait Subject {
    fn for_gpu(&mut self) -> Result<&Frame, ShotError>;
    fn in_software(&mut self) -> Result<&Picture, ShotError>;
}

/// What takes a finished image.
enum Output {
    Window(Arc<SoftWindow>),
    Framebuffer(Framebuffer),
}

/// A screen and the renderer that draws for it.
pub struct Display {
    /// Without a screen of its own, its pictures are read back for the output.
    gpu: Option<(Gpu, Option<Screen>)>,
    read_back: Image,
    output: Output,
    notes: Notes,
}

/// A screen's size, and the picture's place on it.
type Placement = ([u32; 2], [u32; 4]);

impl Display {
    /// Call it on the main thread.
    pub(crate) fn window(
        window: &Arc<SoftWindow>,
        renderer: Option<RendererChoice>,
        notes: &Notes,
    ) -> Self {
        let open = |adapters| Gpu::for_window(window.window.clone(), adapters);
        let gpu = match renderer {
            Some(RendererChoice::Software) => None,
            Some(RendererChoice::Gpu) => Some(open(Adapters::Any)),
            // Our own renderer is faster than a driver that only stands in for a GPU.
            None => Some(open(Adapters::Hardware))
                .filter(|it| !matches!(it, Err(GpuError::Emulated(_)))),
        };
        let gpu = gpu.map(|opened| opened.map(|(gpu, screen)| (gpu, Some(screen))));
        let display = Self::new(Output::Window(window.clone()), gpu, notes);
        if !display.is_on_gpu() {
            window.open();
        }
        display
    }

    /// Draws on `panel`, in software unless the GPU is asked for.
    pub fn framebuffer(
        panel: Framebuffer,
        renderer: Option<RendererChoice>,
        notes: &Notes,
    ) -> Self {
        let open = || Gpu::headless().map(|gpu| (gpu, None));
        let gpu = (renderer == Some(RendererChoice::Gpu)).then(open);
        Self::new(Output::Framebuffer(panel), gpu, notes)
    }

    fn new(
        output: Output,
        gpu: Option<Result<(Gpu, Option<Screen>), GpuError>>,
        notes: &Notes,
    ) -> Self {
        let mut display = Self {
            gpu: None,
            read_back: Image::default(),
            output,
            notes: notes.clone(),
        };
        match gpu.transpose() {
            Ok(gpu) => display.gpu = gpu,
            Err(error) => display.fall_back(&error),
        }
        display
    }

    fn fall_back(&mut self, error: &GpuError) {
        self.gpu = None;
        self.notes
            .warn(format_args!("drawing in software: {error}"));
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        match &self.output {
            Output::Window(window) => window.size(),
            Output::Framebuffer(panel) => panel.size(),
        }
    }

    pub(crate) fn is_console(&self) -> bool {
        matches!(self.output, Output::Framebuffer(_))
    }

    pub(crate) fn is_on_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    /// The renderer and its adapter.
    pub(crate) fn name(&self) -> String {
        match &self.gpu {
            Some((gpu, _)) => format!("gpu ({})", gpu.adapter()),
            None => format!("software ({})", std::env::consts::ARCH),
        }
    }

    pub(crate) fn lose_gpu(&self) {
        if let Some((gpu, _)) = &self.gpu {
            gpu.lose_device();
        }
    }

    /// Shows a frame, and copies its picture into `copy`.
    pub(crate) fn show(
        &mut self,
        subject: &mut dyn Subject,
        placement: Placement,
        mut copy: Option<&mut Image>,
    ) -> Result<FrameCost, PlayError> {
        let began = Instant::now();
        if let Some((gpu, screen)) = &mut self.gpu {
            let frame = subject.for_gpu()?;
            let admitting = began.elapsed();
            let mut draw = || {
                let rendered = gpu.render(frame)?;
                if let Some(copy) = &mut copy {
                    gpu.read_back(copy)?;
                }
                let presenting = Instant::now();
                match screen {
                    Some(screen) => screen.present(gpu, placement.0, placement.1)?,
                    None => gpu.read_back(&mut self.read_back)?,
                }
                Ok::<_, GpuError>(FrameCost {
                    build: admitting + rendered.build,
                    submit: rendered.submit,
                    commands: rendered.commands,
                    present: presenting.elapsed(),
                    ..FrameCost::default()
                })
            };
            match draw() {
                Ok(cost) if screen.is_some() => return Ok(cost),
                Ok(cost) => return self.output.present(&self.read_back, placement, cost),
                Err(error) => self.fall_back(&error),
            }
        }
        let picture = subject.in_software()?;
        let cost = FrameCost {
            submit: began.elapsed(),
            commands: picture.stats.commands,
            ..FrameCost::default()
        };
        if let Some(copy) = copy {
            copy.clone_from(&picture.image);
        }
        self.output.present(&picture.image, placement, cost)
    }
}

impl Output {
    fn present(
        &mut self,
        image: &Image,
        (screen, place): Placement,
        mut cost: FrameCost,
    ) -> Result<FrameCost, PlayError> {
        let began = Instant::now();
        match self {
            Self::Window(window) => window.present(image, screen, place)?,
            Self::Framebuffer(panel) => cost.panel = Some(panel.present(image, place)?),
        }
        cost.present += began.elapsed();
        Ok(cost)
    }
}
