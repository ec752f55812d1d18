//! The contract, as this host was built with it.

use include_dir::{Dir, include_dir};
use wit_parser::{Resolve, SourceMap, WorldId};

const VALID: &str = "the WIT is valid";
const CURRENT: &str = "@1.1.0";
/// The versions before it, as they end the name of an interface.
pub const EARLIER: [&str; 1] = ["@1.0.0"];
pub static WIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/wit");

/// The contract, parsed, and its world.
pub fn world() -> (Resolve, WorldId) {
    world_named(None)
}

/// The same, under the name of an earlier version if one is given. Versions only add, so a module
/// that was written for that one fits.
pub fn world_named(version: Option<&str>) -> (Resolve, WorldId) {
    let mut sources = SourceMap::new();
    for file in WIT.files() {
        let name = file.path().to_string_lossy();
        if name.ends_with(".wit") {
            let text = file.contents_utf8().expect(VALID);
            let renamed = version.map(|version| text.replace(CURRENT, version));
            sources.push_str(&name, renamed.as_deref().unwrap_or(text));
        }
    }
    let mut resolve = Resolve::new();
    let package = resolve
        .push_group(sources.parse().map_err(|(_, error)| error).expect(VALID))
        .expect(VALID);
    let world = resolve.select_world(&[package], None).expect(VALID);
    (resolve, world)
}
