//! The contract, as this host was built with it.

use include_dir::{Dir, include_dir};
use wit_parser::{Resolve, SourceMap, WorldId};

const VALID: &str = "the WIT is valid";
pub static WIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/wit");

/// The contract, parsed, and its world.
pub fn world() -> (Resolve, WorldId) {
    let mut sources = SourceMap::new();
    for file in WIT.files() {
        let name = file.path().to_string_lossy();
        if name.ends_with(".wit") {
            sources.push_str(&name, file.contents_utf8().expect(VALID));
        }
    }
    let mut resolve = Resolve::new();
    let package = resolve
        .push_group(sources.parse().map_err(|(_, error)| error).expect(VALID))
        .expect(VALID);
    let world = resolve.select_world(&[package], None).expect(VALID);
    (resolve, world)
}
