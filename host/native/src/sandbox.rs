//! One instance of a program on wasmtime, as the runtime's [`Keeper`] needs it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use vitrine_rewrite::layout::{self, WASM_PAGE};
use vitrine_rewrite::{Facts, SandboxLimits};
use vitrine_runtime::engine::{Fault, Image, Instance, Keeper, LiveMemory};
use wasmtime::{AsContextMut, StoreContextMut};

use crate::hosted::{Hosted, lend};
use crate::linked::{Linked, Running};
use crate::metered::metered;

/// One instance of a program, whose imports work on a host `H` and whose exports are `X`.
pub struct Sandbox<H: 'static, X> {
    linked: Arc<Linked<H, X>>,
    running: Running<H, X>,
}

impl<H: Send + 'static, X> Sandbox<H, X> {
    /// Instantiates the program and runs its start functions.
    ///
    /// # Errors
    /// If a start function fails, or `bind` does ([`Fault::Exports`]).
    pub fn start(linked: Arc<Linked<H, X>>, host: &mut H) -> Result<Keeper<Self>, Fault> {
        let running = linked.instantiate(Some(host))?;
        Ok(Keeper::new(Self { linked, running }))
    }

    /// The greatest depth that this instance has reached.
    pub fn deepest(&self) -> u64 {
        let meter = &self.running.store.data().meter;
        meter.word::<{ layout::DEEPEST }>().load(Relaxed).into()
    }

    /// Calls exports. After an error only [`Keeper::restore`] makes the guest usable again.
    ///
    /// # Errors
    /// If the guest traps or passes a limit, or an import fails.
    #[inline]
    pub fn call<R>(
        &mut self,
        host: &mut H,
        call: impl FnOnce(StoreContextMut<Hosted<H>>, &X) -> wasmtime::Result<R>,
    ) -> Result<R, Fault> {
        self.enter(Some(host), call)
    }

    #[inline]
    fn enter<R>(
        &mut self,
        host: Option<&mut H>,
        call: impl FnOnce(StoreContextMut<Hosted<H>>, &X) -> wasmtime::Result<R>,
    ) -> Result<R, Fault> {
        let Running {
            store,
            exports,
            trapped,
            ..
        } = &mut self.running;
        let result = lend(store, host, |store| {
            metered(store, |store| call(store.as_context_mut(), exports))
        });
        result.map_err(|fault| {
            *trapped = true;
            self.linked.program().with_lines(fault)
        })
    }

    fn shrink(&mut self, bytes: usize) -> Result<(), Fault> {
        let Running {
            store,
            backing,
            trapped,
            ..
        } = &mut self.running;
        backing.shrink(bytes, store).map_err(|error| {
            *trapped = true;
            Fault::System(format!("the guest's memory back to its size: {error}"))
        })
    }
}

impl<H: Send + 'static, X> Instance for Sandbox<H, X> {
    fn facts(&self) -> &Facts {
        self.linked.program().facts()
    }

    fn limits(&self) -> &SandboxLimits {
        self.linked.program().limits()
    }

    #[inline]
    fn fuel(&self) -> i64 {
        self.running.store.data().meter.fuel().load(Relaxed)
    }

    #[inline]
    fn set_fuel(&mut self, fuel: i64) {
        self.running.store.data().meter.fuel().store(fuel, Relaxed);
    }

    fn memory_bytes(&self) -> usize {
        self.running.backing.memory_bytes()
    }

    #[inline]
    fn parts(&mut self) -> (LiveMemory<'_>, &mut [u8]) {
        self.running.backing.parts(&mut self.running.store)
    }

    fn pristine(&self) -> Result<Image, Fault> {
        self.linked.pristine()
    }

    fn has_trapped(&self) -> bool {
        self.running.trapped
    }

    fn recover(&mut self) -> Result<(), Fault> {
        // The old memory goes first, so that two are never held at once.
        self.shrink(0)?;
        let fresh = self.linked.instantiate(None)?;
        let deepest = self.deepest().min(self.limits().depth().into()) as u32;
        fresh
            .store
            .data()
            .meter
            .word::<{ layout::DEEPEST }>()
            .fetch_max(deepest, Relaxed);
        self.running = fresh;
        Ok(())
    }

    /// Resizes the memory in place. After a cut it grows by nothing, which has wasmtime read the
    /// size again.
    fn resize(&mut self, bytes: usize) -> Result<(), Fault> {
        self.shrink(bytes)?;
        let pages = ((bytes - self.memory_bytes()) / WASM_PAGE) as u32;
        let instance = self.running.instance;
        self.set_fuel(0);
        // No host checks this growth: its state is not yet the one that goes with this size.
        self.enter(None, |mut store, _| {
            let grow = instance.get_typed_func::<(u32,), ()>(&mut store, layout::GROW_EXPORT)?;
            grow.call(store, (pages,))
        })?;
        if self.memory_bytes() != bytes {
            return Err(Fault::System("memory for the saved state".into()));
        }
        Ok(())
    }
}
