//! Connections and requests, and the limits on both.

pub mod body;
pub mod guard;
pub mod listener;

use axum::http::{HeaderName, header};

/// For a file whose address holds its hash.
pub const FOR_EVER: (HeaderName, &str) =
    (header::CACHE_CONTROL, "public, max-age=31536000, immutable");
