//! The numbers that the shaders read, laid out as they declare them.

use bytemuck::{Pod, Zeroable};
use vitrine_assets::{Alpha, ColorSpace, Material, Mesh};
use vitrine_render::{Frame, Instance};

pub fn padded([x, y, z]: [f32; 3], w: f32) -> [f32; 4] {
    [x, y, z, w]
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    uv: [f32; 2],
    color: [f32; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4
        ],
    };

    pub fn all(mesh: &Mesh, space: ColorSpace) -> impl Iterator<Item = Self> {
        (0..mesh.positions.len()).map(move |index| Self {
            position: mesh.positions[index],
            normal: mesh.normals[index],
            uv: mesh.uvs[index],
            color: mesh
                .colors
                .get(index)
                .map_or([1.0; 4], |paint| paint.get(space)),
        })
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Placement {
    matrix: [[f32; 4]; 3],
    tint: [f32; 4],
    cell: [f32; 4],
}

impl Placement {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4
        ],
    };

    pub fn new(instance: &Instance) -> Self {
        Self {
            matrix: instance.matrix,
            tint: instance.tint,
            cell: instance.uv,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scene {
    to_clip: [[f32; 4]; 4],
    eye: [f32; 4],
    to_light: [f32; 4],
    light_color: [f32; 4],
    ambient: [f32; 4],
    fog_color: [f32; 4],
    fog_range: [f32; 2],
    size: [f32; 2],
}

impl Scene {
    pub fn new(frame: &Frame) -> Self {
        let (lighting, fog) = (&frame.lighting, frame.fog);
        Self {
            to_clip: frame.view.to_clip,
            eye: padded(frame.view.camera.position, 0.0),
            to_light: padded(lighting.to_light(), 0.0),
            light_color: padded(lighting.color, 0.0),
            ambient: padded(lighting.ambient, 0.0),
            fog_color: padded(fog.map_or([0.0; 3], |fog| fog.color), 0.0),
            fog_range: fog.map_or([0.0; 2], |fog| [fog.start, fog.end]),
            size: [frame.width as f32, frame.height as f32],
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Finish {
    albedo: [f32; 4],
    specular: f32,
    shininess: f32,
    cutoff: f32,
    padding: f32,
}

impl Finish {
    pub fn new(material: &Material, space: ColorSpace) -> Self {
        Self {
            albedo: material.albedo.get(space),
            specular: material.specular,
            shininess: material.shininess as f32,
            cutoff: match material.alpha {
                Alpha::Cutout(cutoff) => cutoff,
                _ => 0.0,
            },
            padding: 0.0,
        }
    }
}
