//! Sorts out wasmtime's errors.

use vitrine_rewrite::{Frame, readable_name};
use vitrine_runtime::engine::Fault;
use wasmtime::{Trap, WasmBacktrace};

/// The fault behind an error for which the control block gave no reason.
pub fn fault_of(error: wasmtime::Error) -> Fault {
    if let Some(&trap) = error.downcast_ref::<Trap>() {
        return Fault::Trap {
            cause: trap_cause(trap),
            frames: frames(&error),
        };
    }
    error
        .downcast()
        .unwrap_or_else(|error| Fault::Abi(error.root_cause().to_string()))
}

fn trap_cause(trap: Trap) -> &'static str {
    match trap {
        Trap::UnreachableCodeReached => "unreachable code was reached",
        Trap::MemoryOutOfBounds => "a memory access was out of bounds",
        Trap::TableOutOfBounds => "a table access was out of bounds",
        Trap::IndirectCallToNull => "a null function was called",
        Trap::BadSignature => "an indirect call had the wrong signature",
        Trap::IntegerOverflow => "an integer overflowed",
        Trap::IntegerDivisionByZero => "an integer was divided by zero",
        Trap::BadConversionToInteger => "a NaN was converted to an integer",
        Trap::StackOverflow => "the native stack overflowed",
        _ => "it broke a rule of the component model",
    }
}

fn frames(error: &wasmtime::Error) -> Vec<Frame> {
    let Some(trace) = error.downcast_ref::<WasmBacktrace>() else {
        return Vec::new();
    };
    let frame = |frame: &wasmtime::FrameInfo| Frame {
        index: frame.func_index(),
        name: frame.func_name().map(readable_name),
        place: None,
        offset: frame.module_offset(),
    };
    trace.frames().iter().map(frame).collect()
}
