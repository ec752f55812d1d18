//! Turns signals into a request to leave, and restores the terminal before a fatal one.
#![expect(unsafe_code, reason = "signal handlers are set by a system call")]

use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use libc::{c_int, c_void, siginfo_t};

use super::terminal;

const LEAVING: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
const FATAL: [c_int; 13] = [
    libc::SIGQUIT,
    libc::SIGILL,
    libc::SIGTRAP,
    libc::SIGABRT,
    libc::SIGBUS,
    libc::SIGFPE,
    libc::SIGUSR1,
    libc::SIGSEGV,
    libc::SIGUSR2,
    libc::SIGALRM,
    libc::SIGXCPU,
    libc::SIGXFSZ,
    libc::SIGSYS,
];

type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);

static IS_LISTENING: AtomicBool = AtomicBool::new(false);
static LEAVE: AtomicBool = AtomicBool::new(false);
/// What each signal did before it was caught here, by its number.
static EARLIER: [OnceLock<libc::sigaction>; 32] = [const { OnceLock::new() }; 32];

/// From now on `SIGINT`, `SIGTERM` and `SIGHUP` only set [`leave_requested`]. Once that is set,
/// `SIGINT` ends the process. A signal that is ignored, as under `nohup`, stays so.
pub fn listen() {
    IS_LISTENING.store(true, SeqCst);
    LEAVING.into_iter().for_each(catch);
}

/// Whether a signal has asked the player to leave.
pub fn leave_requested() -> bool {
    LEAVE.load(SeqCst)
}

pub(super) fn catch_all() {
    LEAVING.into_iter().chain(FATAL).for_each(catch);
}

fn action_of(signal: c_int) -> libc::sigaction {
    // SAFETY: zeros are a valid `sigaction`, and the call only writes to it.
    unsafe {
        let mut action = std::mem::zeroed();
        libc::sigaction(signal, null(), &mut action);
        action
    }
}

fn catch(signal: c_int) {
    let mut action = action_of(signal);
    if action.sa_sigaction == libc::SIG_IGN || EARLIER[signal as usize].set(action).is_err() {
        return;
    }
    action.sa_sigaction = handle as Handler as usize;
    // The first three are what the wasm engine's handler expects.
    action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_NODEFER | libc::SA_RESTART;
    // SAFETY: `handle` uses only atomics and calls that are safe in a handler.
    unsafe { libc::sigaction(signal, &action, null_mut()) };
}

extern "C" fn handle(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    if LEAVING.contains(&signal) && IS_LISTENING.load(SeqCst) {
        // The other two often come twice: to the process, and to its group.
        let insists = LEAVE.swap(true, SeqCst) && signal == libc::SIGINT;
        if !insists {
            return;
        }
    } else if let Some(earlier) = EARLIER[signal as usize].get()
        && earlier.sa_sigaction != libc::SIG_DFL
    {
        // A game's trap is a signal too, which the wasm engine's handler deals with.
        // SAFETY: this is a handler, called in the form that its flags state.
        unsafe {
            if earlier.sa_flags & libc::SA_SIGINFO != 0 {
                std::mem::transmute::<usize, Handler>(earlier.sa_sigaction)(signal, info, context);
            } else {
                std::mem::transmute::<usize, extern "C" fn(c_int)>(earlier.sa_sigaction)(signal);
            }
        }
        // A handler declines a signal by putting the default back.
        if action_of(signal).sa_sigaction != libc::SIG_DFL {
            return;
        }
    }
    terminal::restore();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
