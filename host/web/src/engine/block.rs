//! A guest's control block, and its memory after that.

use bytemuck::{cast_slice, cast_slice_mut};
use vitrine_rewrite::layout::{CONTROL_BYTES, DIRTY_MAP, FUEL, PAGE_SHIFT, SLOT_BYTES, SLOTS};
use vitrine_runtime::engine::{Fault, LiveMemory};

/// It is made of words, so that what the guest has aligned is aligned for the host too.
pub struct Block(Vec<i64>);

const WORD: usize = size_of::<i64>();

impl Block {
    /// One whose memory is empty.
    pub fn new() -> Result<Self, Fault> {
        let mut block = Self(Vec::new());
        block.resize(0)?;
        Ok(block)
    }

    /// Cuts the memory or fills it up with zeros. The block may move.
    pub fn resize(&mut self, memory_bytes: u64) -> Result<(), Fault> {
        let words = ((CONTROL_BYTES as u64 + memory_bytes) / WORD as u64) as usize;
        let more = words.saturating_sub(self.0.len());
        // Room to spare keeps many small growths cheap, but may not be had.
        (self.0.try_reserve(more))
            .or_else(|_| self.0.try_reserve_exact(more))
            .map_err(|_| Fault::System("memory for the guest".into()))?;
        self.0.resize(words, 0);
        Ok(())
    }

    /// Where lodged code may read and write it.
    pub fn address(&mut self) -> u64 {
        self.0.as_mut_ptr().expose_provenance() as u64
    }

    pub fn fuel(&self) -> i64 {
        self.0[FUEL / WORD]
    }

    /// The `u32` at an offset of the [layout](vitrine_rewrite::layout).
    pub fn counter(&self, offset: usize) -> u32 {
        cast_slice(&self.0)[offset / size_of::<u32>()]
    }

    pub fn set_counter(&mut self, offset: usize, value: u32) {
        cast_slice_mut(&mut self.0)[offset / size_of::<u32>()] = value;
    }

    pub fn memory(&self) -> &[u8] {
        cast_slice(&self.0[CONTROL_BYTES / WORD..])
    }

    #[inline]
    pub fn fuel_and_memory(&mut self) -> (&mut i64, &mut [u8]) {
        let (control, memory) = self.0.split_at_mut(CONTROL_BYTES / WORD);
        (&mut control[FUEL / WORD], cast_slice_mut(memory))
    }

    /// The memory with its marks, and this many slots.
    pub fn parts(&mut self, slots: usize) -> (LiveMemory<'_>, &mut [u8]) {
        let (control, bytes) = cast_slice_mut::<_, u8>(&mut self.0).split_at_mut(CONTROL_BYTES);
        let (head, map) = control.split_at_mut(DIRTY_MAP);
        let dirty = &mut map[..bytes.len() >> PAGE_SHIFT];
        let slots = &mut head[SLOTS..][..slots * SLOT_BYTES];
        (LiveMemory { bytes, dirty }, slots)
    }
}
