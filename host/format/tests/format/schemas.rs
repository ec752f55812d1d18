//! The schemas against the readers.
//!
//! Both come from one table, but a custom type states its bounds twice, and code may narrow a row.
//! So each number and list in `good_files.json` is moved to its schema's bounds and past them, and
//! the reader must agree.

use serde_json::{Value, json};
use vitrine_format::*;

fn errors(kind: &str, file: &Value) -> Vec<FileError> {
    let text = file.to_string();
    let bytes = text.as_bytes();
    let errors = match kind {
        "project" => Manifest::parse("a", bytes).err(),
        "scene" => Scene::parse("a", bytes).err(),
        "scenario" => Scenario::parse("a", bytes).err(),
        "inputs" => InputScript::parse("a", bytes).err(),
        "model" => Model::parse("a", bytes).err(),
        "material" => Material::parse("a", bytes).err(),
        "texture" => Texture::parse("a", bytes).err(),
        "prefab" => Prefab::parse("a", bytes).err(),
        "map" => TileMap::parse("a", bytes).err(),
        "world" => StreamedWorld::parse("a", bytes).err(),
        "particles" => Particles::parse("a", bytes).err(),
        _ => panic!("no reader for {kind}"),
    };
    errors.unwrap_or_default().errors
}

/// One value of a good file.
struct Probe<'a> {
    kind: &'a str,
    file: &'a Value,
    pointer: String,
}

impl Probe<'_> {
    fn value(&self) -> &Value {
        self.file.pointer(&self.pointer).unwrap()
    }

    fn child(&self, step: impl std::fmt::Display) -> Self {
        Self {
            pointer: format!("{}/{step}", self.pointer),
            ..*self
        }
    }

    /// The reader's messages once the value is `other`.
    fn with(&self, other: &Value) -> Vec<String> {
        let mut file = self.file.clone();
        *file.pointer_mut(&self.pointer).unwrap() = other.clone();
        errors(self.kind, &file)
            .into_iter()
            .map(|error| error.msg)
            .collect()
    }

    /// Whether `other` is wrong in itself, rather than beside another value.
    fn refuses(&self, other: &Value) -> bool {
        let signs = [
            "must be a",
            "must be from",
            "must be between",
            "must be greater",
            "must be 0",
            "must be the index",
            "needs at least",
        ];
        let own_path = |path: &str| {
            let steps = path.split(['.', '[', ']']).filter(|step| !step.is_empty());
            steps.eq(self.pointer.split('/').skip(1))
        };
        self.with(other)
            .iter()
            .filter_map(|msg| msg.split_once(": "))
            .any(|(path, why)| own_path(path) && signs.iter().any(|sign| why.starts_with(sign)))
    }

    fn agree(&self, what: &str, holds: bool) {
        assert!(
            holds,
            "the {} schema and reader differ at {:?} on {what}",
            self.kind, self.pointer
        );
    }

    fn check(&self, schema: &Value) {
        let value = self.value();
        self.agree("the key", schema.is_object());
        if let Some(variants) = schema["oneOf"].as_array() {
            let key = ["shape", "type"]
                .into_iter()
                .find(|key| value.get(key).is_some());
            let variant = match key {
                Some(key) => variants
                    .iter()
                    .find(|variant| variant["properties"][key]["const"] == value[key]),
                None => variants.get(usize::from(value.is_object())),
            };
            return self.check(variant.unwrap());
        }
        match schema["type"].as_str() {
            Some("object") => {
                for key in value.as_object().unwrap().keys() {
                    let inner = schema["properties"].get(key);
                    self.child(key)
                        .check(inner.unwrap_or(&schema["additionalProperties"]));
                }
            }
            Some("array") => {
                self.check_length(schema);
                for index in 0..value.as_array().unwrap().len() {
                    self.child(index).check(&schema["items"]);
                }
            }
            Some("integer") if schema["enum"].is_array() => {
                let mut choices = schema["enum"].as_array().unwrap().iter();
                self.agree(
                    "enum",
                    choices.all(|it| !self.refuses(it)) && self.refuses(&json!(1)),
                );
            }
            Some("integer" | "number") => self.check_range(schema),
            Some("boolean") => self.agree("the type", value.is_boolean()),
            Some(_) => self.agree("the type", value.is_string()),
            None => {}
        }
    }

    fn check_length(&self, schema: &Value) {
        // Distinct where that is easy, for lists that refuse repeats.
        let item = |index| {
            if schema["uniqueItems"] == true {
                json!(format!("n{index}"))
            } else {
                self.value()[0].clone()
            }
        };
        // A map's rows are as many as its size says.
        if self.pointer.ends_with("/rows") {
            return;
        }
        let list = |length| (0..length).map(item).collect::<Value>();
        if let Some(least) = schema["minItems"].as_u64() {
            self.agree(
                "minItems",
                self.refuses(&list(least - 1)) && !self.refuses(&list(least)),
            );
        }
        if let Some(most) = schema["maxItems"].as_u64() {
            self.agree(
                "maxItems",
                !self.with(&list(most + 1)).is_empty() && !self.refuses(&list(most)),
            );
        }
    }

    fn check_range(&self, schema: &Value) {
        let whole = schema["type"] == "integer";
        self.agree(
            "fractions",
            whole
                == self
                    .with(&json!(1.5))
                    .iter()
                    .any(|msg| msg.contains("whole") || msg.contains("index")),
        );
        let moved = |bound: &Value, by: i8| match bound.to_string().parse::<i128>() {
            Ok(bound) if whole => {
                serde_json::from_str(&(bound + i128::from(by)).to_string()).unwrap()
            }
            _ => {
                // Far enough that a large bound still moves as an f32.
                let bound = bound.as_f64().unwrap();
                json!(bound + f64::from(by) * (bound.abs() / 4096.0).max(1.0) / 64.0)
            }
        };
        for (closed, open, outwards) in [
            ("minimum", "exclusiveMinimum", -1),
            ("maximum", "exclusiveMaximum", 1),
        ] {
            let (inside, outside) = match (schema.get(closed), schema.get(open)) {
                (Some(bound), _) => (bound.clone(), moved(bound, outwards)),
                (_, Some(bound)) => (moved(bound, -outwards), bound.clone()),
                _ => {
                    self.agree(
                        closed,
                        whole || !self.refuses(&json!(f64::from(outwards) * 1e9)),
                    );
                    continue;
                }
            };
            // In a manifest, 0 selects the default.
            let is_default = self.kind == "project" && outside == 0;
            self.agree(
                closed,
                !self.refuses(&inside) && (is_default || self.refuses(&outside)),
            );
        }
    }
}

#[test]
fn readers_and_schemas_have_the_same_bounds() {
    let files: Vec<(String, Value)> =
        serde_json::from_str(include_str!("good_files.json")).unwrap();
    assert_eq!(schemas().count(), 11);
    for (kind, text) in schemas() {
        let schema: Value = serde_json::from_str(&text).unwrap();
        for (_, file) in files.iter().filter(|(name, _)| name == kind) {
            assert_eq!(errors(kind, file), []);
            let pointer = String::new();
            Probe {
                kind,
                file,
                pointer,
            }
            .check(&schema);
        }
    }
}
