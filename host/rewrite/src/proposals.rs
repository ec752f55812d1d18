//! The wasm proposals that a guest may use.

use wasmparser::WasmFeatures as F;

/// WebAssembly 2.0 without `externref`, plus tail calls, extended constants and components.
pub const ALLOWED_FEATURES: F = F::WASM2
    .difference(F::GC_TYPES)
    .union(F::TAIL_CALL)
    .union(F::EXTENDED_CONST)
    .union(F::COMPONENT_MODEL);

/// What an engine must support: the control memory is the second memory of every rewritten module.
pub const REWRITTEN_FEATURES: F = ALLOWED_FEATURES.union(F::MULTI_MEMORY);
