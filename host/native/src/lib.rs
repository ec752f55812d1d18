//! Runs Vitrine's guests on wasmtime: their memory, their stack, the compile cache and the linker.
//!
//! [`compile_game`] gives the runtime a game's program. Beneath it, [`Compiled`] and [`Sandbox`] know
//! nothing of games, and run any component that `vitrine-rewrite` admits.

mod cache;
mod compiled;
mod config;
mod game;
mod heap;
mod hosted;
mod linked;
mod memory;
mod metered;
mod sandbox;
mod stack;
mod traps;

pub use compiled::{Compiled, Settings};
pub use config::Backend;
pub use game::compile_game;
pub use hosted::{GrowthCheck, Hosted, with_host};
pub use linked::Linked;
pub use sandbox::Sandbox;
