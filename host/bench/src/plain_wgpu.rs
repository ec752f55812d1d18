//! The least that a wgpu program needs to draw tinted, textured sprites.

use wgpu::util::DeviceExt;

use crate::Result;

pub const SIDE: u32 = 256;
/// Its centre and size in pixels, and its tint.
pub type Sprite = [[f32; 4]; 2];

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
const SHADER: &str = "
@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var how: sampler;
struct Point { @builtin(position) at: vec4f, @location(0) uv: vec2f, @location(1) tint: vec4f }

@vertex
fn place(@builtin(vertex_index) corner: u32, @location(0) rect: vec4f, @location(1) tint: vec4f) -> Point {
    let uv = vec2f(vec2(corner & 1u, corner >> 1u));
    return Point(vec4((rect.xy + (uv - 0.5) * rect.zw) / 128.0, 0.0, 1.0), uv, tint);
}

@fragment
fn paint(point: Point) -> @location(0) vec4f {
    return textureSample(image, how, point.uv) * point.tint;
}";

pub struct Plain {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    target: wgpu::TextureView,
    buffer: wgpu::Buffer,
    sprites: Vec<Sprite>,
}

fn texture(side: u32, usage: wgpu::TextureUsages) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: side,
            height: side,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

fn buffer(device: &wgpu::Device, size: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: size_of::<Sprite>() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
            })],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

impl Plain {
    pub fn new(count: usize) -> Result<Self> {
        use wgpu::TextureUsages as Usages;
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(descriptor.with_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let (pipeline, white) = (pipeline(&device), texture(1, Usages::TEXTURE_BINDING));
        let white = device.create_texture_with_data(&queue, &white, Default::default(), &[255; 4]);
        let (view, sampler) = (
            white.create_view(&Default::default()),
            device.create_sampler(&Default::default()),
        );
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        });
        let target = texture(SIDE, Usages::RENDER_ATTACHMENT | Usages::COPY_SRC);
        Ok(Self {
            target: device
                .create_texture(&target)
                .create_view(&Default::default()),
            buffer: buffer(
                &device,
                count * size_of::<Sprite>(),
                wgpu::BufferUsages::VERTEX,
            ),
            sprites: Vec::new(),
            device,
            queue,
            pipeline,
            group,
        })
    }

    pub fn draw(&mut self, sprites: impl Iterator<Item = Sprite>) {
        self.sprites.clear();
        self.sprites.extend(sprites);
        self.queue
            .write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.sprites));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..self.sprites.len() as u32);
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }

    pub fn wait(&self) -> Result {
        Ok(self
            .device
            .poll(wgpu::PollType::wait_indefinitely())
            .map(drop)?)
    }

    pub fn pixels(&self) -> Result<Vec<u32>> {
        let size = (SIDE * SIDE * 4) as usize;
        let copy = buffer(&self.device, size, wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(SIDE * 4),
            ..Default::default()
        };
        let (texture, buffer) = (self.target.texture(), &copy);
        let into = wgpu::TexelCopyBufferInfo { buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        self.queue.submit([encoder.finish()]);
        copy.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        Ok(bytemuck::cast_slice(&copy.get_mapped_range(..)?).to_vec())
    }
}
