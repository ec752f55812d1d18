//! The thread that writes saves, so that a slow disk never holds up a tick.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex};

use vitrine_host::format::escape;

use super::files::SaveFiles;
use crate::link::lock;

pub struct Writer {
    shared: Arc<Shared>,
    started: bool,
}

struct Shared {
    path: PathBuf,
    files: Mutex<SaveFiles>,
    before_first_write: Mutex<Option<Box<dyn FnOnce() + Send>>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    /// Only the latest text of each save, however far the disk lags. `None` removes it.
    pending: BTreeMap<String, Option<String>>,
    writing: bool,
    closed: bool,
    warnings: VecDeque<String>,
    warned_of_reading: bool,
    warned_of_writing: bool,
}

impl Writer {
    pub fn new(path: PathBuf, before_first_write: impl FnOnce() + Send + 'static) -> Self {
        let shared = Arc::new(Shared {
            files: Mutex::new(SaveFiles::new(path.clone())),
            before_first_write: Mutex::new(Some(Box::new(before_first_write))),
            path,
            queue: Mutex::default(),
            changed: Condvar::new(),
        });
        Self {
            shared,
            started: false,
        }
    }

    pub fn load(&self) -> BTreeMap<String, String> {
        self.flush();
        let (saves, problems) = lock(&self.shared.files).read_all();
        let mut queue = lock(&self.shared.queue);
        if let Some(first) = problems.first()
            && !std::mem::replace(&mut queue.warned_of_reading, true)
        {
            let others = match problems.len() - 1 {
                0 => String::new(),
                more => format!(" (and {more} more)"),
            };
            queue.warnings.push_back(escape(&format!(
                "in {}, {first}{others}; the game starts without it, and nothing is deleted",
                self.shared.path.display()
            )));
        }
        saves
    }

    pub fn queue(&mut self, name: &str, json: Option<&str>) {
        let change = json.map(str::to_owned);
        lock(&self.shared.queue)
            .pending
            .insert(name.to_owned(), change);
        self.shared.changed.notify_all();
        if !self.started {
            let shared = self.shared.clone();
            let thread = std::thread::Builder::new().name("saves".into());
            self.started = thread.spawn(move || shared.serve()).is_ok();
        }
        if !self.started {
            self.shared.write_pending();
        }
    }

    pub fn flush(&self) {
        self.shared
            .wait_until(|queue| queue.pending.is_empty() && !queue.writing);
    }

    pub fn take_warning(&self) -> Option<String> {
        lock(&self.shared.queue).warnings.pop_front()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.flush();
        lock(&self.shared.queue).closed = true;
        self.shared.changed.notify_all();
    }
}

impl Shared {
    fn wait_until(&self, done: impl Fn(&Queue) -> bool) {
        drop(
            self.changed
                .wait_while(lock(&self.queue), |queue| !done(queue)),
        );
    }

    fn serve(&self) {
        while !lock(&self.queue).closed {
            self.write_pending();
            self.wait_until(|queue| queue.closed || !queue.pending.is_empty());
        }
    }

    fn write_pending(&self) {
        let mut queue = lock(&self.queue);
        let pending = std::mem::take(&mut queue.pending);
        queue.writing = true;
        drop(queue);

        if let Some(prepare) = lock(&self.before_first_write).take_if(|_| !pending.is_empty()) {
            prepare();
        }
        let mut failure = None;
        for (name, json) in pending {
            let outcome = lock(&self.files).put(&name, json.as_deref());
            failure = failure.or(outcome.err());
        }

        let mut queue = lock(&self.queue);
        if let Some(cause) = failure
            && !std::mem::replace(&mut queue.warned_of_writing, true)
        {
            queue.warnings.push_back(escape(&format!(
                "cannot save in {}: {cause}; play goes on, but progress may not be kept",
                self.path.display()
            )));
        }
        queue.writing = false;
        self.changed.notify_all();
    }
}
