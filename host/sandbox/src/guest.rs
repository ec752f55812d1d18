//! One instance of a program: metered calls, observations, snapshots and restores.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use wasmtime::Store;
use wasmtime::component::{Instance, InstancePre, Linker};

use crate::hosted::Growth;
use crate::layout::{self, SLOT_BYTES, WASM_PAGE};
use crate::memory::{Backing, Image};
use crate::{Fault, Hosted, Program, stack};

/// Finds the exports `X` that an embedder calls in a new instance.
type Bind<H, X> =
    Box<dyn Fn(&mut Store<Hosted<H>>, &Instance) -> wasmtime::Result<X> + Send + Sync>;

/// A program with its imports resolved, from which any number of guests start.
pub struct Linked<H: 'static, X> {
    program: Program,
    pre: InstancePre<Hosted<H>>,
    bind: Bind<H, X>,
    /// The memory of every new instance, found when a guest first needs an image.
    pristine: OnceLock<Image>,
}

impl<H: 'static, X> Linked<H, X> {
    /// Resolves the program's imports. `bind` runs for every new instance.
    ///
    /// # Errors
    /// If an import is missing from `linker` or has another type.
    pub fn new(
        program: Program,
        linker: &Linker<Hosted<H>>,
        bind: impl Fn(&mut Store<Hosted<H>>, &Instance) -> wasmtime::Result<X> + Send + Sync + 'static,
    ) -> wasmtime::Result<Arc<Self>> {
        Ok(Arc::new(Self {
            pre: linker.instantiate_pre(program.component())?,
            program,
            bind: Box::new(bind),
            pristine: OnceLock::new(),
        }))
    }

    /// The program that was linked.
    pub fn program(&self) -> &Program {
        &self.program
    }

    fn instantiate(&self) -> Result<Running<H, X>, Fault> {
        let (limits, facts) = (*self.program.limits(), self.program.facts());
        let control_maximum = layout::control_maximum(facts.memory_maximum_pages);
        let backing = Backing::new(control_maximum, facts.slots)
            .map_err(|error| Fault::System(format!("memory for the guest: {error}")))?;
        let meter = backing.meter();
        meter.fuel().store(signed(limits.fuel), Relaxed);
        meter
            .word::<{ layout::DEPTH_LIMIT }>()
            .store(limits.depth(), Relaxed);
        let growth = Growth {
            limits,
            control_maximum_bytes: control_maximum as usize * WASM_PAGE,
            table_elements: 0,
        };
        let mut store = Store::new(
            self.pre.engine(),
            Hosted {
                host: None,
                meter,
                growth,
            },
        );
        store.limiter(|hosted| &mut hosted.growth);
        // One value that fills the memory may be lifted; a list of aliases of it may not.
        store.set_hostcall_fuel(limits.memory_bytes.min(1 << 32) as usize + WASM_PAGE);
        let instance = metered(&mut store, |store| {
            backing.lend(|| self.pre.instantiate(store))
        })
        .map_err(|fault| self.program.with_lines(fault))?;
        store
            .data()
            .meter
            .word::<{ layout::STARTED }>()
            .store(1, Relaxed);
        let exports = (self.bind)(&mut store, &instance).map_err(Fault::Exports)?;
        Ok(Running {
            store,
            instance,
            exports,
            backing,
            image: None,
            trapped: false,
        })
    }

    fn pristine(&self) -> Result<Image, Fault> {
        if let Some(image) = self.pristine.get() {
            return Ok(image.clone());
        }
        let mut scratch = self.instantiate()?;
        scratch.backing.prepare_to_scan();
        let image = Image::scan(scratch.backing.parts(&mut scratch.store).0.bytes);
        Ok(self.pristine.get_or_init(|| image).clone())
    }
}

struct Running<H: 'static, X> {
    store: Store<Hosted<H>>,
    instance: Instance,
    exports: X,
    backing: Backing,
    /// What the memory holds, but for its dirty pages. `None` is the pristine image.
    image: Option<Image>,
    /// Wasmtime enters no store again after a trap.
    trapped: bool,
}

/// Everything that a guest has stored, at one moment between calls.
#[derive(Clone)]
pub struct GuestState {
    /// The linear memory and its size.
    pub memory: Image,
    /// Sixteen bytes for each mutable global and passive data segment, module by module.
    pub slots: Vec<u8>,
}

/// One instance of a program, with the embedder's state `H` and exports `X`.
pub struct Guest<H: 'static, X> {
    linked: Arc<Linked<H, X>>,
    running: Running<H, X>,
    /// The slots as they were before an observation.
    kept_slots: Vec<u8>,
}

impl<H: 'static, X> Guest<H, X> {
    /// Instantiates the program and runs its start functions.
    ///
    /// # Errors
    /// If a start function fails, or `bind` does ([`Fault::Exports`]).
    pub fn start(linked: Arc<Linked<H, X>>, host: H) -> Result<Self, Fault> {
        let mut running = linked.instantiate()?;
        running.store.data_mut().host = Some(Box::new(host));
        Ok(Self {
            linked,
            running,
            kept_slots: Vec::new(),
        })
    }

    /// The embedder's state.
    #[inline]
    pub fn host(&self) -> &H {
        let host = self.running.store.data().host.as_deref();
        host.expect("only a running import takes the host out of its store")
    }

    /// The embedder's state.
    #[inline]
    pub fn host_mut(&mut self) -> &mut H {
        let host = self.running.store.data_mut().host.as_deref_mut();
        host.expect("only a running import takes the host out of its store")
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
        call: impl FnOnce(&mut Store<Hosted<H>>, &X) -> wasmtime::Result<R>,
    ) -> Result<R, Fault> {
        let Running {
            store,
            exports,
            trapped,
            ..
        } = &mut self.running;
        metered(store, |store| call(store, exports)).map_err(|fault| {
            *trapped = true;
            self.linked.program.with_lines(fault)
        })
    }

    /// Calls exports and then throws away all that they did to the guest, even if they failed.
    /// [`fuel`](Self::fuel) then tells what they left of `fuel`.
    ///
    /// # Errors
    /// As for [`call`](Self::call). The guest is intact unless the error is [`Fault::System`].
    pub fn observe<R>(
        &mut self,
        fuel: u64,
        call: impl FnOnce(&mut Store<Hosted<H>>, &X) -> wasmtime::Result<R>,
    ) -> Result<R, Fault> {
        let mut image = self.take_image()?;
        let Running { store, backing, .. } = &mut self.running;
        let (mut live, slots) = backing.parts(store);
        image.absorb(&mut live);
        self.kept_slots.clear();
        self.kept_slots.extend_from_slice(slots);

        self.set_fuel(fuel);
        let result = self.call(call);

        if self.running.trapped || self.memory_bytes() != image.byte_len() {
            let left = self.fuel();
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
        result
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
        // Wasmtime never shrinks a memory.
        if self.running.trapped || self.memory_bytes() > bytes {
            self.instantiate_afresh()?;
        }
        if self.memory_bytes() < bytes {
            self.grow_to(bytes)?;
        }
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
        let (facts, limits) = (self.linked.program.facts(), self.linked.program.limits());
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
        // Should this fail, the old instance must not be mistaken for a sound one.
        self.running.trapped = true;
        let mut fresh = self.linked.instantiate()?;
        fresh.store.data_mut().host = self.running.store.data_mut().host.take();
        let deepest = self
            .deepest()
            .min(self.linked.program.limits().depth().into()) as u32;
        fresh
            .store
            .data()
            .meter
            .word::<{ layout::DEEPEST }>()
            .fetch_max(deepest, Relaxed);
        self.running = fresh;
        Ok(())
    }

    fn grow_to(&mut self, bytes: usize) -> Result<(), Fault> {
        let pages = ((bytes - self.memory_bytes()) / WASM_PAGE) as u32;
        let instance = self.running.instance;
        self.set_fuel(0);
        self.call(|store, _| {
            let grow = instance.get_typed_func::<(u32,), ()>(&mut *store, layout::GROW_EXPORT)?;
            grow.call(store, (pages,))
        })?;
        if self.memory_bytes() != bytes {
            return Err(Fault::System("memory for the saved state".into()));
        }
        Ok(())
    }
}

/// Half the range is left free, so that the counter cannot wrap between two checks.
fn signed(fuel: u64) -> i64 {
    fuel.min(1 << 62) as i64
}

/// Runs wasm on the guest stack and names the limit, if any, that ended it.
#[inline]
fn metered<H, R>(
    store: &mut Store<Hosted<H>>,
    call: impl FnOnce(&mut Store<Hosted<H>>) -> wasmtime::Result<R>,
) -> Result<R, Fault> {
    let result = stack::enter(store.data().growth.limits.depth(), || call(store))?;
    match result {
        _ if store.data().meter.fuel().load(Relaxed) < 0 => Err(Fault::Fuel),
        Ok(value) => Ok(value),
        Err(error) => Err(explain(store.data(), error)),
    }
}

#[cold]
fn explain<H>(hosted: &Hosted<H>, error: wasmtime::Error) -> Fault {
    let limits = &hosted.growth.limits;
    if hosted.meter.word::<{ layout::DEEPEST }>().load(Relaxed) > limits.depth() {
        stack::release();
        return Fault::Limit {
            name: "depth",
            value: limits.depth,
        };
    }
    if hosted
        .meter
        .word::<{ layout::TABLE_CHANGED }>()
        .load(Relaxed)
        != 0
    {
        return Fault::TableChanged;
    }
    Fault::from_engine(error)
}
