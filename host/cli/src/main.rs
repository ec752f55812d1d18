//! The `vitrine` command: parses arguments, calls the library, prints.

mod caret;
mod commands;
mod error;
mod game_args;
mod machine;
mod output;
mod outputs;
mod progress;
mod run_args;
mod scaffold;
#[cfg(feature = "queue")]
mod server_args;
mod streaming;
#[cfg(all(feature = "player", target_os = "linux"))]
mod udev;

use std::process::ExitCode;

use clap::Parser;

use output::Status;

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
    #[cfg(all(feature = "player", target_os = "linux"))]
    udev::do_without_if_absent();
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => arguments.command.run(),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // The help or the version, which clap would lose in silence.
        Err(text) => text
            .print()
            .map(|()| Status::Success)
            .map_err(output::unprinted),
    };
    outcome.unwrap_or_else(|error| error.print()).into()
}
