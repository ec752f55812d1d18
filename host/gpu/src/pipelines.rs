//! The pipelines, each made when a frame first needs it.

use std::collections::HashMap;

use vitrine_assets::{Alpha, Material, Shading};

use crate::connection::Connection;
use crate::targets::{DEPTH, LIGHT, PICTURE};
use crate::uniforms::{Placement, Vertex};

pub const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};
pub const TEXTURE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: true },
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
pub const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

const SURFACE_SHADER: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/surface.wgsl")
);
pub const SCREEN_SHADER: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/screen.wgsl")
);

/// What a mesh is drawn into.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Direct,
    Linear,
    Overlay,
}

/// All that picks a mesh's pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pass: Pass,
    lit_at_vertices: bool,
    glossy: bool,
    textured: bool,
    cutout: bool,
    blended: bool,
    two_sided: bool,
    fogged: bool,
    pub mirrored: bool,
}

impl Variant {
    pub fn new(pass: Pass, material: &Material, fogged: bool) -> Self {
        Self {
            pass,
            lit_at_vertices: material.shading == Shading::Vertex,
            glossy: material.shading == Shading::BlinnPhong,
            textured: material.texture.is_some(),
            cutout: matches!(material.alpha, Alpha::Cutout(_)),
            blended: material.alpha == Alpha::Blend,
            two_sided: material.two_sided,
            fogged,
            mirrored: false,
        }
    }

    /// Whether it matters which side is the front.
    pub fn is_sided(&self) -> bool {
        !self.two_sided || self.glossy
    }

    fn constants(&self) -> [(&'static str, f64); 8] {
        [
            ("OVERLAY", self.pass == Pass::Overlay),
            ("LINEAR", self.pass == Pass::Linear),
            ("LIT_AT_VERTICES", self.lit_at_vertices),
            ("GLOSSY", self.glossy),
            ("TEXTURED", self.textured),
            ("CUTOUT", self.cutout),
            ("BLENDED", self.blended),
            ("FOGGED", self.fogged),
        ]
        .map(|(name, value)| (name, f64::from(u8::from(value))))
    }
}

pub struct Pipelines {
    shader: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: HashMap<Variant, wgpu::RenderPipeline>,
}

fn layout(gpu: &Connection, groups: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
    gpu.device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        })
}

impl Pipelines {
    pub fn new(gpu: &Connection, groups: &[&wgpu::BindGroupLayout]) -> Self {
        Self {
            shader: gpu.shader(SURFACE_SHADER),
            layout: layout(gpu, groups),
            made: HashMap::new(),
        }
    }

    pub fn get(&mut self, gpu: &Connection, variant: Variant) -> &wgpu::RenderPipeline {
        self.made
            .entry(variant)
            .or_insert_with(|| for_meshes(gpu, &self.shader, &self.layout, variant))
    }
}

fn for_meshes(
    gpu: &Connection,
    module: &wgpu::ShaderModule,
    layout: &wgpu::PipelineLayout,
    variant: Variant,
) -> wgpu::RenderPipeline {
    let constants = variant.constants();
    let options = wgpu::PipelineCompilationOptions {
        constants: &constants,
        ..Default::default()
    };
    let target = wgpu::ColorTargetState {
        format: match variant.pass {
            Pass::Linear => LIGHT,
            Pass::Direct | Pass::Overlay => PICTURE,
        },
        blend: variant.blended.then_some(wgpu::BlendState::ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: options.clone(),
                buffers: &[Some(Vertex::LAYOUT), Some(Placement::LAYOUT)],
            },
            primitive: wgpu::PrimitiveState {
                front_face: match variant.mirrored {
                    true => wgpu::FrontFace::Cw,
                    false => wgpu::FrontFace::Ccw,
                },
                cull_mode: (!variant.two_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: (variant.pass != Pass::Overlay)
                .then(|| depth_state(!variant.blended, wgpu::CompareFunction::Less)),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("shade"),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
}

fn depth_state(writes: bool, compare: wgpu::CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// A pipeline that runs `entry` for every pixel. Draw it with three vertices.
pub fn for_screen(
    gpu: &Connection,
    (module, entry): (&wgpu::ShaderModule, &str),
    groups: &[&wgpu::BindGroupLayout],
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout(gpu, groups)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        })
}
