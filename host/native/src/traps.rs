//! Sorts out wasmtime's errors.

use vitrine_rewrite::{Frame, readable_name};
use vitrine_runtime::engine::Fault;
use vitrine_runtime::trap;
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
        Trap::UnreachableCodeReached => trap::UNREACHABLE,
        Trap::MemoryOutOfBounds => trap::MEMORY_BOUNDS,
        Trap::TableOutOfBounds => trap::TABLE_BOUNDS,
        Trap::IndirectCallToNull => trap::NULL_CALL,
        Trap::BadSignature => trap::SIGNATURE,
        Trap::IntegerOverflow => trap::OVERFLOW,
        Trap::IntegerDivisionByZero => trap::DIVISION,
        Trap::BadConversionToInteger => trap::CONVERSION,
        Trap::StackOverflow => "the native stack overflowed",
        _ => trap::COMPONENT_RULE,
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
