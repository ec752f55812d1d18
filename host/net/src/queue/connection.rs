//! Where a queue is, and how to be let in.

use std::path::PathBuf;

use async_nats::{Client, ConnectErrorKind, ConnectOptions, ServerAddr};
use tokio::runtime::{Builder, Runtime};

use super::error::{QueueError, Result, cannot, process};
use super::log::{Event, Log};

/// Who a client is. It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, Default)]
pub enum Credentials {
    /// The server asks for none, or takes the client's certificate.
    #[default]
    None,
    /// The text of a `.creds` file.
    File(String),
    /// An NKey seed.
    Nkey(String),
    /// A token.
    Token(String),
    /// A user and a password.
    Password(String, String),
}

/// The way to one queue.
#[derive(Clone)]
pub struct Connection {
    /// The only addresses that are ever tried: those that a cluster advertises are ignored.
    pub servers: Vec<String>,
    /// The queue's name, which keeps it apart from others on the same server.
    pub queue: String,
    /// Who this client is.
    pub credentials: Credentials,
    /// A PEM file of the authorities to trust. It makes TLS a requirement.
    pub authorities: Option<PathBuf>,
    /// PEM files of this client's certificate and key. They make TLS a requirement.
    pub certificate: Option<(PathBuf, PathBuf)>,
}

impl Connection {
    /// Fails if no server lets it in now. After that it reconnects for ever.
    pub(super) async fn open(&self, log: Log) -> Result<Client> {
        let is_plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        if !(1..=32).contains(&self.queue.len()) || !self.queue.bytes().all(is_plain) {
            return Err(QueueError::Name(self.queue.clone()));
        }
        let addresses: Option<Vec<_>> = self.servers.iter().map(|url| address(url)).collect();
        let addresses = addresses
            .filter(|addresses| !addresses.is_empty())
            .ok_or(QueueError::Address)?;
        let names: Vec<_> = addresses
            .iter()
            .map(|address| format!("{}:{}", address.host(), address.port()))
            .collect();
        let names = names.join(", ");

        let options = self.options()?.event_callback(move |event| {
            log(match event {
                async_nats::Event::Connected => Event::Connected,
                async_nats::Event::Disconnected => Event::Disconnected,
                other => Event::trouble(other),
            });
            async {}
        });
        let connected = options.connect(addresses).await;
        connected.map_err(|error| match error.kind() {
            ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
                QueueError::Refused(names)
            }
            _ => cannot(&format!("connect to {names}"))(error),
        })
    }

    fn options(&self) -> Result<ConnectOptions> {
        let options = ConnectOptions::new()
            .name("vitrine")
            .ignore_discovered_servers()
            .max_reconnects(None);
        let mut options = match self.credentials.clone() {
            Credentials::None => options,
            Credentials::File(text) => options
                .credentials(&text)
                .map_err(|_| QueueError::CredentialsFile)?,
            Credentials::Nkey(seed) => options.nkey(seed),
            Credentials::Token(token) => options.token(token),
            Credentials::Password(user, password) => options.user_and_password(user, password),
        };
        if let Some(path) = self.authorities.clone() {
            options = options.add_root_certificates(path).require_tls(true);
        }
        if let Some((certificate, key)) = self.certificate.clone() {
            options = options
                .add_client_certificate(certificate, key)
                .require_tls(true);
        }
        Ok(options)
    }
}

fn address(url: &str) -> Option<ServerAddr> {
    let address: ServerAddr = url.parse().ok()?;
    let is_usable = !url.contains('@') && !address.host().is_empty() && !address.is_websocket();
    is_usable.then_some(address)
}

/// One thread does all the talking; games run on the runtime's blocking threads.
pub(super) fn runtime(games_at_once: usize) -> Result<Runtime> {
    // Looking up a name and reading a certificate need a blocking thread too.
    Builder::new_current_thread()
        .max_blocking_threads(games_at_once + 4)
        .enable_all()
        .build()
        .map_err(process)
}
