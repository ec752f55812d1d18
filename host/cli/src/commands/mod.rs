//! One module for each subcommand.

mod build;
mod describe;
mod simulate;

use clap::Subcommand;

use crate::error::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Compile a project and pack it, with its assets, as one .wasm
    Build(build::Build),
    /// Play a scenario or some ticks without a display, and write the trace
    Simulate(simulate::Simulate),
    /// List a game's scenes, kinds, invariants and limits
    Describe(describe::Describe),
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::Build(command) => command.run(),
            Self::Simulate(command) => command.run(),
            Self::Describe(command) => command.run(),
        }
    }
}
