//! One module for each subcommand.

mod bench;
mod build;
mod completions;
mod conformance;
mod deploy;
mod describe;
mod diff;
mod doctor;
mod export;
mod fit;
mod fuzz;
mod inspect;
mod new;
#[cfg(feature = "player")]
mod play;
mod query;
mod render;
#[cfg(feature = "serve")]
mod serve;
mod simulate;
mod snapshot;
#[cfg(feature = "queue")]
mod submit;
mod test;
mod verify;
#[cfg(feature = "queue")]
mod worker;

use clap::{Parser, Subcommand};

use crate::error::Result;
use crate::output::{self, Status};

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
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Has `run` carry out a command line, unless that is bad or asks for the help or the version.
pub fn parsed(line: clap::error::Result<Arguments>, run: impl FnOnce(Command) -> Result) -> Result {
    match line {
        Ok(arguments) => run(arguments.command),
        Err(usage) if usage.use_stderr() => usage.exit(),
        // The help or the version, which clap would lose in silence.
        Err(text) => text
            .print()
            .map(|()| Status::Success)
            .map_err(output::unprinted),
    }
}

// Only the chosen command's arguments are set up, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make a project with a small, playable game
    New(new::New),
    /// Compile a project and pack it, with its assets, as one .wasm
    Build(build::Build),
    /// Play a game in a window, on a console or in a browser, or pick one from a folder
    #[cfg(feature = "player")]
    Play(play::Play),
    /// Play a scenario or some ticks without a display, and write the trace
    Simulate(simulate::Simulate),
    /// Play all of a project's scenarios, and compare them with their pins
    Test(test::Test),
    /// Play at random to find a bug, and write a short scenario that shows it
    Fuzz(fuzz::Fuzz),
    /// Replay untrusted recordings, and check what they claim
    Verify(verify::Verify),
    /// Turn a folder of games into an arcade, with rooms and boards
    #[cfg(feature = "serve")]
    Serve(Box<serve::Serve>),
    /// What `serve` starts to run a game
    #[cfg(feature = "serve")]
    #[command(name = serve::HELPER, hide = true)]
    ServeHelper,
    /// Have workers verify recordings, through a queue on a NATS server
    #[cfg(feature = "queue")]
    Submit(submit::Submit),
    /// Verify the recordings in a queue on a NATS server
    #[cfg(feature = "queue")]
    Worker(worker::Worker),
    /// Take a picture of any tick, from any side
    Render(render::Render),
    /// Ask what is at a pixel of a picture, or how much each entity covers
    Query(query::Query),
    /// Picture a map, world, texture or model, with its counts and problems
    Inspect(inspect::Inspect),
    /// List a game's scenes, kinds, invariants and limits
    Describe(describe::Describe),
    /// Save a moment of a run to a file, or play on from one
    Snapshot(snapshot::Snapshot),
    /// Find the first tick, entity and field at which two traces part
    Diff(diff::Diff),
    /// Time each tick and its frame, without a trace
    Bench(bench::Bench),
    /// Find what one draw costs, from the player's perf lines
    Fit(fit::Fit),
    /// Make a page or an executable, for players who have no Vitrine
    Export(export::Export),
    /// Copy a game to a console's card
    Deploy(deploy::Deploy),
    /// Check this machine and, if one is given, a game
    Doctor(doctor::Doctor),
    /// Check this or another host against the conformance cases
    Conformance(conformance::Conformance),
    /// Print a script that completes vitrine's commands in a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::New(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Build(command) => command.run(),
            #[cfg(feature = "player")]
            Self::Play(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Fuzz(command) => command.run(),
            Self::Verify(command) => command.run(),
            #[cfg(feature = "queue")]
            Self::Submit(command) => command.run(),
            #[cfg(feature = "queue")]
            Self::Worker(command) => command.run(),
            #[cfg(feature = "serve")]
            Self::Serve(command) => command.run(),
            #[cfg(feature = "serve")]
            Self::ServeHelper => serve::help(),
            Self::Render(command) => command.run(),
            Self::Query(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Snapshot(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Deploy(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Conformance(command) => command.run(),
        }
    }
}
