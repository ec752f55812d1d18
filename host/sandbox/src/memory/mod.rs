//! A guest's memory: where its bytes live, and images of it that share unchanged pages.

mod backing;
mod image;
mod mapping;

pub use backing::{Backing, Creator, GUARD, Meter, RESERVATION};
pub use image::{Image, LiveMemory, PAGE_BYTES};
