//! The settings of the native engine.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Instant;

use vitrine_format::DebugFile;
use vitrine_native::{Backend, Settings};
use vitrine_runtime::engine::{Clock, Engine, Program};
use vitrine_runtime::{Limits, LoadError};

/// How a game is loaded: the engine that [`Game::load`](crate::Game::load) takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The wasm engine.
    pub backend: Backend,
    /// What the game may use.
    pub limits: Limits,
    /// Where compiled code is kept between processes: by default `VITRINE_COMPILE_CACHE` (empty
    /// for nowhere), or else `vitrine/compiled` in the user's cache folder. The host runs what it finds there, so nobody
    /// else may be able to write to it.
    pub compile_cache: Option<PathBuf>,
    /// Gives the game's traps their lines: see [`DebugFile::read_beside`]. Another game ignores it.
    pub debug_file: DebugFile,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            backend: Backend::default(),
            limits: Limits::default(),
            debug_file: DebugFile::default(),
            compile_cache: match std::env::var_os("VITRINE_COMPILE_CACHE") {
                Some(folder) => (!folder.is_empty()).then(|| folder.into()),
                None => dirs::cache_dir().map(|cache| cache.join("vitrine/compiled")),
            },
        }
    }
}

impl Options {
    /// The same, for the game that `debug_file` belongs to.
    #[must_use]
    pub fn with_debug_file(&self, debug_file: DebugFile) -> Self {
        Self {
            debug_file,
            ..self.clone()
        }
    }
}

impl Engine for Options {
    fn limits(&self) -> Limits {
        self.limits
    }

    fn clock(&self) -> Clock {
        static FIRST_ASKED: LazyLock<Instant> = LazyLock::new(Instant::now);
        || FIRST_ASKED.elapsed()
    }

    fn compile(&self, code: &[u8]) -> Result<Box<dyn Program>, LoadError> {
        let settings = Settings {
            backend: self.backend,
            limits: self.limits.sandbox(),
            cache_dir: self.compile_cache.clone(),
            debug_file: self.debug_file.clone(),
        };
        vitrine_native::compile_game(code, &settings)
    }
}
