//! Builds a Rust project for wasm.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use cargo_config2::{Config, PathAndArgs, ResolveOptions};
use serde::Deserialize;
use vitrine_format::MAX_GAME_BYTES;

use crate::error::BuildError;
use crate::remap;

const TARGET: &str = "wasm32-unknown-unknown";

/// The part of one of cargo's JSON messages that names what was built.
#[derive(Deserialize)]
struct Artifact {
    filenames: Vec<PathBuf>,
}

/// The `rustc` that builds games in `folder`, if it has the wasm target: the one that
/// `VITRINE_RUSTC` names, or else the one that cargo would use.
pub fn wasm_rustc(folder: &Path) -> Option<OsString> {
    let named = |variable| std::env::var_os(variable).filter(|rustc| !rustc.is_empty());
    let rustc = named("VITRINE_RUSTC").or_else(|| named("RUSTC"));
    let rustc = rustc.unwrap_or_else(|| "rustc".into());
    let answer = Command::new(&rustc)
        .current_dir(folder)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output();
    let libraries = String::from_utf8(answer.ok()?.stdout).ok()?;
    Path::new(libraries.trim_end()).is_dir().then_some(rustc)
}

/// The command that builds the package in `folder`, or cargo's words if it cannot be read.
fn command(folder: &Path) -> Result<Result<Command, String>, BuildError> {
    let rustc = wasm_rustc(folder).ok_or(BuildError::NoTarget)?;
    let cargo = |arguments: &[&str]| {
        let mut cargo = Command::new("cargo");
        cargo
            .current_dir(folder)
            .env("RUSTC", &rustc)
            .args(arguments)
            .arg(TARGET);
        cargo
    };
    let described = run(&mut cargo(&[
        "metadata",
        "--format-version=1",
        "--filter-platform",
    ]))?;
    let Ok(metadata) = serde_json::from_slice::<remap::Metadata>(&described.stdout) else {
        return Ok(Err(String::from_utf8_lossy(&described.stderr).into_owned()));
    };
    // The variable replaces the flags of cargo's other variables and files, so it repeats them.
    let options = ResolveOptions::default().rustc(PathAndArgs::new(&rustc));
    let here = vitrine_format::resolve_path(folder);
    let own_flags = Config::load_with_options(here, options).and_then(|it| it.rustflags(TARGET));
    let mut flags = match own_flags {
        Ok(flags) => flags.unwrap_or_default().flags,
        Err(error) => return Ok(Err(format!("error: cargo's configuration: {error}"))),
    };
    // rapier's solver is written for vector instructions. The project's own flags come later, and win.
    if metadata.has("vitrine-physics") {
        flags.insert(0, "-Ctarget-feature=+simd128".into());
    }
    flags.extend(remap::flags(&metadata, &rustc, folder));
    let mut build = cargo(&["build", "--release", "--lib", "--target"]);
    build.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    Ok(Ok(build))
}

fn run(cargo: &mut Command) -> Result<Output, BuildError> {
    cargo.output().map_err(|cause| BuildError::Tool {
        tool: "cargo",
        cause,
    })
}

/// After a [`BuildError::Compile`], asks the compiler for its errors again, one line each and
/// escaped for a terminal.
pub fn compile_errors(folder: &Path) -> Option<String> {
    let brief = ["--quiet", "--color=never", "--message-format=short"];
    let text = match command(folder).ok()? {
        Ok(mut build) => String::from_utf8_lossy(&build.args(brief).output().ok()?.stderr).into(),
        Err(complaint) => complaint,
    };
    let is_error = |line: &&str| line.starts_with("error") || line.contains(": error");
    let errors = text.lines().filter(is_error).map(vitrine_format::escape);
    errors.reduce(|all, line| all + "\n" + &line)
}

/// Returns the core module of the package in `folder`.
pub fn build(folder: &Path) -> Result<Vec<u8>, BuildError> {
    let mut build = command(folder)?.map_err(|complaint| {
        for line in complaint.lines() {
            writeln!(std::io::stderr(), "{}", vitrine_format::escape(line)).ok();
        }
        BuildError::Compile
    })?;
    let output = run(build
        .arg("--message-format=json-render-diagnostics")
        .stderr(Stdio::inherit()))?;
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
