//! `submit` and `worker`, as processes around a real `nats-server` that each test starts.
#![cfg(all(feature = "queue", unix))]

mod access;
mod fleet;
mod jobs;

use vitrine_testing::cli as support;
