//! Rebuilds a game when its files change.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use vitrine_host::Game;
use vitrine_host::format::escape;

/// A build starts once the files have been still for this long.
const QUIET: Duration = Duration::from_millis(150);
/// Files that are never still do not put it off for longer than this.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const OUTPUT_FOLDERS: [&str; 2] = ["target", "out"];
const EDITOR_SUFFIXES: [&str; 8] = [
    "~",
    "#",
    ".swp",
    ".swx",
    ".tmp",
    ".bak",
    "___jb_tmp___",
    "___jb_old___",
];
/// Vim writes this to find out whether it can.
const VIM_PROBE: &str = "4913";

type Latest<T> = Mutex<Option<Result<T, String>>>;

/// A project's folder or a game file cannot be watched.
#[derive(Debug, thiserror::Error)]
#[error("cannot watch {}: {}", escape(&path.to_string_lossy()), escape(&cause.to_string()))]
pub struct WatchError {
    path: PathBuf,
    cause: notify::Error,
}

/// Watches files and rebuilds on a thread of its own. Dropping it does not wait for a build.
pub struct Watcher<T = Game> {
    latest: Arc<Latest<T>>,
    /// Declared after `latest`, so that the thread wakes to find that gone.
    _wake: WakeOnDrop,
}

struct WakeOnDrop(SyncSender<()>);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.try_send(()).ok();
    }
}

impl<T: Send + 'static> Watcher<T> {
    /// Calls `rebuild` after each burst of changes to `place`, a project's folder or one file.
    /// A change during a build brings another build.
    ///
    /// # Errors
    /// If `place` does not exist, or the system will not watch it.
    pub fn start(
        place: impl AsRef<Path>,
        rebuild: impl FnMut() -> Result<T, String> + Send + 'static,
    ) -> Result<Self, WatchError> {
        let place = place.as_ref();
        let start = || -> notify::Result<Self> {
            // One waiting signal stands for any number of changes.
            let (signal, changes) = mpsc::sync_channel(1);
            let watches = Watches::new(place.canonicalize()?, signal.clone())?;
            let latest = Arc::default();
            let results = Arc::downgrade(&latest);
            let thread = std::thread::Builder::new().name("watch".into());
            thread.spawn(move || serve(watches, &changes, rebuild, &results))?;
            Ok(Self {
                latest,
                _wake: WakeOnDrop(signal),
            })
        };
        start().map_err(|cause| WatchError {
            path: place.to_owned(),
            cause,
        })
    }

    /// The latest build that has finished since the last call. It never waits for one.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.latest.lock().ok()?.take()
    }
}

fn serve<T>(
    mut watches: Watches,
    changes: &Receiver<()>,
    mut rebuild: impl FnMut() -> Result<T, String>,
    results: &Weak<Latest<T>>,
) {
    while changes.recv().is_ok() {
        let first = Instant::now();
        while first.elapsed() < LONGEST_WAIT && changes.recv_timeout(QUIET).is_ok() {}
        if results.strong_count() == 0 {
            return;
        }
        // A folder may vanish as it is added; that is a change too, and brings another try.
        watches.add_subfolders().ok();
        let built = rebuild();
        if let Some(results) = results.upgrade()
            && let Ok(mut latest) = results.lock()
        {
            *latest = Some(built);
        }
    }
}

struct Watches {
    system: RecommendedWatcher,
    /// `None` when one file is watched.
    project: Option<PathBuf>,
}

impl Watches {
    fn new(place: PathBuf, signal: SyncSender<()>) -> notify::Result<Self> {
        let project = place.is_dir().then(|| place.clone());
        // A file is watched by way of its folder, because a build replaces it.
        let folder = project
            .as_deref()
            .or(place.parent())
            .unwrap_or(&place)
            .to_owned();
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let changes = |event: Event| {
                let matters = |path: &PathBuf| path.strip_prefix(&place).is_ok_and(is_source);
                event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(matters)
            };
            if event.is_ok_and(changes) {
                signal.try_send(()).ok();
            }
        })?;
        let mut watches = Self { system, project };
        watches.system.watch(&folder, RecursiveMode::NonRecursive)?;
        watches.add_subfolders()?;
        Ok(watches)
    }

    /// Folders are added one by one, or `target` could use up the system's watches.
    fn add_subfolders(&mut self) -> notify::Result<()> {
        let Some(project) = &self.project else {
            return Ok(());
        };
        let mut outcome = Ok(());
        for entry in project.read_dir()?.flatten() {
            if is_source(entry.file_name().as_ref()) && entry.path().is_dir() {
                outcome = outcome.and(self.system.watch(&entry.path(), RecursiveMode::Recursive));
            }
        }
        outcome
    }
}

/// Whether a path inside a project could be part of the game.
fn is_source(path: &Path) -> bool {
    let is_scratch = |name: &OsStr| {
        let name = name.to_string_lossy().to_ascii_lowercase();
        name.starts_with('.')
            || name == VIM_PROBE
            || EDITOR_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    };
    !OUTPUT_FOLDERS.iter().any(|output| path.starts_with(output)) && !path.iter().any(is_scratch)
}
