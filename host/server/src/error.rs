//! Why a server does not start.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use vitrine_host::format::{DiskError, escape, quote};
use vitrine_net::queue::QueueError;

/// Why a server does not start. No message holds a secret.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// A public address has a path, or another scheme.
    #[error("{} is no server's address; write it as https://HOST or http://HOST:PORT", quote(.0))]
    Url(String),
    /// The address is taken, or is not this machine's.
    #[error("cannot listen on {0}: {1}; choose another address with --listen")]
    Listen(SocketAddr, std::io::Error),
    /// The games' folder cannot be read.
    #[error("cannot read the folder of games {}: {}; name a folder with .wasm files", shown(.0), .1)]
    Games(PathBuf, std::io::Error),
    /// The data folder cannot be written.
    #[error("cannot keep data in {}: {}; choose another folder with --data", shown(.0), .1)]
    Data(PathBuf, std::io::Error),
    /// Another server has the data folder.
    #[error("another server keeps its data in {}; stop it, or choose another folder with --data", shown(.0))]
    InUse(PathBuf),
    /// The database is damaged, or is another program's.
    #[error("cannot open the database {}: {}; restore it from a backup", shown(.0), .1)]
    Database(PathBuf, rusqlite::Error),
    /// A later Vitrine has written the database.
    #[error("the database {} has schema {}, which is newer than this server; update Vitrine", shown(.0), .1)]
    NewerSchema(PathBuf, u32),
    /// The file is a database of something else.
    #[error("{} is not an arcade's database; choose another folder with --data", shown(.0))]
    OtherDatabase(PathBuf),
    /// The owner's token could be guessed.
    #[error("the owner's token must be at least 16 printable ASCII characters, without spaces")]
    WeakToken,
    /// It has neither games nor the means to hold another server's rooms.
    #[error("a server without games holds rooms for another, and needs --server and --url")]
    Idle,
    /// A file of the data folder cannot be read or written.
    #[error(transparent)]
    Disk(#[from] DiskError),
    /// The NATS server does not let it in.
    #[error(transparent)]
    Queue(#[from] QueueError),
    /// The system refused a thread, a signal handler or a subscription.
    #[error("the server cannot start: {0}")]
    System(#[from] std::io::Error),
}

/// A path that is safe to print.
pub fn shown(path: &Path) -> String {
    escape(&path.to_string_lossy())
}
