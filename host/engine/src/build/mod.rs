//! Turns a project's source into a game file.
//!
//! Building runs the project's own build scripts, so it is not sealed: only build what you trust.

mod c;
mod cargo;
mod component;
mod python;
mod remap;
mod wasi;

use std::fs::{self, File};
use std::io;
use std::path::Path;

use vitrine_format::{DiskError, Files, GameFileError, MAX_GAME_BYTES};

pub use c::wasi_clang;
pub use cargo::wasm_rustc;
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
        "the project has no code; add a Cargo.toml with a `cdylib` library that uses vitrine-sdk, a game.py, or src/*.c"
    )]
    NoCode,
    /// No Rust compiler can build for wasm.
    #[error(
        "no Rust compiler with the wasm target was found; install Rust and run `rustup target add wasm32-unknown-unknown`"
    )]
    NoTarget,
    /// No C compiler can build for wasm.
    #[error(
        "{0}; install clang, lld, wasi-libc and clang's wasm32 runtime (Debian's libclang-rt-dev-wasm32), or set WASI_SDK_PATH to a wasi-sdk"
    )]
    NoClang(String),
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

enum Language {
    Rust,
    Python,
    C,
}

fn language(folder: &Path) -> Option<Language> {
    if folder.join("Cargo.toml").is_file() {
        Some(Language::Rust)
    } else if folder.join(python::MAIN).is_file() {
        Some(Language::Python)
    } else {
        (!c::sources(folder).is_empty()).then_some(Language::C)
    }
}

/// Whether a project folder has code to build.
pub fn has_code(folder: &Path) -> bool {
    language(folder).is_some()
}

/// Whether a build may read the file at `path` in a project, apart from its manifest and assets.
pub fn is_source(path: &Path) -> bool {
    const SUFFIXES: [&str; 6] = ["rs", "c", "h", "py", "toml", "lock"];
    let suffix = path.extension().unwrap_or_default();
    path.starts_with("src") || SUFFIXES.iter().any(|it| suffix.eq_ignore_ascii_case(it))
}

/// After a [`BuildError::Compile`], the compiler's errors, one line each and escaped for a terminal.
pub fn compile_errors(folder: &Path) -> Option<String> {
    match language(folder)? {
        Language::Rust => cargo::compile_errors(folder),
        Language::Python => None,
        Language::C => c::compile_errors(folder),
    }
}

/// Packs a core module or a component from any toolchain with `files` as a game file.
///
/// # Errors
/// If the file cannot be read, is not WebAssembly, or is a module that is not a game.
pub fn prebuilt(wasm: &Path, files: &Files) -> Result<Vec<u8>, BuildError> {
    let bytes = vitrine_format::read_file(wasm, MAX_GAME_BYTES)?;
    let component = match vitrine_format::unpack(&bytes) {
        Ok((component, _)) => component,
        Err(GameFileError::CoreModule) => componentize(&bytes)?.into(),
        Err(error) => return Err(BuildError::NotAGame(error.to_string())),
    };
    Ok(vitrine_format::pack(&component, files))
}

/// Compiles a project's code, if it is stale, and packs it with `files` as a game file.
/// The compiler's progress and messages go to stderr.
///
/// # Errors
/// If a tool is missing, or the code does not compile or is not a game.
pub fn project(folder: &Path, files: &Files) -> Result<Vec<u8>, BuildError> {
    let component = match language(folder).ok_or(BuildError::NoCode)? {
        Language::Rust => componentize(&cargo::build(folder)?)?,
        Language::Python => python::build(folder)?,
        Language::C => componentize(&c::build(folder)?)?,
    };
    Ok(vitrine_format::pack(&component, files))
}

/// Waits for any other build that holds the lock at `path`, and holds it until the file is dropped.
fn lock(path: &Path) -> Result<File, DiskError> {
    let take = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let file = File::create(path)?;
        file.lock().map(|()| file)
    };
    take().map_err(cannot_write(path))
}

fn cannot_write(path: &Path) -> impl FnOnce(io::Error) -> DiskError {
    let path = path.to_owned();
    |cause| DiskError::Write { path, cause }
}
