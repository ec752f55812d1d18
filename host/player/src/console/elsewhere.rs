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
}

/// Signals as requests to leave, which needs Linux.
pub mod signals {
    use super::ConsoleError;

    /// Always fails.
    pub fn listen() -> Result<(), ConsoleError> {
        Err(ConsoleError::Unsupported)
    }

    /// Always false.
    pub fn leave_requested() -> bool {
        false
    }
}
