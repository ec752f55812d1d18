//! Cases that any Vitrine host can be run against, and their runner.
//!
//! A [`Case`] is one file: a guest, its project and input, and the trace or error that a host must
//! give. A [`Host`] is driven through its command line alone. `docs/spec/conformance.md` has the format.

mod case;
mod guest;
mod host;

pub use case::{Case, CaseError, game};
pub use host::{CaseResult, Host};
