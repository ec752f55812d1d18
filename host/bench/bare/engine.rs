//! Wasmtime with no limits, no metering and no host.

use wasmtime::component::{Component, Instance, Linker};
use wasmtime::{Config, Engine, Result, Store};

/// The default settings map code and memory from the file. Concurrency would only slow calls.
pub fn engine() -> Result<Engine> {
    Engine::new(Config::new().concurrency_support(false))
}

/// An instance whose imports all trap.
pub fn instantiate(component: &Component) -> Result<(Store<()>, Instance)> {
    let mut linker = Linker::new(component.engine());
    linker.define_unknown_imports_as_traps(component)?;
    let mut store = Store::new(component.engine(), ());
    let instance = linker.instantiate(&mut store, component)?;
    Ok((store, instance))
}
