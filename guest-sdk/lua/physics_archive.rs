//! The part of the build that compiles `physics/` for wasm.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::variable;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "physics";

/// Returns the static library, or none if no `rustc` has the target.
pub fn compile(out: &Path) -> io::Result<Option<PathBuf>> {
    let rustc = variable("VITRINE_RUSTC").or_else(|| env::var_os("RUSTC"));
    let rustc = rustc.expect("cargo sets RUSTC");
    let asked = ["--print", "target-libdir", "--target", TARGET];
    let libraries = Command::new(&rustc).args(asked).output()?.stdout;
    if !Path::new(String::from_utf8_lossy(&libraries).trim()).is_dir() {
        return Ok(None);
    }
    // The outer cargo holds the lock on its own folder.
    let folder = variable("VITRINE_PHYSICS_TARGET_DIR");
    let folder = folder.map_or_else(|| out.join("target"), PathBuf::from);
    let mut cargo = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
    cargo.args(["rustc", "--locked", "-p", "vitrine-lua-physics"]);
    cargo.args(["--features", "2d,3d", "--crate-type", "staticlib"]);
    cargo.args(["--target", TARGET, "--profile", PROFILE, "--target-dir"]);
    cargo.arg(&folder);
    cargo.env("RUSTC", rustc).env("CARGO_INCREMENTAL", "0");
    // Games should not name the folders of whoever built this.
    let home = env::var("CARGO_HOME").unwrap_or_else(|_| "cargo".into());
    let flags = format!("-Ctarget-feature=+simd128\x1f--remap-path-prefix={home}=cargo");
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags);
    // Under clippy, and in a cross build, these are meant for the outer build alone.
    cargo.env_remove("RUSTC_WORKSPACE_WRAPPER");
    cargo.env_remove("RUSTC_BOOTSTRAP");
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("CARGO_CFG_") {
            cargo.env_remove(name);
        }
    }
    assert!(cargo.status()?.success(), "physics does not compile");
    for input in ["physics", "../rust/physics", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let built = folder.join(TARGET).join(PROFILE);
    Ok(Some(built.join("libvitrine_lua_physics.a")))
}

/// What a game that holds rapier must carry.
pub fn licence() -> io::Result<String> {
    const NOTICE: &str = "This game holds rapier, parry, nalgebra and simba, by Sebastien Crozet \
        and Dimforge, under this licence.\n\n";
    Ok(NOTICE.to_owned() + &fs::read_to_string("../../LICENSE-APACHE")?)
}
