//! Writes all that is generated from the contract. Run it from the repository's root.

mod c;
mod constants;
mod tags;

use std::fs;
use std::path::Path;

use wit_bindgen_core::wit_parser::Resolve;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir("wit")?;
    let world = resolve.select_world(&[package], None)?;

    let tables = tags::tables(&resolve)?;
    let rust = constants::rust(&tables);
    write("host/runtime/src/tags.rs", &rust)?;
    write("guest-sdk/rust/src/tags.rs", &rust)?;
    write(
        "guest-sdk/c/generated/vitrine_tags.h",
        constants::c(&tables),
    )?;
    write(
        "guest-sdk/python/vitrine/_tags.py",
        constants::python(&tables),
    )?;

    for (name, bytes) in c::bindings(&mut resolve, world)?.iter() {
        write(Path::new("guest-sdk/c/generated").join(name), bytes)?;
    }
    Ok(())
}

fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result {
    let path = path.as_ref();
    fs::write(path, content).map_err(|cause| format!("{}: {cause}", path.display()).into())
}
