//! The Lua runtime: an ordinary guest that runs the scripts packed beside it.
//!
//! `engine/` is PUC Lua in Vitrine's dialect, and `api/` what scripts can call. Both are C, which
//! this crate's build compiles for wasm. The modules are statics, since each use of a constant
//! copies it.

/// The runtime as a core module, whose errors `vitrine-build` still has to make unwind. It is empty
/// if this crate was built where no clang could compile for wasm.
pub static MODULE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/lua.wasm"));

/// The same with 2D physics. It is also empty without the feature `physics`, or Rust's wasm target.
pub static MODULE_2D: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/lua-2d.wasm"));

/// The same with 3D physics.
pub static MODULE_3D: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/lua-3d.wasm"));
