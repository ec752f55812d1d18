//! The console on a system that has none.

use std::convert::Infallible;
use std::fs::File;
use std::path::Path;

use super::{ConsoleError, Layout};
use crate::controls::ControlEvent;

pub(super) fn open_panel(_: &Path) -> Result<(File, Layout, u64), ConsoleError> {
    Err(ConsoleError::Unsupported)
}

/// Keyboards read without a window, which needs Linux.
pub struct Keyboards(Infallible);

impl Keyboards {
    /// Always fails.
    pub fn open() -> Result<Self, ConsoleError> {
        Err(ConsoleError::Unsupported)
    }

    /// Always fails.
    pub fn open_in(_: &Path) -> Result<Self, ConsoleError> {
        Self::open()
    }

    /// Cannot be reached.
    pub fn poll(&mut self, _: &mut Vec<ControlEvent>) {
        match self.0 {}
    }

    /// Cannot be reached.
    pub fn count(&self) -> usize {
        match self.0 {}
    }
}

/// A terminal in graphics mode, which needs Linux.
pub struct Terminal(());

impl Terminal {
    /// Always fails.
    pub fn take() -> Result<Self, ConsoleError> {
        Err(ConsoleError::Unsupported)
    }

    /// Always fails.
    pub fn take_at(_: &Path) -> Result<Self, ConsoleError> {
        Self::take()
    }

    /// Always fails.
    pub fn take_front() -> Result<Self, ConsoleError> {
        Self::take()
    }

    /// Always false.
    pub fn is_console(&self) -> bool {
        false
    }
}

/// Signals as requests to leave.
pub mod signals {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, LazyLock};

    use signal_hook::consts::{SIGINT, TERM_SIGNALS};
    use signal_hook::flag;

    #[cfg(unix)]
    const CLOSED: i32 = signal_hook::consts::SIGHUP;
    #[cfg(windows)]
    const CLOSED: i32 = signal_hook::consts::SIGBREAK;

    static LEAVE: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

    /// From now on Ctrl+C, a request to end and a closed terminal only set [`leave_requested`].
    /// Once that is set, Ctrl+C ends the process.
    pub fn listen() {
        // A signal that cannot be caught ends the process, as it always does.
        flag::register_conditional_default(SIGINT, LEAVE.clone()).ok();
        for &signal in TERM_SIGNALS.iter().chain(&[CLOSED]) {
            flag::register(signal, LEAVE.clone()).ok();
        }
    }

    /// Whether a signal has asked the player to leave.
    pub fn leave_requested() -> bool {
        LEAVE.load(SeqCst)
    }
}
