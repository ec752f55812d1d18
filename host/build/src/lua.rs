//! Gives a Lua project its code: the runtime, which reads the scripts that are packed beside it.

use std::path::Path;
use std::sync::OnceLock;

use vitrine_format::{Dimensions, Files, MAX_JSON_BYTES, Manifest, escape, read_file};

use crate::component::componentize;
use crate::error::BuildError;
use crate::unwinding::add_checks;

/// The version of the Lua API that the runtime has.
pub const API: u32 = 1;

#[cfg(feature = "lua")]
static MODULES: [&[u8]; 3] = [
    vitrine_lua::MODULE,
    vitrine_lua::MODULE_2D,
    vitrine_lua::MODULE_3D,
];
#[cfg(not(feature = "lua"))]
static MODULES: [&[u8]; 3] = [&[]; 3];

/// Whether this host was built with the Lua runtime.
pub fn has_lua_runtime() -> bool {
    !MODULES[0].is_empty()
}

/// Whether the manifest in `folder` names a script that exists.
pub fn is_project(folder: &Path) -> bool {
    let read = |name| read_file(folder.join(name), MAX_JSON_BYTES).ok();
    let bytes = Manifest::FILE_NAMES.into_iter().find_map(read);
    let manifest = bytes.and_then(|bytes| Manifest::parse("", &bytes).ok());
    let script = manifest.as_ref().and_then(Manifest::script_path);
    script.is_some_and(|path| folder.join(path).is_file())
}

/// The component that runs the scripts among `files`.
pub fn build(files: &Files) -> Result<Vec<u8>, BuildError> {
    let manifest = manifest_of(files).ok_or(BuildError::NoCode)?;
    if let Some(needed) = manifest.api.filter(|&api| api > API) {
        return Err(BuildError::NewerLuaApi { needed, known: API });
    }
    check_script(files)?;
    if manifest.script.is_none() {
        return Err(BuildError::NoCode);
    }
    if !has_lua_runtime() {
        return Err(BuildError::NoLuaRuntime);
    }
    let runtime = match manifest.physics {
        None => 0,
        Some(Dimensions::Two) => 1,
        Some(Dimensions::Three) => 2,
    };
    if MODULES[runtime].is_empty() {
        return Err(BuildError::NoLuaPhysics);
    }
    // `play --watch` builds on every save.
    static COMPONENTS: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
    let component = COMPONENTS[runtime].get_or_init(|| {
        let module = add_checks(MODULES[runtime]).expect("clang wrote a valid module");
        componentize(&module).expect("the runtime implements the world")
    });
    Ok(component.clone())
}

/// Checks that the script which a project's manifest names, if it names one, is among its files.
///
/// # Errors
/// [`BuildError::NoScript`] if it is not.
pub fn check_script(files: &Files) -> Result<(), BuildError> {
    let Some(manifest) = manifest_of(files) else {
        return Ok(());
    };
    let exists = manifest.script_path().and_then(|path| files.get(path));
    match &manifest.script {
        Some(script) if exists.is_none() => Err(BuildError::NoScript(escape(script))),
        _ => Ok(()),
    }
}

fn manifest_of(files: &Files) -> Option<Manifest> {
    let read = |name| Manifest::parse(name, files.get(name)?).ok();
    Manifest::FILE_NAMES.into_iter().find_map(read)
}
