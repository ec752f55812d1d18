//! Turns a project's source into a game file.
//!
//! Building runs the project's own build scripts, so it is not sealed: only build what you trust.

mod cargo;
mod component;
mod python;

use std::io;
use std::path::Path;

use vitrine_format::{DiskError, Files};

pub use cargo::{compile_errors, wasm_rustc};
pub use component::componentize;
pub(crate) use component::idle_component;
#[doc(hidden)]
pub use component::world;
pub use python::componentize_py;

/// Why a project does not build.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The folder has no code.
    #[error(
        "the project has no code; add a Cargo.toml with a `cdylib` library that uses vitrine-sdk"
    )]
    NoCode,
    /// No Rust compiler can build for wasm.
    #[error(
        "no Rust compiler with the wasm target was found; install Rust and run `rustup target add wasm32-unknown-unknown`"
    )]
    NoTarget,
    /// A tool could not be started.
    #[error("cannot run {tool}: {cause}; install it and put it on the PATH")]
    Tool {
        /// The program.
        tool: &'static str,
        /// What the system said.
        cause: io::Error,
    },
    /// The compiler failed, and has written why to stderr.
    #[error("the game's code does not compile; the compiler's messages are on stderr")]
    Compile,
    /// The package makes no wasm module.
    #[error("the build made no .wasm; put `crate-type = [\"cdylib\"]` under [lib] in Cargo.toml")]
    NoModule,
    /// The module does not implement the contract.
    #[error("the module is not a game: {0}")]
    NotAGame(String),
    /// The tool that builds Python games is missing.
    #[error(
        "componentize-py was not found; install it with `pip install 'componentize-py==0.25.*'` and put it on the PATH"
    )]
    NoComponentizePy,
    /// A Python game cannot be imported; this holds the traceback.
    #[error("the game's Python does not build:\n{0}")]
    Python(String),
    /// The module could not be read.
    #[error(transparent)]
    Disk(#[from] DiskError),
}

/// Whether a project folder has code to build.
pub fn has_code(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file() || folder.join(python::MAIN).is_file()
}

/// Compiles a project's code, if it is stale, and packs it with `files` as a game file.
/// The compiler's progress and messages go to stderr.
///
/// # Errors
/// If a tool is missing, or the code does not compile or is not a game.
pub fn project(folder: &Path, files: &Files) -> Result<Vec<u8>, BuildError> {
    if !has_code(folder) {
        return Err(BuildError::NoCode);
    }
    if !folder.join("Cargo.toml").is_file() && folder.join(python::MAIN).is_file() {
        return Ok(vitrine_format::pack(&python::build(folder)?, files));
    }
    Ok(vitrine_format::pack(
        &componentize(&cargo::build(folder)?)?,
        files,
    ))
}
