//! The part of the build that compiles `physics/` for wasm.

use std::path::{Path, PathBuf};
use std::{fs, io};

use vitrine_inner_cargo::InnerCargo;

/// Returns the static library, or none if no `rustc` has the target.
pub fn compile(out: &Path) -> io::Result<Option<PathBuf>> {
    let cargo = InnerCargo::new("rustc", "physics", "VITRINE_PHYSICS_TARGET_DIR", out);
    let Some(InnerCargo {
        mut command,
        products,
    }) = cargo
    else {
        return Ok(None);
    };
    command.args(["-p", "vitrine-lua-physics", "--features", "2d,3d"]);
    command.args(["--crate-type", "staticlib"]);
    assert!(command.status()?.success(), "physics does not compile");
    for input in ["physics", "../rust/physics", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    Ok(Some(products.join("libvitrine_lua_physics.a")))
}

/// What a game that holds rapier must carry.
pub fn licence() -> io::Result<String> {
    const NOTICE: &str = "This game holds rapier, parry, nalgebra and simba, by Sebastien Crozet \
        and Dimforge, under this licence.\n\n";
    Ok(NOTICE.to_owned() + &fs::read_to_string("../../LICENSE-APACHE")?)
}
