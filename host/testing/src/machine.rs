//! Where things are on this machine, what it lacks, and waiting for it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The repository's root.
pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A sample's project.
pub fn sample_folder(name: &str) -> PathBuf {
    repository().join("sample-games").join(name)
}

/// The files made by others, or `None` after the test is [skipped](skip).
#[track_caller]
pub fn outside() -> Option<PathBuf> {
    let folder = std::env::var_os("VITRINE_OUTSIDE").map(PathBuf::from);
    if folder.is_none() {
        skip("VITRINE_OUTSIDE is not set");
    }
    folder
}

/// Says that the running test, or a part of it, is skipped. This is the only way to skip.
///
/// # Panics
/// If `VITRINE_NO_SKIPS` is set, as it is in CI.
#[track_caller]
pub fn skip(why: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    let is_allowed = std::env::var_os("VITRINE_NO_SKIPS").is_none();
    assert!(is_allowed, "{test} may not be skipped here, but {why}");
    // The harness would hide `eprintln!`.
    let line = format!("skipped: {test}: {why}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// As [`until`], with a fixed description.
#[track_caller]
pub fn eventually<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    until(|| what.into(), look)
}

/// Looks until there is something. This is the only way to wait: a slow machine makes it take
/// longer, and changes nothing else.
///
/// # Panics
/// After five minutes, which is a hang.
#[track_caller]
pub fn until<T>(what: impl Fn() -> String, mut look: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(began.elapsed().as_secs() < 300, "never saw {}", what());
        std::thread::sleep(Duration::from_millis(20));
    }
}
