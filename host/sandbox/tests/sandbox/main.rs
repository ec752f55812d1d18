//! The sandbox on small hand-written components.

mod admission;
mod cache;
mod metering;
mod scrap;
mod state;
