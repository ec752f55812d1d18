//! The game's own files, from `assets/data/`. They are packed with it, so every run reads the same.
//!
//! ```no_run
//! # use vitrine_sdk::prelude::*;
//! #[derive(Deserialize)]
//! struct Wave {
//!     enemies: u32,
//! }
//!
//! # fn load() -> Result {
//! let waves: Vec<Wave> = data::json("levels/waves.json")?;
//! # Ok(()) }
//! ```

use serde::de::DeserializeOwned;

use crate::Result;
use crate::host::data as host;

/// The paths of all of them, relative to `assets/data/` and sorted.
pub fn names() -> Vec<String> {
    host::names()
}

/// A file's bytes.
///
/// # Errors
/// If there is no such file.
pub fn read(name: &str) -> Result<Vec<u8>> {
    Ok(host::read(name).ok_or_else(|| format!("there is no file {name:?} in assets/data"))?)
}

/// A file's text.
///
/// # Errors
/// If there is no such file, or it is not UTF-8.
pub fn text(name: &str) -> Result<String> {
    Ok(String::from_utf8(read(name)?).map_err(|error| format!("data {name:?}: {error}"))?)
}

/// A file of JSON.
///
/// # Errors
/// If there is no such file, or it does not have the shape of a `T`.
pub fn json<T: DeserializeOwned>(name: &str) -> Result<T> {
    Ok(serde_json::from_slice(&read(name)?).map_err(|error| format!("data {name:?}: {error}"))?)
}
