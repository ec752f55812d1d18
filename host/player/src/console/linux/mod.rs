//! The console's system calls.

pub(crate) mod key_devices;
mod keyboards;
mod panel;
pub mod signals;
mod terminal;

pub use keyboards::Keyboards;
pub(super) use panel::open_panel;
pub use terminal::Terminal;

/// The error of a system call that has just returned `result`.
fn check(result: libc::c_int) -> std::io::Result<()> {
    match result {
        -1 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}
