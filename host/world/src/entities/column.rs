//! An array in chunks that snapshots share until they are written to.

use std::{mem, sync::Arc};

use super::Slot;

pub(super) const CHUNK_LEN: usize = 64;

type Values<T> = [T; CHUNK_LEN];

/// An owned chunk is written without an atomic operation, which an `Arc` would need every time.
enum Chunk<T> {
    Owned(Box<Values<T>>),
    Shared(Arc<Values<T>>),
}

impl<T: Clone + Default> Chunk<T> {
    fn blank() -> Self {
        Self::Owned(Box::new(std::array::from_fn(|_| T::default())))
    }

    #[inline]
    fn values(&self) -> &Values<T> {
        match self {
            Self::Owned(values) => values,
            Self::Shared(values) => values,
        }
    }

    #[inline]
    fn values_mut(&mut self) -> &mut Values<T> {
        loop {
            match self {
                Self::Owned(values) => return values,
                Self::Shared(_) => self.unshare(),
            }
        }
    }

    #[cold]
    fn unshare(&mut self) {
        *self = Self::Owned(Box::new(self.values().clone()));
    }

    fn share(&mut self) -> Arc<Values<T>> {
        if let Self::Shared(values) = self {
            return values.clone();
        }
        let values = Arc::new(self.values_mut().each_mut().map(mem::take));
        *self = Self::Shared(values.clone());
        values
    }
}

#[derive(Default)]
pub(super) struct Column<T>(Vec<Chunk<T>>);

/// A column as it once was.
pub(super) struct Frozen<T>(Vec<Arc<Values<T>>>);

impl<T: Clone + Default> Column<T> {
    pub fn add_chunk(&mut self) {
        self.0.push(Chunk::blank());
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> &T {
        &self.0[slot as usize / CHUNK_LEN].values()[slot as usize % CHUNK_LEN]
    }

    #[inline]
    pub fn get_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.0[slot as usize / CHUNK_LEN].values_mut()[slot as usize % CHUNK_LEN]
    }

    pub fn freeze(&mut self) -> Frozen<T> {
        Frozen(self.0.iter_mut().map(Chunk::share).collect())
    }

    /// Takes the values of `frozen`, which is no longer than this column, and defaults past its
    /// end. `compare` sees the old and new value of each slot in the chunks that were not shared.
    pub fn restore(&mut self, frozen: &Frozen<T>, mut compare: impl FnMut(Slot, &T, &T)) {
        for (index, chunk) in self.0.iter_mut().enumerate() {
            let new = match (frozen.0.get(index), &*chunk) {
                (Some(theirs), Chunk::Shared(ours)) if Arc::ptr_eq(theirs, ours) => continue,
                (Some(theirs), _) => Chunk::Shared(theirs.clone()),
                (None, _) => Chunk::blank(),
            };
            let slots = (index * CHUNK_LEN) as Slot..;
            for (slot, (old, new)) in slots.zip(chunk.values().iter().zip(new.values())) {
                compare(slot, old, new);
            }
            *chunk = new;
        }
    }
}

impl<T: Clone + Default> Frozen<T> {
    pub fn of(mut values: impl ExactSizeIterator<Item = T>) -> Self {
        let chunks = 0..values.len().div_ceil(CHUNK_LEN);
        Self(
            chunks
                .map(|_| Arc::new(std::array::from_fn(|_| values.next().unwrap_or_default())))
                .collect(),
        )
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn len(&self) -> usize {
        self.0.len() * CHUNK_LEN
    }

    pub fn set(&mut self, slot: Slot, value: T) {
        Arc::make_mut(&mut self.0[slot as usize / CHUNK_LEN])[slot as usize % CHUNK_LEN] = value;
    }
}
