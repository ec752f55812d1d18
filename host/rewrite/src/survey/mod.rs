//! Reads what a component declares, before any of its code is looked at.

mod component_types;
mod module;
mod wiring;

pub use module::ModuleSurvey;
pub use wiring::Wiring;
