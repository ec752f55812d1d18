//! Why a project does not build.

use std::io;

use vitrine_format::DiskError;

/// Why a project does not build.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// The folder has no code.
    #[error(
        "the project has no code; name a Lua `script` in its manifest, or add a Cargo.toml with a `cdylib` library that uses vitrine-sdk, a game.py, or src/*.c"
    )]
    NoCode,
    /// The manifest's `script` is not a Lua file of the project.
    #[error(
        "the manifest's script, {0}, is not a .lua file in the project; give its path from the project's folder, in the same letter case"
    )]
    NoScript(String),
    /// The manifest's `api` is above the runtime's.
    #[error("the manifest's api is {needed}, and this host's Lua API is {known}; update Vitrine")]
    NewerLuaApi {
        /// The version that the scripts need.
        needed: u32,
        /// The version that the runtime has.
        known: u32,
    },
    /// This host was built without the Lua runtime.
    #[error(
        "this vitrine was built without its Lua runtime; use a released package, or install clang, lld, wasi-libc and clang's wasm32 runtime and build it again with its feature `lua`"
    )]
    NoLuaRuntime,
    /// This host was built without the Lua runtimes that have physics.
    #[error(
        "this vitrine was built without physics for Lua; run `rustup target add wasm32-unknown-unknown`, and build it again with its default features"
    )]
    NoLuaPhysics,
    /// No Rust compiler can build for wasm.
    #[error(
        "no Rust compiler with the wasm target was found; install Rust and run `rustup target add wasm32-unknown-unknown`, or name another rustc in VITRINE_RUSTC. `vitrine new DIR --lang lua` makes a game that needs no compiler"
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
