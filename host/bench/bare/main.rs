//! The peer of the row `start`: loads and instantiates a precompiled component.
#![allow(unsafe_code, reason = "loads machine code from a file")]

mod engine;

use wasmtime::component::Component;
use wasmtime::error::Context;

fn main() -> wasmtime::Result<()> {
    let path = std::env::args_os()
        .nth(1)
        .context("name a precompiled component")?;
    // SAFETY: the benchmark has just compiled this file, in a folder of its own.
    let component = unsafe { Component::deserialize_file(&engine::engine()?, path) }?;
    // The system takes it all back sooner than dropping would.
    std::mem::forget(engine::instantiate(&component)?);
    Ok(())
}
