//! Amounts as people say them.

use std::time::Duration;

/// Such as `1 player` or `3 players`.
pub fn counted(count: u64, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// Such as `just now` or `2 hours ago`.
pub fn ago(time: Duration) -> String {
    match time.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ 1..60 => counted(minutes, "minute") + " ago",
        minutes @ 60..1440 => counted(minutes / 60, "hour") + " ago",
        minutes => counted(minutes / 1440, "day") + " ago",
    }
}
