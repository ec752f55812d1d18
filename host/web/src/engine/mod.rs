//! A game on the browser's own wasm engine: the runtime's [`Engine`], [`Program`] and [`Guest`].
//!
//! The guest [lodges](vitrine_rewrite::lodging) in this host's memory. Browsers have no component
//! model, so `abi` passes the values, with the very calls of `realloc` that wasmtime makes.

mod abi;
mod block;
mod current;
mod exports;
mod linker;
mod lodger;
mod traps;
mod wasm;

use std::sync::{Arc, LazyLock, OnceLock};

use vitrine_rewrite::{Facts, Refusal, lodging};
use vitrine_runtime::engine::{
    self, Clock, Engine, Export, Fault, Guest, GuestState, Host, Instance, Keeper, Program,
};
use vitrine_runtime::{Limits, LoadError};
use web_time::Instant;

use self::exports::Exports;
use self::lodger::{Code, Lodger};

/// The browser's engine, with the limits that it holds games to.
#[derive(Default)]
pub struct Browser(pub Limits);

impl Engine for Browser {
    fn limits(&self) -> Limits {
        self.0
    }

    fn clock(&self) -> Clock {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        || FIRST_ASKED.elapsed()
    }

    fn compile(&self, code: &[u8]) -> Result<Box<dyn Program>, LoadError> {
        let limits = self.0.sandbox();
        let admitted = vitrine_rewrite::admit(code, &limits, &engine::problems)?;
        let plan = lodging::plan(&admitted.rewritten, current::desk_address());
        let mut plan = plan.map_err(Refusal::from)?;
        let imports = linker::link(&plan.imports).map_err(Refusal::from)?;
        let compile = |code: &mut Vec<u8>| wasm::compile(&std::mem::take(code));
        let modules = plan.modules.iter_mut().map(|it| compile(&mut it.code));
        Ok(Box::new(GameProgram(Arc::new(Code {
            modules: modules.collect::<Result<_, _>>()?,
            gateway: compile(&mut plan.gateway)?,
            plan,
            imports,
            facts: admitted.facts,
            limits,
            pristine: OnceLock::new(),
        }))))
    }
}

struct GameProgram(Arc<Code>);

impl Program for GameProgram {
    fn facts(&self) -> &Facts {
        &self.0.facts
    }

    fn start(&self, host: &mut Host) -> Result<(Box<dyn Guest>, u64), Fault> {
        let lodger = Lodger::start(self.0.clone(), host)?;
        let exports = Exports::bind(&lodger)?;
        let keeper = Keeper::new(lodger);
        let fuel = keeper.start_fuel();
        Ok((Box::new(GameGuest { keeper, exports }), fuel))
    }
}

struct GameGuest {
    keeper: Keeper<Lodger>,
    exports: Exports,
}

impl Guest for GameGuest {
    fn call(&mut self, host: &mut Host, export: Export, fuel: &mut u64) -> Result<(), Fault> {
        self.keeper.set_fuel(*fuel);
        let lodger = &mut self.keeper.instance;
        lodger.visit(host, |visit| self.exports.call(visit, export))?;
        *fuel = self.keeper.fuel();
        Ok(())
    }

    fn observe(&mut self, host: &mut Host, export: Export, fuel: &mut u64) -> Result<(), Fault> {
        let result = self.keeper.observe(*fuel, |lodger| {
            lodger.visit(host, |visit| self.exports.call(visit, export))
        });
        *fuel = self.keeper.fuel();
        result
    }

    fn take_upkeep(&mut self) -> u64 {
        self.keeper.take_upkeep()
    }

    fn snapshot(&mut self) -> Result<GuestState, Fault> {
        self.keeper.snapshot()
    }

    fn restore(&mut self, state: &GuestState) -> Result<(), Fault> {
        self.keeper.restore(state)
    }

    fn memory_bytes(&self) -> usize {
        self.keeper.instance.memory_bytes()
    }

    fn deepest(&self) -> u64 {
        self.keeper.instance.deepest().into()
    }
}
