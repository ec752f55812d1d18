//! Observations, snapshots and restores, on the instance of any engine.

use vitrine_rewrite::layout::{MOST_FUEL, SLOT_BYTES, WASM_PAGE};
use vitrine_rewrite::{Facts, SandboxLimits, instance_fuel, upkeep_fuel};

use crate::fault::Fault;
use crate::image::{Image, LiveMemory};

/// Everything that a guest has stored, at one moment between calls.
#[derive(Clone)]
pub struct GuestState {
    /// The linear memory and its size.
    pub memory: Image,
    /// Sixteen bytes for each mutable global and passive data segment, module by module.
    pub slots: Vec<u8>,
}

/// Rewritten code that has started on some engine, between calls.
pub trait Instance {
    /// What admission found out about the code.
    fn facts(&self) -> &Facts;

    /// The limits that it runs under.
    fn limits(&self) -> &SandboxLimits;

    /// The fuel in the control block.
    fn fuel(&self) -> i64;

    /// Changes that.
    fn set_fuel(&mut self, fuel: i64);

    /// The size of the linear memory.
    fn memory_bytes(&self) -> usize;

    /// The memory and the slots.
    fn parts(&mut self) -> (LiveMemory<'_>, &mut [u8]);

    /// The memory as the start functions leave it.
    ///
    /// # Errors
    /// Here and below, [`Fault::System`] if the machine is out of memory.
    fn pristine(&self) -> Result<Image, Fault>;

    /// Whether a call has failed, after which the marks may not tell all that it wrote.
    fn has_trapped(&self) -> bool;

    /// Makes it usable after that. Each page that is not marked is then the pristine one.
    fn recover(&mut self) -> Result<(), Fault>;

    /// Cuts the memory or fills it up with zeros, whatever the run's limits say.
    fn resize(&mut self, bytes: usize) -> Result<(), Fault>;
}

/// Fuel as the control block holds it.
#[inline]
pub fn signed_fuel(fuel: u64) -> i64 {
    fuel.min(MOST_FUEL) as i64
}

/// An instance, with the image that follows its memory.
pub struct Keeper<I> {
    /// The instance, to be called.
    pub instance: I,
    /// What the memory holds, but for its dirty pages. `None` is the pristine image.
    image: Option<Image>,
    /// The slots as they were before an observation.
    kept_slots: Vec<u8>,
    /// The size of the memory when its pages were last charged for.
    charged_bytes: usize,
    start_fuel: u64,
}

impl<I: Instance> Keeper<I> {
    /// Takes an instance whose start functions have just run.
    pub fn new(instance: I) -> Self {
        let mut keeper = Self {
            instance,
            image: None,
            kept_slots: Vec::new(),
            charged_bytes: 0,
            start_fuel: 0,
        };
        let by_functions = signed_fuel(keeper.instance.limits().fuel) as u64 - keeper.fuel();
        keeper.start_fuel = by_functions + instance_fuel(keeper.instance.facts());
        keeper.start_fuel += keeper.take_upkeep();
        keeper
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
        let (mut live, slots) = self.instance.parts();
        let bytes = live.bytes.len();
        let pages = live.count_written(std::mem::replace(&mut self.charged_bytes, bytes));
        upkeep_fuel(pages, bytes / WASM_PAGE, slots.len() / SLOT_BYTES)
    }

    /// Sets the fuel that the following calls share.
    #[inline]
    pub fn set_fuel(&mut self, fuel: u64) {
        self.instance.set_fuel(signed_fuel(fuel));
    }

    /// The fuel that the last call left.
    #[inline]
    pub fn fuel(&self) -> u64 {
        self.instance.fuel().max(0) as u64
    }

    /// Makes calls and then throws away all that they did to the guest, even if they failed.
    /// `fuel` pays for the undoing too, and [`fuel`](Self::fuel) then tells what is left of it.
    ///
    /// # Errors
    /// Those of `call`. The guest is intact unless the error is [`Fault::System`].
    pub fn observe<R>(
        &mut self,
        fuel: u64,
        call: impl FnOnce(&mut I) -> Result<R, Fault>,
    ) -> Result<R, Fault> {
        let mut image = self.take_image()?;
        let (mut live, slots) = self.instance.parts();
        image.absorb(&mut live);
        self.kept_slots.clear();
        self.kept_slots.extend_from_slice(slots);
        self.charged_bytes = image.byte_len();

        self.set_fuel(fuel);
        let result = call(&mut self.instance);
        let upkeep = self.take_upkeep();
        let left = self.instance.fuel().saturating_sub_unsigned(upkeep);

        if self.instance.has_trapped() || self.instance.memory_bytes() != image.byte_len() {
            self.image = Some(image.clone());
            let state = GuestState {
                memory: image,
                slots: self.kept_slots.clone(),
            };
            self.restore(&state)?;
        } else {
            let (mut live, slots) = self.instance.parts();
            image.revert(&mut live);
            slots.copy_from_slice(&self.kept_slots);
            self.image = Some(image);
        }
        self.instance.set_fuel(left);
        result.and_then(|value| {
            if left < 0 {
                Err(Fault::Fuel)
            } else {
                Ok(value)
            }
        })
    }

    /// Keeps the guest's state, copying only the pages written since it was last kept.
    ///
    /// # Errors
    /// [`Fault::System`] if the machine is out of memory.
    pub fn snapshot(&mut self) -> Result<GuestState, Fault> {
        let mut image = self.take_image()?;
        let (mut live, slots) = self.instance.parts();
        image.absorb(&mut live);
        let state = GuestState {
            memory: image.clone(),
            slots: slots.to_vec(),
        };
        self.image = Some(image);
        Ok(state)
    }

    /// Returns to a state of this or any other guest of the same code.
    ///
    /// # Errors
    /// [`Fault::StateMismatch`] or [`Fault::Limit`] if the state cannot be this code's, in which
    /// case nothing changes.
    pub fn restore(&mut self, state: &GuestState) -> Result<(), Fault> {
        self.check_fit(state)?;
        let bytes = state.memory.byte_len();
        if self.instance.has_trapped() {
            self.instance.recover()?;
            self.image = None;
        }
        if self.instance.memory_bytes() != bytes {
            self.instance.resize(bytes)?;
        }
        self.charged_bytes = bytes;
        let mut image = self.take_image()?;
        let (mut live, slots) = self.instance.parts();
        image.switch_to(&state.memory, &mut live);
        slots.copy_from_slice(&state.slots);
        self.image = Some(image);
        Ok(())
    }

    fn take_image(&mut self) -> Result<Image, Fault> {
        self.image
            .take()
            .map_or_else(|| self.instance.pristine(), Ok)
    }

    fn check_fit(&self, state: &GuestState) -> Result<(), Fault> {
        let facts = self.instance.facts();
        let limits = self.instance.limits();
        let bytes = state.memory.byte_len();
        if state.slots.len() != facts.slots * SLOT_BYTES {
            return Err(Fault::StateMismatch("it has another number of globals"));
        }
        if bytes == self.instance.memory_bytes() {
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
        let possible = self.instance.pristine()?.byte_len() / WASM_PAGE..=most as usize;
        if !bytes.is_multiple_of(WASM_PAGE) || !possible.contains(&(bytes / WASM_PAGE)) {
            return Err(Fault::StateMismatch("its memory has an impossible size"));
        }
        Ok(())
    }
}
