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
    /// None for a console that another program reads, whose settings are that program's.
    settings: Option<libc::termios>,
    /// Only a virtual console has one.
    mode: Option<c_int>,
}

/// The places in [`FOUND`] of the process's own terminal, and of the console in front.
const OWN: usize = 0;
const FRONT: usize = 1;

static IS_TAKEN: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
/// Null, or a value that is never freed, since a signal's handler may be reading it.
static FOUND: [AtomicPtr<Found>; 2] = [const { AtomicPtr::new(null_mut()) }; 2];

/// While it lives the terminal does not echo and, if it is a virtual console, draws no text.
///
/// The terminal is restored by a drop, a panic of the thread that took it, `process::exit` and a fatal signal other than
/// `SIGKILL`. What was typed meanwhile is thrown away, so that no shell runs it.
#[must_use = "dropping it gives the terminal back"]
pub struct Terminal {
    _file: File,
    place: usize,
    is_console: bool,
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
        Self::take_as(path, OWN)
    }

    /// Keeps the virtual console that is in front from drawing, for a player that has no terminal
    /// or a remote one.
    ///
    /// # Errors
    /// If there is none, or the process may not open it.
    pub fn take_front() -> Result<Self, ConsoleError> {
        Self::take_as(Path::new("/dev/tty0"), FRONT)
    }

    /// Whether it is a virtual console.
    pub fn is_console(&self) -> bool {
        self.is_console
    }

    fn take_as(path: &Path, place: usize) -> Result<Self, ConsoleError> {
        let advice =
            "start from the panel's own terminal or as root, or its text may show over the game";
        let refused = ConsoleError::device(path, advice);
        let mut options = File::options();
        options
            .read(place == OWN)
            .write(true)
            .custom_flags(libc::O_NOCTTY);
        let file = options.open(path).map_err(refused)?;
        let descriptor = file.as_raw_fd();
        let settings = (place == OWN).then(|| settings_of(descriptor));
        let (settings, mode) = (settings.transpose().map_err(refused)?, mode_of(descriptor));
        if IS_TAKEN[place].swap(true, SeqCst) {
            return Err(ConsoleError::TerminalTaken);
        }
        let terminal = Self {
            _file: file,
            place,
            is_console: mode.is_some(),
        };
        restore_at_any_end();
        FOUND[place].store(
            Box::into_raw(Box::new(Found {
                descriptor,
                settings,
                mode,
            })),
            SeqCst,
        );

        if let Some(mut quiet) = settings {
            quiet.c_lflag &= !(libc::ECHO | libc::ECHONL | libc::ICANON);
            // S and Z are buttons; with Ctrl, on the way to Home, they would freeze the game.
            quiet.c_iflag &= !libc::IXON;
            quiet.c_cc[libc::VSUSP] = libc::_POSIX_VDISABLE;
            // SAFETY: the call only reads the settings.
            check(unsafe { libc::tcsetattr(descriptor, libc::TCSANOW, &quiet) })
                .map_err(refused)?;
        }
        if terminal.is_console {
            // SAFETY: the request takes an integer.
            check(unsafe { libc::ioctl(descriptor, KDSETMODE, KD_GRAPHICS) }).map_err(refused)?;
        }
        Ok(terminal)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore_one(self.place);
        IS_TAKEN[self.place].store(false, SeqCst);
    }
}

fn settings_of(descriptor: RawFd) -> std::io::Result<libc::termios> {
    // SAFETY: zeros are a valid `termios`, and each call writes only to the value it is given.
    unsafe {
        let mut settings = std::mem::zeroed();
        check(libc::tcgetattr(descriptor, &mut settings))?;
        // Changing the settings from the background would stop the process.
        let foreground = libc::tcgetpgrp(descriptor);
        if foreground > 0 && foreground != libc::getpgrp() {
            return Err(std::io::Error::other("the player is in the background"));
        }
        Ok(settings)
    }
}

fn mode_of(descriptor: RawFd) -> Option<c_int> {
    let mut mode: c_int = 0;
    // SAFETY: the request writes one integer.
    (unsafe { libc::ioctl(descriptor, KDGETMODE, &raw mut mode) } == 0).then_some(mode)
}

fn restore_at_any_end() {
    static ARRANGED: Once = Once::new();
    ARRANGED.call_once(|| {
        signals::catch_all();
        // SAFETY: `restore` may be called at any time.
        unsafe { libc::atexit(restore) };
        // First, so that the panic's message can be read. Play outlives another thread's panic.
        let owner = std::thread::current().id();
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if std::thread::current().id() == owner {
                restore();
            }
            report(panic);
        }));
    });
}

/// Gives back whatever is taken. A signal's handler may call this.
pub(super) extern "C" fn restore() {
    restore_one(OWN);
    restore_one(FRONT);
}

fn restore_one(place: usize) {
    // SAFETY: the pointer is null or never freed, and the calls only read what they are given.
    unsafe {
        let Some(found) = FOUND[place].swap(null_mut(), SeqCst).as_ref() else {
            return;
        };
        if let Some(mode) = found.mode {
            libc::ioctl(found.descriptor, KDSETMODE, mode as c_ulong);
        }
        libc::tcflush(found.descriptor, libc::TCIFLUSH);
        if let Some(settings) = &found.settings {
            libc::tcsetattr(found.descriptor, libc::TCSANOW, settings);
        }
    }
}
