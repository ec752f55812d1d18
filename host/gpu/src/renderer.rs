//! Turns a frame into passes and draws.

use std::time::{Duration, Instant};

use vitrine_assets::{ColorSpace, Image};
use vitrine_render::{Draw, Frame, Instance};

use crate::connection::{self, Connection};
use crate::pipelines::{self, Pass, Pipelines, SCREEN_SHADER, TEXTURE, UNIFORM, Variant};
use crate::resources::Resources;
use crate::stream::Stream;
use crate::targets::{self, PICTURE, Targets};
use crate::uniforms::{Placement, Scene, Vertex};
use crate::{GpuError, read_back};

/// A GPU, with its copies of the assets that it has drawn.
pub struct Gpu {
    pub(crate) connection: Connection,
    pub(crate) targets: Targets,
    /// The layout that binds one target for reading.
    pub(crate) source: wgpu::BindGroupLayout,
    encode: wgpu::RenderPipeline,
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

/// Draws meshes.
struct Painter {
    pipelines: Pipelines,
    resources: Resources,
    scene: wgpu::Buffer,
    scene_group: wgpu::BindGroup,
    /// The frame's instances, and then a plain one for the overlay.
    placements: Stream<Placement>,
    overlay_vertices: Stream<Vertex>,
    overlay_indices: Stream<u32>,
}

impl Gpu {
    /// Opens the default adapter, with no window.
    ///
    /// # Errors
    /// If there is none, or it cannot be opened.
    pub fn headless() -> Result<Self, GpuError> {
        Self::new(Connection::open(&connection::instance(), None)?)
    }

    pub(crate) fn new(gpu: Connection) -> Result<Self, GpuError> {
        let (source, shader) = (gpu.layout(&[TEXTURE]), gpu.shader(SCREEN_SHADER));
        let this = Self {
            targets: Targets::new(&gpu, &source, [1, 1]),
            encode: pipelines::for_screen(&gpu, (&shader, "encode"), &[&source], PICTURE),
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
        self.painter.upload(gpu, frame);

        let (targets, painter) = (&self.targets, &mut self.painter);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let is_linear = frame.color_space == ColorSpace::Linear;
        let (kind, color) = match is_linear {
            true => (Pass::Linear, &targets.light),
            false => (Pass::Direct, &targets.picture),
        };
        let (clear, depth) = (Some(frame.background), Some(&targets.depth));
        let mut pass = targets::begin(&mut encoder, &color.view, clear, depth);
        painter.draw_all(gpu, &mut pass, kind, frame, &frame.draws);
        drop(pass);
        if is_linear || !frame.overlay.batches().is_empty() {
            let mut pass = targets::begin(&mut encoder, &targets.picture.view, None, None);
            if is_linear {
                pass.set_pipeline(&self.encode);
                pass.set_bind_group(0, &targets.light.source, &[]);
                pass.draw(0..3, 0..1);
            }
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

impl Painter {
    fn new(gpu: &Connection) -> Self {
        let (resources, layout) = (Resources::new(gpu), gpu.layout(&[UNIFORM]));
        let scene = gpu.empty_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Scene>() as u64);
        Self {
            pipelines: Pipelines::new(gpu, &[&layout, &resources.binder.layout]),
            resources,
            scene_group: gpu.group(&layout, [scene.as_entire_binding()]),
            scene,
            placements: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            overlay_vertices: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            overlay_indices: Stream::new(gpu, wgpu::BufferUsages::INDEX),
        }
    }

    fn upload(&mut self, gpu: &Connection, frame: &Frame) {
        self.resources.sweep();
        gpu.queue
            .write_buffer(&self.scene, 0, bytemuck::bytes_of(&Scene::new(frame)));
        let instances = frame.instances.iter().chain([&Instance::PLAIN]);
        self.placements.items.extend(instances.map(Placement::new));
        self.placements.upload(gpu);
        let overlay = frame.overlay.mesh();
        let vertices = Vertex::all(overlay, ColorSpace::Direct);
        self.overlay_vertices.items.extend(vertices);
        self.overlay_vertices.upload(gpu);
        self.overlay_indices.items.extend(&overlay.indices);
        self.overlay_indices.upload(gpu);
    }

    fn draw_all(
        &mut self,
        gpu: &Connection,
        pass: &mut wgpu::RenderPass,
        kind: Pass,
        frame: &Frame,
        draws: &[Draw],
    ) {
        pass.set_bind_group(0, &self.scene_group, &[]);
        pass.set_vertex_buffer(1, self.placements.buffer.slice(..));
        let fogged = frame.fog.is_some_and(|fog| fog.end > fog.start);
        for draw in draws.iter().filter(|draw| !draw.mesh.indices.is_empty()) {
            let space = frame.color_space;
            pass.set_bind_group(1, self.resources.material(gpu, &draw.material, space), &[]);
            let mesh = self.resources.mesh(gpu, &draw.mesh, space);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);

            // A pipeline has one winding, so a mirrored instance breaks the draw in two.
            let mut variant = Variant::new(kind, &draw.material, fogged);
            let (is_sided, mut first) = (variant.is_sided(), draw.instances.start as u32);
            let mirrored = |instance: &Instance| is_sided && instance.is_mirrored();
            for run in
                frame.instances[draw.instances.clone()].chunk_by(|a, b| mirrored(a) == mirrored(b))
            {
                variant.mirrored = mirrored(&run[0]);
                pass.set_pipeline(self.pipelines.get(gpu, variant));
                let end = first + run.len() as u32;
                pass.draw_indexed(0..draw.mesh.indices.len() as u32, 0, first..end);
                first = end;
            }
        }
    }

    fn draw_overlay(&mut self, gpu: &Connection, pass: &mut wgpu::RenderPass, frame: &Frame) {
        pass.set_bind_group(0, &self.scene_group, &[]);
        pass.set_vertex_buffer(0, self.overlay_vertices.buffer.slice(..));
        pass.set_vertex_buffer(1, self.placements.buffer.slice(..));
        let indices = self.overlay_indices.buffer.slice(..);
        pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
        let plain = frame.instances.len() as u32;
        for batch in frame.overlay.batches() {
            let variant = Variant::new(Pass::Overlay, &batch.material, false);
            pass.set_pipeline(self.pipelines.get(gpu, variant));
            let material = self.resources.overlay_material(gpu, &batch.material);
            pass.set_bind_group(1, material, &[]);
            let indices = batch.triangles.start as u32 * 3..batch.triangles.end as u32 * 3;
            pass.draw_indexed(indices, 0, plain..plain + 1);
        }
    }
}
