//! Writes wit-bindgen's C bindings of the contract. Run it from the repository's root.

use std::path::Path;

use wit_bindgen_c::Opts;
use wit_bindgen_core::Files;
use wit_bindgen_core::wit_parser::Resolve;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut resolve = Resolve::new();
    let (package, _) = resolve.push_dir("wit")?;
    let world = resolve.select_world(&[package], None)?;
    let cartridge = &resolve.worlds[world];
    // `scene_position` reads better than `vitrine_game_scene_position`.
    let short_name = |key| {
        let full = resolve.name_world_key(key);
        let short = full.split(['/', '@']).nth(1)?.to_owned();
        Some((full, short))
    };
    let interfaces = cartridge.imports.keys().chain(cartridge.exports.keys());
    let options = Opts {
        rename: interfaces.filter_map(short_name).collect(),
        // `vitrine build` adds the world to the module.
        no_object_file: true,
        ..Opts::default()
    };
    let mut files = Files::default();
    options.build().generate(&mut resolve, world, &mut files)?;
    let folder = Path::new("guest-sdk/c/generated");
    for (name, bytes) in files.iter() {
        std::fs::write(folder.join(name), bytes)?;
    }
    Ok(())
}
