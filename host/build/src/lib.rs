//! Turns a project's source into a game file, and that into an [export].
//!
//! Building runs the project's own build scripts, so it is not sealed: only build what you trust.

pub mod export;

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

use vitrine_format::{DebugFile, Files, GameFileError, MAX_GAME_BYTES};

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

/// A game file, and the debug information that was moved out of it.
pub struct Built {
    /// The game file.
    pub file: Vec<u8>,
    /// What gives its traps their lines.
    pub debug_file: DebugFile,
}

impl Built {
    /// Packs a core module or a component from any toolchain with `files`.
    ///
    /// # Errors
    /// If the file cannot be read, is not WebAssembly, or is a module that is not a game.
    pub fn prebuilt(wasm: &Path, files: &Files) -> Result<Self, BuildError> {
        let bytes = vitrine_format::read_file(wasm, MAX_GAME_BYTES)?;
        let component = match vitrine_format::unpack(&bytes) {
            Ok((component, _)) => component,
            Err(GameFileError::CoreModule) => componentize(&bytes)?.into(),
            Err(error) => return Err(BuildError::NotAGame(error.to_string())),
        };
        let mut built = Self::pack(&component, files);
        // A game that is packed again takes its debug file along, if that is still good.
        if built.debug_file.is_empty() {
            built.debug_file = DebugFile::read_beside(wasm, &component).unwrap_or_default();
        }
        Ok(built)
    }

    /// Compiles a project's code, if it is stale, and packs it with `files`. The compiler's
    /// progress and messages go to stderr.
    ///
    /// # Errors
    /// If a tool is missing, or the code does not compile or is not a game.
    pub fn project(folder: &Path, files: &Files) -> Result<Self, BuildError> {
        // Without other code, Lua's build says whether a script is missing.
        let component = match language(folder).unwrap_or(Language::Lua) {
            Language::Lua => lua::build(files)?,
            Language::Rust => componentize(&cargo::build(folder)?)?,
            Language::Python => python::build(folder)?,
            Language::C => componentize(&c::build(folder)?)?,
        };
        Ok(Self::pack(&component, files))
    }

    fn pack(component: &[u8], files: &Files) -> Self {
        let (code, debug_file) = DebugFile::split_off(component);
        Self {
            file: vitrine_format::pack(&code, files),
            debug_file,
        }
    }
}

/// The game file of [`Built::prebuilt`].
///
/// # Errors
/// As that has.
pub fn prebuilt(wasm: &Path, files: &Files) -> Result<Vec<u8>, BuildError> {
    Ok(Built::prebuilt(wasm, files)?.file)
}

/// The game file of [`Built::project`].
///
/// # Errors
/// As that has.
pub fn project(folder: &Path, files: &Files) -> Result<Vec<u8>, BuildError> {
    Ok(Built::project(folder, files)?.file)
}
