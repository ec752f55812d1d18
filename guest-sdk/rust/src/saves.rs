//! Named values that outlive a run. In a headless run they stay in memory.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::saves as host;
use crate::{Result, json};

/// The save with this name, if there is one.
///
/// # Errors
/// If it does not have the shape of a `T`.
pub fn read<T: DeserializeOwned>(name: &str) -> Result<Option<T>> {
    let parsed = host::read(name)
        .map(|text| serde_json::from_str(&text))
        .transpose();
    Ok(parsed.map_err(|error| format!("save {name:?}: {error}"))?)
}

/// Stores a value that serialises as an object or an array, and emits `save_write`.
pub fn write(name: &str, value: &impl Serialize) {
    host::write(name, &json::to_string(value));
}

/// Removes a save, if there is one, and emits `save_remove`.
pub fn remove(name: &str) {
    host::remove(name);
}

/// The names of all saves, sorted.
pub fn names() -> Vec<String> {
    host::names()
}
