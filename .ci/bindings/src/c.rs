//! wit-bindgen's C bindings of the contract.

use wit_bindgen_c::Opts;
use wit_bindgen_core::Files;
use wit_bindgen_core::wit_parser::{Resolve, WorldId};

use crate::Result;

/// Interfaces that came after games had taken names such as `map_get` for themselves.
const COMMON: [&str; 4] = ["data", "map", "motion", "feel"];

/// The header and the source.
pub fn bindings(resolve: &mut Resolve, world: WorldId) -> Result<Files> {
    let cartridge = &resolve.worlds[world];
    // `scene_position` reads better than `vitrine_game_scene_position`.
    let short_name = |key| {
        let full = resolve.name_world_key(key);
        let short = full.split(['/', '@']).nth(1)?.to_owned();
        let prefix = if COMMON.contains(&&*short) {
            "cartridge_"
        } else {
            ""
        };
        Some((full, format!("{prefix}{short}")))
    };
    let interfaces = cartridge.imports.keys().chain(cartridge.exports.keys());
    let options = Opts {
        rename: interfaces.filter_map(short_name).collect(),
        // `vitrine build` adds the world to the module.
        no_object_file: true,
        ..Opts::default()
    };
    let mut files = Files::default();
    options.build().generate(resolve, world, &mut files)?;
    Ok(files)
}
