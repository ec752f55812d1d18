//! The pipelines, each made when a frame first needs it.

use std::collections::HashMap;

use crate::connection::Connection;
use crate::deform::POSE_LAYOUT;
use crate::targets::{DEPTH, LIGHT, PICTURE};
use crate::uniforms::{INSTANCE_LAYOUT, OVERLAY_LAYOUTS, SECOND_UV_LAYOUTS, Vertex};
use crate::variant::{Pass, Variant};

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
    include_str!("shaders/cover.wgsl"),
    include_str!("shaders/scene.wgsl"),
    include_str!("shaders/atmosphere.wgsl"),
    include_str!("shaders/light.wgsl"),
    include_str!("shaders/texels.wgsl"),
    include_str!("shaders/maps.wgsl"),
    include_str!("shaders/surface.wgsl"),
    include_str!("shaders/deform.wgsl")
);
pub const SCREEN_SHADER: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/cover.wgsl"),
    include_str!("shaders/screen.wgsl")
);

pub struct Pipelines {
    shader: wgpu::ShaderModule,
    /// For a mesh as it is, and for one that is deformed.
    layouts: [wgpu::PipelineLayout; 2],
    made: HashMap<Variant, wgpu::RenderPipeline>,
    sky: Option<wgpu::RenderPipeline>,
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
    pub fn new(gpu: &Connection, [scene, material, table]: [&wgpu::BindGroupLayout; 3]) -> Self {
        Self {
            shader: gpu.shader(SURFACE_SHADER),
            layouts: [
                layout(gpu, &[scene, material]),
                layout(gpu, &[scene, material, table, table]),
            ],
            made: HashMap::new(),
            sky: None,
        }
    }

    /// Paints the sky wherever nothing has written depth.
    pub fn sky(
        &mut self,
        gpu: &Connection,
        scene: &wgpu::BindGroupLayout,
    ) -> &wgpu::RenderPipeline {
        self.sky.get_or_insert_with(|| {
            let depth = depth_state(false, wgpu::CompareFunction::LessEqual);
            for_screen(
                gpu,
                (&self.shader, "paint_sky"),
                &[scene],
                LIGHT,
                Some(depth),
            )
        })
    }

    pub fn get(&mut self, gpu: &Connection, variant: Variant) -> &wgpu::RenderPipeline {
        let layout = &self.layouts[usize::from(variant.deformed)];
        self.made
            .entry(variant)
            .or_insert_with(|| for_meshes(gpu, &self.shader, layout, variant))
    }
}

/// Adds the colour times its alpha, and keeps the target's alpha.
const ADDING: wgpu::BlendState = wgpu::BlendState {
    color: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::SrcAlpha,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
    alpha: wgpu::BlendComponent {
        src_factor: wgpu::BlendFactor::Zero,
        dst_factor: wgpu::BlendFactor::One,
        operation: wgpu::BlendOperation::Add,
    },
};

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
    let is_shadow = variant.pass == Pass::Shadow;
    let [vertices, instances] = match variant.pass {
        Pass::Overlay => OVERLAY_LAYOUTS,
        Pass::Scene(_) | Pass::Shadow => [Vertex::LAYOUT, INSTANCE_LAYOUT],
    };
    let mut buffers = vec![Some(vertices), Some(instances)];
    if variant.second_uvs {
        let [vertices, second_uvs] = SECOND_UV_LAYOUTS.map(Some);
        buffers[0] = vertices;
        buffers.push(second_uvs);
    }
    if variant.deformed {
        buffers.resize(3, None);
        buffers.push(Some(POSE_LAYOUT));
    }
    let compare = match variant.on_top {
        true => wgpu::CompareFunction::Always,
        false => wgpu::CompareFunction::Less,
    };
    let blend = if variant.added {
        ADDING
    } else {
        wgpu::BlendState::ALPHA_BLENDING
    };
    let target = wgpu::ColorTargetState {
        format: if variant.pass.is_linear() {
            LIGHT
        } else {
            PICTURE
        },
        blend: variant.blended.then_some(blend),
        write_mask: wgpu::ColorWrites::ALL,
    };
    gpu.device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(if variant.deformed {
                    "place_deformed"
                } else {
                    "place"
                }),
                compilation_options: options.clone(),
                buffers: &buffers,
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
                .then(|| depth_state(!variant.blended && !variant.on_top, compare)),
            multisample: Default::default(),
            fragment: (!is_shadow || variant.cutout).then_some(wgpu::FragmentState {
                module,
                entry_point: Some(if is_shadow { "cut_out" } else { "paint" }),
                compilation_options: options,
                targets: &[Some(target)][usize::from(is_shadow)..],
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
    depth_stencil: Option<wgpu::DepthStencilState>,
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
            depth_stencil,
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
