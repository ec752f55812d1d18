//! The way back from lodged code to the call of the host's that entered it.
#![allow(
    unsafe_code,
    reason = "a borrow cannot be passed through the guest's frames"
)]

use std::cell::Cell;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use js_sys::WebAssembly::Table;
use vitrine_rewrite::lodging::Desk;
use wasm_bindgen::{JsCast, JsValue};

use super::block::Block;

static DESK: Desk = Desk::empty();

thread_local! {
    /// Empty while the host's own code runs.
    static SERVER: Cell<Option<NonNull<dyn Server>>> = const { Cell::new(None) };
}

/// What answers a running guest.
pub trait Server {
    /// Carries out the service at this position. If it returns `false`, the guest traps.
    fn serve(&mut self, position: usize) -> bool;
}

pub fn desk_address() -> u32 {
    (&raw const DESK).expose_provenance() as u32
}

/// Tells lodged code where its block is. Call it before a guest runs, and after a growth.
#[inline]
pub fn point_at(block: &mut Block) {
    DESK.memory_bytes
        .store(block.memory().len() as u64, Relaxed);
    DESK.block.store(block.address(), Relaxed);
}

/// The bits of an argument of the service that is being asked for.
#[inline]
pub fn argument(index: usize) -> u64 {
    DESK.values[index].load(Relaxed)
}

#[inline]
pub fn set_result(bits: u64) {
    DESK.values[0].store(bits, Relaxed);
}

/// Has `server` answer the guest that `run` enters.
///
/// If the stack overflows within a service, the host's data may be half changed. What was thrown is
/// then thrown on, which ends the worker.
#[inline]
pub fn lend<R>(
    server: &mut dyn Server,
    run: impl FnOnce() -> Result<R, JsValue>,
) -> Result<R, JsValue> {
    // SAFETY: only the lifetime changes, and the pointer is gone before this returns.
    let server = unsafe {
        std::mem::transmute::<NonNull<dyn Server + '_>, NonNull<dyn Server>>(server.into())
    };
    SERVER.set(Some(server));
    match (run(), SERVER.take()) {
        (Err(error), None) => wasm_bindgen::throw_val(error),
        (result, _) => result,
    }
}

extern "C" fn serve(position: u32) -> u32 {
    let mut server = SERVER.take().expect("a guest runs only within `lend`");
    // SAFETY: `lend` holds this borrow and does not use it. It was taken, so there is no second.
    let is_served = unsafe { server.as_mut() }.serve(position as usize);
    SERVER.set(Some(server));
    u32::from(!is_served)
}

/// The import `host.serve`. As an entry of this module's table, it is called with no JavaScript.
pub fn serve_function() -> JsValue {
    let table: Table = wasm_bindgen::function_table().unchecked_into();
    let function = table.get(serve as *const () as u32);
    function.expect("a function's address is its index").into()
}
