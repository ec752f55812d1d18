//! The arguments that name a queue on a NATS server, and the credentials for it.

use std::path::{Path, PathBuf};

use clap::Args;
use vitrine_format::read_file;
use vitrine_net::queue::{Connection, Credentials};

use crate::error::{Error, Result};

const LARGEST_SECRET: u64 = 64 << 10;

// No flag takes a secret itself, because other users can read a command line.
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
        let variable = |name| std::env::var(name).ok().filter(|text| !text.is_empty());
        Ok(if let Some(path) = &self.creds {
            Credentials::File(secret(path)? + "\n")
        } else if let Some(path) = &self.nkey_file {
            Credentials::Nkey(secret(path)?)
        } else if let Some(path) = &self.token_file {
            Credentials::Token(secret(path)?)
        } else if let Some(user) = &self.user {
            let password = match &self.password_file {
                Some(path) => secret(path)?,
                None => variable("VITRINE_NATS_PASSWORD").ok_or_else(|| {
                    Error::usage("--user needs --password-file or VITRINE_NATS_PASSWORD")
                })?,
            };
            Credentials::Password(user.clone(), password)
        } else {
            variable("VITRINE_NATS_TOKEN").map_or(Credentials::None, Credentials::Token)
        })
    }
}

/// A file's text, without the byte order mark and the last line ending that an editor adds.
fn secret(path: &Path) -> Result<String> {
    let bytes = read_file(path, LARGEST_SECRET)?;
    let text =
        vitrine_format::decode_text(&bytes).map_err(|error| Error::new(error).about(path))?;
    Ok(text.trim_end_matches(['\r', '\n']).to_owned())
}
