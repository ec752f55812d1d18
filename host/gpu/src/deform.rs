//! The tables from which the vertex shader skins and morphs.
//!
//! They are textures of four words an entry. Every adapter lets a vertex shader read those, and
//! one holds more than WebGPU's largest storage buffer.

use bytemuck::cast;
use vitrine_assets::Deformation;
use vitrine_render::{InstancePose, Poses};

use crate::connection::Connection;
use crate::stream::Stream;

pub const TABLE: wgpu::BindingType = wgpu::BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};

/// For each instance: where its joints and its morphs begin in the frame's table, where those end,
/// and the sets of influences that a vertex has.
pub const POSE_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<Entry>() as u64,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![10 => Uint32x4],
};

/// As in `deform.wgsl`.
const TABLE_WIDTH: usize = 8192;

type Entry = [u32; 4];

pub struct Table {
    texture: wgpu::Texture,
    pub group: wgpu::BindGroup,
}

/// The width and height that hold `count` entries.
fn size_for(count: usize) -> [u32; 2] {
    [count.min(TABLE_WIDTH), count.div_ceil(TABLE_WIDTH)].map(|side| side.max(1) as u32)
}

impl Table {
    fn new(gpu: &Connection, layout: &wgpu::BindGroupLayout, room: usize) -> Self {
        let [width, height] = size_for(room);
        let format = wgpu::TextureFormat::Rgba32Uint;
        let texture = gpu.texture([width, height, 1], 1, format, wgpu::TextureUsages::COPY_DST);
        let view = texture.create_view(&Default::default());
        Self {
            group: gpu.group(layout, [wgpu::BindingResource::TextureView(&view)]),
            texture,
        }
    }

    /// Entry t begins with where target t's moves are, and then where the influences are. A
    /// target has a position and a normal for each vertex, and a set has joints and weights.
    pub fn of_deformation(
        gpu: &Connection,
        layout: &wgpu::BindGroupLayout,
        Deformation {
            influences,
            targets,
            ..
        }: &Deformation,
    ) -> Self {
        let heads = targets.len().max(1);
        let moves: usize = targets.iter().map(|it| 2 * it.positions.len()).sum();
        let mut entries = Vec::with_capacity(heads + 2 * influences.len() + moves + TABLE_WIDTH);
        entries.resize(heads, [0, heads as u32, 0, 0]);
        for set in influences {
            entries.extend([set.joints.map(u32::from), cast(set.weights)]);
        }
        for (at, target) in targets.iter().enumerate() {
            entries[at][0] = entries.len() as u32;
            for (&position, &normal) in target.positions.iter().zip(&target.normals) {
                entries
                    .extend([position, normal].map(|[x, y, z]| cast::<_, Entry>([x, y, z, 0.0])));
            }
        }
        let table = Self::new(gpu, layout, entries.len());
        table.fill(gpu, &mut entries);
        table
    }

    fn room(&self) -> usize {
        self.texture.width() as usize * self.texture.height() as usize
    }

    /// Pads `entries` to whole rows.
    fn fill(&self, gpu: &Connection, entries: &mut Vec<Entry>) {
        let size = size_for(entries.len());
        entries.resize(size[0] as usize * size[1] as usize, [0; 4]);
        gpu.fill(&self.texture, 0, size, bytemuck::cast_slice(entries));
    }
}

/// The GPU's copy of a frame's poses.
pub struct FramePoses {
    /// Three rows for each joint, and then each morph's target and weight.
    pub table: Table,
    /// As [`POSE_LAYOUT`] has them.
    pub instances: Stream,
    /// Either list, before it is sent.
    entries: Vec<Entry>,
}

impl FramePoses {
    pub fn new(gpu: &Connection, layout: &wgpu::BindGroupLayout) -> Self {
        Self {
            table: Table::new(gpu, layout, 1),
            instances: Stream::new(gpu, wgpu::BufferUsages::VERTEX),
            entries: Vec::new(),
        }
    }

    pub fn upload(&mut self, gpu: &Connection, layout: &wgpu::BindGroupLayout, poses: &Poses) {
        if poses.instances.is_empty() {
            return;
        }
        self.entries.clear();
        let rows = poses.joints.as_flattened();
        self.entries.extend_from_slice(bytemuck::cast_slice(rows));
        let morphs = poses.morphs.iter();
        (self.entries).extend(morphs.map(|morph| [morph.target, morph.weight.to_bits(), 0, 0]));
        if self.entries.len() > self.table.room() {
            self.table = Table::new(gpu, layout, self.entries.len().next_power_of_two());
        }
        self.table.fill(gpu, &mut self.entries);

        let entry = |pose: &InstancePose| {
            let morphs = [pose.morphs.start, pose.morphs.end].map(|at| rows.len() + at);
            [
                3 * pose.first_joint,
                morphs[0],
                morphs[1],
                pose.deformation.sets,
            ]
            .map(|it| it as u32)
        };
        self.entries.clear();
        self.entries.extend(poses.instances.iter().map(entry));
        self.instances
            .upload(gpu, self.entries.len(), [&self.entries[..]]);
    }
}
