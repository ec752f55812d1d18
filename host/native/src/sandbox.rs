//! One instance of a program: metered calls, observations, snapshots and restores.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use vitrine_rewrite::layout::{self, SLOT_BYTES, WASM_PAGE};
use vitrine_rewrite::{instance_fuel, upkeep_fuel};
use vitrine_runtime::engine::{Fault, GuestState, Image};
use wasmtime::{AsContextMut, StoreContextMut};

use crate::hosted::{Hosted, lend};
use crate::linked::{Linked, Running};
use crate::metered::{metered, signed};

/// One instance of a program, whose imports work on a host `H` and whose exports are `X`.
pub struct Sandbox<H: 'static, X> {
    linked: Arc<Linked<H, X>>,
    running: Running<H, X>,
    /// The slots as they were before an observation.
    kept_slots: Vec<u8>,
    /// The size of the memory when its pages were last charged for.
    charged_bytes: usize,
    start_fuel: u64,
}

impl<H: Send + 'static, X> Sandbox<H, X> {
    /// Instantiates the program and runs its start functions.
    ///
    /// # Errors
    /// If a start function fails, or `bind` does ([`Fault::Exports`]).
    pub fn start(linked: Arc<Linked<H, X>>, host: &mut H) -> Result<Self, Fault> {
        let mut guest = Self {
            running: linked.instantiate(Some(host))?,
            linked,
            kept_slots: Vec::new(),
            charged_bytes: 0,
            start_fuel: 0,
        };
        let program = guest.linked.program();
        let by_functions = signed(program.limits().fuel) as u64 - guest.fuel();
        guest.start_fuel = by_functions + instance_fuel(program.facts());
        guest.start_fuel += guest.take_upkeep();
        Ok(guest)
    }

    /// What starting cost: the instance, its first memory and its start functions.
    pub fn start_fuel(&self) -> u64 {
        self.start_fuel
    }

    /// The fuel for keeping what calls have written since this was last asked, or since a restore.
    ///
    /// It is owed whether or not a snapshot or an observation copies those pages, so that looking
    /// changes no count. Ask after each group of calls, before anything looks.
    #[inline]
    pub fn take_upkeep(&mut self) -> u64 {
        let Running { store, backing, .. } = &mut self.running;
        let (mut live, slots) = backing.parts(store);
        let bytes = live.bytes.len();
        let pages = live.count_written(std::mem::replace(&mut self.charged_bytes, bytes));
        upkeep_fuel(pages, bytes / WASM_PAGE, slots.len() / SLOT_BYTES)
    }

    /// Sets the fuel that the following calls share.
    #[inline]
    pub fn set_fuel(&mut self, fuel: u64) {
        self.running
            .store
            .data()
            .meter
            .fuel()
            .store(signed(fuel), Relaxed);
    }

    /// The fuel that the last call left.
    #[inline]
    pub fn fuel(&self) -> u64 {
        self.running.store.data().meter.fuel().load(Relaxed).max(0) as u64
    }

    /// The greatest depth that this instance has reached.
    pub fn deepest(&self) -> u64 {
        self.running
            .store
            .data()
            .meter
            .word::<{ layout::DEEPEST }>()
            .load(Relaxed)
            .into()
    }

    /// The size of the linear memory.
    pub fn memory_bytes(&self) -> usize {
        self.running.backing.memory_bytes()
    }

    /// Calls exports. After an error only [`restore`](Self::restore) makes the guest usable again.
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

    /// Calls exports and then throws away all that they did to the guest, even if they failed.
    /// `fuel` pays for the undoing too, and [`fuel`](Self::fuel) then tells what is left of it.
    ///
    /// # Errors
    /// As for [`call`](Self::call). The guest is intact unless the error is [`Fault::System`].
    pub fn observe<R>(
        &mut self,
        host: &mut H,
        fuel: u64,
        call: impl FnOnce(StoreContextMut<Hosted<H>>, &X) -> wasmtime::Result<R>,
    ) -> Result<R, Fault> {
        let mut image = self.take_image()?;
        let Running { store, backing, .. } = &mut self.running;
        let (mut live, slots) = backing.parts(store);
        image.absorb(&mut live);
        self.kept_slots.clear();
        self.kept_slots.extend_from_slice(slots);
        self.charged_bytes = image.byte_len();

        self.set_fuel(fuel);
        let result = self.call(host, call);
        let upkeep = self.take_upkeep();
        let paid = self.running.store.data().charge(upkeep);

        if self.running.trapped || self.memory_bytes() != image.byte_len() {
            let left = self.fuel();
            self.running.image = Some(image.clone());
            let state = GuestState {
                memory: image,
                slots: self.kept_slots.clone(),
            };
            self.restore(&state)?;
            self.set_fuel(left);
        } else {
            let Running { store, backing, .. } = &mut self.running;
            let (mut live, slots) = backing.parts(store);
            image.revert(&mut live);
            slots.copy_from_slice(&self.kept_slots);
            self.running.image = Some(image);
        }
        result.and_then(|value| paid.map(|()| value))
    }

    /// Keeps the guest's state, copying only the pages written since it was last kept.
    ///
    /// # Errors
    /// [`Fault::System`] if the machine is out of memory.
    pub fn snapshot(&mut self) -> Result<GuestState, Fault> {
        let mut image = self.take_image()?;
        let Running { store, backing, .. } = &mut self.running;
        let (mut live, slots) = backing.parts(store);
        image.absorb(&mut live);
        let state = GuestState {
            memory: image.clone(),
            slots: slots.to_vec(),
        };
        self.running.image = Some(image);
        Ok(state)
    }

    /// Returns to a state of this or any other guest of the same program.
    ///
    /// # Errors
    /// [`Fault::StateMismatch`] or [`Fault::Limit`] if the state cannot be this program's, in
    /// which case nothing changes.
    pub fn restore(&mut self, state: &GuestState) -> Result<(), Fault> {
        self.check_fit(state)?;
        let bytes = state.memory.byte_len();
        if self.running.trapped {
            self.instantiate_afresh()?;
        }
        if self.memory_bytes() != bytes {
            self.resize(bytes)?;
        }
        self.charged_bytes = bytes;
        let mut image = self.take_image()?;
        let Running { store, backing, .. } = &mut self.running;
        let (mut live, slots) = backing.parts(store);
        image.switch_to(&state.memory, &mut live);
        slots.copy_from_slice(&state.slots);
        self.running.image = Some(image);
        Ok(())
    }

    fn take_image(&mut self) -> Result<Image, Fault> {
        self.running
            .image
            .take()
            .map_or_else(|| self.linked.pristine(), Ok)
    }

    fn check_fit(&self, state: &GuestState) -> Result<(), Fault> {
        let facts = self.linked.program().facts();
        let limits = self.linked.program().limits();
        let bytes = state.memory.byte_len();
        if state.slots.len() != facts.slots * SLOT_BYTES {
            return Err(Fault::StateMismatch("it has another number of globals"));
        }
        if bytes == self.memory_bytes() {
            return Ok(());
        }
        if bytes as u64 > limits.memory_bytes {
            return Err(Fault::Limit {
                name: "memory_bytes",
                value: limits.memory_bytes,
            });
        }
        let most = facts
            .memory_pages
            .map_or(0, |_| facts.memory_maximum_pages.unwrap_or(1 << 16));
        let possible = self.linked.pristine()?.byte_len()..=most as usize * WASM_PAGE;
        if !bytes.is_multiple_of(WASM_PAGE) || !possible.contains(&bytes) {
            return Err(Fault::StateMismatch("its memory has an impossible size"));
        }
        Ok(())
    }

    fn instantiate_afresh(&mut self) -> Result<(), Fault> {
        // The old memory goes first, so that two are never held at once.
        self.shrink(0)?;
        let fresh = self.linked.instantiate(None)?;
        let deepest = self
            .deepest()
            .min(self.linked.program().limits().depth().into()) as u32;
        fresh
            .store
            .data()
            .meter
            .word::<{ layout::DEEPEST }>()
            .fetch_max(deepest, Relaxed);
        self.running = fresh;
        Ok(())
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
