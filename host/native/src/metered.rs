//! One call into wasm, under the counters of the control block.

use std::sync::atomic::Ordering::Relaxed;

use vitrine_rewrite::layout;
use vitrine_runtime::engine::Fault;
use wasmtime::Store;

use crate::hosted::Hosted;
use crate::{stack, traps};

/// Runs wasm on the guest stack and names the limit, if any, that ended it.
#[inline]
pub fn metered<H, R>(
    store: &mut Store<Hosted<H>>,
    call: impl FnOnce(&mut Store<Hosted<H>>) -> wasmtime::Result<R>,
) -> Result<R, Fault> {
    let result = stack::enter(store.data().limits.depth(), || call(store))?;
    match result {
        _ if store.data().meter.fuel().load(Relaxed) < 0 => Err(Fault::Fuel),
        Ok(value) => Ok(value),
        Err(error) => Err(explain(store.data(), error)),
    }
}

#[cold]
fn explain<H>(hosted: &Hosted<H>, error: wasmtime::Error) -> Fault {
    let limits = &hosted.limits;
    if hosted.meter.word::<{ layout::DEEPEST }>().load(Relaxed) > limits.depth() {
        stack::release();
        return Fault::Limit {
            name: "depth",
            value: limits.depth,
        };
    }
    if hosted
        .meter
        .word::<{ layout::TABLE_CHANGED }>()
        .load(Relaxed)
        != 0
    {
        return Fault::TableChanged;
    }
    traps::fault_of(error)
}
