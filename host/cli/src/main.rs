//! The `vitrine` command: parses arguments, calls the library, prints.

mod caret;
mod commands;
mod engine_args;
mod error;
#[cfg(feature = "player")]
mod exported;
mod game_args;
#[cfg(feature = "join")]
mod joining;
mod machine;
#[cfg(feature = "player")]
mod netplay_args;
mod output;
mod outputs;
mod progress;
mod run_args;
mod scaffold;
#[cfg(any(feature = "player", feature = "queue"))]
mod secrets;
#[cfg(feature = "queue")]
mod server_args;
mod shipping;
mod streaming;
#[cfg(all(feature = "player", target_os = "linux"))]
mod udev;
#[cfg(all(feature = "player", feature = "web"))]
mod web_server;
#[cfg(all(feature = "player", windows))]
mod windows_console;

use std::process::ExitCode;

use clap::Parser;

use commands::{Arguments, Command};

fn main() -> ExitCode {
    #[cfg(all(feature = "player", target_os = "linux"))]
    udev::do_without_if_absent();
    #[cfg(feature = "player")]
    if let Some(path) = exported::own_path() {
        return exported::run(&path).into();
    }
    let outcome = commands::parsed(Arguments::try_parse(), Command::run);
    outcome.unwrap_or_else(|error| error.print()).into()
}
