//! A buffer that is written anew for each frame.

use bytemuck::Pod;

use crate::connection::Connection;

/// Items are gathered this many at a time, so that they are still in the cache when they are sent.
const BATCH: usize = 256;

pub struct Stream<T> {
    batch: Vec<T>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod> Stream<T> {
    pub fn new(gpu: &Connection, usage: wgpu::BufferUsages) -> Self {
        Self {
            batch: Vec::with_capacity(BATCH),
            buffer: gpu.empty_buffer(usage, 1024),
        }
    }

    /// Replaces the contents with `count` items, each made from its index.
    pub fn upload(&mut self, gpu: &Connection, count: usize, item: impl Fn(usize) -> T) {
        let size = (count * size_of::<T>()) as u64;
        if size > self.buffer.size() {
            self.buffer = gpu.empty_buffer(self.buffer.usage(), size.next_power_of_two());
        }
        let staging = wgpu::BufferSize::new(size)
            .and_then(|size| gpu.queue.write_buffer_with(&self.buffer, 0, size));
        let Some(mut staging) = staging else { return };
        for first in (0..count).step_by(BATCH) {
            self.batch.clear();
            self.batch
                .extend((first..count.min(first + BATCH)).map(&item));
            let (bytes, at) = (bytemuck::cast_slice(&self.batch), first * size_of::<T>());
            staging.slice(at..at + bytes.len()).copy_from_slice(bytes);
        }
    }
}
