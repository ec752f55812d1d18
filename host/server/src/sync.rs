//! Locks, and work that blocks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::refusal::{Result, internal};

/// A panic in one task must not stop all the others that share the lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` off the threads that keep the rooms' clocks.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(internal)?
}
