//! The renderer's threads.

use std::sync::{Arc, Mutex};
use std::thread::{Builder, JoinHandle};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Threads that share out work, and have ended by the time that this is dropped.
pub struct Workers {
    /// Without one, the caller's thread does everything.
    pool: Option<Arc<ThreadPool>>,
    threads: Vec<JoinHandle<()>>,
}

/// The way onto the threads.
pub struct Gate(Option<Arc<ThreadPool>>);

impl Gate {
    /// Does `work` on one of them. Between its steps the others then stay awake, and waking them
    /// for each step would cost more than a small frame does.
    pub fn enter<R: Send>(self, work: impl FnOnce() -> R + Send) -> R {
        match self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl Workers {
    /// 0 is one for each core.
    pub fn new(count: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = if count == 0 { cores() } else { count };
        let mut threads = Vec::new();
        let builder = ThreadPoolBuilder::new()
            .num_threads(count)
            .spawn_handler(|worker| {
                threads.push(Builder::new().spawn(|| worker.run())?);
                Ok(())
            });
        let pool = (count > 1)
            .then(|| builder.build().ok().map(Arc::new))
            .flatten();
        Self { pool, threads }
    }

    pub fn gate(&self) -> Gate {
        Gate(self.pool.clone())
    }

    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        match &self.pool {
            // Waking the threads costs more than a couple of items do.
            Some(pool) if items.len() > 2 => {
                pool.install(|| items.par_iter_mut().with_max_len(1).for_each(&work))
            }
            _ => items.iter_mut().for_each(work),
        }
    }

    /// Hands the items to the threads one by one, as each becomes free.
    pub fn sum<T>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> u64 + Sync,
    ) -> u64 {
        let Some(pool) = &self.pool else {
            return items.map(work).sum();
        };
        let items = Mutex::new(items);
        let take = || items.lock().ok()?.next();
        let worker = |_| std::iter::from_fn(take).map(&work).sum::<u64>();
        pool.install(|| {
            (0..self.threads.len())
                .into_par_iter()
                .with_max_len(1)
                .map(worker)
                .sum()
        })
    }
}

impl Drop for Workers {
    /// A process that exits while its threads are still ending may be killed, as under Wine.
    fn drop(&mut self) {
        self.pool = None;
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}
