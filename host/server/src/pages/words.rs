//! Numbers as people say them.

use std::time::Duration;

use serde_json::Value;

use crate::store::columns::now;

/// Such as `2:05`.
pub fn length(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

/// `time` is in milliseconds since 1970.
pub fn ago(time: i64) -> String {
    vitrine_host::format::ago(Duration::from_millis((now() - time).max(0).unsigned_abs()))
}

/// A text without its quotes, and a whole number without its `.0`.
pub fn value(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}
