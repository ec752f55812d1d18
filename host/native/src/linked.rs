//! A program with its imports resolved, and the instances that are made of it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use vitrine_rewrite::layout::{self, WASM_PAGE};
use vitrine_runtime::engine::{Export, Fault, Image, signed_fuel};
use wasmtime::Store;
use wasmtime::component::{Instance, InstancePre, Linker};

use crate::compiled::Compiled;
use crate::hosted::{GrowthCheck, Hosted, lend};
use crate::memory::Backing;
use crate::metered::metered;

/// Finds the exports `X` that an embedder calls in a new instance.
type Bind<H, X> =
    Box<dyn Fn(&mut Store<Hosted<H>>, &Instance) -> wasmtime::Result<X> + Send + Sync>;

/// A program with its imports resolved, from which any number of guests start.
pub struct Linked<H: 'static, X> {
    program: Compiled,
    pre: InstancePre<Hosted<H>>,
    bind: Bind<H, X>,
    growth_check: GrowthCheck<H>,
    /// The memory of every new instance, found when a guest first needs an image.
    pristine: OnceLock<Image>,
}

impl<H: Send + 'static, X> Linked<H, X> {
    /// Resolves the program's imports. `bind` runs for every new instance. `growth_check` is asked
    /// before a memory is made, and before the guest's code grows it.
    ///
    /// # Errors
    /// If an import is missing from `linker` or has another type.
    pub fn new(
        program: Compiled,
        linker: &Linker<Hosted<H>>,
        growth_check: GrowthCheck<H>,
        bind: impl Fn(&mut Store<Hosted<H>>, &Instance) -> wasmtime::Result<X> + Send + Sync + 'static,
    ) -> wasmtime::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            pre: linker.instantiate_pre(program.component())?,
            program,
            bind: Box::new(bind),
            growth_check,
            pristine: OnceLock::new(),
        }))
    }

    /// The program that was linked.
    pub fn program(&self) -> &Compiled {
        &self.program
    }

    /// Makes an instance and runs its start functions. They do the same every time, so only the
    /// first instance of a guest needs a host to check their growth.
    pub(crate) fn instantiate(&self, host: Option<&mut H>) -> Result<Running<H, X>, Fault> {
        let limits = *self.program.limits();
        let facts = self.program.facts();
        let control_maximum = layout::control_maximum(facts.memory_maximum_pages);
        let backing = Backing::new(control_maximum, facts.slots)
            .map_err(|error| Fault::System(format!("memory for the guest: {error}")))?;
        let meter = backing.meter();
        meter.fuel().store(signed_fuel(limits.fuel), Relaxed);
        meter
            .word::<{ layout::DEPTH_LIMIT }>()
            .store(limits.depth(), Relaxed);
        let hosted = Hosted {
            host: None,
            is_starting: true,
            growth_check: self.growth_check,
            meter,
            limits,
            control_maximum_bytes: control_maximum as usize * WASM_PAGE,
            table_elements: 0,
        };
        let mut store = Store::new(self.pre.engine(), hosted);
        store.limiter(|hosted| hosted);
        store.set_hostcall_fuel(Export::most_lifted_bytes(&limits) as usize);
        let instance = lend(&mut store, host, |store| {
            metered(store, |store| backing.lend(|| self.pre.instantiate(store)))
        })
        .map_err(|fault| self.program.with_lines(fault))?;
        let hosted = store.data_mut();
        hosted.meter.word::<{ layout::STARTED }>().store(1, Relaxed);
        hosted.is_starting = false;
        let exports = (self.bind)(&mut store, &instance)
            .map_err(|error| Fault::Exports(format!("{error:#}")))?;
        Ok(Running {
            store,
            instance,
            exports,
            backing,
            trapped: false,
        })
    }

    pub(crate) fn pristine(&self) -> Result<Image, Fault> {
        if let Some(image) = self.pristine.get() {
            return Ok(image.clone());
        }
        let mut scratch = self.instantiate(None)?;
        scratch.backing.prepare_to_scan();
        let image = Image::scan(scratch.backing.parts(&mut scratch.store).0.bytes);
        Ok(self.pristine.get_or_init(|| image).clone())
    }
}

/// One instance.
pub(crate) struct Running<H: 'static, X> {
    pub store: Store<Hosted<H>>,
    pub instance: Instance,
    pub exports: X,
    pub backing: Backing,
    /// Wasmtime enters no store again after a trap.
    pub trapped: bool,
}
