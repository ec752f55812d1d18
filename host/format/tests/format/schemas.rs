//! The schemas against the readers.
//!
//! `every_field.json` holds good files that use every field. Each value in them is replaced with
//! what its schema allows and forbids, and the reader must agree.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use vitrine_format::*;

/// Keys that readers know only so as to say that they are not supported.
const UNSUPPORTED: [&str; 6] = ["default_world", "map", "world", "at", "edge", "autotile"];
const STRANGE: &str = "zzzzzzzz";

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
        _ => panic!("no reader for {kind}"),
    };
    errors.unwrap_or_default().errors
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn words(list: &Value) -> BTreeSet<&str> {
    items(list).filter_map(Value::as_str).collect()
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

    /// The names that the reader lists after `intro` when it meets `other`.
    fn listed(&self, other: &Value, intro: &str) -> BTreeSet<String> {
        let messages = self.with(other);
        let list = messages
            .iter()
            .find_map(|msg| Some(msg.split_once(intro)?.1));
        let names = list
            .unwrap_or_default()
            .split(", ")
            .filter(|name| !name.starts_with("not "));
        names.map(str::to_owned).collect()
    }

    fn agree(&self, what: &str, holds: bool) {
        assert!(
            holds,
            "the {} schema and reader differ at {:?} on {what}",
            self.kind, self.pointer
        );
    }

    fn check(&self, schema: &Value, at: &str, seen: &mut BTreeSet<String>) {
        seen.insert(at.to_owned());
        let value = self.value();
        if let Some(variants) = schema["oneOf"].as_array() {
            let key = ["shape", "type"]
                .into_iter()
                .find(|key| value.get(key).is_some());
            let index = match key {
                Some(key) => {
                    let tags: Value = variants
                        .iter()
                        .map(|v| v["properties"][key]["const"].clone())
                        .collect();
                    self.child(key).check_choices(&tags);
                    items(&tags).position(|tag| *tag == value[key]).unwrap()
                }
                None => usize::from(value.is_object()),
            };
            return self.check(&variants[index], &format!("{at}/{index}"), seen);
        }
        match schema["type"].as_str() {
            Some("object") => {
                self.check_keys(schema);
                for key in value.as_object().unwrap().keys() {
                    let (inner, step) = match schema["properties"].get(key) {
                        Some(inner) => (inner, key.as_str()),
                        None => (&schema["additionalProperties"], "*"),
                    };
                    self.child(key).check(inner, &format!("{at}/{step}"), seen);
                }
            }
            Some("array") => {
                self.check_length(schema);
                for index in 0..items(value).count() {
                    self.child(index)
                        .check(&schema["items"], &format!("{at}/*"), seen);
                }
            }
            Some("integer" | "number") => self.check_range(schema),
            Some("boolean") => self.agree("the type", value.is_boolean()),
            Some(_) if schema["enum"].is_array() => self.check_choices(&schema["enum"]),
            Some(_) => self.agree("the type", value.is_string()),
            None => {}
        }
    }

    fn check_keys(&self, schema: &Value) {
        let Some(properties) = schema["properties"].as_object() else {
            return;
        };
        let described = properties
            .values()
            .all(|key| key["description"].is_string());
        self.agree("descriptions", described);
        if schema["additionalProperties"] == false {
            let mut other = self.value().clone();
            other[STRANGE] = 0.into();
            let mut known = self.listed(&other, "the fields here are ");
            known.retain(|key| !UNSUPPORTED.contains(&key.as_str()));
            self.agree("the keys", known == properties.keys().cloned().collect());
        }
        for key in words(&schema["required"]) {
            let mut other = self.value().clone();
            other[key] = Value::Null;
            self.agree(key, !self.with(&other).is_empty());
        }
    }

    fn check_choices(&self, choices: &Value) {
        let known = self.listed(&STRANGE.into(), "must be one of ");
        self.agree("the choices", known.iter().eq(words(choices)));
    }

    fn check_length(&self, schema: &Value) {
        // Distinct where that is easy, for lists that refuse repeats.
        let item = |index| match schema["uniqueItems"] == true {
            true => json!(format!("n{index}")),
            false => self.value()[0].clone(),
        };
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
            _ => json!(bound.as_f64().unwrap() + f64::from(by) / 64.0),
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

/// Every place in a schema, spelled as `Probe::check` spells it.
fn places(schema: &Value, at: String, all: &mut BTreeSet<String>) {
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        if key != "veduta" && key != "$schema" {
            places(inner, format!("{at}/{key}"), all);
        }
    }
    for (index, inner) in items(&schema["oneOf"]).enumerate() {
        places(inner, format!("{at}/{index}"), all);
    }
    for inner in [&schema["items"], &schema["additionalProperties"]] {
        if inner.is_object() {
            places(inner, format!("{at}/*"), all);
        }
    }
    all.insert(at);
}

#[test]
fn readers_and_schemas_have_the_same_keys_choices_and_ranges() {
    let files: Vec<(String, Value)> =
        serde_json::from_str(include_str!("every_field.json")).unwrap();
    assert_eq!(schemas().count(), 8);
    for (kind, text) in schemas() {
        let schema: Value = serde_json::from_str(&text).unwrap();
        let (mut seen, mut all) = (BTreeSet::new(), BTreeSet::new());
        for (_, file) in files.iter().filter(|(name, _)| name == kind) {
            assert_eq!(errors(kind, file), []);
            Probe {
                kind,
                file,
                pointer: String::new(),
            }
            .check(&schema, "", &mut seen);
        }
        places(&schema, String::new(), &mut all);
        assert_eq!(
            seen, all,
            "every_field.json must use the whole {kind} schema"
        );
    }
}
