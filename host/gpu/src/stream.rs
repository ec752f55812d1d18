//! A buffer that is written anew for each frame.

use bytemuck::Pod;

use crate::connection::Connection;

pub struct Stream<T> {
    /// What the next upload sends.
    pub items: Vec<T>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod> Stream<T> {
    pub fn new(gpu: &Connection, usage: wgpu::BufferUsages) -> Self {
        Self {
            items: Vec::new(),
            buffer: gpu.empty_buffer(usage, 1024),
        }
    }

    /// Sends the items and forgets them.
    pub fn upload(&mut self, gpu: &Connection) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.items);
        if bytes.len() as u64 > self.buffer.size() {
            let size = bytes.len().next_power_of_two() as u64;
            self.buffer = gpu.empty_buffer(self.buffer.usage(), size);
        }
        if !bytes.is_empty() {
            gpu.queue.write_buffer(&self.buffer, 0, bytes);
        }
        self.items.clear();
    }
}
