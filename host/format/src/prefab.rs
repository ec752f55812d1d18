//! Prefab files: groups of entities that a game spawns together.

use std::collections::BTreeMap;

use crate::{
    AssetKind, FileErrors, SceneEntity,
    field::Field,
    json::tree::Value,
    scene, source,
    text::{NAME_RULE, is_name},
};

/// The longest side of a footprint, in metres.
pub(crate) const MAX_SIDE: f32 = 1024.0;

/// Entities on a rectangle of ground, whose least corner is their origin.
#[derive(Clone, Debug, PartialEq)]
pub struct Prefab {
    /// The file's name less its suffix.
    pub name: String,
    /// The file that it was read from, for errors.
    pub file: String,
    /// The width along X and the depth along Z.
    pub footprint: [f32; 2],
    /// What sort of thing it is; without repeats. Its entities do not inherit them.
    pub tags: Vec<String>,
    /// The biomes that it may stand in; empty for any.
    pub biomes: Vec<String>,
    /// How far it should stay from prefabs with each tag.
    pub min_distance: BTreeMap<String, f32>,
    /// None is a camera or a light.
    pub entities: Vec<SceneEntity>,
}

impl Prefab {
    /// Reads a prefab. `file` names it and labels its errors.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, FileErrors> {
        source::read(file, bytes, Self::read)
    }

    /// Checks that every kind is built in or one of the game's `kinds`.
    ///
    /// # Errors
    /// One for each entity of another kind, pointing at its `kind`.
    pub fn check_kinds(&self, kinds: &[impl AsRef<str>]) -> Result<(), FileErrors> {
        scene::check_kinds(&self.file, &self.entities, kinds)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = root.tagged_root("prefab/1", &["footprint", "tags", "rules", "entities"])?;
        let names = |field: Field<'_>| field.set(Field::name);
        let rules = root
            .get("rules")
            .and_then(|field| field.object(&["biomes", "min_distance"]));
        let rule = |key| rules?.get(key);
        Some(Self {
            name: AssetKind::Prefab.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            tags: root.get("tags").map(names).unwrap_or_default(),
            biomes: rule("biomes").map(names).unwrap_or_default(),
            min_distance: rule("min_distance").and_then(distances).unwrap_or_default(),
            entities: root.get("entities").and_then(entities).unwrap_or_default(),
            footprint: root
                .require("footprint")?
                .array("numbers", |side| side.positive_up_to(MAX_SIDE))?,
        })
    }
}

fn distances(field: Field<'_>) -> Option<BTreeMap<String, f32>> {
    let distance = |(tag, field): (&str, Field<'_>)| {
        field.ensure(is_name(tag), format_args!("is not a name; {NAME_RULE}"))?;
        let metres = field.number_where("0 or more", |metres| metres >= 0.0)?;
        Some((tag.to_owned(), metres))
    };
    Some(field.any_object()?.members().filter_map(distance).collect())
}

fn entities(field: Field<'_>) -> Option<Vec<SceneEntity>> {
    let objects = field
        .elements()?
        .filter(|item| matches!(item.node.value, Value::Object(_)));
    for kind in objects.filter_map(|item| item.any_object()?.get("kind")) {
        if matches!(&kind.node.value, Value::String(text) if text == "camera" || text == "light") {
            kind.report("a prefab cannot hold a camera or a light; put it in a scene");
        }
    }
    Some(scene::entities(field))
}
