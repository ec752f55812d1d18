//! The host's side of every import. `wit/` documents what each one does.

mod abi;
mod answers;
mod assets;
mod bake;
mod call;
mod camera;
pub mod cost;
mod draw;
mod effects;
mod entity;
mod facing;
mod instances;
mod prefab;
mod run;
mod scene;
mod sound;
mod terrain;
mod view;

use vitrine_sandbox::Hosted;
use wasmtime::Engine;
use wasmtime::component::Linker;

pub use abi::Newborn;
pub use call::ImportFailure;
pub use scene::newborns;

use crate::host::Host;
use call::Interface;

pub fn linker(engine: &Engine) -> wasmtime::Result<Linker<Hosted<Host>>> {
    let mut linker = Linker::new(engine);
    let mut scene = Interface::open(&mut linker, "scene")?;
    scene::define(&mut scene)?;
    entity::define_transforms(&mut scene)?;
    entity::define_properties(&mut scene)?;
    let mut view = Interface::open(&mut linker, "view")?;
    view::define(&mut view)?;
    camera::define(&mut view)?;
    assets::define(&mut Interface::open(&mut linker, "assets")?)?;
    terrain::define(&mut Interface::open(&mut linker, "terrain")?)?;
    draw::define(&mut Interface::open(&mut linker, "draw")?)?;
    sound::define(&mut Interface::open(&mut linker, "sound")?)?;
    run::define_run(&mut Interface::open(&mut linker, "run")?)?;
    run::define_input(&mut Interface::open(&mut linker, "input")?)?;
    run::define_random(&mut Interface::open(&mut linker, "random")?)?;
    run::define_trace(&mut Interface::open(&mut linker, "trace")?)?;
    run::define_saves(&mut Interface::open(&mut linker, "saves")?)?;
    run::define_log(&mut Interface::open(&mut linker, "log")?)?;
    Ok(linker)
}
