//! Matches in one process, on a clock and a network of the tests' own.

mod endings;
mod network;
mod packets;
mod playing;
mod room;
#[path = "../../../engine/tests/engine/support.rs"]
#[expect(dead_code, reason = "it serves the engine's tests too")]
mod support;
