//! What all of a frame's draws read: its uniforms, its sky's light and its shadow maps.

use vitrine_render::{Cascade, Frame, SkyLight, VectorPath};
use wgpu::BindingResource::TextureView;
use wgpu::TextureUsages;

use crate::connection::Connection;
use crate::pipelines::UNIFORM;
use crate::targets::DEPTH;
use crate::uniforms::Scene;

const TABLE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
const MAPS: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Depth,
    view_dimension: wgpu::TextureViewDimension::D2Array,
    multisampled: false,
};
const TABLE_SIDE: u32 = SkyLight::TABLE_SIDE as u32;

/// The uniforms of one point of view, bound with the textures.
pub struct Viewpoint {
    uniforms: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

pub struct Surroundings {
    pub layout: wgpu::BindGroupLayout,
    sky_light: SkyLight,
    table: wgpu::TextureView,
    /// A stand-in of one texel, for passes that read no shadows.
    no_maps: wgpu::TextureView,
    pub camera: Viewpoint,
    /// Each cascade's map and viewpoint, made for the first frame with shadows.
    pub cascades: Vec<(wgpu::TextureView, Viewpoint)>,
}

fn maps(gpu: &Connection, side: u32) -> wgpu::TextureView {
    let size = [side, side, Cascade::COUNT as u32];
    gpu.texture(size, 1, DEPTH, TextureUsages::RENDER_ATTACHMENT)
        .create_view(&Default::default())
}

impl Viewpoint {
    fn new(
        gpu: &Connection,
        layout: &wgpu::BindGroupLayout,
        views: [&wgpu::TextureView; 2],
    ) -> Self {
        let uniforms = gpu.empty_buffer(wgpu::BufferUsages::UNIFORM, size_of::<Scene>() as u64);
        let bound = [uniforms.as_entire_binding()].into_iter();
        Self {
            group: gpu.group(layout, bound.chain(views.map(TextureView))),
            uniforms,
        }
    }
}

impl Surroundings {
    pub fn new(gpu: &Connection) -> Self {
        let (layout, no_maps) = (gpu.layout(&[UNIFORM, TABLE, MAPS]), maps(gpu, 1));
        let format = wgpu::TextureFormat::Rgba32Float;
        let table = gpu
            .texture(
                [TABLE_SIDE, TABLE_SIDE, 1],
                1,
                format,
                TextureUsages::COPY_DST,
            )
            .create_view(&Default::default());
        Self {
            camera: Viewpoint::new(gpu, &layout, [&table, &no_maps]),
            layout,
            sky_light: SkyLight::default(),
            table,
            no_maps,
            cascades: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Connection, frame: &Frame, cascades: &[Cascade]) {
        if frame.is_physical() && self.sky_light.update(frame, VectorPath::Best) {
            let bytes = bytemuck::cast_slice(&self.sky_light.table);
            gpu.fill(self.table.texture(), 0, [TABLE_SIDE; 2], bytes);
        }
        if self.cascades.len() < cascades.len() {
            self.make_maps(gpu);
        }
        let scene = Scene::new(frame, &self.sky_light, cascades);
        gpu.queue
            .write_buffer(&self.camera.uniforms, 0, bytemuck::bytes_of(&scene));
        // A shadow pass reads only the matrix, which comes first.
        for (cascade, (_, viewpoint)) in cascades.iter().zip(&self.cascades) {
            let matrix = bytemuck::bytes_of(&cascade.to_clip);
            gpu.queue.write_buffer(&viewpoint.uniforms, 0, matrix);
        }
    }

    fn make_maps(&mut self, gpu: &Connection) {
        let all = maps(gpu, Cascade::SIDE);
        self.camera = Viewpoint::new(gpu, &self.layout, [&self.table, &all]);
        for base_array_layer in 0..Cascade::COUNT as u32 {
            let map = all.texture().create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let viewpoint = Viewpoint::new(gpu, &self.layout, [&self.table, &self.no_maps]);
            self.cascades.push((map, viewpoint));
        }
    }
}
