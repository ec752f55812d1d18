//! Prepares a rewritten component for an engine that runs only core modules, on one memory.
//!
//! That is a browser's. Its memories never shrink, it allows few of them, and a host that is itself
//! wasm reaches another only through JavaScript. So the guest lodges in the host's own memory, in
//! one block: the [control block](crate::layout), and then its linear memory. Each of its accesses
//! is checked against that memory's size, and moved to the block's place.
//!
//! The host keeps a [`Desk`] at a fixed address. It instantiates a [`Plan`]'s gateway, and then its
//! modules in order.

mod desk;
mod function;
mod gateway;
mod module;
mod plan;
mod planner;
mod signature;

pub use desk::Desk;
pub use gateway::Service;
pub use plan::{CoreExport, Encoding, Function, Lifted, Options, Plan, PlannedModule, Source};
pub use planner::plan;

type Result<T> = std::result::Result<T, wasm_encoder::reencode::Error>;
