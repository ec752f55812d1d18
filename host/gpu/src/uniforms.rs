//! The numbers that the shaders read, laid out as they declare them.

use bytemuck::{Pod, Zeroable};
use vitrine_assets::{Alpha, ColorSpace, Material, Mesh, SurfaceMap, SurfaceMaps};
use vitrine_render::{Cascade, Frame, Instance, Lamp, SkyLight};

fn padded([x, y, z]: [f32; 3], w: f32) -> [f32; 4] {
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
        attributes: &Self::ATTRIBUTES,
    };

    /// The last has the first UVs stand in for the second.
    const ATTRIBUTES: [wgpu::VertexAttribute; 5] = {
        let [position, normal, uv, color] = wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4
        ];
        let second_uv = wgpu::VertexAttribute {
            shader_location: 9,
            ..uv
        };
        [position, normal, uv, color, second_uv]
    };

    pub fn new(mesh: &Mesh, index: usize, space: ColorSpace) -> Self {
        Self {
            position: mesh.positions[index],
            normal: mesh.normals[index],
            uv: mesh.uvs[index],
            color: mesh
                .colors
                .get(index)
                .map_or([1.0; 4], |paint| paint.get(space)),
        }
    }
}

/// A [`Vertex`], and its second UVs from a buffer of their own.
pub const SECOND_UV_LAYOUTS: [wgpu::VertexBufferLayout<'static>; 2] = [
    wgpu::VertexBufferLayout {
        attributes: Vertex::LAYOUT.attributes.split_at(4).0,
        ..Vertex::LAYOUT
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<[f32; 2]>() as u64,
        attributes: &wgpu::vertex_attr_array![9 => Float32x2],
        ..Vertex::LAYOUT
    },
];

/// The rows of an [`Instance`]'s matrix, its tint and its cell.
pub const INSTANCE_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![
        4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4
    ],
};

/// The overlay is one instance, so each vertex has the cell of its own quad.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct OverlayVertex {
    pub vertex: Vertex,
    pub cell: [f32; 4],
}

/// An [`OverlayVertex`], and the rest of an [`Instance`].
pub const OVERLAY_LAYOUTS: [wgpu::VertexBufferLayout<'static>; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<OverlayVertex>() as u64,
        attributes: &{
            let [position, normal, uv, color, second_uv] = Vertex::ATTRIBUTES;
            let cell = wgpu::VertexAttribute {
                format: wgpu::VertexFormat::Float32x4,
                offset: size_of::<Vertex>() as u64,
                shader_location: 8,
            };
            [position, normal, uv, color, cell, second_uv]
        },
        ..Vertex::LAYOUT
    },
    wgpu::VertexBufferLayout {
        attributes: INSTANCE_LAYOUT.attributes.split_at(4).0,
        ..INSTANCE_LAYOUT
    },
];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Scene {
    to_clip: [[f32; 4]; 4],
    to_eye: [[f32; 4]; 3],
    eye: [f32; 4],
    to_light: [f32; 4],
    light_color: [f32; 4],
    ambient: [f32; 4],
    fog_color: [f32; 4],
    fog_range: [f32; 2],
    size: [f32; 2],
    haze_color: [f32; 4],
    haze: [f32; 4],
    ground: [f32; 4],
    sunward: [f32; 4],
    spread: [f32; 4],
    harmonics: [[f32; 4]; 9],
    cascades: [[[f32; 4]; 5]; Cascade::COUNT],
    lamps: [[[f32; 4]; 3]; Lamp::MOST],
}

impl Scene {
    pub fn new(frame: &Frame, sky_light: &SkyLight, cascades: &[Cascade]) -> Self {
        let (lighting, fog, effects) = (&frame.lighting, frame.fog, &frame.effects);
        let (haze, [across, down]) = (effects.haze.unwrap_or_default(), frame.view.spread());
        let mut scene = Self {
            to_eye: frame.view.to_eye,
            to_clip: frame.view.to_clip,
            eye: padded(
                frame.view.camera.position,
                f32::from(u8::from(frame.view.is_orthographic())),
            ),
            to_light: padded(lighting.to_light(), effects.lamps().len() as f32),
            light_color: padded(lighting.color, 0.0),
            ambient: padded(lighting.ambient, 0.0),
            fog_color: padded(fog.map_or([0.0; 3], |fog| fog.color), 0.0),
            fog_range: fog.map_or([0.0; 2], |fog| [fog.start, fog.end]),
            size: [frame.width as f32, frame.height as f32],
            haze_color: padded(haze.color, haze.density),
            haze: [haze.start, haze.slope(), haze.height, haze.falloff],
            ground: padded(
                sky_light.ground,
                effects.sky.map_or(0.0, |sky| sky.height()),
            ),
            sunward: padded(
                sky_light.sunward,
                effects.sky.map_or(1.0, |sky| sky.thickness),
            ),
            spread: [across, down, 0.0, 0.0],
            harmonics: sky_light.harmonics.map(|color| padded(color, 0.0)),
            ..Self::zeroed()
        };
        for (rows, cascade) in scene.cascades.iter_mut().zip(cascades) {
            let [x, y, z, w] = cascade.to_clip;
            *rows = [x, y, z, w, [cascade.end, cascade.texel, 0.0, 0.0]];
        }
        for (rows, lamp) in scene.lamps.iter_mut().zip(effects.lamps()) {
            *rows = [
                padded(lamp.position, lamp.range),
                padded(lamp.color, lamp.cone[0]),
                padded(lamp.axis, lamp.cone[1]),
            ];
        }
        scene
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Finish {
    albedo: [f32; 4],
    specular: f32,
    shininess: f32,
    cutoff: f32,
    metallic: f32,
    /// For each layer of a splat, 1 over its repeat length, and its roughness.
    layer_scales: [f32; 4],
    layer_roughness: [f32; 4],
    roughness: f32,
    emission: f32,
    has_map: f32,
    padding: f32,
    glow: [f32; 4],
    /// Along u and v, and then padding.
    wrap: [f32; 4],
    /// The glow's map, and the normal, metallic-roughness and occlusion maps.
    maps: [Lay; 4],
}

/// The rows of a map's transform. The first ends with whether it takes the second UVs, and the
/// second with its scale or strength.
type Lay = [[f32; 4]; 2];

fn lay(map: Option<&SurfaceMap>, factor: f32) -> Lay {
    let [across, down] = map.map_or(SurfaceMap::IDENTITY, |map| map.transform);
    let uses_second_uvs = map.is_some_and(|map| map.uses_second_uvs);
    [
        padded(across, f32::from(u8::from(uses_second_uvs))),
        padded(down, factor),
    ]
}

impl Finish {
    pub fn new(material: &Material, space: ColorSpace) -> Self {
        let splat = material.splat.as_deref().cloned().unwrap_or_default();
        let wrap = material.texture.as_ref().map(|texture| texture.wrap);
        let [across, down] = wrap.unwrap_or_default().map(|wrap| f32::from(wrap as u8));
        let glow = material.glow.get();
        let maps = material
            .maps
            .get()
            .map(|maps| SurfaceMaps::clone(maps))
            .unwrap_or_default();
        Self {
            albedo: material.albedo.get(space),
            specular: material.specular,
            shininess: material.shininess as f32,
            cutoff: match material.alpha {
                Alpha::Cutout(cutoff) => cutoff,
                _ => 0.0,
            },
            metallic: material.metallic,
            layer_scales: splat.layers.each_ref().map(|layer| 1.0 / layer.repeat),
            layer_roughness: splat.layers.each_ref().map(|layer| layer.roughness),
            roughness: material.roughness,
            emission: material.emission,
            has_map: f32::from(u8::from(splat.map.is_some())),
            padding: 0.0,
            glow: glow.map_or([0.0; 4], |glow| glow.color.get(space)),
            wrap: [across, down, 0.0, 0.0],
            maps: [
                lay(glow.and_then(|glow| glow.map.as_ref()), 1.0),
                lay(maps.normal.as_ref(), maps.normal_scale),
                lay(maps.metallic_roughness.as_ref(), 1.0),
                lay(maps.occlusion.as_ref(), maps.occlusion_strength),
            ],
        }
    }
}
