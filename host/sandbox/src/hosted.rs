//! The data of a guest's store: the embedder's state, the meter and the limits on growth.

use std::sync::atomic::Ordering::Relaxed;

use wasmtime::{AsContext, ResourceLimiter, StoreContext, StoreContextMut};

use crate::memory::Meter;
use crate::{Fault, SandboxLimits};

/// What imports see of their store. The embedder's state `H` outlives any one store.
pub struct Hosted<H> {
    /// Absent while start functions run: they run again in each new store, so they get no effects.
    pub(crate) host: Option<Box<H>>,
    pub(crate) meter: Meter,
    pub(crate) growth: Growth,
}

impl<H> Hosted<H> {
    /// Takes fuel for work that the host does at the guest's request.
    ///
    /// # Errors
    /// [`Fault::Fuel`] if that leaves less than none. The import should return it.
    #[inline]
    pub fn charge(&self, fuel: u64) -> Result<(), Fault> {
        let left = self
            .meter
            .fuel()
            .load(Relaxed)
            .saturating_sub_unsigned(fuel);
        self.meter.fuel().store(left, Relaxed);
        if left < 0 { Err(Fault::Fuel) } else { Ok(()) }
    }
}

/// Gives an import the embedder's state beside the store that its arguments point into.
///
/// Returns `None` when a start function is the caller.
#[inline]
pub fn with_host<H: 'static, R>(
    store: &mut StoreContextMut<'_, Hosted<H>>,
    import: impl FnOnce(&mut H, StoreContext<'_, Hosted<H>>) -> R,
) -> Option<R> {
    let mut host = store.data_mut().host.take()?;
    let result = import(&mut host, store.as_context());
    store.data_mut().host = Some(host);
    Some(result)
}

/// Ends a guest that outgrows a limit. A failed `grow` would let it see the host's settings.
pub(crate) struct Growth {
    pub limits: SandboxLimits,
    pub control_maximum_bytes: usize,
    pub table_elements: u64,
}

impl ResourceLimiter for Growth {
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        if desired as u64 > maximum.map_or(1 << 32, |maximum| maximum as u64) {
            return Ok(false);
        }
        let value = self.limits.memory_bytes;
        if desired as u64 > value && maximum != Some(self.control_maximum_bytes) {
            return Err(Fault::Limit {
                name: "memory_bytes",
                value,
            }
            .into());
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
