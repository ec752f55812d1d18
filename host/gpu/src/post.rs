//! The passes from a scene in linear light to the picture.

use vitrine_assets::{Filter, Wrap};
use vitrine_render::Post;

use crate::connection::Connection;
use crate::pipelines::{self, SAMPLER, SCREEN_SHADER, UNIFORM};
use crate::resources;
use crate::targets::{self, LIGHT, PICTURE, Target, Targets};

const SHADER: &str = concat!(
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/cover.wgsl"),
    include_str!("shaders/post.wgsl")
);

pub struct Developer {
    encode: wgpu::RenderPipeline,
    /// Made for the first frame that has post-processing.
    passes: Option<Passes>,
}

struct Passes {
    settings: wgpu::Buffer,
    group: wgpu::BindGroup,
    bloom: [wgpu::RenderPipeline; 3],
    develop: wgpu::RenderPipeline,
    fxaa: wgpu::RenderPipeline,
}

fn cover(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    groups: &[&wgpu::BindGroup],
    target: &Target,
) {
    let mut pass = targets::begin(encoder, &target.view, None, None);
    pass.set_pipeline(pipeline);
    for (index, &group) in (0..).zip(groups) {
        pass.set_bind_group(index, group, &[]);
    }
    pass.draw(0..3, 0..1);
}

impl Developer {
    pub fn new(gpu: &Connection, source: &wgpu::BindGroupLayout) -> Self {
        let entry = (&gpu.shader(SCREEN_SHADER), "encode");
        Self {
            encode: pipelines::for_screen(gpu, entry, &[source], PICTURE, None),
            passes: None,
        }
    }

    /// Turns the targets' light into their picture.
    pub fn develop(
        &mut self,
        (gpu, source): (&Connection, &wgpu::BindGroupLayout),
        encoder: &mut wgpu::CommandEncoder,
        targets: &Targets,
        post: Option<Post>,
    ) {
        let light = &targets.light.source;
        let Some(post) = post else {
            return cover(encoder, &self.encode, &[light], &targets.picture);
        };
        let passes = self.passes.get_or_insert_with(|| Passes::new(gpu, source));
        let settings = [
            post.exposure,
            post.bloom,
            post.threshold,
            post.saturation,
            post.contrast,
            f32::from(u8::from(post.fxaa)),
        ];
        let (group, [bloom, spare]) = (&passes.group, &targets.bloom);
        gpu.queue
            .write_buffer(&passes.settings, 0, bytemuck::bytes_of(&settings));
        if post.bloom != 0.0 {
            let steps = [
                (light, bloom),
                (&bloom.source, spare),
                (&spare.source, bloom),
            ];
            for (pipeline, (from, to)) in passes.bloom.iter().zip(steps) {
                cover(encoder, pipeline, &[from, group], to);
            }
        }
        let graded = [&targets.picture, &targets.graded][usize::from(post.fxaa)];
        cover(
            encoder,
            &passes.develop,
            &[light, group, &bloom.source],
            graded,
        );
        if post.fxaa {
            cover(
                encoder,
                &passes.fxaa,
                &[&graded.source, group],
                &targets.picture,
            );
        }
    }
}

impl Passes {
    fn new(gpu: &Connection, source: &wgpu::BindGroupLayout) -> Self {
        let (shader, layout) = (gpu.shader(SHADER), gpu.layout(&[UNIFORM, SAMPLER]));
        let settings = gpu.empty_buffer(wgpu::BufferUsages::UNIFORM, 32);
        let sampler = resources::sampler(gpu, [Wrap::Clamp; 2], Filter::Bilinear);
        let bound = [
            settings.as_entire_binding(),
            wgpu::BindingResource::Sampler(&sampler),
        ];
        let groups = [source, &layout, source];
        let pipeline = |entry, count: usize, format| {
            pipelines::for_screen(gpu, (&shader, entry), &groups[..count], format, None)
        };
        Self {
            group: gpu.group(&layout, bound),
            bloom: ["brighten", "blur_across", "blur_down"].map(|entry| pipeline(entry, 2, LIGHT)),
            develop: pipeline("develop", 3, PICTURE),
            fxaa: pipeline("fxaa", 2, PICTURE),
            settings,
        }
    }
}
