//! What the tests of Vitrine's crates share.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
pub mod exports;
#[cfg(feature = "frames")]
pub mod frames;
#[cfg(feature = "games")]
pub mod games;
mod machine;
pub mod mutation;
#[cfg(feature = "cli")]
pub mod playing;
mod seeded;

pub use machine::{eventually, outside, repository, sample_folder, skip, until};
pub use seeded::{Seeded, cases};
