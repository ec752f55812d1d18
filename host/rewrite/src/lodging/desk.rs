//! The fixed place in the host's memory at which lodged code finds its block.

use std::sync::atomic::AtomicU64;

use wasm_encoder::{MemArg, MemoryType};

use crate::layout::WASM_PAGE;

/// What the host and the running guest tell each other.
#[repr(C)]
pub struct Desk {
    /// The address of the guest's block. Code reads it again after every call, so it may move.
    pub block: AtomicU64,
    /// The size of the guest's linear memory.
    pub memory_bytes: AtomicU64,
    /// The bits of the arguments of a call through the gateway, and then of its result.
    pub values: [AtomicU64; 17],
}

impl Desk {
    /// One for a `static`.
    pub const fn empty() -> Self {
        Self {
            block: AtomicU64::new(0),
            memory_bytes: AtomicU64::new(0),
            values: [const { AtomicU64::new(0) }; 17],
        }
    }
}

/// The field at `offset` of the desk at `address`.
pub(super) fn field(address: u32, offset: usize) -> MemArg {
    MemArg {
        offset: u64::from(address) + offset as u64,
        align: 0,
        memory_index: 0,
    }
}

/// The host's memory. The engine need not check addresses below the size that is declared.
pub(super) fn host_memory(address: u32) -> MemoryType {
    let end = u64::from(address) + size_of::<Desk>() as u64;
    MemoryType {
        minimum: end.div_ceil(WASM_PAGE as u64),
        maximum: None,
        memory64: false,
        shared: false,
        page_size_log2: None,
    }
}
