//! Wasmtime's configuration, with every option that bears on a result set explicitly.

use std::num::NonZeroUsize;
use std::sync::Arc;

use vitrine_rewrite::{REWRITTEN_FEATURES, SandboxLimits};
use wasmparser::WasmFeatures;
use wasmtime::{Config, Engine, Inlining, OptLevel, RegallocAlgorithm, WasmBacktraceDetails};

use crate::{memory, stack};

/// The wasm engine that runs a guest. Both give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Backend {
    /// Compiles to machine code.
    #[default]
    Cranelift,
    /// Interprets portable bytecode.
    Pulley,
}

const BACKTRACE_FRAMES: usize = 16;

pub fn engine(backend: Backend, limits: &SandboxLimits) -> wasmtime::Result<Engine> {
    let stack = stack::wasm_bytes(limits.depth());
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(REWRITTEN_FEATURES, true)
        .wasm_branch_hinting(true)
        .concurrency_support(false)
        .gc_support(false)
        .shared_memory(false)
        // The rewrite does these itself.
        .consume_fuel(false)
        .epoch_interruption(false)
        .cranelift_nan_canonicalization(false)
        .cranelift_opt_level(OptLevel::Speed)
        .cranelift_regalloc_algorithm(RegallocAlgorithm::Backtracking)
        // Inlining would change frame sizes, and would hide that control memories alias.
        .compiler_inlining(Inlining::No)
        .parallel_compilation(true)
        .max_wasm_stack(stack)
        .async_stack_size(stack)
        .with_host_memory(Arc::new(memory::Creator))
        .memory_init_cow(false)
        .memory_reservation(memory::RESERVATION)
        .memory_guard_size(memory::GUARD)
        .memory_may_move(false)
        .guard_before_linear_memory(false)
        .table_lazy_init(true)
        .debug_info(false)
        .generate_address_map(true)
        .wasm_backtrace_details(WasmBacktraceDetails::Disable)
        .wasm_backtrace_max_frames(NonZeroUsize::new(BACKTRACE_FRAMES));
    if backend == Backend::Pulley {
        config.target("pulley64")?;
    }
    Engine::new(&config)
}
