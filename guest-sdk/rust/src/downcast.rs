//! Downcasts many values of one type with a single call of `type_id`.
#![allow(unsafe_code, reason = "a call is dear in the sandbox")]

use std::any::Any;
use std::marker::PhantomData;

/// Remembers the vtable of the last `T` that it saw.
pub struct Downcaster<T> {
    /// With the address 0.
    known: Option<*mut dyn Any>,
    target: PhantomData<T>,
}

impl<T: Any> Downcaster<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            known: None,
            target: PhantomData,
        }
    }

    /// As `downcast_mut`.
    #[inline(always)]
    pub fn downcast<'a>(&mut self, value: &'a mut dyn Any) -> Option<&'a mut T> {
        let vtable = std::ptr::from_mut(value).with_addr(0);
        if !self.known.is_some_and(|known| std::ptr::eq(known, vtable)) {
            value.is::<T>().then_some(())?;
            self.known = Some(vtable);
        }
        // SAFETY: the `type_id` in its vtable has said that it is a `T`.
        Some(unsafe { &mut *std::ptr::from_mut(value).cast() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_type_is_refused_before_and_after_the_right_one() {
        let mut numbers = Downcaster::<u32>::new();
        for value in [1u32, 2] {
            assert_eq!(numbers.downcast(&mut 7i32), None);
            assert_eq!(numbers.downcast(&mut { value }), Some(&mut { value }));
        }
    }
}
