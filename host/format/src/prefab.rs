//! Prefab files: groups of entities that a game spawns together.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::{
    asset::AssetKind,
    entity::{self, SceneEntity},
    error::FileErrors,
    field::Field,
    json::tree::Value,
    source,
    table::{
        Custom, NAME, Number, Set, Table, ValueType, by_hand, by_name, enumeration, numbers,
        record, table,
    },
};

const TAG: &str = "prefab/1";
const METRES: Number = Number::NonNegative;
const SCENE_ONLY_KINDS: [&str; 2] = ["camera", "light"];

record! {
    /// Entities on a rectangle of ground, whose least corner is their origin.
    #[derive(Clone, Debug, PartialEq)]
    pub struct Prefab, const PREFAB: PrefabKeys {
        /// The file's name less its suffix.
        pub name: String;
        /// The file that it was read from, for errors.
        pub file: String;
        /// Width along X and depth along Z. The least corner is the origin.
        pub footprint: [f32; 2] = numbers::<2>(Number::Above(0.0, 1024.0)), required;
        /// What sort of thing it is.
        /// There are no repeats, and its entities do not inherit them.
        pub tags: Vec<String> = Set(NAME), or Vec::new();
        /// Where a world may place it. Spawning ignores these.
        rules: () = by_hand(|| RULES.schema()), optional;
        /// The biomes that it may stand in; empty for any.
        pub biomes: Vec<String>;
        /// How far it should stay from prefabs with each tag.
        pub min_distance: BTreeMap<String, f32>;
        /// The largest of those distances, or 0.
        pub largest_distance: f32;
        /// As in a scene, without the kinds `camera` and `light`.
        pub entities: Vec<SceneEntity> = Custom(entities, entities_schema), or Vec::new();
    }
}

table! {
    const RULES: RuleKeys {
        /// The biomes that it may stand in.
        biomes: Vec<String> = Set(NAME), optional;
        /// Metres to keep from prefabs with each tag.
        min_distance: BTreeMap<String, f32> =
            Custom(distances, || by_name(METRES.schema())), optional;
    }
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
        entity::check_kinds(&self.file, &self.entities, kinds)
    }

    pub(crate) fn read(root: Field<'_>) -> Option<Self> {
        let file = root.document.file;
        let root = PREFAB.open_file(root, TAG)?;
        let rules = PREFAB.rules.field(root).and_then(|field| RULES.open(field));
        let biomes = |rules| RULES.biomes.read(rules);
        let min_distance = rules.and_then(|rules| RULES.min_distance.read(rules));
        let min_distance = min_distance.unwrap_or_default();
        Some(Self {
            name: AssetKind::Prefab.name_of(file).unwrap_or(file).to_owned(),
            file: file.to_owned(),
            tags: PREFAB.tags.value(root),
            biomes: rules.and_then(biomes).unwrap_or_default(),
            largest_distance: min_distance.values().copied().fold(0.0, f32::max),
            min_distance,
            entities: PREFAB.entities.value(root),
            footprint: PREFAB.footprint.value(root),
        })
    }
}

pub(crate) fn schema() -> Json {
    PREFAB.file_schema(TAG)
}

fn distances(field: Field<'_>) -> Option<BTreeMap<String, f32>> {
    Some(field.any_object()?.by_name(|metres| METRES.read(metres)))
}

fn entities(field: Field<'_>) -> Option<Vec<SceneEntity>> {
    let objects = field
        .elements()?
        .filter(|item| matches!(item.node.value, Value::Object(_)));
    for object in objects.filter_map(Field::any_object) {
        if let Some(kind) = object.get("kind")
            && matches!(&kind.node.value, Value::String(text) if SCENE_ONLY_KINDS.contains(&&**text))
        {
            kind.report("the kinds `camera` and `light` belong in a scene, and not in a prefab");
        }
        if let Some(props) = object.get("props") {
            props.report("is only for the entities of a scene or a world; remove it");
        }
    }
    entity::LIST.read(field)
}

fn entities_schema() -> Json {
    let mut schema = entity::LIST.schema();
    schema["items"]["properties"]["kind"]["not"] = enumeration(SCENE_ONLY_KINDS.into());
    if let Some(keys) = schema["items"]["properties"].as_object_mut() {
        keys.remove("props");
    }
    schema
}
