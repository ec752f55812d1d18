//! Admits, meters and snapshots a WebAssembly component. It knows nothing of games.
//!
//! [`Program::load`] checks a component, rewrites its core modules and compiles the result. The
//! rewritten code counts its own fuel and depth, makes NaNs canonical, keeps every mutable global
//! in a control block that the host can read, and marks each page that it writes. A [`Guest`] is
//! one instance, whose whole state can therefore be kept and put back for the cost of what changed.

mod admission;
mod cache;
mod engine;
mod fault;
mod float_mode;
mod guest;
mod heap;
mod hosted;
mod layout;
mod limits;
mod linked;
mod memory;
mod metered;
mod program;
mod rewrite;
mod source_lines;
mod stack;

pub use admission::{Facts, Problem, Refusal};
pub use engine::Backend;
pub use fault::{Fault, Frame};
pub use float_mode::StandardFloats;
pub use guest::{Guest, GuestState};
pub use hosted::{Growth, GrowthCheck, Hosted, with_host};
pub use limits::SandboxLimits;
pub use linked::Linked;
pub use memory::{Image, PAGE_BYTES};
pub use program::{LoadError, Program, Settings};
pub use rewrite::FUEL_TABLE_VERSION;
