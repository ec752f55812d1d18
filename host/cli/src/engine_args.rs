//! The arguments that say how games are run.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use vitrine_format::{MAX_JSON_BYTES, read_file};
use vitrine_host::{Backend, Deadline, Limits, Options};

use crate::error::Result;
use crate::output;
use crate::run_args::seconds;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Engine {
    /// Compile to machine code
    #[default]
    Cranelift,
    /// Interpret portable bytecode
    Pulley,
}

#[derive(Args, Clone)]
pub struct EngineArgs {
    /// The wasm engine; both give the same results
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
    /// A JSON object with the limits to change; `describe` lists them all
    #[arg(long, value_name = "FILE")]
    pub limits: Option<PathBuf>,
}

impl EngineArgs {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        options.backend = match self.engine {
            Engine::Cranelift => Backend::Cranelift,
            Engine::Pulley => Backend::Pulley,
        };
        if let Some(path) = &self.limits {
            options.limits = Limits::parse(&output::path(path), &read_file(path, MAX_JSON_BYTES)?)?;
        }
        Ok(options)
    }
}

// For the commands that run strangers' games and recordings.
#[derive(Args)]
pub struct JudgeArgs {
    #[command(flatten)]
    pub engine: EngineArgs,
    /// Give up on loading a game, or on a recording, after this long [default: 60; 600 on pulley]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    deadline: Option<Duration>,
}

impl JudgeArgs {
    /// An interpreter needs ten times the default.
    pub fn deadline(&self) -> Duration {
        self.deadline.unwrap_or(match self.engine.engine {
            Engine::Cranelift => Deadline::DEFAULT,
            Engine::Pulley => 10 * Deadline::DEFAULT,
        })
    }
}
