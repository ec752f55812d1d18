//! Lets a build script compile a package of the workspace for wasm, with a cargo of its own.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What it compiles for.
pub const TARGET: &str = "wasm32-unknown-unknown";

/// A variable of the environment, unless it is empty. The script runs again when it changes.
pub fn variable(name: &str) -> Option<OsString> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var_os(name).filter(|value| !value.is_empty())
}

/// A build that is ready to run.
pub struct InnerCargo {
    /// Takes the package and any other arguments.
    pub command: Command,
    /// Where it leaves what it builds.
    pub products: PathBuf,
}

impl InnerCargo {
    /// A cargo `subcommand` in a `profile`, or none if no `rustc` has the target. It works in the
    /// folder that `folder_variable` names, or else below `out`.
    pub fn new(subcommand: &str, profile: &str, folder_variable: &str, out: &Path) -> Option<Self> {
        let rustc = find_rustc()?;
        // The outer cargo holds the lock on its own folder.
        let folder = variable(folder_variable).map_or_else(|| out.join("target"), PathBuf::from);
        let mut command = Command::new(env::var_os("CARGO")?);
        command.args([subcommand, "--locked", "--target", TARGET]);
        command.args(["--profile", profile, "--target-dir"]);
        command.arg(&folder);
        command.env("RUSTC", rustc).env("CARGO_INCREMENTAL", "0");
        // What is handed to players should not name the folders of whoever built this.
        let home = env::var("CARGO_HOME").unwrap_or_else(|_| "cargo".into());
        let flags = format!("-Ctarget-feature=+simd128\x1f--remap-path-prefix={home}=cargo");
        command.env("CARGO_ENCODED_RUSTFLAGS", flags);
        // Under clippy, and in a cross build, these are meant for the outer build alone.
        command.env_remove("RUSTC_WORKSPACE_WRAPPER");
        command.env_remove("RUSTC_BOOTSTRAP");
        // Or the build scripts of the inner build would take it for one for the outer's system.
        for (name, _) in env::vars_os() {
            if name.to_string_lossy().starts_with("CARGO_CFG_") {
                command.env_remove(name);
            }
        }
        let products = folder.join(TARGET).join(profile);
        Some(Self { command, products })
    }
}

fn find_rustc() -> Option<OsString> {
    let rustc = variable("VITRINE_RUSTC").or_else(|| env::var_os("RUSTC"))?;
    let asked = ["--print", "target-libdir", "--target", TARGET];
    let folder = Command::new(&rustc).args(asked).output().ok()?.stdout;
    Path::new(str::from_utf8(&folder).ok()?.trim())
        .is_dir()
        .then_some(rustc)
}
