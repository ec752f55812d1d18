//! The fuel that a tick or an observation has left, while the host works for it.

use std::cell::Cell;

use crate::fault::Fault;

/// The guest's fuel. Below zero, it has run out.
#[derive(Clone, Copy)]
pub struct Fuel<'a>(pub &'a Cell<i64>);

impl Fuel<'_> {
    #[inline]
    pub fn charge(self, fuel: u64) -> Result<(), Fault> {
        let left = self.0.get().saturating_sub_unsigned(fuel);
        self.0.set(left);
        if left < 0 { Err(Fault::Fuel) } else { Ok(()) }
    }

    /// Charges for `count` things.
    #[inline]
    pub fn charge_each(self, count: usize, each: u64) -> Result<(), Fault> {
        self.charge((count as u64).saturating_mul(each))
    }
}
