//! Reads what a component declares, before any of its code is looked at.

mod component_types;
mod module;
mod validated;
mod wiring;

pub use module::ModuleSurvey;
pub use validated::types_of;
pub use wiring::Wiring;
