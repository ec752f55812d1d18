//! `vitrine play`, under an X server of its own and against a file that stands in for a panel.
#![cfg(all(feature = "player", target_os = "linux"))]

#[cfg(feature = "lua")]
mod controls;
#[cfg(feature = "lua")]
mod ember;
mod exported;
mod panel;
mod window;
mod x_server;

use vitrine_testing::{cli as support, playing};
