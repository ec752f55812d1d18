//! A Linux machine without a desktop: its framebuffer, keyboards, terminal and signals.
//!
//! On other systems everything here compiles, and opening a device is an error.

mod framebuffer;
mod held_keys;
mod layout;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

use std::io;
use std::path::{Path, PathBuf};

use vitrine_host::format::escape;

pub use framebuffer::{Framebuffer, Presented};
pub use held_keys::HeldKeys;
pub use layout::{Channel, Layout, LayoutError};
#[cfg(target_os = "linux")]
pub(crate) use system::key_devices;
pub use system::{Keyboards, Terminal, signals};

/// A part of the console cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConsoleError {
    /// This is not Linux.
    #[error("the console needs Linux; play in a window")]
    Unsupported,
    /// The system refused.
    #[error("cannot use {}: {cause}; {advice}", escape(&path.to_string_lossy()))]
    Device {
        /// The device.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
        /// What to do about it.
        advice: &'static str,
    },
    /// A framebuffer's pixels are of a kind that cannot be drawn.
    #[error("cannot draw on {}: {cause}", escape(&path.to_string_lossy()))]
    Layout {
        /// The device.
        path: PathBuf,
        /// What is wrong with them.
        cause: LayoutError,
    },
    /// A [`Terminal`] exists already.
    #[error("the terminal is taken already")]
    TerminalTaken,
}

impl ConsoleError {
    fn device(path: &Path, advice: &'static str) -> impl Fn(io::Error) -> Self + Copy {
        move |cause| Self::Device {
            path: path.to_owned(),
            cause,
            advice,
        }
    }
}
