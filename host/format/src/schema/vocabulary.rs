//! The pieces that schemas are made of.

use serde_json::{Map, Value, json};

pub const NAME: &str = "[a-z0-9][a-z0-9_-]{0,63}";

/// One key of an object.
#[derive(Clone)]
pub struct Key {
    name: &'static str,
    schema: Value,
    required: bool,
}

pub fn optional(name: &'static str, schema: Value, about: &str) -> Key {
    Key {
        name,
        schema: with(schema, "description", about),
        required: false,
    }
}

pub fn required(name: &'static str, schema: Value, about: &str) -> Key {
    Key {
        required: true,
        ..optional(name, schema, about)
    }
}

impl Key {
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self {
            schema: with(self.schema, "default", default),
            ..self
        }
    }
}

pub fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    schema[keyword] = value.into();
    schema
}

pub fn object(keys: &[Key]) -> Value {
    let required: Vec<_> = keys
        .iter()
        .filter(|key| key.required)
        .map(|key| key.name)
        .collect();
    let properties: Map<_, _> = keys
        .iter()
        .map(|key| (key.name.to_owned(), key.schema.clone()))
        .collect();
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

/// An object must also have all the keys of one of these `sets`.
pub fn needing(schema: Value, sets: &[&[&str]]) -> Value {
    let sets: Vec<_> = sets.iter().map(|set| json!({"required": set})).collect();
    with(schema, "anyOf", sets)
}

/// The root of a file tagged `tag`.
pub fn file(tag: &str, keys: &[Key]) -> Value {
    let common = [
        optional("$schema", json!({}), "For editors; Vitrine ignores it."),
        optional(
            "vitrine",
            json!({"const": tag}),
            "The kind of file and its version.",
        ),
        optional(
            "veduta",
            json!({"const": tag}),
            "Veduta's spelling of the tag.",
        ),
    ];
    needing(
        object(&[keys, &common].concat()),
        &[&["vitrine"], &["veduta"]],
    )
}

/// One of the objects that the value of `key` tells apart.
pub fn variant(key: &'static str, value: &str, about: &str, keys: &[Key]) -> Value {
    object(&[keys, &[required(key, json!({"const": value}), about)]].concat())
}

pub fn one_of(schemas: &[Value]) -> Value {
    json!({"oneOf": schemas})
}

/// An object whose keys are names.
pub fn by_name(values: Value) -> Value {
    json!({"type": "object", "propertyNames": name(), "additionalProperties": values})
}

pub fn boolean() -> Value {
    json!({"type": "boolean"})
}

pub fn string() -> Value {
    json!({"type": "string"})
}

pub fn matching(pattern: &str) -> Value {
    with(string(), "pattern", format!("^({pattern})$"))
}

pub fn name() -> Value {
    matching(NAME)
}

pub fn model_name() -> Value {
    matching(&format!("({NAME}|{})", crate::QUAD_MODEL))
}

pub fn path() -> Value {
    matching(r"[^/\\:]+(/[^/\\:]+)*")
}

pub fn png() -> Value {
    matching(r"([^/\\:]+/)*[^/\\:]*\.[pP][nN][gG]")
}

pub fn color() -> Value {
    matching("#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")
}

pub fn choice(names: &[&str]) -> Value {
    with(string(), "enum", names)
}

pub fn integer(least: impl Into<Value>, most: impl Into<Value>) -> Value {
    json!({"type": "integer", "minimum": least.into(), "maximum": most.into()})
}

pub fn number() -> Value {
    json!({"type": "number"})
}

pub fn non_negative() -> Value {
    with(number(), "minimum", 0)
}

pub fn between(least: f64, most: f64) -> Value {
    json!({"type": "number", "minimum": least, "maximum": most})
}

pub fn positive() -> Value {
    with(number(), "exclusiveMinimum", 0)
}

pub fn positive_up_to(most: f32) -> Value {
    with(positive(), "maximum", most)
}

pub fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

pub fn non_empty(items: Value) -> Value {
    with(list(items), "minItems", 1)
}

pub fn counted(items: Value, least: usize, most: usize) -> Value {
    with(with(list(items), "minItems", least), "maxItems", most)
}

pub fn set(items: Value) -> Value {
    with(list(items), "uniqueItems", true)
}

pub fn pair(items: Value) -> Value {
    counted(items, 2, 2)
}

pub fn vec3() -> Value {
    counted(number(), 3, 3)
}

/// The keys that place an entity or a part.
pub fn placement() -> [Key; 3] {
    let factor = with(number(), "not", json!({"const": 0}));
    [
        optional(
            "position",
            vec3(),
            "In metres, relative to the parent. +Y is up and -Z forward.",
        )
        .or([0; 3]),
        optional(
            "rotation_deg",
            vec3(),
            "Degrees about X, Y and Z. It turns about Z, then X, then Y.",
        )
        .or([0; 3]),
        optional("scale", counted(factor, 3, 3), "A negative factor mirrors.").or([1; 3]),
    ]
}
