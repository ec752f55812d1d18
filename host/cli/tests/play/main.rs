//! `vitrine play`, under an X server of its own and against a file that stands in for a panel.
#![cfg(all(feature = "player", target_os = "linux"))]

mod panel;
mod playing;
#[path = "../cli/support.rs"]
#[expect(dead_code, reason = "it serves the headless tests too")]
mod support;
mod window;
mod x_server;
