//! The signals that ask a worker or a server to stop.

use std::io::Result;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlC, ctrl_c};

/// `SIGTERM` and `SIGINT`.
#[cfg(unix)]
pub struct Signals(Signal, Signal);

#[cfg(unix)]
impl Signals {
    /// Keeps them from ending the process.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn listen() -> Result<Self> {
        let terminate = signal(SignalKind::terminate())?;
        Ok(Self(terminate, signal(SignalKind::interrupt())?))
    }

    /// Waits for one.
    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}

/// Ctrl+C.
#[cfg(windows)]
pub struct Signals(CtrlC);

#[cfg(windows)]
impl Signals {
    /// Keeps them from ending the process.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn listen() -> Result<Self> {
        ctrl_c().map(Self)
    }

    /// Waits for one.
    pub async fn next(&mut self) {
        self.0.recv().await;
    }
}
