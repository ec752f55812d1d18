//! Draws a frame's meshes, its sky and its overlay.

use vitrine_assets::ColorSpace;
use vitrine_render::{Cascade, Draw, Frame, Instance};

use crate::connection::Connection;
use crate::deform::{FramePoses, POSE_LAYOUT};
use crate::pipelines::Pipelines;
use crate::resources::Resources;
use crate::stream::Stream;
use crate::surroundings::Surroundings;
use crate::targets;
use crate::uniforms::{OverlayVertex, Vertex};
use crate::variant::{Pass, Variant};

/// Instances are sent this many at a time, while looking at them has left them in the cache.
const PIECE: usize = 128;

pub struct Painter {
    pipelines: Pipelines,
    resources: Resources,
    surroundings: Surroundings,
    /// The frame's instances, and then a plain one for the overlay.
    instances: Stream,
    any_mirrored: bool,
    poses: FramePoses,
    /// The overlay's, before they are sent.
    vertices: Vec<OverlayVertex>,
    overlay_vertices: Stream,
    overlay_indices: Stream,
}

impl Painter {
    pub fn new(gpu: &Connection) -> Self {
        let (resources, surroundings) = (Resources::new(gpu), Surroundings::new(gpu));
        Self {
            pipelines: Pipelines::new(
                gpu,
                [
                    &surroundings.layout,
                    &resources.binder.layout,
                    &resources.table_layout,
                ],
            ),
            poses: FramePoses::new(gpu, &resources.table_layout),
            resources,
            surroundings,
            instances: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            any_mirrored: false,
            vertices: Vec::new(),
            overlay_vertices: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            overlay_indices: Stream::new(gpu, wgpu::BufferUsages::INDEX),
        }
    }

    pub fn upload(&mut self, gpu: &Connection, frame: &Frame, cascades: &[Cascade]) {
        self.resources.sweep();
        self.surroundings.upload(gpu, frame, cascades);
        (self.poses).upload(gpu, &self.resources.table_layout, &frame.poses);
        let (instances, overlay) = (&frame.instances, frame.overlay.mesh());
        self.any_mirrored = false;
        let pieces = instances.chunks(PIECE).inspect(|piece| {
            let any = |any, instance: &Instance| any | instance.is_mirrored();
            self.any_mirrored = piece.iter().fold(self.any_mirrored, any);
        });
        let pieces = pieces.chain([&[Instance::PLAIN][..]]);
        self.instances.upload(gpu, instances.len() + 1, pieces);

        let vertex = |index| OverlayVertex {
            vertex: Vertex::new(overlay, index, ColorSpace::Direct),
            cell: frame.overlay.cell_at(index),
        };
        self.vertices.clear();
        self.vertices
            .extend((0..overlay.positions.len()).map(vertex));
        let (vertices, indices) = (&self.vertices[..], &overlay.indices[..]);
        self.overlay_vertices
            .upload(gpu, vertices.len(), [vertices]);
        self.overlay_indices.upload(gpu, indices.len(), [indices]);
    }

    pub fn draw_shadows(
        &mut self,
        gpu: &Connection,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
    ) {
        for (index, casters) in frame.casters.iter().enumerate() {
            let (map, viewpoint) = &self.surroundings.cascades[index];
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment: Some(targets::cleared_depth(map, wgpu::StoreOp::Store)),
                ..Default::default()
            });
            pass.set_bind_group(0, &viewpoint.group, &[]);
            self.draw_all(gpu, &mut pass, Pass::Shadow, frame, casters);
        }
    }

    pub fn draw_scene(&mut self, gpu: &Connection, pass: &mut wgpu::RenderPass, frame: &Frame) {
        let kind = Pass::of_scene(frame);
        // The sky is costly, so it waits until it can skip the pixels that solid things hide.
        let is_solid = |draw: &&Draw| !draw.material.alpha.is_blended() && !draw.material.on_top;
        let (solid, rest) = (frame.draws).split_at(frame.draws.iter().take_while(is_solid).count());
        pass.set_bind_group(0, &self.surroundings.camera.group, &[]);
        self.draw_all(gpu, pass, kind, frame, solid);
        if frame.is_physical() && frame.effects.sky.is_some_and(|sky| sky.backdrop) {
            pass.set_pipeline(self.pipelines.sky(gpu, &self.surroundings.layout));
            pass.draw(0..3, 0..1);
        }
        self.draw_all(gpu, pass, kind, frame, rest);
    }

    fn draw_all(
        &mut self,
        gpu: &Connection,
        pass: &mut wgpu::RenderPass,
        kind: Pass,
        frame: &Frame,
        draws: &[Draw],
    ) {
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        for draw in draws.iter().filter(|draw| !draw.mesh.indices.is_empty()) {
            let space = frame.color_space;
            pass.set_bind_group(1, self.resources.material(gpu, &draw.material, space), &[]);
            let mesh = self.resources.mesh(gpu, &draw.mesh, space);
            pass.set_vertex_buffer(0, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);

            let mut variant = Variant::new(kind, &draw.material);
            if let Some(second_uvs) = &mesh.second_uvs {
                pass.set_vertex_buffer(2, second_uvs.slice(..));
                variant.second_uvs = true;
            }
            let mut first = draw.instances.start as u32;
            if let Some((first_pose, pose)) = draw.first_pose.zip(frame.poses_of(draw).first()) {
                // One index serves both lists, so each is bound from the draw's own start.
                let instances =
                    u64::from(std::mem::take(&mut first)) * size_of::<Instance>() as u64;
                let poses = u64::from(first_pose) * POSE_LAYOUT.array_stride;
                pass.set_vertex_buffer(1, self.instances.buffer.slice(instances..));
                pass.set_vertex_buffer(3, self.poses.instances.buffer.slice(poses..));
                pass.set_bind_group(2, &self.poses.table.group, &[]);
                pass.set_bind_group(3, self.resources.deformation(gpu, &pose.deformation), &[]);
                variant.deformed = true;
            }
            // A pipeline has one winding, so a mirrored instance breaks the draw in two.
            let may_break = self.any_mirrored && variant.is_sided();
            let mirrored = |instance: &Instance| may_break && instance.is_mirrored();
            for run in
                frame.instances[draw.instances.clone()].chunk_by(|a, b| mirrored(a) == mirrored(b))
            {
                variant.mirrored = mirrored(&run[0]);
                pass.set_pipeline(self.pipelines.get(gpu, variant));
                let end = first + run.len() as u32;
                pass.draw_indexed(0..draw.mesh.indices.len() as u32, 0, first..end);
                first = end;
            }
            if variant.deformed {
                pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
            }
        }
    }

    pub fn draw_overlay(&mut self, gpu: &Connection, pass: &mut wgpu::RenderPass, frame: &Frame) {
        pass.set_bind_group(0, &self.surroundings.camera.group, &[]);
        pass.set_vertex_buffer(0, self.overlay_vertices.buffer.slice(..));
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        let indices = self.overlay_indices.buffer.slice(..);
        pass.set_index_buffer(indices, wgpu::IndexFormat::Uint32);
        let plain = frame.instances.len() as u32;
        for batch in frame.overlay.batches() {
            let variant = Variant::new(Pass::Overlay, &batch.material);
            pass.set_pipeline(self.pipelines.get(gpu, variant));
            let material = self.resources.overlay_material(gpu, &batch.material);
            pass.set_bind_group(1, material, &[]);
            let indices = batch.triangles.start as u32 * 3..batch.triangles.end as u32 * 3;
            pass.draw_indexed(indices, 0, plain..plain + 1);
        }
    }
}
