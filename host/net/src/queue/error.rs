//! What can go wrong with a queue.

use std::fmt::Display;

use vitrine_host::Hash;
use vitrine_host::format::{escape, quote};

/// Why a queue could not be used, or a job not done. No message holds a secret.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum QueueError {
    /// The queue's name cannot be part of a subject.
    #[error("{} cannot name a queue; use 1 to 32 of a-z, 0-9, - and _", quote(.0))]
    Name(String),
    /// The address is not shown, as it may hold a password.
    #[error(
        "a server's address must be nats://HOST:PORT or tls://HOST:PORT, with no credentials in it"
    )]
    Address,
    /// The text of a credentials file lacks its JWT or its seed.
    #[error("the credentials file does not hold a user's JWT and seed")]
    CredentialsFile,
    /// The server does not accept the credentials.
    #[error("{0} refused the credentials; check the token, password or key")]
    Refused(String),
    /// The server was not reached, or did not do as asked. A later try may work.
    #[error("cannot {action}: {}", escape(.why))]
    Server {
        /// What was tried.
        action: String,
        /// The client's account of it.
        why: String,
    },
    /// The object store lacks something that a job names.
    #[error("the {0} {1} is not in the object store; submit the job again")]
    Missing(&'static str, Hash),
    /// An object is not what its name says.
    #[error("the stored {0} {1} does not have that hash; submit the job again")]
    Damaged(&'static str, Hash),
    /// Something is past its limit, in bytes.
    #[error("the {0} is larger than {1} bytes")]
    TooLarge(&'static str, u64),
    /// A message, a game or a rules file cannot be used.
    #[error("the {0} cannot be used: {shown}", shown = escape(.1))]
    Unusable(&'static str, String),
    /// Loading the game, or replaying the recording, passed the worker's deadline.
    #[error("system: {0}")]
    Overdue(String),
    /// The system refused a thread or a signal handler, or a thread panicked.
    #[error("this process failed: {}", escape(.0))]
    Process(String),
}

pub(super) type Result<T> = std::result::Result<T, QueueError>;

/// Makes a [`QueueError::Server`], for `map_err`.
pub(super) fn cannot<E: Display>(action: &str) -> impl Fn(E) -> QueueError {
    move |error| QueueError::Server {
        action: action.into(),
        why: error.to_string(),
    }
}

pub(super) fn process(error: impl Display) -> QueueError {
    QueueError::Process(error.to_string())
}
