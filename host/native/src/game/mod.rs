//! A game on wasmtime: the runtime's [`Program`] and [`Guest`].

mod exports;
mod lift;
mod linker;
mod lower;
mod records;

use std::sync::Arc;

use vitrine_rewrite::{Facts, Refusal};
use vitrine_runtime::LoadError;
use vitrine_runtime::engine::{
    self, Export, Fault, Guest, GuestState, Host, Instance, Keeper, Program,
};

use self::exports::Exports;
use crate::compiled::{Compiled, Settings};
use crate::linked::Linked;
use crate::sandbox::Sandbox;

/// Admits, compiles and links a game's code, or takes it from the cache.
///
/// # Errors
/// If the component is refused, or wasmtime does not run on this machine.
pub fn compile_game(code: &[u8], settings: &Settings) -> Result<Box<dyn Program>, LoadError> {
    let compiled = Compiled::load(code, settings, engine::problems)?;
    let linker = linker::with_all_imports(compiled.component().engine());
    let check_growth = |host: &mut Host, growth| Ok(host.grow_memory(growth)?);
    match Linked::new(compiled, &linker, check_growth, Exports::bind) {
        Ok(linked) => Ok(Box::new(GameProgram(linked))),
        Err(error) => Err(Refusal::from(engine::mismatch(&format!("{error:#}"))).into()),
    }
}

struct GameProgram(Arc<Linked<Host, Exports>>);

impl Program for GameProgram {
    fn facts(&self) -> &Facts {
        self.0.program().facts()
    }

    fn start(&self, host: &mut Host) -> Result<(Box<dyn Guest>, u64), Fault> {
        let sandbox = Sandbox::start(self.0.clone(), host)?;
        let fuel = sandbox.start_fuel();
        Ok((Box::new(GameGuest(sandbox)), fuel))
    }
}

struct GameGuest(Keeper<Sandbox<Host, Exports>>);

impl Guest for GameGuest {
    fn call(&mut self, host: &mut Host, mut export: Export, fuel: &mut u64) -> Result<(), Fault> {
        self.0.set_fuel(*fuel);
        self.0
            .instance
            .call(host, |store, game| game.call(store, &mut export))?;
        *fuel = self.0.fuel();
        Ok(())
    }

    fn observe(
        &mut self,
        host: &mut Host,
        mut export: Export,
        fuel: &mut u64,
    ) -> Result<(), Fault> {
        let result = self.0.observe(*fuel, |sandbox| {
            sandbox.call(host, |store, game| game.call(store, &mut export))
        });
        *fuel = self.0.fuel();
        result
    }

    fn take_upkeep(&mut self) -> u64 {
        self.0.take_upkeep()
    }

    fn snapshot(&mut self) -> Result<GuestState, Fault> {
        self.0.snapshot()
    }

    fn restore(&mut self, state: &GuestState) -> Result<(), Fault> {
        self.0.restore(state)
    }

    fn memory_bytes(&self) -> usize {
        self.0.instance.memory_bytes()
    }

    fn deepest(&self) -> u64 {
        self.0.instance.deepest()
    }
}
