//! Reading and comparing the values in an entity's summary.

use serde_json::Value;
use vitrine_format::Operator;

use crate::{Entity, json::print, trace::Summary};

/// The value at `path` in the entity's summary, printed as the trace does and read back.
pub(crate) fn lookup(entity: Entity<'_>, state: &str, path: &str) -> Option<Value> {
    // The summary leaves these out while they are unset.
    match path {
        "frame" => return Some(entity.frame().into()),
        "anim" => return Some(entity.anim().unwrap_or_default().into()),
        "sprite" => return Some(entity.sprite().unwrap_or_default().into()),
        "anim_speed" if entity.properties().anim_speed == 1.0 => return Some(1.into()),
        "flip_x" => return Some(entity.sprite_style().flips[0].into()),
        "flip_y" => return Some(entity.sprite_style().flips[1].into()),
        _ => {}
    }
    let mut text = String::new();
    Summary::default().append(&mut text, entity, state);
    path.split('.').try_fold(
        serde_json::from_str(&text).ok()?,
        |value, segment| match value {
            Value::Object(mut members) => members.remove(segment),
            Value::Array(elements) => elements.into_iter().nth(match segment {
                "x" | "min" => 0,
                "y" | "max" => 1,
                "z" => 2,
                "w" => 3,
                _ => return None,
            }),
            _ => None,
        },
    )
}

/// Whether `actual op expected` holds; nothing if the types clash.
pub(crate) fn holds(actual: &Value, op: Operator, expected: &Value) -> Option<bool> {
    let order = || actual.as_f64()?.partial_cmp(&expected.as_f64()?);
    let alike = std::mem::discriminant(actual) == std::mem::discriminant(expected);
    match (op, actual) {
        (Operator::Equal, _) => alike.then(|| equal(actual, expected)),
        (Operator::NotEqual, _) => alike.then(|| !equal(actual, expected)),
        (Operator::Less, _) => Some(order()?.is_lt()),
        (Operator::LessOrEqual, _) => Some(order()?.is_le()),
        (Operator::Greater, _) => Some(order()?.is_gt()),
        (Operator::GreaterOrEqual, _) => Some(order()?.is_ge()),
        (Operator::Contains, Value::Array(list)) => {
            Some(list.iter().any(|one| equal(one, expected)))
        }
        (Operator::Contains, _) => Some(actual.as_str()?.contains(expected.as_str()?)),
    }
}

/// Numbers compare as f64, in lists too, so -0 equals 0.
fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equal(a, b))
        }
        _ => a == b,
    }
}

/// A value for a message, with numbers as the trace has them.
pub(crate) fn shown(value: &Value) -> String {
    match value {
        Value::Array(list) => format!("[{}]", list.iter().map(shown).collect::<Vec<_>>().join(",")),
        Value::Number(number) if number.is_f64() => {
            let mut text = String::new();
            print::float(&mut text, number.as_f64().unwrap_or_default());
            text
        }
        _ => value.to_string(),
    }
}
