//! `serve`, `submit` and `worker`, as processes. A test that needs `nats-server` starts its own.
#![cfg(all(feature = "queue", unix))]

mod access;
#[cfg(all(feature = "serve", feature = "join", target_os = "linux"))]
mod arcade;
mod fleet;
mod jobs;

use vitrine_testing::cli as support;
