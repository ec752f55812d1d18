//! Where the bytes of a guest's memory live.

mod backing;
mod mapping;

pub use backing::{Backing, Creator, GUARD, Meter, RESERVATION};
