//! The sandbox on small hand-written components.

mod admission;
mod cache;
mod compile_cost;
mod fuzz;
mod lodging;
mod metering;
mod scrap;
mod state;
