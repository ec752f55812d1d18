//! The bytes behind one instance, lent to wasmtime and read by the host between calls.
#![allow(unsafe_code, reason = "shares raw memory with compiled code")]

use std::cell::RefCell;
use std::sync::atomic::{AtomicI64, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::{io, slice};

use vitrine_rewrite::layout::{self, CONTROL_BYTES, DIRTY_MAP, SLOT_BYTES, SLOTS};
use vitrine_runtime::engine::LiveMemory;
use wasmtime::{LinearMemory, MemoryCreator, MemoryType, Store};

use super::mapping::Mapping;

/// With 4 GiB reserved and a guard behind it, compiled code needs no bounds checks.
pub const RESERVATION: u64 = 4 << 30;
pub const GUARD: u64 = 32 << 20;

struct Shared {
    control: Mapping,
    control_maximum: u64,
    guest: OnceLock<Mapping>,
    guest_bytes: AtomicUsize,
}

thread_local! {
    /// Wasmtime gives a memory creator no context, so the instance being made is named here.
    static INSTANTIATING: RefCell<Option<Arc<Shared>>> = const { RefCell::new(None) };
}

/// The control block and the linear memory of one instance.
pub struct Backing {
    shared: Arc<Shared>,
    slots: usize,
}

impl Backing {
    pub fn new(control_maximum: u64, slots: usize) -> io::Result<Self> {
        // Wasmtime takes this much after any memory's base for that memory's own, and panics at a
        // fault that two memories claim.
        let control = Mapping::reserve((RESERVATION + GUARD) as usize)?;
        control.keep_sparse();
        control.open(CONTROL_BYTES)?;
        let shared = Arc::new(Shared {
            control,
            control_maximum,
            guest: OnceLock::new(),
            guest_bytes: AtomicUsize::new(0),
        });
        let slots = slots.min(layout::MAX_SLOTS);
        Ok(Self { shared, slots })
    }

    pub fn meter(&self) -> Meter {
        Meter(self.shared.clone())
    }

    /// Backs the memories that `instantiate` makes on this thread.
    pub fn lend<R>(&self, instantiate: impl FnOnce() -> R) -> R {
        INSTANTIATING.set(Some(self.shared.clone()));
        let result = instantiate();
        INSTANTIATING.set(None);
        result
    }

    pub fn memory_bytes(&self) -> usize {
        self.shared.guest_bytes.load(Relaxed)
    }

    /// Cuts the memory back to `bytes`, a whole number of wasm pages. Wasmtime learns of it at the
    /// next `memory.grow`, which must come before any other code runs.
    pub fn shrink<T>(&mut self, bytes: usize, _idle: &mut Store<T>) -> io::Result<()> {
        let cut = bytes..self.memory_bytes();
        if let Some(guest) = self.shared.guest.get().filter(|_| !cut.is_empty()) {
            // SAFETY: as for `parts`, the two borrows show that nothing is using the memory.
            unsafe { guest.close(cut)? };
            self.shared.guest_bytes.store(bytes, Relaxed);
        }
        Ok(())
    }

    /// Makes a reading of the whole memory quicker.
    pub fn prepare_to_scan(&self) {
        if let Some(guest) = self.shared.guest.get() {
            guest.prepare_to_read(self.memory_bytes());
        }
    }

    /// The memory and the slots. Holding the instance's store shows that no wasm is running.
    pub fn parts<'a, T>(&'a mut self, _idle: &'a mut Store<T>) -> (LiveMemory<'a>, &'a mut [u8]) {
        let len = self.memory_bytes();
        let control = self.shared.control.base();
        // SAFETY: the three ranges are open and disjoint from each other and from the meter's
        // words. Only this method and the instance's code reach them, and both need the borrows
        // that the results keep.
        unsafe {
            let bytes = match self.shared.guest.get() {
                Some(guest) => slice::from_raw_parts_mut(guest.base(), len),
                None => &mut [],
            };
            let dirty =
                slice::from_raw_parts_mut(control.add(DIRTY_MAP), len >> layout::PAGE_SHIFT);
            let slots = slice::from_raw_parts_mut(control.add(SLOTS), self.slots * SLOT_BYTES);
            (LiveMemory { bytes, dirty }, slots)
        }
    }
}

/// The counters at the head of the control block.
pub struct Meter(Arc<Shared>);

impl Meter {
    #[inline]
    pub fn fuel(&self) -> &AtomicI64 {
        // SAFETY: an aligned word of an open mapping that `self` keeps alive. Compiled code
        // touches it only on the thread that holds the store, which holds this meter.
        unsafe { AtomicI64::from_ptr(self.0.control.base().add(layout::FUEL).cast()) }
    }

    /// The word at one of the `u32` offsets of [`layout`].
    #[inline]
    pub fn word<const OFFSET: usize>(&self) -> &AtomicU32 {
        const { assert!(OFFSET.is_multiple_of(4) && OFFSET >= 8 && OFFSET < SLOTS) };
        // SAFETY: as for `fuel`.
        unsafe { AtomicU32::from_ptr(self.0.control.base().add(OFFSET).cast()) }
    }
}

/// Hands wasmtime the memories of the [`Backing`] that is being lent.
pub struct Creator;

// SAFETY: every memory is zeroed, never moves, and has the reservation and guard that were asked
// for. Control memories alias, but only the rewrite's own code names them, always within
// `CONTROL_BYTES`, and no function sees two of them since nothing is inlined. The guest's memory
// shrinks only between calls, and never below its declared minimum while it can still be entered.
unsafe impl MemoryCreator for Creator {
    fn new_memory(
        &self,
        ty: MemoryType,
        minimum: usize,
        _maximum: Option<usize>,
        reserved: Option<usize>,
        guard: usize,
    ) -> Result<Box<dyn LinearMemory>, String> {
        let shared = INSTANTIATING.with_borrow(Clone::clone);
        let shared = shared.ok_or("memory was asked for outside the sandbox")?;
        if ty.maximum() == Some(shared.control_maximum) {
            return Ok(Box::new(ControlMemory(shared)));
        }
        let capacity = reserved.unwrap_or(0).max(minimum);
        let mapping = Mapping::reserve(capacity + guard).map_err(|error| error.to_string())?;
        if shared.guest.set(mapping).is_err() {
            return Err("a second linear memory was asked for".into());
        }
        let mut memory = GuestMemory { shared, capacity };
        memory.grow_to(minimum).map_err(|error| error.to_string())?;
        Ok(Box::new(memory))
    }
}

struct GuestMemory {
    shared: Arc<Shared>,
    capacity: usize,
}

// SAFETY: see `Creator`.
unsafe impl LinearMemory for GuestMemory {
    fn byte_size(&self) -> usize {
        self.shared.guest_bytes.load(Relaxed)
    }

    fn byte_capacity(&self) -> usize {
        self.capacity
    }

    fn grow_to(&mut self, new_size: usize) -> wasmtime::Result<()> {
        let mapping = self
            .shared
            .guest
            .get()
            .filter(|_| new_size <= self.capacity);
        mapping
            .ok_or_else(|| io::Error::from(io::ErrorKind::OutOfMemory))?
            .open(new_size)?;
        self.shared.guest_bytes.store(new_size, Relaxed);
        Ok(())
    }

    fn as_ptr(&self) -> *mut u8 {
        self.shared
            .guest
            .get()
            .map_or(std::ptr::null_mut(), Mapping::base)
    }
}

struct ControlMemory(Arc<Shared>);

// SAFETY: see `Creator`.
unsafe impl LinearMemory for ControlMemory {
    fn byte_size(&self) -> usize {
        CONTROL_BYTES
    }

    fn byte_capacity(&self) -> usize {
        CONTROL_BYTES
    }

    fn grow_to(&mut self, _new_size: usize) -> wasmtime::Result<()> {
        wasmtime::bail!("the control block cannot grow")
    }

    fn as_ptr(&self) -> *mut u8 {
        self.0.control.base()
    }
}
