//! The values that an editor or a scene gives to a thing, for the game to read.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, ser::Error};
use serde_json::{Map, Value, json, value::RawValue};

use crate::{field::Field, table::Custom};

/// Whole numbers up to this are exact in an `f64`.
const MOST_WHOLE: f64 = (1u64 << 53) as f64;

pub(crate) const PROPS: Custom<Props> = Custom(
    |field| {
        check_size(field)?;
        let props = serde_json::from_str(field.source()).ok();
        props.or_else(|| field.fail("has a number or a character that is out of range"))
    },
    || json!({"type": "object"}),
);

/// Reading properties takes many times the memory of their text.
pub(crate) fn check_size(field: Field<'_>) -> Option<()> {
    field.any_object()?;
    if field.source().len() > Props::MAX_BYTES {
        return field.fail(format!(
            "takes more than the {} bytes allowed",
            Props::MAX_BYTES
        ));
    }
    Some(())
}

/// A JSON object as text: with sorted keys, no spaces and no point in a whole number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Props(Option<Arc<str>>);

impl Props {
    /// The most text that one thing's properties may take.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Its text.
    pub fn json(&self) -> &str {
        self.0.as_deref().unwrap_or("{}")
    }

    /// Whether it has no keys.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}

impl From<Map<String, Value>> for Props {
    fn from(members: Map<String, Value>) -> Self {
        if members.is_empty() {
            return Self(None);
        }
        let mut object = Value::Object(members);
        tidy(&mut object);
        Self(Some(object.to_string().into()))
    }
}

fn tidy(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.sort_keys();
            members.values_mut().for_each(tidy);
        }
        Value::Array(elements) => elements.iter_mut().for_each(tidy),
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap_or_default();
            if number.abs() <= MOST_WHOLE && number == number as i64 as f64 {
                *value = (number as i64).into();
            }
        }
        _ => {}
    }
}

impl<'de> Deserialize<'de> for Props {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Map::deserialize(from).map(Self::from)
    }
}

impl Serialize for Props {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let text: &RawValue = serde_json::from_str(self.json()).map_err(S::Error::custom)?;
        text.serialize(to)
    }
}
