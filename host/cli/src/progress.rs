//! One line of progress on stderr, if that is a terminal.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that is wiped when it is dropped. Its messages must be escaped already.
pub fn bar(total: u64) -> ProgressBar {
    styled(total, "[{bar:24}] {wide_msg}")
}

/// As [`bar`], and it shows how many are done.
pub fn counter(total: usize) -> ProgressBar {
    styled(total as u64, "[{bar:24}] {pos}/{len} {wide_msg}")
}

/// Does work that cannot tell how far it is, and says what it is doing if that takes a while.
pub fn noting_if_slow<T>(doing: &str, work: impl FnOnce() -> T) -> T {
    const A_WHILE: Duration = Duration::from_secs(2);
    if !std::io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        // Without a thread, only the note is lost.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            if ended.recv_timeout(A_WHILE) == Err(RecvTimeoutError::Timeout) {
                crate::output::note(doing);
            }
        });
        work()
    })
}

fn styled(total: u64, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    ProgressBar::new(total).with_style(style.progress_chars("= "))
}
