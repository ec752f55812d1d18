//! Matches in one process, on a clock and a network of the tests' own.

mod controls;
mod endings;
mod network;
mod packets;
mod playing;
mod room;

use vitrine_testing::games as support;
