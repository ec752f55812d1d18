//! Numbers as people say them.

use serde_json::Value;

use crate::store::columns::now;

/// Such as `1 player` or `3 players`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Such as `2:05`.
pub fn length(seconds: f64) -> String {
    let whole = seconds as u64;
    format!("{}:{:02}", whole / 60, whole % 60)
}

/// `time` is in milliseconds since 1970.
pub fn ago(time: i64) -> String {
    match (now() - time).max(0).unsigned_abs() / 60_000 {
        0 => "just now".into(),
        minutes @ 1..60 => counted(minutes, "minute") + " ago",
        minutes @ 60..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}

/// A text without its quotes, and a whole number without its `.0`.
pub fn value(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string().trim_end_matches(".0").into(),
        other => other.to_string(),
    }
}
