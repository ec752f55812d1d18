//! Turns a project's source into a game file.
//!
//! Building runs the project's own build scripts, so it is not sealed: only build what you trust.

mod c;
mod cargo;
mod component;
mod error;
mod lua;
mod python;
mod remap;
mod unwinding;
mod wasi;
mod wit;
mod work_folder;

use std::path::Path;

use vitrine_format::{Files, GameFileError, MAX_GAME_BYTES};

pub use c::wasi_clang;
pub use cargo::wasm_rustc;
pub use component::{componentize, idle_component};
pub use error::BuildError;
pub use lua::{check_script, has_lua_runtime};
pub use python::componentize_py;
pub use wit::world;

enum Language {
    Rust,
    Python,
    C,
    Lua,
}

fn language(folder: &Path) -> Option<Language> {
    if folder.join("Cargo.toml").is_file() {
        Some(Language::Rust)
    } else if folder.join(python::MAIN).is_file() {
        Some(Language::Python)
    } else if !c::sources(folder).is_empty() {
        Some(Language::C)
    } else {
        lua::is_project(folder).then_some(Language::Lua)
    }
}

/// Whether a project folder has code to build.
pub fn has_code(folder: &Path) -> bool {
    language(folder).is_some()
}

/// Whether a build may read the file at `path` in a project, apart from its manifest and assets.
pub fn is_source(path: &Path) -> bool {
    const SUFFIXES: [&str; 7] = ["rs", "c", "h", "py", "lua", "toml", "lock"];
    let suffix = path.extension().unwrap_or_default();
    path.starts_with("src") || SUFFIXES.iter().any(|it| suffix.eq_ignore_ascii_case(it))
}

/// After a [`BuildError::Compile`], the compiler's errors, one line each and escaped for a terminal.
pub fn compile_errors(folder: &Path) -> Option<String> {
    match language(folder)? {
        Language::Rust => cargo::compile_errors(folder),
        Language::Python | Language::Lua => None,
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
    // Without other code, Lua's build says whether a script is missing.
    let component = match language(folder).unwrap_or(Language::Lua) {
        Language::Lua => lua::build(files)?,
        Language::Rust => componentize(&cargo::build(folder)?)?,
        Language::Python => python::build(folder)?,
        Language::C => componentize(&c::build(folder)?)?,
    };
    Ok(vitrine_format::pack(&component, files))
}
