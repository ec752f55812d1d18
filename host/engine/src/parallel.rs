//! Shares a list of jobs among threads.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Does every job, on one thread for each of the `workers`, and gives the results in the jobs'
/// order. With no workers nothing is done.
pub fn in_parallel<W: Send, J: Sync, R: Send>(
    workers: &mut [W],
    jobs: &[J],
    work: impl Fn(&mut W, &J) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let serve = |worker: &mut W| -> Vec<(usize, R)> {
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            Some((index, work(worker, jobs.get(index)?)))
        };
        std::iter::from_fn(take).collect()
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = workers
            .iter_mut()
            .map(|worker| scope.spawn(|| serve(worker)))
            .collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .flat_map(|done| done.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
