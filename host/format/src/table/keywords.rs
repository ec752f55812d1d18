//! Shorthands for the keywords of JSON Schema.

use serde_json::{Value as Json, json};

pub(crate) const NAME_PATTERN: &str = "[a-z0-9][a-z0-9_-]{0,63}";

pub(crate) fn with(mut schema: Json, keyword: &str, value: impl Into<Json>) -> Json {
    schema[keyword] = value.into();
    schema
}

/// An object must also have all the keys of one of these `sets`.
pub(crate) fn needing(schema: Json, sets: &[&[&str]]) -> Json {
    let sets: Json = sets.iter().map(|set| json!({"required": set})).collect();
    with(schema, "anyOf", sets)
}

/// An object whose keys are names.
pub(crate) fn by_name(values: Json) -> Json {
    json!({"type": "object", "propertyNames": matching(NAME_PATTERN), "additionalProperties": values})
}

pub(crate) fn string() -> Json {
    json!({"type": "string"})
}

pub(crate) fn matching(pattern: &str) -> Json {
    with(string(), "pattern", format!("^({pattern})$"))
}

pub(crate) fn enumeration(words: Vec<&str>) -> Json {
    with(string(), "enum", words)
}

pub(crate) fn integer(least: Json, most: Json) -> Json {
    json!({"type": "integer", "minimum": least, "maximum": most})
}

pub(crate) fn list(items: Json) -> Json {
    json!({"type": "array", "items": items})
}

pub(crate) fn non_empty(items: Json) -> Json {
    with(list(items), "minItems", 1)
}

pub(crate) fn counted(items: Json, least: usize, most: usize) -> Json {
    let schema = with(list(items), "maxItems", most);
    if least == 0 {
        schema
    } else {
        with(schema, "minItems", least)
    }
}
