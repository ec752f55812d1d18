//! Why a call into a guest did not return.

use wasmtime::{Trap, WasmBacktrace};

/// One function that was active at a trap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The function's index in its module.
    pub index: u32,
    /// Its demangled name, if the module has one. It is the guest's text: escape it.
    pub name: Option<String>,
    /// Its `file:line`, if the module has DWARF. This is the guest's text too.
    pub place: Option<String>,
    /// The instruction's offset in the rewritten component.
    pub(crate) offset: Option<usize>,
}

/// Why a call into a guest did not return.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The fuel that the embedder gave is spent.
    #[error("it ran out of fuel")]
    Fuel,
    /// Another limit was passed.
    #[error("it passed the limit `{name}` of {value}")]
    Limit {
        /// The field of [`SandboxLimits`](crate::SandboxLimits).
        name: &'static str,
        /// That field's value.
        value: u64,
    },
    /// An instruction trapped.
    #[error("it trapped: {cause}")]
    Trap {
        /// What the instruction did, in words that do not depend on the engine.
        cause: &'static str,
        /// The active functions, innermost first.
        frames: Vec<Frame>,
    },
    /// The guest changed a table after its start functions had run.
    #[error("it changed a table after start, which a snapshot could not hold")]
    TableChanged,
    /// A saved state does not belong to this program.
    #[error("the saved state does not fit this component: {0}")]
    StateMismatch(&'static str),
    /// An import failed, or the guest broke the canonical ABI. Downcast it to tell which.
    #[error("{0}")]
    Boundary(wasmtime::Error),
    /// The embedder did not find the exports that it needs.
    #[error("{0:#}")]
    Exports(wasmtime::Error),
    /// The machine could not give what the limits allow. Unlike the others, this may not repeat.
    #[error("the host could not get {0}")]
    System(String),
}

impl Fault {
    /// Sorts out an error from wasmtime for which the control block gave no reason.
    pub(crate) fn from_engine(error: wasmtime::Error) -> Self {
        if let Some(&trap) = error.downcast_ref::<Trap>() {
            return Self::Trap {
                cause: trap_cause(trap),
                frames: frames(&error),
            };
        }
        error.downcast::<Self>().unwrap_or_else(Self::Boundary)
    }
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

pub(crate) fn readable_name(name: &str) -> String {
    const LONGEST_NAME: usize = 200;
    let name: String = name.chars().take(4 * LONGEST_NAME).collect();
    let name = format!("{:#}", rustc_demangle::demangle(&name));
    name.chars().take(LONGEST_NAME).collect()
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
