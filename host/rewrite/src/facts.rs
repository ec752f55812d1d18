//! What admission finds out about a component.

use serde::{Deserialize, Serialize};

/// What admission found out about a component.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    /// The names of its imports.
    pub imports: Vec<String>,
    /// The names of its exports.
    pub exports: Vec<String>,
    /// Its size.
    pub code_bytes: u64,
    /// Its core modules.
    pub modules: u64,
    /// The functions that they define.
    pub functions: u64,
    /// The wasm proposals, beyond version 1.0, whose instructions it uses.
    pub features: Vec<String>,
    /// The starting size of its memory in wasm pages, if it has one.
    pub memory_pages: Option<u64>,
    /// The maximum that the memory declares.
    pub memory_maximum_pages: Option<u64>,
    /// The starting size of all its tables.
    pub table_elements: u64,
    /// Its mutable globals and passive data segments.
    pub slots: usize,
    /// Whether its strings must be converted to UTF-8, which copies them.
    pub converts_strings: bool,
    /// The compile cost of its costliest function.
    pub function_cost: u64,
    /// The compile cost of all its functions and declarations.
    pub compile_cost: u64,
}
