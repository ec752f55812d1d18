//! The arguments that name a queue on a NATS server, and the credentials for it.

use std::path::PathBuf;

use clap::Args;
use vitrine_net::queue::{Connection, Credentials};

use crate::error::{Error, Result};
use crate::secrets;

#[derive(Args)]
#[command(next_help_heading = "Server")]
pub struct ServerArgs {
    /// nats://HOST:PORT or tls://HOST:PORT; repeat it for each server of a cluster
    #[arg(long, required = true, value_name = "URL")]
    server: Vec<String>,
    /// The queue's name
    #[arg(long, value_name = "NAME", default_value = "default")]
    queue: String,
    /// A NATS .creds file
    #[arg(long, value_name = "FILE", group = "credentials")]
    creds: Option<PathBuf>,
    /// A file with an NKey seed
    #[arg(long, value_name = "FILE", group = "credentials")]
    nkey_file: Option<PathBuf>,
    /// A file with a token; or set VITRINE_NATS_TOKEN
    #[arg(long, value_name = "FILE", group = "credentials")]
    token_file: Option<PathBuf>,
    /// A user, whose password is in --password-file or VITRINE_NATS_PASSWORD
    #[arg(long, value_name = "NAME", group = "credentials")]
    user: Option<String>,
    /// A file with the user's password
    #[arg(long, value_name = "FILE", requires = "user")]
    password_file: Option<PathBuf>,
    /// Require TLS, and trust the authorities in this PEM file
    #[arg(long, value_name = "FILE")]
    tls_ca: Option<PathBuf>,
    /// Require TLS, and show this PEM certificate
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// That certificate's key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
}

impl ServerArgs {
    /// For a command that works without a server too.
    #[cfg(feature = "serve")]
    pub fn connection_if_any(self) -> Result<Option<Connection>> {
        (!self.server.is_empty())
            .then(|| self.connection())
            .transpose()
    }

    pub fn connection(self) -> Result<Connection> {
        // The client's own error for a missing file does not name it.
        let pem_files = [&self.tls_ca, &self.tls_cert, &self.tls_key];
        for path in pem_files.into_iter().flatten() {
            std::fs::metadata(path).map_err(|error| Error::new(error).about(path))?;
        }
        Ok(Connection {
            credentials: self.credentials()?,
            servers: self.server,
            queue: self.queue,
            authorities: self.tls_ca,
            certificate: self.tls_cert.zip(self.tls_key),
        })
    }

    fn credentials(&self) -> Result<Credentials> {
        Ok(if let Some(path) = &self.creds {
            Credentials::File(secrets::read(path)? + "\n")
        } else if let Some(path) = &self.nkey_file {
            Credentials::Nkey(secrets::read(path)?)
        } else if let Some(path) = &self.token_file {
            Credentials::Token(secrets::read(path)?)
        } else if let Some(user) = &self.user {
            let password = secrets::from(self.password_file.as_deref(), "VITRINE_NATS_PASSWORD")?;
            let password = password.ok_or_else(|| {
                Error::usage("--user needs --password-file or VITRINE_NATS_PASSWORD")
            })?;
            Credentials::Password(user.clone(), password)
        } else {
            secrets::from(None, "VITRINE_NATS_TOKEN")?.map_or(Credentials::None, Credentials::Token)
        })
    }
}
