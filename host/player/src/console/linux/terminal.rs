//! Keeps the terminal from drawing over the game, and gives it back however the process ends.
#![expect(unsafe_code, reason = "terminal modes are set by system calls")]

use std::fs::File;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::SeqCst};

use libc::{c_int, c_ulong};

use super::{check, signals};
use crate::console::ConsoleError;

const KDSETMODE: libc::Ioctl = 0x4b3a;
const KDGETMODE: libc::Ioctl = 0x4b3b;
const KD_GRAPHICS: c_ulong = 1;

/// The terminal as it was found.
struct Found {
    descriptor: RawFd,
    settings: libc::termios,
    /// Only a virtual console has one.
    mode: Option<c_int>,
}

static IS_TAKEN: AtomicBool = AtomicBool::new(false);
/// Null, or a value that is never freed, since a signal's handler may be reading it.
static FOUND: AtomicPtr<Found> = AtomicPtr::new(null_mut());

/// While it lives the terminal does not echo and, if it is a virtual console, draws no text.
///
/// The terminal is restored by a drop, a panic, `process::exit` and a fatal signal other than
/// `SIGKILL`. What was typed meanwhile is thrown away, so that no shell runs it.
#[must_use = "dropping it gives the terminal back"]
pub struct Terminal {
    _file: File,
}

impl Terminal {
    /// Takes the process's own terminal.
    ///
    /// # Errors
    /// If there is none, the process is in its background, or one is taken already.
    pub fn take() -> Result<Self, ConsoleError> {
        Self::take_at(Path::new("/dev/tty"))
    }

    /// As [`take`](Self::take), for the terminal at `path`.
    pub fn take_at(path: &Path) -> Result<Self, ConsoleError> {
        let advice = "start from the panel's own terminal, or its text may show over the game";
        let refused = ConsoleError::device(path, advice);
        let mut options = File::options();
        options.read(true).write(true).custom_flags(libc::O_NOCTTY);
        let file = options.open(path).map_err(refused)?;
        let descriptor = file.as_raw_fd();
        let found = inspect(descriptor).map_err(refused)?;
        if IS_TAKEN.swap(true, SeqCst) {
            return Err(ConsoleError::TerminalTaken);
        }
        let terminal = Self { _file: file };
        restore_at_any_end();

        let (mut quiet, is_console) = (found.settings, found.mode.is_some());
        FOUND.store(Box::into_raw(Box::new(found)), SeqCst);
        quiet.c_lflag &= !(libc::ECHO | libc::ECHONL | libc::ICANON);
        // S and Z are buttons; with Ctrl, on the way to Home, they would freeze the game.
        quiet.c_iflag &= !libc::IXON;
        quiet.c_cc[libc::VSUSP] = libc::_POSIX_VDISABLE;
        // SAFETY: the call only reads the settings.
        check(unsafe { libc::tcsetattr(descriptor, libc::TCSANOW, &quiet) }).map_err(refused)?;
        if is_console {
            // SAFETY: the request takes an integer.
            check(unsafe { libc::ioctl(descriptor, KDSETMODE, KD_GRAPHICS) }).map_err(refused)?;
        }
        Ok(terminal)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        IS_TAKEN.store(false, SeqCst);
    }
}

fn inspect(descriptor: RawFd) -> std::io::Result<Found> {
    // SAFETY: zeros are a valid `termios`, and each call writes only to the value it is given.
    unsafe {
        let mut settings = std::mem::zeroed();
        check(libc::tcgetattr(descriptor, &mut settings))?;
        // Changing the settings from the background would stop the process.
        let foreground = libc::tcgetpgrp(descriptor);
        if foreground > 0 && foreground != libc::getpgrp() {
            return Err(std::io::Error::other("the player is in the background"));
        }
        let mut mode: c_int = 0;
        let is_console = libc::ioctl(descriptor, KDGETMODE, &raw mut mode) == 0;
        Ok(Found {
            descriptor,
            settings,
            mode: is_console.then_some(mode),
        })
    }
}

fn restore_at_any_end() {
    static ARRANGED: Once = Once::new();
    ARRANGED.call_once(|| {
        signals::catch_all();
        // SAFETY: `restore` may be called at any time.
        unsafe { libc::atexit(restore) };
        // First, so that the panic's message can be read.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
    });
}

/// Gives the terminal back, if it is taken. A signal's handler may call this.
pub(super) extern "C" fn restore() {
    // SAFETY: the pointer is null or never freed, and the calls only read what they are given.
    unsafe {
        let Some(found) = FOUND.swap(null_mut(), SeqCst).as_ref() else {
            return;
        };
        if let Some(mode) = found.mode {
            libc::ioctl(found.descriptor, KDSETMODE, mode as c_ulong);
        }
        libc::tcflush(found.descriptor, libc::TCIFLUSH);
        libc::tcsetattr(found.descriptor, libc::TCSANOW, &found.settings);
    }
}
