//! What the player keeps on disk, and finds there.

mod homes;
mod launcher;
mod saves;
mod watch;

use vitrine_testing::games as support;

use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(120);

#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::yield_now();
    }
}
