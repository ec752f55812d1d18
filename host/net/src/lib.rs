//! Vitrine over a network: rollback play, and a queue of recordings to verify.

#[cfg(feature = "queue")]
pub mod queue;
pub mod rollback;
