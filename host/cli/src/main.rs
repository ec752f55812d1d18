//! The `vitrine` command: parses arguments, calls the library, prints.

mod caret;
mod commands;
mod error;
mod game_args;
mod machine;
mod output;
mod progress;
mod run_args;
mod scaffold;
mod server_args;
mod streaming;

use std::process::ExitCode;

use clap::Parser;

/// Runs games that are sandboxed WebAssembly components, the same everywhere, bit for bit.
///
/// Headless commands print one JSON report on stdout. Exit codes: 0 success, 1 error,
/// 2 bad command line, 3 a failing verdict.
#[derive(Parser)]
#[command(
    name = "vitrine",
    version,
    after_help = "Examples:
  vitrine new my-game && cd my-game && vitrine play --watch
  vitrine play game.wasm --record run.json
  vitrine simulate game.wasm --scenario run.json"
)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(status) => status.into(),
        Err(error) => error.print().into(),
    }
}
