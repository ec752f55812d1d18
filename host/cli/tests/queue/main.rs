//! `submit` and `worker`, as processes around a real `nats-server` that each test starts.
#![cfg(unix)]

mod access;
mod fleet;
mod jobs;
#[expect(dead_code, reason = "these tests use only a part of it")]
#[path = "../cli/support.rs"]
mod support;
