//! An open device, and whether it still works.

use std::sync::{Arc, OnceLock};

use crate::GpuError;

/// Which adapters will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adapters {
    /// Also one that draws on the CPU, such as lavapipe or WARP.
    Any,
    /// Only a real GPU.
    Hardware,
}

pub struct Connection {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub name: String,
    /// The first error. Without handlers of our own, wgpu would panic.
    fault: Arc<OnceLock<String>>,
}

pub fn instance() -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

pub fn one_line(text: impl ToString) -> String {
    let text = text.to_string();
    vitrine_format::escape(&text.split_whitespace().collect::<Vec<_>>().join(" ")).to_string()
}

impl Connection {
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        adapters: Adapters,
    ) -> Result<Self, GpuError> {
        let request = instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        });
        let adapter = request.await.map_err(|_| GpuError::NoAdapter)?;
        let info = adapter.get_info();
        if adapters == Adapters::Hardware && info.device_type == wgpu::DeviceType::Cpu {
            return Err(GpuError::Emulated(one_line(info.name)));
        }
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            ..Default::default()
        });
        let (device, queue) = request
            .await
            .map_err(|error| GpuError::Refused(one_line(error)))?;

        let fault = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| one_line(error));
        }));
        device.set_device_lost_callback(move |reason, message| {
            on_loss.get_or_init(|| one_line(format!("the device was lost ({reason:?}) {message}")));
        });
        Ok(Self {
            name: one_line(info.name),
            adapter,
            device,
            queue,
            fault,
        })
    }

    pub fn check(&self) -> Result<(), GpuError> {
        match self.fault.get() {
            Some(fault) => Err(GpuError::Failed(fault.clone())),
            None => Ok(()),
        }
    }

    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), GpuError> {
        let most = self.device.limits().max_texture_dimension_2d;
        match [width, height].iter().all(|side| (1..=most).contains(side)) {
            true => Ok(()),
            false => Err(GpuError::Size {
                width,
                height,
                most,
            }),
        }
    }

    /// Blocks until the work that was submitted is done.
    pub fn wait(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::Wait {
            submission_index: None,
            timeout: Some(std::time::Duration::from_secs(120)),
        });
        self.check()?;
        waited
            .map(drop)
            .map_err(|error| GpuError::Failed(one_line(error)))
    }

    /// A buffer that holds `bytes`. Mapping it at creation would panic on a lost device.
    pub fn buffer(&self, usage: wgpu::BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
        let buffer = self.empty_buffer(usage, bytes.len() as u64);
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    pub fn empty_buffer(&self, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size.max(4),
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn texture(
        &self,
        [width, height, layers]: [u32; 3],
        levels: u32,
        format: wgpu::TextureFormat,
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: layers,
            },
            mip_level_count: levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        })
    }

    /// Writes one level of a texture.
    pub fn fill(&self, texture: &wgpu::Texture, mip_level: u32, size: [u32; 2], bytes: &[u8]) {
        self.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                mip_level,
                ..texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(bytes.len() as u32 / size[1]),
                rows_per_image: None,
            },
            wgpu::Extent3d {
                width: size[0],
                height: size[1],
                depth_or_array_layers: 1,
            },
        );
    }

    /// A layout whose bindings count up from 0.
    pub fn layout(&self, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        };
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &(0..).zip(types).map(entry).collect::<Vec<_>>(),
            })
    }

    /// A group whose bindings count up from 0.
    pub fn group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
        })
    }

    pub fn shader(&self, source: &'static str) -> wgpu::ShaderModule {
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
    }
}
