//! The data of a guest's store: the embedder's state, the meter and the limits on growth.

use std::sync::atomic::Ordering::Relaxed;

use wasmtime::{AsContext, ResourceLimiter, StoreContext, StoreContextMut};

use crate::memory::Meter;
use crate::{Fault, SandboxLimits};

/// Lets the embedder refuse that the memory grows to this many bytes.
pub type GrowthCheck<H> = fn(&mut H, Growth) -> wasmtime::Result<()>;

/// A memory that is about to grow.
#[derive(Clone, Copy, Debug)]
pub struct Growth {
    /// Its new size.
    pub bytes: u64,
    /// Whether the instance is still being made.
    pub is_starting: bool,
}

/// What imports see of their store. The embedder's state `H` outlives any one store.
pub struct Hosted<H> {
    /// Absent while start functions run: they run again in each new store, so they get no effects.
    pub(crate) host: Option<Box<H>>,
    /// Where it waits meanwhile, the first time that they run.
    pub(crate) waiting_host: Option<Box<H>>,
    pub(crate) growth_check: Option<GrowthCheck<H>>,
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
            is_starting: self.waiting_host.is_some(),
        };
        let host = self.host.as_mut().or(self.waiting_host.as_mut());
        if let Some((check, host)) = self.growth_check.zip(host) {
            check(host, growth)?;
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
