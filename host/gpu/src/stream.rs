//! A buffer that is written anew for each frame.

use bytemuck::Pod;

use crate::connection::Connection;

pub struct Stream {
    pub buffer: wgpu::Buffer,
}

impl Stream {
    pub fn new(gpu: &Connection, usage: wgpu::BufferUsages) -> Self {
        Self {
            buffer: gpu.empty_buffer(usage, 1024),
        }
    }

    /// Replaces the contents with `pieces`, which hold `count` items together.
    pub fn upload<'a, T: Pod>(
        &mut self,
        gpu: &Connection,
        count: usize,
        pieces: impl IntoIterator<Item = &'a [T]>,
    ) {
        let size = (count * size_of::<T>()) as u64;
        if size > self.buffer.size() {
            self.buffer = gpu.empty_buffer(self.buffer.usage(), size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size));
        let Some(mut staging) = staging else { return };
        let mut at = 0;
        for bytes in pieces.into_iter().map(bytemuck::cast_slice) {
            staging.slice(at..at + bytes.len()).copy_from_slice(bytes);
            at += bytes.len();
        }
    }
}
