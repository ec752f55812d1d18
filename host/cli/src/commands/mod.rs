//! One module for each subcommand.

mod bench;
mod build;
mod completions;
mod conformance;
mod deploy;
mod describe;
mod diff;
mod doctor;
mod fit;
mod fuzz;
mod inspect;
mod new;
#[cfg(feature = "player")]
mod play;
mod query;
mod render;
mod simulate;
mod snapshot;
#[cfg(feature = "queue")]
mod submit;
mod test;
mod verify;
#[cfg(feature = "queue")]
mod worker;

use clap::Subcommand;

use crate::error::Result;

// Only the chosen command's arguments are set up, which shortens every start.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Make a project with a small, playable game
    New(new::New),
    /// Compile a project and pack it, with its assets, as one .wasm
    Build(build::Build),
    /// Play a game in a window or on a console, or pick one from a folder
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
            Self::Render(command) => command.run(),
            Self::Query(command) => command.run(),
            Self::Inspect(command) => command.run(),
            Self::Describe(command) => command.run(),
            Self::Snapshot(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Deploy(command) => command.run(),
            Self::Doctor(command) => command.run(),
            Self::Conformance(command) => command.run(),
        }
    }
}
