//! One instance of a game's code, and the calls into it.

use std::sync::{Arc, OnceLock};

use js_sys::WebAssembly::Module;
use js_sys::{Array, Object};
use vitrine_rewrite::layout::{self, WASM_PAGE};
use vitrine_rewrite::lodging::{Encoding, Options, Plan, Service, Source};
use vitrine_rewrite::{Facts, SandboxLimits};
use vitrine_runtime::engine::{
    Export, Fault, Growth, Host, Image, Instance, LiveMemory, signed_fuel,
};
use vitrine_runtime::trap;
use wasm_bindgen::{JsCast, JsValue};

use super::block::Block;
use super::current::{self, Server};
use super::traps;
use super::wasm::{self, CoreFunction};

/// No browser makes a longer table.
const LONGEST_TABLE: u64 = 10_000_000;

/// Lifts an import's arguments from the desk, calls it, and lowers its result.
pub type Answer = Arc<dyn Fn(&mut Visit, &Convention) -> Result<(), Fault> + Send + Sync>;

/// A game's code, compiled and linked.
pub struct Code {
    pub plan: Plan,
    pub gateway: Module,
    pub modules: Vec<Module>,
    /// One for each of the plan's imports.
    pub imports: Vec<Answer>,
    pub facts: Facts,
    pub limits: SandboxLimits,
    /// The memory as the first instance's start functions left it.
    pub pristine: OnceLock<Image>,
}

/// How one function passes its values.
pub struct Convention {
    pub encoding: Encoding,
    pub realloc: Option<CoreFunction>,
}

/// One instance.
pub struct Lodger {
    pub code: Arc<Code>,
    pub block: Block,
    /// The exports of the gateway, and of each module that has started.
    gateway: Object,
    modules: Vec<Object>,
    /// That of each service, from its first call on.
    conventions: Vec<Option<Arc<Convention>>>,
    table_elements: u64,
    is_starting: bool,
    trapped: bool,
}

impl Lodger {
    /// Instantiates the modules, which runs their start functions.
    pub fn start(code: Arc<Code>, host: &mut Host) -> Result<Self, Fault> {
        let given = [
            ("serve", current::serve_function()),
            ("memory", wasm_bindgen::memory()),
        ];
        let imports = wasm::object([("host", wasm::object(given).into())]);
        let gateway = wasm::instantiate(&code.gateway, &imports);
        let mut lodger = Self {
            gateway: gateway.map_err(|error| traps::fault_of(&error))?,
            block: Block::new()?,
            modules: Vec::new(),
            conventions: vec![None; code.plan.services.len()],
            table_elements: 0,
            is_starting: true,
            trapped: false,
            code: code.clone(),
        };
        lodger.set_fuel(signed_fuel(code.limits.fuel));
        lodger
            .block
            .set_counter(layout::DEPTH_LIMIT, code.limits.depth());
        lodger.visit(host, |visit| visit.start_modules(&code))?;
        lodger.block.set_counter(layout::STARTED, 1);
        lodger.is_starting = false;
        code.pristine
            .get_or_init(|| Image::scan(lodger.block.memory()));
        Ok(lodger)
    }

    /// The greatest depth that it has reached.
    pub fn deepest(&self) -> u32 {
        self.block.counter(layout::DEEPEST)
    }

    /// Makes calls with `host` on loan to the imports, and names the limit, if any, that ends them.
    #[inline]
    pub fn visit<R>(
        &mut self,
        host: &mut Host,
        call: impl FnOnce(&mut Visit) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let result = call(&mut Visit {
            most_lifted: Export::most_lifted_bytes(&self.code.limits),
            lodger: self,
            host,
            may_leave: true,
            fault: None,
        });
        let result = match result {
            _ if self.block.fuel() < 0 => Err(Fault::Fuel),
            result => result.map_err(|fault| self.explain(fault)),
        };
        self.trapped |= result.is_err();
        result
    }

    #[cold]
    fn explain(&self, fault: Fault) -> Fault {
        if self.deepest() > self.limits().depth() {
            Fault::Limit {
                name: "depth",
                value: self.limits().depth,
            }
        } else if self.block.counter(layout::TABLE_CHANGED) != 0 {
            Fault::TableChanged
        } else {
            fault
        }
    }

    fn find(&self, source: &Source) -> JsValue {
        match source {
            Source::Export(export) => wasm::get(&self.modules[export.module], &export.name),
            Source::Service(position) => wasm::get(&self.gateway, &position.to_string()),
        }
    }

    pub fn function(&self, source: &Source) -> CoreFunction {
        self.find(source).unchecked_into()
    }

    pub fn convention(&self, options: &Options) -> Convention {
        Convention {
            encoding: options.encoding,
            realloc: options.realloc.as_ref().map(|it| self.function(it)),
        }
    }
}

impl Instance for Lodger {
    fn facts(&self) -> &Facts {
        &self.code.facts
    }

    fn limits(&self) -> &SandboxLimits {
        &self.code.limits
    }

    fn fuel(&self) -> i64 {
        self.block.fuel()
    }

    fn set_fuel(&mut self, fuel: i64) {
        *self.block.fuel_and_memory().0 = fuel;
    }

    fn memory_bytes(&self) -> usize {
        self.block.memory().len()
    }

    fn parts(&mut self) -> (LiveMemory<'_>, &mut [u8]) {
        self.block.parts(self.code.facts.slots)
    }

    fn pristine(&self) -> Result<Image, Fault> {
        Ok(self.code.pristine.get().expect("it has started").clone())
    }

    fn has_trapped(&self) -> bool {
        self.trapped
    }

    /// Tables are fixed and globals are in the block, so the modules themselves can stay.
    fn recover(&mut self) -> Result<(), Fault> {
        let deepest = self.deepest().min(self.limits().depth());
        self.block.set_counter(layout::DEEPEST, deepest);
        self.block.set_counter(layout::DEPTH, 0);
        self.block.set_counter(layout::TABLE_CHANGED, 0);
        let bytes = self.pristine()?.byte_len();
        self.resize(bytes)?;
        self.parts().0.dirty.fill(layout::WRITTEN);
        self.trapped = false;
        Ok(())
    }

    fn resize(&mut self, bytes: usize) -> Result<(), Fault> {
        self.block.resize(bytes as u64)
    }
}

/// An instance during a call of one of its exports.
pub struct Visit<'a> {
    pub lodger: &'a mut Lodger,
    host: &'a mut Host,
    /// The most that the strings and lists of one call across the boundary may take.
    pub most_lifted: u64,
    /// Whether imports may be called.
    may_leave: bool,
    /// Why a service has made the guest trap.
    fault: Option<Fault>,
}

impl Visit<'_> {
    /// What an import works on. Start functions get no host.
    #[inline]
    pub fn parts(&mut self) -> (Option<&mut Host>, &mut Block) {
        let host = (!self.lodger.is_starting).then_some(&mut *self.host);
        (host, &mut self.lodger.block)
    }

    #[inline]
    pub fn call(&mut self, function: &CoreFunction, [a, b, c, d]: [u32; 4]) -> Result<u32, Fault> {
        self.enter(|| function.call(0, a, b, c, d))
    }

    /// Calls a `realloc` or a `post-return`, which may call no import.
    pub fn call_sealed(
        &mut self,
        function: &CoreFunction,
        arguments: [u32; 4],
    ) -> Result<u32, Fault> {
        self.may_leave = false;
        let result = self.call(function, arguments);
        self.may_leave = true;
        result
    }

    #[inline]
    fn enter<R>(&mut self, run: impl FnOnce() -> Result<R, JsValue>) -> Result<R, Fault> {
        current::point_at(&mut self.lodger.block);
        let result = current::lend(self, run);
        result.map_err(|error| self.fault.take().unwrap_or_else(|| traps::fault_of(&error)))
    }

    fn start_modules(&mut self, code: &Code) -> Result<(), Fault> {
        let host = wasm::object([
            ("memory", wasm_bindgen::memory()),
            ("grow-memory", self.lodger.find(&Source::Service(0))),
            ("grow-table", self.lodger.find(&Source::Service(1))),
        ]);
        for (planned, module) in code.plan.modules.iter().zip(&code.modules) {
            if let Some(pages) = planned.memory_pages {
                self.resize_memory(pages)?;
            }
            self.add_table_elements(planned.table_elements)?;
            let own: Array = planned
                .imports
                .iter()
                .map(|it| self.lodger.find(it))
                .collect();
            let imports = wasm::object([("", own.into()), ("host", host.clone().into())]);
            let exports = self.enter(|| wasm::instantiate(module, &imports))?;
            self.lodger.modules.push(exports);
        }
        Ok(())
    }

    fn resize_memory(&mut self, pages: u64) -> Result<(), Fault> {
        let bytes = pages * WASM_PAGE as u64;
        let value = self.lodger.limits().memory_bytes;
        if bytes > value {
            let name = "memory_bytes";
            return Err(Fault::Limit { name, value });
        }
        let is_starting = self.lodger.is_starting;
        self.host.grow_memory(Growth { bytes, is_starting })?;
        self.lodger.block.resize(bytes)?;
        current::point_at(&mut self.lodger.block);
        Ok(())
    }

    fn grow_memory(&mut self, more: u64) -> Result<(), Fault> {
        let old = (self.lodger.memory_bytes() / WASM_PAGE) as u64;
        let fits = old + more <= self.lodger.facts().memory_maximum_pages.unwrap_or(1 << 16);
        if fits && more > 0 {
            self.resize_memory(old + more)?;
        }
        current::set_result(if fits { old } else { u64::MAX });
        Ok(())
    }

    fn add_table_elements(&mut self, more: u64) -> Result<(), Fault> {
        self.lodger.table_elements += more;
        let name = "table_elements";
        let value = self.lodger.limits().table_elements;
        match self.lodger.table_elements {
            all if all > value => Err(Fault::Limit { name, value }),
            all if all > LONGEST_TABLE => Err(Fault::System("so long a table".into())),
            _ => Ok(()),
        }
    }

    fn carry_out(&mut self, position: usize) -> Result<(), Fault> {
        let code = self.lodger.code.clone();
        match &code.plan.services[position] {
            Service::GrowMemory => self.grow_memory(current::argument(0)),
            Service::GrowTable => {
                let [more, old, most] = [0, 1, 2].map(current::argument);
                // Past the table's maximum, the instruction itself gives -1.
                let fits = old + more <= most.min(u32::MAX.into());
                self.add_table_elements(if fits { more } else { 0 })
            }
            Service::Import(_) if !self.may_leave => Err(traps::of_cause(trap::COMPONENT_RULE)),
            Service::Import((import, options)) => {
                let known = self.lodger.conventions[position].take();
                let convention = known.unwrap_or_else(|| Arc::new(self.lodger.convention(options)));
                let result = code.imports[*import](self, &convention);
                self.lodger.conventions[position] = Some(convention);
                result
            }
        }
    }
}

impl Server for Visit<'_> {
    fn serve(&mut self, position: usize) -> bool {
        match self.carry_out(position) {
            Ok(()) => return true,
            Err(fault) => self.fault = Some(fault),
        }
        false
    }
}
