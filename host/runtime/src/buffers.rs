//! Strings and lists for imports to return, in buffers that serve again.
//!
//! An engine copies a result into the guest and drops it, so by the next call the buffer is no
//! longer shared. Were it still, `make_mut` would copy it.

use std::cell::RefCell;
use std::sync::Arc;

use crate::fault::Fault;

/// A `list<u32>`.
pub type Numbers = Arc<Vec<u32>>;

const KEPT_NUMBERS: usize = 4 << 20;

thread_local! {
    static NUMBERS: RefCell<Numbers> = RefCell::default();
    static TEXT: RefCell<Arc<String>> = RefCell::default();
    /// With the strings that the last list had no use for.
    static TEXTS: RefCell<(Arc<Vec<String>>, Vec<String>)> = RefCell::default();
}

/// The list that `fill` makes of an empty one.
pub fn numbers(fill: impl FnOnce(&mut Vec<u32>) -> Result<(), Fault>) -> Result<Numbers, Fault> {
    NUMBERS.with_borrow_mut(|shared| {
        let list = Arc::make_mut(shared);
        list.clear();
        // The thread outlives the run that paid for a long list.
        list.shrink_to(KEPT_NUMBERS);
        fill(list)?;
        Ok(shared.clone())
    })
}

pub fn text(text: &str) -> Arc<String> {
    TEXT.with_borrow_mut(|shared| {
        text.clone_into(Arc::make_mut(shared));
        shared.clone()
    })
}

pub fn texts(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Arc<Vec<String>> {
    TEXTS.with_borrow_mut(|(shared, spare)| {
        let list = Arc::make_mut(shared);
        spare.extend(list.drain(..).rev());
        list.extend(texts.into_iter().map(|text| {
            let mut copy = spare.pop().unwrap_or_default();
            text.as_ref().clone_into(&mut copy);
            copy
        }));
        shared.clone()
    })
}
