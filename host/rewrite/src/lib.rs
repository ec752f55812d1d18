//! Admits a WebAssembly component and rewrites it. It knows no wasm engine and no games.
//!
//! The code that [`admit`] returns counts its own fuel and depth, makes NaNs canonical, keeps every
//! mutable global in a control block that the host can read, and marks each page that it writes.
//! Any engine that runs it therefore gives the same results, and can keep its whole state.

mod admission;
mod facts;
mod frame;
pub mod layout;
mod limits;
pub mod lodging;
mod proposals;
mod refusal;
mod rewrite;
mod source_lines;
mod survey;

pub use admission::{Admitted, admit, check_rewritten};
pub use facts::Facts;
pub use frame::{Frame, readable_name};
pub use limits::SandboxLimits;
pub use proposals::REWRITTEN_FEATURES;
pub use refusal::{Problem, Refusal};
pub use rewrite::fuel_table::{
    FUEL_TABLE_VERSION, instance as instance_fuel, upkeep as upkeep_fuel,
};
pub use source_lines::{Origins, SourceLines};

/// Changes with this crate's source. A cache of compiled code has it in its keys.
pub const SOURCE_HASH: &str = env!("REWRITE_SOURCE_HASH");
