//! Makes a new project a Lua one.

use include_dir::{Dir, include_dir};

use super::{Tree, add};

static LIBRARY: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../guest-sdk/lua/library");

/// Names the main script in the manifest, and adds the API's annotations. Those lie in a hidden
/// folder, which is no part of the game; the template's `.luarc.json` leads to them.
pub fn wire(tree: &mut Tree) {
    if let Some(manifest) = tree.get_mut("vitrine.json") {
        let next = "  \"resolution\"";
        *manifest = manifest.replacen(next, &format!("  \"script\": \"main.lua\",\n{next}"), 1);
    }
    add(tree, ".vitrine/lua/", &LIBRARY);
}
