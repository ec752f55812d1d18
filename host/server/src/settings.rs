//! What the owner of a server chooses.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use axum::http::Uri;
use vitrine_host::{Hash, Options};
use vitrine_net::queue::Connection;

use crate::error::ServeError;

/// Takes a line for the owner. It is safe to print, and holds no secret.
pub type Log = Arc<dyn Fn(String) + Send + Sync>;

/// The files of the host for browsers.
#[derive(Clone, Copy)]
pub struct WebHost {
    /// `vitrine.js`.
    pub script: &'static str,
    /// `vitrine-host.wasm`.
    pub wasm: &'static [u8],
}

/// A server's settings.
pub struct Settings {
    /// The folder of games. Without one it only holds rooms, for the arcade on the same `queue`.
    pub games: Option<PathBuf>,
    /// Where it keeps what it must remember.
    pub data: PathBuf,
    /// Where it listens.
    pub listen: SocketAddr,
    /// Where players reach it, if that is another address.
    pub url: Option<PublicUrl>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpAddr>,
    /// The owner's token. Without one it is kept in `data`.
    pub owner_token: Option<String>,
    /// Multiplies what one address may do.
    pub rate: u32,
    /// The most rooms at once.
    pub rooms: usize,
    /// The most bytes that their runs may take together.
    pub room_bytes: u64,
    /// The most bytes in the database.
    pub data_bytes: u64,
    /// How many runs are replayed at once on this machine.
    pub jobs: usize,
    /// How long loading a game may take, and again each replay.
    pub deadline: Duration,
    /// How games are loaded.
    pub options: Options,
    /// A program that calls [`helper::run`](crate::helper::run) when it is given this argument.
    pub helper: (PathBuf, &'static str),
    /// The NATS server through which workers and other servers help.
    pub queue: Option<Connection>,
    /// What browsers play with.
    pub web: WebHost,
    /// Where it says what happens.
    pub log: Log,
}

impl Settings {
    /// Where its own copy of a game file lies.
    pub(crate) fn build_path(&self, hash: Hash) -> PathBuf {
        self.data.join("builds").join(format!("{hash}.wasm"))
    }
}

/// A server's address as players see it, such as `https://example.com`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl {
    origin: String,
    host: String,
}

impl FromStr for PublicUrl {
    type Err = ServeError;

    fn from_str(text: &str) -> Result<Self, ServeError> {
        let parse = || {
            let uri: Uri = text.to_lowercase().parse().ok()?;
            let scheme = uri
                .scheme_str()
                .filter(|it| matches!(*it, "http" | "https"))?;
            let authority = uri.authority()?.as_str();
            // It goes into a content security policy.
            let is_plain = |it: char| it.is_ascii_alphanumeric() || ".-:[]".contains(it);
            let is_bare = uri.path() == "/" && uri.query().is_none();
            (is_bare && authority.chars().all(is_plain)).then(|| Self {
                origin: format!("{scheme}://{authority}"),
                host: uri.host().unwrap_or_default().into(),
            })
        };
        parse().ok_or_else(|| ServeError::Url(text.into()))
    }
}

impl PublicUrl {
    pub(crate) fn origin(&self) -> &str {
        &self.origin
    }

    pub(crate) fn socket_origin(&self) -> String {
        self.origin.replacen("http", "ws", 1)
    }

    pub(crate) fn host(&self) -> &str {
        &self.host
    }
}
