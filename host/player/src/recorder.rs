//! Keeps `--record`'s file up to date on a thread of its own, so that a kill or a stuck tick loses
//! only the last moments.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use vitrine_host::format::{InputLog, WriteError};
use vitrine_host::{Hash, Playthrough, Scenario};

use crate::link::lock;

const LEAST_PAUSE: Duration = Duration::from_secs(1);
/// A long recording is written less often, so that writing takes at most this share of the time.
const PAUSE_PER_WRITE: u32 = 5;

/// A copy of a playthrough's recording, as of its last whole tick.
struct Copy {
    beginning: Scenario,
    inputs: InputLog,
    trace_hash: Option<Hash>,
    is_on_disk: bool,
}

struct Shared {
    path: PathBuf,
    copy: Mutex<Option<Copy>>,
    /// Held while the file is written, so that an older recording never lands on a newer one.
    writing: Mutex<()>,
}

pub struct Recorder {
    shared: Arc<Shared>,
    /// Dropping it ends the thread.
    _running: Sender<()>,
}

impl Recorder {
    pub fn start(path: PathBuf) -> std::io::Result<Self> {
        // A pipe would get every version, one after another.
        let can_be_replaced = path.is_file() || !path.exists();
        let shared = Arc::new(Shared {
            path,
            copy: Mutex::default(),
            writing: Mutex::default(),
        });
        let (running, ended) = mpsc::channel();
        let its_shared = shared.clone();
        let keep_writing = move || {
            let mut pause = LEAST_PAUSE;
            while can_be_replaced && ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let began = Instant::now();
                // The last write reports what goes wrong.
                its_shared.write().ok();
                pause = LEAST_PAUSE.max(began.elapsed() * PAUSE_PER_WRITE);
            }
        };
        std::thread::Builder::new()
            .name("recording".into())
            .spawn(keep_writing)?;
        Ok(Self {
            shared,
            _running: running,
        })
    }

    /// Takes up a playthrough that is new, or has jumped to another moment.
    pub fn copy(&self, play: &Playthrough) {
        *lock(&self.shared.copy) = Some(Copy {
            beginning: play.run().game().recording_of(play.beginning()),
            inputs: play.inputs().clone(),
            trace_hash: play.trace_hash(),
            is_on_disk: false,
        });
    }

    /// Takes in the tick that it has just played.
    pub fn follow(&self, play: &Playthrough) {
        let mut copy = lock(&self.shared.copy);
        if let Some(copy) = copy
            .as_mut()
            .filter(|it| it.inputs.ticks() < play.inputs().ticks())
        {
            copy.inputs.push(&play.run().input());
            copy.trace_hash = play.trace_hash();
            copy.is_on_disk = false;
        }
    }

    /// Writes what the file lacks, if anything.
    pub fn write(&self) -> Result<(), WriteError> {
        self.shared.write()
    }

    /// Writes the recording of a failure, which stands until the next [`copy`](Self::copy).
    pub fn write_crash(&self, recording: &Scenario) -> Result<(), WriteError> {
        let _writing = lock(&self.shared.writing);
        *lock(&self.shared.copy) = None;
        recording.write(&self.shared.path)
    }
}

impl Shared {
    fn write(&self) -> Result<(), WriteError> {
        let _writing = lock(&self.writing);
        let recording = match &mut *lock(&self.copy) {
            Some(copy) if !copy.is_on_disk => {
                copy.is_on_disk = true;
                copy.beginning.clone().played(&copy.inputs, copy.trace_hash)
            }
            _ => return Ok(()),
        };
        recording.write(&self.path).inspect_err(|_| {
            if let Some(copy) = &mut *lock(&self.copy) {
                copy.is_on_disk = false;
            }
        })
    }
}
