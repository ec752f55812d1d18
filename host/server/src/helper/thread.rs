//! A helper's threads.

use std::io;

/// As the threads of a `Deadline` have.
const STACK_BYTES: usize = 8 << 20;

/// A panic ends the process, which the server then notices at once.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    let guarded = || {
        if std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).is_err() {
            std::process::exit(1);
        }
    };
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.spawn(guarded).map(drop)
}
