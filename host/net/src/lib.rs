//! Vitrine over a network: rollback play between peers or in a server's room, and a queue of
//! recordings to verify.

pub mod peers;
#[cfg(feature = "queue")]
pub mod queue;
pub mod rollback;
pub mod room;
