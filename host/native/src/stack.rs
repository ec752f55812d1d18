//! The native stack that guests run on, sized so that the depth counter always trips first.

use std::cell::Cell;

use corosensei::stack::DefaultStack;
use vitrine_runtime::engine::{Fault, StandardFloats};

/// A unit of depth is one local or four computed values, each of which may spill as 16 bytes.
const BYTES_PER_DEPTH: usize = 64;
/// The frame that passes the limit is already on the stack when it is counted.
const LAST_FRAME: usize = 16 << 20;
/// Imports run below the deepest guest frame.
const HOST_FRAMES: usize = 2 << 20;

thread_local! {
    static SPARE: Cell<Option<(usize, DefaultStack)>> = const { Cell::new(None) };
}

/// The most native stack that wasm frames need under a depth limit.
pub fn wasm_bytes(depth: u32) -> usize {
    depth as usize * BYTES_PER_DEPTH + LAST_FRAME
}

/// Runs `call` on this thread's guest stack, in the standard floating-point mode.
#[inline]
pub fn enter<R>(depth: u32, call: impl FnOnce() -> R) -> Result<R, Fault> {
    let needed = wasm_bytes(depth) + HOST_FRAMES;
    let (size, mut stack) = match SPARE.take() {
        Some(spare) if spare.0 >= needed => spare,
        _ => (needed, allocate(needed)?),
    };
    let floats = StandardFloats::enter();
    let result = corosensei::on_stack(&mut stack, call);
    drop(floats);
    SPARE.set(Some((size, stack)));
    Ok(result)
}

/// Gives back the pages that a runaway recursion touched.
pub fn release() {
    SPARE.set(None);
}

#[cold]
fn allocate(size: usize) -> Result<DefaultStack, Fault> {
    DefaultStack::new(size)
        .map_err(|error| Fault::System(format!("a stack for the guest: {error}")))
}
