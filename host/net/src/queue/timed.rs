//! Runs a job's slow steps under the worker's deadline.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, oneshot};
use tokio::task::spawn_blocking;
use vitrine_host::{Deadline, Overdue};

use super::error::{QueueError, Result, process};

pub struct Timed {
    pub time: Duration,
    /// Late work cannot be interrupted, and keeps its place until it ends.
    places: Arc<Semaphore>,
}

impl Timed {
    pub fn new(time: Duration, at_once: usize) -> Self {
        let places = Arc::new(Semaphore::new(at_once));
        Self { time, places }
    }

    /// Waits for a place, and then gives `work` a deadline.
    pub async fn run<R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Deadline) -> std::result::Result<R, Overdue> + Send + 'static,
    ) -> Result<R> {
        let place = self.places.clone().acquire_owned().await.map_err(process)?;
        let (mut deadline, (done, result)) = (Deadline::new(self.time), oneshot::channel());
        spawn_blocking(move || {
            let _ = done.send(work(&mut deadline));
            deadline.wait_for_late_work();
            drop(place);
        });
        let result = result.await.map_err(|_| process("a thread panicked"))?;
        result.map_err(|overdue| match overdue {
            Overdue::Late(_) => QueueError::Overdue(overdue.to_string()),
            other => process(other),
        })
    }
}
