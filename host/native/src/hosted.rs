//! The data of a guest's store: the host that is on loan to it, the meter and the limits on growth.
#![allow(unsafe_code, reason = "a store cannot hold a borrow")]

use std::ptr::NonNull;
use std::sync::atomic::Ordering::Relaxed;

use vitrine_rewrite::SandboxLimits;
use vitrine_runtime::engine::{Fault, Growth};
use wasmtime::{AsContext, ResourceLimiter, Store, StoreContext, StoreContextMut};

use crate::memory::Meter;

/// Lets the host refuse that the memory grows.
pub type GrowthCheck<H> = fn(&mut H, Growth) -> Result<(), Fault>;

/// A `&mut H` that lasts for as long as the call of [`lend`] that made it.
pub(crate) struct Loan<H>(NonNull<H>);

// SAFETY: it stands for a `&mut H`, which may be sent if `H` may.
unsafe impl<H: Send> Send for Loan<H> {}

/// What imports see of their store. The host `H` is only there during a call.
pub struct Hosted<H> {
    pub(crate) host: Option<Loan<H>>,
    /// Start functions run again in each new store, so their imports get no host.
    pub(crate) is_starting: bool,
    pub(crate) growth_check: GrowthCheck<H>,
    pub(crate) meter: Meter,
    pub(crate) limits: SandboxLimits,
    pub(crate) control_maximum_bytes: usize,
    pub(crate) table_elements: u64,
}

impl<H> Hosted<H> {
    /// Takes fuel for work that the host does at the guest's request.
    ///
    /// # Errors
    /// [`Fault::Fuel`] if that leaves less than none. The import should return it.
    #[inline]
    pub fn charge(&self, fuel: u64) -> Result<(), Fault> {
        self.with_fuel(|left| {
            *left = left.saturating_sub_unsigned(fuel);
            if *left < 0 { Err(Fault::Fuel) } else { Ok(()) }
        })
    }

    /// Lets an import change the fuel in the control block.
    #[inline]
    pub(crate) fn with_fuel<R>(&self, spend: impl FnOnce(&mut i64) -> R) -> R {
        let counter = self.meter.fuel();
        let mut left = counter.load(Relaxed);
        let result = spend(&mut left);
        counter.store(left, Relaxed);
        result
    }
}

/// Has `host` in the store while `call` runs.
#[inline]
pub(crate) fn lend<H: 'static, R>(
    store: &mut Store<Hosted<H>>,
    host: Option<&mut H>,
    call: impl FnOnce(&mut Store<Hosted<H>>) -> R,
) -> R {
    /// Ends the loan, even in a panic.
    struct Lent<'a, H: 'static>(&'a mut Store<Hosted<H>>);

    impl<H> Drop for Lent<'_, H> {
        #[inline]
        fn drop(&mut self) {
            self.0.data_mut().host = None;
        }
    }

    store.data_mut().host = host.map(|host| Loan(NonNull::from(host)));
    let lent = Lent(store);
    call(lent.0)
}

/// Gives an import the host beside the store that its arguments point into. A start function's
/// import gets none.
#[inline]
pub fn with_host<H: 'static, R>(
    store: &mut StoreContextMut<'_, Hosted<H>>,
    import: impl FnOnce(Option<&mut H>, StoreContext<'_, Hosted<H>>) -> R,
) -> R {
    let hosted = store.data();
    let loan = hosted.host.as_ref().filter(|_| !hosted.is_starting);
    // SAFETY: a loan is only in a store while `lend` holds its `&mut H`. A second borrow from it
    // needs the store mutably, which `import` does not get.
    let host = loan.map(|loan| unsafe { &mut *loan.0.as_ptr() });
    import(host, store.as_context())
}

/// Ends a guest that outgrows a limit. A failed `grow` would let it see the host's settings.
impl<H: Send> ResourceLimiter for Hosted<H> {
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if desired as u64 > maximum.map_or(1 << 32, |maximum| maximum as u64) {
            return Ok(false);
        }
        if maximum == Some(self.control_maximum_bytes) {
            return Ok(true);
        }
        let value = self.limits.memory_bytes;
        if desired as u64 > value {
            return Err(Fault::Limit {
                name: "memory_bytes",
                value,
            }
            .into());
        }
        let growth = Growth {
            bytes: desired as u64,
            is_starting: self.is_starting,
        };
        if let Some(loan) = &mut self.host {
            // SAFETY: as in `with_host`, with `&mut self` for the store.
            (self.growth_check)(unsafe { loan.0.as_mut() }, growth)?;
        }
        Ok(true)
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        match error.downcast_ref::<std::io::Error>() {
            Some(cause) => Err(Fault::System(format!("memory for the guest: {cause}")).into()),
            None => Ok(()),
        }
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if maximum.is_some_and(|maximum| desired > maximum) {
            return Ok(false);
        }
        self.table_elements = self
            .table_elements
            .saturating_add((desired - current) as u64);
        let value = self.limits.table_elements;
        if self.table_elements > value {
            return Err(Fault::Limit {
                name: "table_elements",
                value,
            }
            .into());
        }
        Ok(true)
    }
}
