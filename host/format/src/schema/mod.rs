//! JSON Schemas, with which editors complete and check files.
//!
//! The tests probe the readers with every key, choice and bound stated here, so the two cannot part.

mod assets;
mod runs;
mod scenes;
mod vocabulary;

/// The JSON Schema (draft 7) of each kind of file, by name: `project`, `scene`, `scenario`,
/// `inputs`, `model`, `material`, `texture` and `prefab`. Each stands alone.
///
/// Rules that relate one value to another are left to the readers.
pub fn schemas() -> impl Iterator<Item = (&'static str, String)> {
    [
        ("project", runs::project()),
        ("scene", scenes::scene()),
        ("scenario", runs::scenario()),
        ("inputs", runs::inputs()),
        ("model", assets::model()),
        ("material", assets::material()),
        ("texture", assets::texture()),
        ("prefab", scenes::prefab()),
    ]
    .into_iter()
    .map(|(name, mut schema)| {
        schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
        schema["title"] = format!("Vitrine {name} file").into();
        (name, format!("{schema:#}\n"))
    })
}
