//! What stands in for the renderer's threads where there are none.

/// Does all the work on the caller's thread.
pub struct Workers;

impl Workers {
    pub fn new(_count: usize) -> Self {
        Self
    }

    pub fn gate(&self) -> Self {
        Self
    }

    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    pub fn for_each<T>(&self, items: &mut [T], work: impl Fn(&mut T)) {
        items.iter_mut().for_each(work);
    }

    pub fn sum<T>(&self, items: impl Iterator<Item = T>, work: impl Fn(T) -> u64) -> u64 {
        items.map(work).sum()
    }
}
