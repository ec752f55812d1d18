//! JSON as traces print it.

mod canonical;
pub(crate) mod print;

pub(crate) use canonical::{Canonicaliser, Root};
