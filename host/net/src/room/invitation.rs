//! From a room's link to a place in it, through the server's HTTP API.

use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use rustls_native_certs::ErrorKind;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, Body};
use vitrine_format::{Hash, MAX_JSON_BYTES, escape, quote};

use super::socket::Socket;
use super::web_socket::WebSocket;

const PATIENCE: Duration = Duration::from_secs(30);
const LONGEST_DOWNLOAD: Duration = Duration::from_secs(1800);

/// A room's link, such as `https://example.com/r/K7M2QXB`. With `?watch` it takes no seat, and with
/// `#KEY` it returns to one.
#[derive(Clone)]
pub struct Invitation {
    origin: String,
    code: String,
    key: Option<String>,
    watches: bool,
}

/// Why a room cannot be joined.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JoinError {
    /// The text is no room's link.
    #[error("{} is no room's link; it looks like https://example.com/r/K7M2QXB", quote(.0))]
    Link(String),
    /// The server was not reached.
    #[error("cannot reach {origin}: {}; check the link and, for https, that this machine trusts the server's certificate", escape(.why))]
    Unreachable {
        /// Which.
        origin: String,
        /// The client's account of it.
        why: String,
    },
    /// The authorities that could vouch for a server cannot be read.
    #[error("the trusted certificates cannot be read: {}; check SSL_CERT_FILE", escape(.0))]
    Authorities(String),
    /// The server has said no, for this reason.
    #[error("the server says: {}", escape(.0))]
    Refused(String),
    /// The room's game has this hash, and the local one another.
    #[error("the room plays another game file, {0}; name no game, and it is downloaded")]
    OtherGame(Hash),
    /// The answer is not one of Vitrine's.
    #[error("the server's answer cannot be used: {}", escape(.0))]
    Answer(String),
}

/// A place in a room.
pub struct Place {
    /// The key to a seat, unless it is a watcher's.
    pub key: Option<String>,
    /// A scenario that begins as the match does.
    pub start: String,
    /// It reaches the room, once it is told to connect.
    pub socket: Box<dyn Socket + Send>,
}

#[derive(Deserialize)]
struct Room {
    game_hash: Hash,
    start: Box<RawValue>,
    socket: String,
    status: String,
}

#[derive(Deserialize)]
struct Seat {
    key: String,
}

#[derive(Deserialize)]
struct Refusal {
    error: String,
}

impl FromStr for Invitation {
    type Err = JoinError;

    fn from_str(text: &str) -> Result<Self, JoinError> {
        let (link, key) = text.trim().split_once('#').unwrap_or((text.trim(), ""));
        let parse = || {
            let uri: Uri = link.parse().ok()?;
            let scheme = uri
                .scheme_str()
                .filter(|it| matches!(*it, "http" | "https"))?;
            let code = uri.path().trim_end_matches('/').strip_prefix("/r/")?;
            let is_code = !code.is_empty() && code.bytes().all(|it| it.is_ascii_alphanumeric());
            Some(Self {
                origin: format!("{scheme}://{}", uri.authority()?),
                code: is_code.then(|| code.into())?,
                key: (!key.is_empty()).then(|| key.into()),
                watches: uri.query() == Some("watch"),
            })
        };
        parse().ok_or_else(|| JoinError::Link(link.into()))
    }
}

impl Invitation {
    /// Downloads the room's game, which may have `largest` bytes.
    ///
    /// # Errors
    /// If the server is not reached, has no such room, or sends another file.
    pub fn download_game(&self, largest: u64) -> Result<Vec<u8>, JoinError> {
        let hash = self.room()?.game_hash;
        let address = format!("{}/api/builds/{hash}/game.wasm", self.origin);
        let file = self.read(self.agent()?.get(address).call(), largest)?;
        if Hash::of(&file) != hash {
            return Err(JoinError::Answer(
                "the game arrived damaged; try again".into(),
            ));
        }
        Ok(file)
    }

    /// Takes a free seat, or else a watcher's place. `secret` is that of a player of the arcade.
    ///
    /// # Errors
    /// If the server is not reached, has no such room or player, or plays another `game`.
    pub fn enter(&self, game: Hash, secret: Option<&str>) -> Result<Place, JoinError> {
        let room = self.room()?;
        if room.game_hash != game {
            return Err(JoinError::OtherGame(room.game_hash));
        }
        let address = match room.socket.strip_prefix('/') {
            Some(path) => format!("{}/{path}", self.origin.replacen("http", "ws", 1)),
            None => room.socket,
        };
        let address = address.parse().map_err(|_| JoinError::Answer(address))?;
        let key = match &self.key {
            None if !self.watches => self.take_seat(secret)?,
            key => key.clone(),
        };
        Ok(Place {
            key,
            start: room.start.get().into(),
            socket: Box::new(WebSocket::new(address)),
        })
    }

    /// The link that returns to the seat with this key. It is safe to print.
    pub fn with_key(&self, key: &str) -> String {
        escape(&format!("{}/r/{}#{key}", self.origin, self.code))
    }

    /// Whether it returns to a seat.
    pub fn has_key(&self) -> bool {
        self.key.is_some()
    }

    fn room(&self) -> Result<Room, JoinError> {
        let address = format!("{}/api/rooms/{}", self.origin, self.code);
        let room: Room = self.read_json(self.agent()?.get(address).call())?;
        if room.status == "over" {
            return Err(JoinError::Refused(
                "the match is over; its link shows it in a browser".into(),
            ));
        }
        Ok(room)
    }

    fn take_seat(&self, secret: Option<&str>) -> Result<Option<String>, JoinError> {
        let address = format!("{}/api/rooms/{}/seats", self.origin, self.code);
        let mut request = self.agent()?.post(address);
        if let Some(secret) = secret {
            request = request.header("Authorization", format!("Bearer {secret}"));
        }
        match request.send_empty() {
            Ok(full) if full.status() == StatusCode::CONFLICT => Ok(None),
            answer => self.read_json(answer).map(|seat: Seat| Some(seat.key)),
        }
    }

    /// It trusts the system's authorities, and connects directly, as the WebSocket does.
    fn agent(&self) -> Result<Agent, JoinError> {
        let found = rustls_native_certs::load_native_certs();
        let authorities = found.certs;
        // One bad file among the system's does no harm, but the one that the user named matters.
        let named = std::env::var_os("SSL_CERT_FILE");
        let matters = |error: &&rustls_native_certs::Error| {
            authorities.is_empty()
                || matches!(&error.kind, ErrorKind::Io { path, .. } if Some(path.as_os_str()) == named.as_deref())
        };
        if self.origin.starts_with("https")
            && let Some(error) = found.errors.iter().find(matters)
        {
            return Err(JoinError::Authorities(error.to_string()));
        }
        let authorities = authorities
            .iter()
            .map(|der| Certificate::from_der(der).to_owned());
        #[allow(
            deprecated,
            reason = "the queue's TLS links ring already, for every system of ours"
        )]
        let provider = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(Arc::new(provider))
            .root_certs(authorities.into());
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(Some(PATIENCE))
            .timeout_recv_response(Some(PATIENCE))
            .timeout_global(Some(LONGEST_DOWNLOAD));
        Ok(config.build().into())
    }

    fn read_json<T: DeserializeOwned>(&self, answer: Answer) -> Result<T, JoinError> {
        let body = self.read(answer, MAX_JSON_BYTES)?;
        serde_json::from_slice(&body).map_err(|error| JoinError::Answer(error.to_string()))
    }

    fn read(&self, answer: Answer, largest: u64) -> Result<Vec<u8>, JoinError> {
        let unreachable = |error: ureq::Error| JoinError::Unreachable {
            origin: self.origin.clone(),
            why: error.to_string(),
        };
        let mut response = answer.map_err(unreachable)?;
        let body = response.body_mut().with_config().limit(largest);
        let body = body.read_to_vec().map_err(unreachable)?;
        if response.status().is_success() {
            return Ok(body);
        }
        let refusal = serde_json::from_slice(&body).map(|it: Refusal| it.error);
        Err(JoinError::Refused(
            refusal.unwrap_or_else(|_| response.status().to_string()),
        ))
    }
}

type Answer = Result<Response<Body>, ureq::Error>;
