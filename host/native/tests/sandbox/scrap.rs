//! Wraps a core module as a component with one export, `run: func(a: u32, b: u32) -> u32`.

use std::sync::Arc;

use vitrine_native::{Backend, Compiled, Linked, Sandbox, Settings};
use vitrine_runtime::LoadError;
use vitrine_runtime::engine::{Fault, Keeper};
use wasmtime::component::{Linker, TypedFunc};

pub type Run = TypedFunc<(u32, u32), (u32,)>;
pub type Scrap = Keeper<Sandbox<(), Run>>;

pub const BACKENDS: [Backend; 2] = [Backend::Cranelift, Backend::Pulley];
pub const PLENTY: u64 = 100_000_000;

pub const LIFT_RUN: &str = r#"(func (export "run") (param "a" u32) (param "b" u32) (result u32)
    (canon lift (core func $i "run")))"#;

pub fn component(module: &str) -> String {
    format!("(component (core module $m {module}) (core instance $i (instantiate $m)) {LIFT_RUN})")
}

pub fn on(backend: Backend) -> Settings {
    Settings {
        backend,
        ..Settings::default()
    }
}

pub fn load(component: &str, settings: &Settings) -> Result<Compiled, LoadError> {
    Compiled::load(&wat::parse_str(component).unwrap(), settings, |_| {
        Vec::new()
    })
}

/// Links the import `bytes: func(count: u32) -> list<u8>`, whose bytes are all 7.
pub fn link(program: Compiled) -> Arc<Linked<(), Run>> {
    let mut linker = Linker::new(program.component().engine());
    let bytes =
        |_: wasmtime::StoreContextMut<_>, (count,): (u32,)| Ok((vec![7u8; count as usize],));
    linker.root().func_wrap("bytes", bytes).unwrap();
    Linked::new(
        program,
        &linker,
        |_, _| Ok(()),
        |store, instance| instance.get_typed_func(store, "run"),
    )
    .unwrap()
}

pub fn try_start(component: &str, settings: &Settings) -> Result<Scrap, Fault> {
    Sandbox::start(link(load(component, settings).unwrap()), &mut ())
}

pub fn start(module: &str, backend: Backend) -> Scrap {
    try_start(&component(module), &on(backend)).unwrap()
}

pub fn call(sandbox: &mut Sandbox<(), Run>, a: u32, b: u32) -> Result<u32, Fault> {
    sandbox.call(&mut (), |store, run| Ok(run.call(store, (a, b))?.0))
}

pub fn run(guest: &mut Scrap, a: u32, b: u32) -> Result<u32, Fault> {
    guest.set_fuel(PLENTY);
    call(&mut guest.instance, a, b)
}

pub fn observe(guest: &mut Scrap, a: u32, b: u32) -> Result<u32, Fault> {
    guest.observe(PLENTY, |sandbox| call(sandbox, a, b))
}
