//! Checks a game: plays its scenarios, holds them to their pins, and hunts for bugs at random.

mod difference;
mod error;
mod fuzz;
pub mod junit;
mod picture;
mod pinned_trace;
mod pins;
mod suite;

pub use difference::{Difference, EntityName, TraceLine};
pub use fuzz::outcome::{Bug, Coverage, FuzzError};
pub use fuzz::{Finding, Fuzzer};
pub use pins::pin_paths;
pub use suite::{Outcome, Suite};
