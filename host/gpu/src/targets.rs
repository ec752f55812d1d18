//! The textures that a frame is drawn into.

use crate::connection::Connection;

/// The finished picture, laid out as an `Image`'s pixels.
pub const PICTURE: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
/// A scene in linear light.
pub const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// A texture that one pass draws and a later one reads.
pub struct Target {
    pub view: wgpu::TextureView,
    /// Binds it for a pass over the whole screen.
    pub source: wgpu::BindGroup,
}

pub struct Targets {
    pub size: [u32; 2],
    pub picture: Target,
    pub light: Target,
    pub depth: wgpu::TextureView,
    /// At half the size.
    pub bloom: [Target; 2],
    /// The picture before FXAA.
    pub graded: Target,
}

impl Targets {
    pub fn new(gpu: &Connection, source: &wgpu::BindGroupLayout, size: [u32; 2]) -> Self {
        let view = |[width, height]: [u32; 2], format| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
            gpu.texture([width, height, 1], 1, format, usage)
                .create_view(&Default::default())
        };
        let target = |size, format| {
            let view = view(size, format);
            let source = gpu.group(source, [wgpu::BindingResource::TextureView(&view)]);
            Target { view, source }
        };
        Self {
            size,
            picture: target(size, PICTURE),
            light: target(size, LIGHT),
            depth: view(size, DEPTH),
            bloom: [(); 2].map(|()| target(size.map(|side| side.div_ceil(2)), LIGHT)),
            graded: target(size, PICTURE),
        }
    }
}

/// Begins a pass. Its colour is cleared if `clear` says to what, and its depth always.
pub fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: &wgpu::TextureView,
    clear: Option<[f32; 4]>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let load = clear.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.map(|value| f64::from(value.max(0.0)));
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: color,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load,
                store: wgpu::StoreOp::Store,
            },
        })],
        depth_stencil_attachment: depth.map(|view| cleared_depth(view, wgpu::StoreOp::Discard)),
        ..Default::default()
    })
}

pub fn cleared_depth(
    view: &wgpu::TextureView,
    store: wgpu::StoreOp,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(1.0),
            store,
        }),
        stencil_ops: None,
    }
}
