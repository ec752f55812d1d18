//! JSON Schemas, with which editors complete and check files.

use crate::{
    events, manifest, map, material, model, particles, prefab, scenario, scene, texture, world,
};

/// The JSON Schema (draft 7) of each kind of file, by name: `project`, `scene`, `scenario`,
/// `inputs`, `model`, `material`, `texture`, `prefab`, `map`, `world` and `particles`. Each
/// stands alone.
///
/// Rules that relate one value to another are left to the readers.
pub fn schemas() -> impl Iterator<Item = (&'static str, String)> {
    [
        ("project", manifest::schema()),
        ("scene", scene::schema()),
        ("scenario", scenario::schema()),
        ("inputs", events::schema()),
        ("model", model::schema()),
        ("material", material::schema()),
        ("texture", texture::schema()),
        ("prefab", prefab::schema()),
        ("map", map::schema()),
        ("world", world::schema()),
        ("particles", particles::schema()),
    ]
    .into_iter()
    .map(|(name, mut schema)| {
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = format!("Vitrine {name} file").into();
        (name, format!("{schema:#}\n"))
    })
}
