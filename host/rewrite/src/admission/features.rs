//! Says which of the refused wasm proposals a component uses.

use wasmparser::{BinaryReaderError, WasmFeatures as F};

use crate::limits::SandboxLimits;
use crate::proposals::ALLOWED_FEATURES;
use crate::refusal::Problem;
use crate::rewrite;

const ASYNC: F = F::CM_ASYNC
    .union(F::CM_ASYNC_STACKFUL)
    .union(F::CM_MORE_ASYNC_BUILTINS);

const REFUSED: [(F, &str, &str); 9] = [
    (
        F::THREADS.union(F::SHARED_EVERYTHING_THREADS),
        "threads or atomics, whose timing differs between runs",
        "build without the `atomics` feature and without shared memory",
    ),
    (
        F::RELAXED_SIMD,
        "relaxed SIMD, whose results differ between CPUs",
        "build without the `relaxed-simd` feature; `simd128` is allowed",
    ),
    (
        F::GC.union(F::GC_TYPES).union(F::FUNCTION_REFERENCES),
        "GC types, `externref` or typed function references, which a snapshot could not hold",
        "use a toolchain that keeps its objects in linear memory",
    ),
    (
        F::EXCEPTIONS.union(F::LEGACY_EXCEPTIONS),
        "wasm exceptions",
        "build with exceptions off, or with `panic = \"abort\"`",
    ),
    (F::MEMORY64, "64-bit memories or tables", "build for wasm32"),
    (
        F::MULTI_MEMORY,
        "several memories in one module",
        "link it against one memory",
    ),
    (
        F::CUSTOM_PAGE_SIZES,
        "a custom page size",
        "use the standard 64 KiB pages",
    ),
    (
        F::WIDE_ARITHMETIC,
        "wide arithmetic",
        "build without the `wide-arithmetic` feature",
    ),
    (
        ASYNC,
        "asynchronous component functions",
        "generate synchronous bindings",
    ),
];

/// Turns the first error under [`ALLOWED_FEATURES`] into one problem for each refused feature.
pub fn explain(code: &[u8], error: &BinaryReaderError, limits: &SandboxLimits) -> Vec<Problem> {
    // The limits bound these passes as they bound the first.
    let validate = |features: F| rewrite::analyse(code, features, limits).err();
    let known = REFUSED
        .iter()
        .fold(ALLOWED_FEATURES, |known, refused| known | refused.0);
    if let Some(error) = validate(known) {
        return vec![Problem::malformed(error)];
    }
    let problems: Vec<Problem> = REFUSED
        .iter()
        .filter(|(feature, ..)| validate(known - *feature).is_some())
        .map(|(_, what, cure)| Problem::new(format!("it uses {what}"), *cure))
        .collect();
    if problems.is_empty() {
        vec![Problem::malformed(error)]
    } else {
        problems
    }
}
