//! Vitrine over a network: rollback play, and a queue of recordings to verify.

pub mod queue;
pub mod rollback;
