//! A table as a whole: which keys its object may have, and that object's schema.

use serde_json::{Map, Value as Json, json};

use super::{
    key::{Absent, Key},
    keywords::{needing, with},
};
use crate::field::{Field, Object};

/// A key of any type.
pub(crate) trait Row {
    fn name(&self) -> &'static str;
    fn is_required(&self) -> bool;
    fn about(&self) -> &'static str;
    fn default_json(&self) -> Option<Json>;
    /// Anything but an object keeps the key out of the schema.
    fn type_schema(&self) -> Json;
}

pub(crate) type Rows = &'static [&'static dyn Row];

impl<T, A: Absent<T>> Row for Key<T, A> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn is_required(&self) -> bool {
        A::IS_ERROR
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn default_json(&self) -> Option<Json> {
        self.value_type.to_json(&self.absent.default_value()?)
    }

    fn type_schema(&self) -> Json {
        self.value_type.schema()
    }
}

/// The keys of one kind of object.
pub(crate) trait Table {
    const NAMES: &[&str];
    const ROWS: Rows;

    /// The object in `field`. Keys that the table lacks are reported.
    fn open<'a>(&self, field: Field<'a>) -> Option<Object<'a>> {
        field.object(Self::NAMES)
    }

    /// As [`open`](Self::open), for the root of a file tagged `tag`.
    fn open_file<'a>(&self, root: Field<'a>, tag: &str) -> Option<Object<'a>> {
        root.tagged_root(tag, Self::NAMES)
    }

    fn schema(&self) -> Json {
        object_schema(Self::ROWS)
    }

    fn file_schema(&self, tag: &str) -> Json {
        tagged(self.schema(), tag)
    }
}

/// The schema of an object with these keys and no others.
pub(crate) fn object_schema(rows: &[&dyn Row]) -> Json {
    let mut properties = Map::new();
    let mut required = Vec::new();
    for row in rows {
        let Json::Object(mut schema) = row.type_schema() else {
            continue;
        };
        schema.insert("description".into(), row.about().trim().into());
        if let Some(default) = row.default_json() {
            schema.insert("default".into(), default);
        }
        properties.insert(row.name().into(), schema.into());
        required.extend(row.is_required().then(|| row.name()));
    }
    json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
}

fn tagged(mut schema: Json, tag: &str) -> Json {
    let tag = |about| with(json!({"const": tag}), "description", about);
    let keys = &mut schema["properties"];
    keys["$schema"] = json!({"description": "For editors; Vitrine ignores it."});
    keys["vitrine"] = tag("The kind of file and its version.");
    keys["veduta"] = tag("Veduta's spelling of the tag.");
    needing(schema, &[&["vitrine"], &["veduta"]])
}
