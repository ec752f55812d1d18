//! Builds a Rust project for wasm.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;
use vitrine_format::MAX_GAME_BYTES;

use super::BuildError;

const TARGET: &str = "wasm32-unknown-unknown";

/// The part of one of cargo's JSON messages that names what was built.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

/// A `rustc` that has the wasm target: the one that cargo would use in `folder`, or else the one
/// under `toolchain` in [the cache](crate::cache_dir).
pub fn wasm_rustc(folder: &Path) -> Option<OsString> {
    let usual = std::env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let spare = crate::cache_dir().map(|cache| cache.join("toolchain/bin/rustc").into_os_string());
    [usual].into_iter().chain(spare).find(|rustc| {
        let mut ask = Command::new(rustc);
        ask.current_dir(folder)
            .args(["--print", "target-libdir", "--target", TARGET]);
        let answer = ask
            .output()
            .ok()
            .and_then(|output| String::from_utf8(output.stdout).ok());
        answer.is_some_and(|libraries| Path::new(libraries.trim_end()).is_dir())
    })
}

fn command(folder: &Path) -> Result<Command, BuildError> {
    let mut cargo = Command::new("cargo");
    cargo
        .current_dir(folder)
        .env("RUSTC", wasm_rustc(folder).ok_or(BuildError::NoTarget)?)
        .args(["build", "--release", "--lib", "--target", TARGET]);
    Ok(cargo)
}

/// After a [`BuildError::Compile`], asks the compiler for its errors again, one line each and
/// escaped for a terminal.
pub fn compile_errors(folder: &Path) -> Option<String> {
    let brief = ["--quiet", "--color=never", "--message-format=short"];
    let output = command(folder).ok()?.args(brief).output().ok()?;
    let text = String::from_utf8_lossy(&output.stderr);
    let is_error = |line: &&str| line.starts_with("error") || line.contains(": error");
    let errors = text.lines().filter(is_error).map(vitrine_format::escape);
    errors.reduce(|all, line| all + "\n" + &line)
}

/// Returns the core module of the package in `folder`.
pub fn build(folder: &Path) -> Result<Vec<u8>, BuildError> {
    let output = command(folder)?
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit())
        .output()
        .map_err(|cause| BuildError::Tool {
            tool: "cargo",
            cause,
        })?;
    if !output.status.success() {
        return Err(BuildError::Compile);
    }
    // The package itself is built last.
    let module = output
        .stdout
        .rsplit(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Artifact>(line).ok())
        .flat_map(|artifact| artifact.filenames)
        .find(|file| file.extension().is_some_and(|suffix| suffix == "wasm"));
    Ok(vitrine_format::read_file(
        module.ok_or(BuildError::NoModule)?,
        MAX_GAME_BYTES,
    )?)
}
