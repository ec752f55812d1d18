//! `vitrine serve`: an arcade.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, value_parser};
use vitrine_server::{PublicUrl, Settings, WebHost};

use crate::engine_args::JudgeArgs;
use crate::error::{Error, Result};
use crate::game_args::has_manifest;
use crate::output::{self, Status};
use crate::run_args::cores;
use crate::server_args::ServerArgs;
use crate::{secrets, shipping};

/// The hidden command of a server's child processes.
pub const HELPER: &str = "serve-helper";
const DATA_FOLDER: &str = "arcade-data";

#[derive(Args)]
#[command(mut_arg("server", |it| it.required(false)))]
#[command(after_help = "Examples:
  vitrine serve games
  vitrine serve games --url https://arcade.example.com --proxy 127.0.0.1
  vitrine serve --rooms-only --data rooms --url https://rooms.example.com --server nats://10.0.0.5:4222")]
pub struct Serve {
    /// A folder of NAME.wasm files; NAME.rules.json beside one gives it a board
    #[arg(required_unless_present = "rooms_only")]
    games: Option<PathBuf>,
    /// Where to listen; 0.0.0.0:8488 lets other machines in
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8488", value_parser = address)]
    listen: SocketAddr,
    /// Where to keep players, runs and results [default: GAMES/arcade-data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The address that players use, if a proxy stands in front
    #[arg(long, value_name = "URL")]
    url: Option<PublicUrl>,
    /// Believe the X-Forwarded-For of the proxy at this address; repeat it for each
    #[arg(long, value_name = "IP")]
    proxy: Vec<IpAddr>,
    /// Let each address do this many times as much, as for a school or a backend
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    rate: u32,
    /// The most rooms at once in this process
    #[arg(long, value_name = "N", default_value_t = 500)]
    rooms: u16,
    /// The most memory for the runs of all those rooms
    #[arg(long, value_name = "MIB", default_value_t = 2048, value_parser = value_parser!(u32).range(1..))]
    room_memory: u32,
    /// The most that the database may grow to
    #[arg(long, value_name = "MIB", default_value_t = 16384, value_parser = value_parser!(u32).range(1..))]
    data_size: u32,
    /// How many runs to replay at once, without --server [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    judge: JudgeArgs,
    /// Only hold rooms, for the arcade on the same --server and --queue
    #[arg(long, conflicts_with = "games", requires_all = ["server", "url", "data"])]
    rooms_only: bool,
    #[command(flatten)]
    server: ServerArgs,
}

impl Serve {
    pub fn run(self) -> Result {
        shipping::web_host()?;
        if let Some(project) = self.games.as_deref().filter(|it| has_manifest(it)) {
            let why = "this is a project, and not a folder of games; make one with `vitrine build --out games/NAME.wasm`";
            return Err(Error::new(why).about(project));
        }
        let usual_data = || self.games.clone().unwrap_or_default().join(DATA_FOLDER);
        vitrine_server::serve(Settings {
            data: self.data.unwrap_or_else(usual_data),
            games: self.games,
            listen: self.listen,
            url: self.url,
            proxies: self.proxy.iter().map(IpAddr::to_canonical).collect(),
            owner_token: secrets::from(None, "VITRINE_OWNER_TOKEN")?,
            rate: self.rate,
            rooms: self.rooms.into(),
            room_bytes: u64::from(self.room_memory) << 20,
            data_bytes: u64::from(self.data_size) << 20,
            jobs: self.jobs.map_or_else(cores, usize::from),
            deadline: self.judge.deadline(),
            options: self.judge.engine.options()?,
            helper: (own_program()?, HELPER),
            queue: self.server.connection_if_any()?,
            web: WebHost {
                script: vitrine_web_bundle::SCRIPT,
                wasm: vitrine_web_bundle::HOST,
            },
            log: Arc::new(output::note),
        })?;
        Ok(Status::Success)
    }
}

pub fn address(text: &str) -> std::result::Result<SocketAddr, &'static str> {
    text.parse()
        .map_err(|_| "give an IP address and a port, such as 127.0.0.1:8488 or [::]:8488")
}

/// On Linux it stays this very program, even once an update has replaced its file.
fn own_program() -> Result<PathBuf> {
    if cfg!(target_os = "linux") {
        return Ok("/proc/self/exe".into());
    }
    std::env::current_exe().map_err(Error::new)
}

pub fn help() -> Result {
    let only = |why| Error::new(format!("only `vitrine serve` starts this: {why}"));
    vitrine_server::helper::run()
        .map(|()| Status::Success)
        .map_err(only)
}
