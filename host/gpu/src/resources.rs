//! The GPU's copies of meshes, textures and materials, kept for as long as the originals live.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use vitrine_assets::{
    Alpha, ColorSpace, Deformation, Filter, Image, Material, Mesh, Texture, Wrap,
};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::connection::Connection;
use crate::deform::{TABLE, Table};
use crate::pipelines::{SAMPLER, TEXTURE, UNIFORM};
use crate::uniforms::{Finish, Vertex};

/// Values made from shared originals. The weak reference keeps an original's address from being
/// reused, and makes `Arc::make_mut` move it, so an address always means the same content.
struct Copies<T, K, V>(HashMap<(usize, K), (Weak<T>, V)>);

impl<T, K: Eq + Hash, V> Copies<T, K, V> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    fn get(&mut self, original: &Arc<T>, key: K, make: impl FnOnce() -> V) -> &V {
        let entry = self.0.entry((Arc::as_ptr(original).addr(), key));
        &entry
            .or_insert_with(|| (Arc::downgrade(original), make()))
            .1
    }

    fn sweep(&mut self) {
        self.0
            .retain(|_, (original, _)| original.strong_count() > 0);
    }
}

pub struct Geometry {
    pub vertices: wgpu::Buffer,
    pub second_uvs: Option<wgpu::Buffer>,
    pub indices: wgpu::Buffer,
}

pub struct Resources {
    meshes: Copies<Mesh, bool, Geometry>,
    deformations: Copies<Deformation, (), Table>,
    pub table_layout: wgpu::BindGroupLayout,
    materials: Copies<Material, bool, wgpu::BindGroup>,
    /// The overlay's materials differ only in their texture and filter.
    overlay: Copies<Texture, bool, wgpu::BindGroup>,
    pub binder: Binder,
}

/// Makes a material's bind group.
pub struct Binder {
    pub layout: wgpu::BindGroupLayout,
    /// By whether they have the plain mip levels.
    textures: Copies<Texture, bool, wgpu::TextureView>,
    samplers: HashMap<([u8; 2], bool), wgpu::Sampler>,
    white: Arc<Texture>,
}

impl Resources {
    pub fn new(gpu: &Connection) -> Self {
        let white = Image {
            width: 1,
            height: 1,
            pixels: vec![u32::MAX],
        };
        Self {
            meshes: Copies::new(),
            deformations: Copies::new(),
            table_layout: gpu.layout(&[TABLE]),
            materials: Copies::new(),
            overlay: Copies::new(),
            binder: Binder {
                layout: gpu.layout(&[
                    UNIFORM, SAMPLER, SAMPLER, SAMPLER, SAMPLER, SAMPLER, TEXTURE, TEXTURE,
                    TEXTURE, TEXTURE, TEXTURE,
                ]),
                textures: Copies::new(),
                samplers: HashMap::new(),
                white: Arc::new(Texture::new(white, [Wrap::Clamp; 2], false)),
            },
        }
    }

    /// Frees the copies whose originals are gone.
    pub fn sweep(&mut self) {
        self.meshes.sweep();
        self.deformations.sweep();
        self.materials.sweep();
        self.overlay.sweep();
        self.binder.textures.sweep();
    }

    pub fn mesh(&mut self, gpu: &Connection, mesh: &Arc<Mesh>, space: ColorSpace) -> &Geometry {
        let is_linear = space == ColorSpace::Linear && !mesh.colors.is_empty();
        self.meshes.get(mesh, is_linear, || {
            let vertex = |index| Vertex::new(mesh, index, space);
            let vertices: Vec<Vertex> = (0..mesh.positions.len()).map(vertex).collect();
            Geometry {
                vertices: gpu.buffer(wgpu::BufferUsages::VERTEX, bytemuck::cast_slice(&vertices)),
                second_uvs: (!mesh.second_uvs.is_empty()).then(|| {
                    gpu.buffer(
                        wgpu::BufferUsages::VERTEX,
                        bytemuck::cast_slice(&mesh.second_uvs),
                    )
                }),
                indices: gpu.buffer(
                    wgpu::BufferUsages::INDEX,
                    bytemuck::cast_slice(&mesh.indices),
                ),
            }
        })
    }

    pub fn deformation(
        &mut self,
        gpu: &Connection,
        deformation: &Arc<Deformation>,
    ) -> &wgpu::BindGroup {
        let make = || Table::of_deformation(gpu, &self.table_layout, deformation);
        &self.deformations.get(deformation, (), make).group
    }

    pub fn material(
        &mut self,
        gpu: &Connection,
        material: &Arc<Material>,
        space: ColorSpace,
    ) -> &wgpu::BindGroup {
        self.materials
            .get(material, space == ColorSpace::Linear, || {
                self.binder.bind(gpu, material, space)
            })
    }

    pub fn overlay_material(&mut self, gpu: &Connection, material: &Material) -> &wgpu::BindGroup {
        let texture = material.texture.as_ref().unwrap_or(&self.binder.white);
        self.overlay
            .get(&texture.clone(), material.filter == Filter::Nearest, || {
                self.binder.bind(gpu, material, ColorSpace::Direct)
            })
    }
}

impl Binder {
    fn bind(
        &mut self,
        gpu: &Connection,
        material: &Material,
        space: ColorSpace,
    ) -> wgpu::BindGroup {
        let finish = Finish::new(material, space);
        let finish = gpu.buffer(wgpu::BufferUsages::UNIFORM, bytemuck::bytes_of(&finish));
        let (texture, wrap, filter) = match &material.splat {
            Some(splat) => (splat.map.as_ref(), None, splat.map_filter),
            None => {
                let texture = material.texture.as_ref();
                (texture, texture.map(|own| own.wrap), material.filter)
            }
        };
        let glow_map = material.glow.get().and_then(|glow| glow.map.as_ref());
        let [normal, metal, occlusion] = material
            .maps
            .get()
            .map(|maps| maps.all())
            .unwrap_or_default();
        // A splat has no maps, so its layers and they share their bindings.
        let maps = [glow_map, normal, metal, occlusion];
        let layer = |index: usize| match &material.splat {
            Some(splat) => splat.layers[index].texture.as_ref(),
            None => maps[index].map(|map| &map.texture),
        };
        let is_see_through = material.alpha != Alpha::Opaque && material.splat.is_none();
        let textures = [
            (texture, is_see_through),
            (layer(0), false),
            (layer(1), false),
            (layer(2), false),
            (layer(3), false),
        ];
        let views = textures.map(|(texture, is_see_through)| {
            let texture = texture.unwrap_or(&self.white);
            let is_plain = !is_see_through && !texture.plain_levels.is_empty();
            let make = || upload(gpu, texture, is_see_through);
            self.textures.get(texture, is_plain, make).clone()
        });
        let of_layers = ([Wrap::Repeat; 2], material.filter);
        let [glow, normal, metal, occlusion] =
            maps.map(|map| map.map_or(of_layers, |map| (map.texture.wrap, map.filter)));
        let samplers = [
            (wrap.unwrap_or_default(), filter),
            glow,
            normal,
            metal,
            occlusion,
        ];
        let samplers = samplers.map(|(wrap, filter)| {
            let key = (wrap.map(|wrap| wrap as u8), filter == Filter::Nearest);
            let entry = self.samplers.entry(key);
            entry.or_insert_with(|| sampler(gpu, wrap, filter)).clone()
        });
        let bound = [finish.as_entire_binding()].into_iter();
        let bound = bound.chain(samplers.iter().map(Sampler));
        gpu.group(&self.layout, bound.chain(views.iter().map(TextureView)))
    }
}

/// Texels stay encoded, since the software renderer filters them before it decodes them.
fn upload(gpu: &Connection, texture: &Texture, is_see_through: bool) -> wgpu::TextureView {
    let full = &texture.levels[0];
    let copy = gpu.texture(
        [full.width, full.height, 1],
        texture.levels.len() as u32,
        wgpu::TextureFormat::Bgra8Unorm,
        wgpu::TextureUsages::COPY_DST,
    );
    for level in 0..texture.levels.len() {
        let image = texture.level(level, is_see_through);
        let bytes = bytemuck::cast_slice(&image.pixels);
        gpu.fill(&copy, level as u32, [image.width, image.height], bytes);
    }
    copy.create_view(&Default::default())
}

pub fn sampler(gpu: &Connection, wrap: [Wrap; 2], filter: Filter) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
    });
    let filter = match filter {
        Filter::Nearest => wgpu::FilterMode::Nearest,
        Filter::Bilinear => wgpu::FilterMode::Linear,
    };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        ..Default::default()
    })
}
