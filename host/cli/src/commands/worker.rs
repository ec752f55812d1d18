//! `vitrine worker`: verifies the jobs of a queue.

use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use clap::{Args, value_parser};
use serde::Serialize;
use vitrine_net::queue::{self, Event};

use crate::engine_args::JudgeArgs;
use crate::error::{Error, Result};
use crate::output::{self, Status};
use crate::run_args::cores;
use crate::server_args::ServerArgs;

#[derive(Args)]
#[command(after_help = "Examples:
  vitrine worker --server nats://127.0.0.1:4222
  vitrine worker --server tls://queue.example.com:4222 --creds worker.creds --limits limits.json")]
pub struct Worker {
    /// How many jobs to run at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// How many loaded games to keep
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    games: u16,
    /// How long a worker of this queue may be silent before its jobs go to others
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = value_parser!(u64).range(2..=3600))]
    lease: u64,
    #[command(flatten)]
    judge: JudgeArgs,
    /// Answer /healthz and /metrics at this address, such as 127.0.0.1:9487
    #[cfg(feature = "serve")]
    #[arg(long, value_name = "ADDR", value_parser = super::serve::address)]
    listen: Option<std::net::SocketAddr>,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    event: Event,
    unix_ms: u64,
}

impl Worker {
    pub fn run(self) -> Result {
        let worker = queue::Worker {
            jobs: self.jobs.unwrap_or(cores().min(1024) as u16),
            games: self.games.into(),
            lease: Duration::from_secs(self.lease),
            deadline: self.judge.deadline(),
            options: self.judge.engine.options()?,
        };
        #[cfg(feature = "serve")]
        let monitor = self
            .listen
            .map(vitrine_server::Monitor::start)
            .transpose()?;
        #[cfg(feature = "serve")]
        monitor.iter().for_each(|it| {
            output::note(format_args!(
                "the metrics are at http://{}/metrics",
                it.address()
            ))
        });
        let unprinted = Arc::new(OnceLock::new());
        let lost = unprinted.clone();
        worker.run(&self.server.connection()?, move |event| {
            #[cfg(feature = "serve")]
            monitor.iter().for_each(|monitor| monitor.note(&event));
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            let unix_ms = now.as_millis() as u64;
            // A full disk under the log is no reason to drop the jobs in hand.
            let line = output::report(&Line { event, unix_ms });
            if let Err(error) = line {
                lost.get_or_init(|| error);
            }
        })?;
        unprinted
            .get()
            .map_or(Ok(Status::Success), |error| Err(Error::new(error.text())))
    }
}
