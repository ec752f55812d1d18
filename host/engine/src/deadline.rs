//! A bound in time on work that counts cannot bound, such as cache misses or a slow compile.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use vitrine_runtime::{Game, Overdue, Rules, Verification};

/// Runs one piece of work after another, and stops waiting for any that takes too long.
///
/// Neither a compile nor a call into a game can be interrupted, so late work runs on until it
/// next looks at the clock. The next piece waits for that, which bounds the cores and the memory
/// in use. Dropping it waits for nothing.
///
/// ```
/// use vitrine_host::Deadline;
///
/// let mut deadline = Deadline::new(Deadline::DEFAULT);
/// assert_eq!(deadline.run(|| 6 * 7)?, 42);
/// # Ok::<(), vitrine_host::Overdue>(())
/// ```
#[derive(Debug)]
pub struct Deadline {
    time: Duration,
    late: Option<JoinHandle<()>>,
}

impl Deadline {
    /// What `verify` and `worker` allow for loading a game, and again for each recording.
    pub const DEFAULT: Duration = Game::TIME_TO_VERIFY;

    /// Allows each piece of work this long.
    pub fn new(time: Duration) -> Self {
        Self { time, late: None }
    }

    /// Does `work` on another thread, and passes on its result or its panic.
    ///
    /// # Errors
    /// As soon as the time is up.
    pub fn run<R: Send + 'static>(
        &mut self,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Overdue> {
        self.wait_for_late_work();
        let (done, result) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(8 << 20);
        let thread = thread.spawn(move || drop(done.send(work())));
        let thread = thread.map_err(Overdue::NoThread)?;
        match result.recv_timeout(self.time) {
            Ok(result) => Ok(result),
            Err(RecvTimeoutError::Timeout) => {
                self.late = Some(thread);
                Err(Overdue::Late(self.time))
            }
            Err(RecvTimeoutError::Disconnected) => {
                resume_unwind(thread.join().expect_err("only a panic sends nothing"))
            }
        }
    }

    /// As [`Game::verify`], but it returns when the time is up, even in mid-tick.
    ///
    /// # Errors
    /// If that happens.
    pub fn verify(
        &mut self,
        game: &Game,
        recording: Vec<u8>,
        rules: &Arc<Rules>,
    ) -> Result<Verification, Overdue> {
        let game = game.clone();
        let rules = rules.clone();
        let patience = self.patience();
        self.run(move || game.verify_for(&recording, &rules, patience))
    }

    /// As [`Game::score`], but it returns when the time is up, even in mid-tick.
    ///
    /// # Errors
    /// If that happens.
    pub fn score(
        &mut self,
        game: &Game,
        recording: Vec<u8>,
        rules: Rules,
        seed: u64,
    ) -> Result<Verification, Overdue> {
        let game = game.clone();
        let patience = self.patience();
        self.run(move || game.score(&recording, &rules, seed, patience))
    }

    /// The thread's own clock must not give up just before the one that waits for it.
    fn patience(&self) -> Duration {
        self.time.saturating_add(Duration::from_millis(100))
    }

    /// Waits until the work that was given up has ended.
    pub fn wait_for_late_work(&mut self) {
        if let Some(thread) = self.late.take() {
            // Nobody wants its outcome any more.
            let _ = thread.join();
        }
    }
}
