//! A run with its recording. It needs no device, so it lives in `vitrine-host`.

pub use vitrine_host::{Playthrough, ReloadError, State, StateError};
