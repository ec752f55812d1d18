//! Matches in one process, on a clock and a network of the tests' own.

mod controls;
mod endings;
mod machines;
mod merging;
mod network;
mod packets;
mod playing;
mod rooms;
mod secrets;

use vitrine_testing::games as support;
