//! Copies a picture from the GPU.

use vitrine_assets::Image;

use crate::GpuError;
use crate::connection::{Connection, one_line};

pub fn copy(gpu: &Connection, texture: &wgpu::Texture, image: &mut Image) -> Result<(), GpuError> {
    gpu.check()?;
    let (width, height) = (texture.width(), texture.height());
    let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let size = u64::from(stride) * u64::from(height);
    let buffer = gpu.empty_buffer(wgpu::BufferUsages::MAP_READ, size);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    encoder.copy_texture_to_buffer(
        texture.as_image_copy(),
        wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(stride),
                rows_per_image: None,
            },
        },
        texture.size(),
    );
    gpu.queue.submit([encoder.finish()]);
    // If the mapping fails, so does asking for its range.
    buffer.map_async(wgpu::MapMode::Read, .., drop);
    gpu.wait()?;
    let bytes = buffer
        .get_mapped_range(..)
        .map_err(|error| GpuError::Failed(one_line(error)))?;

    (image.width, image.height) = (width, height);
    image.pixels.clear();
    for row in bytes.chunks_exact(stride as usize) {
        let (pixels, _) = row[..width as usize * 4].as_chunks::<4>();
        image
            .pixels
            .extend(pixels.iter().copied().map(u32::from_le_bytes));
    }
    Ok(())
}
