//! An array whose snapshots share the chunks that were not written between them.

use std::sync::Arc;

use super::Slot;

pub(super) const CHUNK_LEN: usize = 64;

#[derive(Default)]
pub(super) struct Column<T> {
    values: Vec<T>,
    /// By chunk, whether it may differ from `kept`.
    written: Vec<bool>,
    /// What was last frozen or restored. Every chunk past its end is written.
    kept: Frozen<T>,
}

/// A column as it once was, in chunks of [`CHUNK_LEN`].
#[derive(Clone, Default)]
pub(super) struct Frozen<T>(Arc<Vec<Arc<[T]>>>);

impl<T: Clone + Default> Column<T> {
    pub fn add_chunk(&mut self) {
        self.values
            .resize(self.values.len() + CHUNK_LEN, T::default());
        self.written.push(true);
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> &T {
        &self.values[slot as usize]
    }

    #[inline]
    pub fn get_mut(&mut self, slot: Slot) -> &mut T {
        self.written[slot as usize / CHUNK_LEN] = true;
        &mut self.values[slot as usize]
    }

    pub fn freeze(&mut self) -> Frozen<T> {
        if self.written.contains(&true) {
            let chunks = self.values.chunks(CHUNK_LEN).zip(&self.written);
            let chunks = chunks.enumerate().map(|(index, (values, &written))| {
                let kept = (!written).then(|| self.kept.0[index].clone());
                kept.unwrap_or_else(|| values.into())
            });
            self.kept = Frozen(Arc::new(chunks.collect()));
            self.written.fill(false);
        }
        self.kept.clone()
    }

    /// Takes the values of `frozen`, which is no longer than this column, and defaults past its
    /// end. `changed` is given each slot whose value is not the `same`, with the old one.
    pub fn restore(
        &mut self,
        frozen: &Frozen<T>,
        same: impl Fn(&T, &T) -> bool,
        mut changed: impl FnMut(Slot, T),
    ) {
        let blank: [T; CHUNK_LEN] = std::array::from_fn(|_| T::default());
        for (index, values) in self.values.chunks_mut(CHUNK_LEN).enumerate() {
            let theirs = frozen.0.get(index);
            let written = std::mem::replace(&mut self.written[index], theirs.is_none());
            if !written && theirs.is_some_and(|theirs| Arc::ptr_eq(theirs, &self.kept.0[index])) {
                continue;
            }
            let news = theirs.map_or(&blank[..], |theirs| theirs);
            for (slot, (old, new)) in
                ((index * CHUNK_LEN) as Slot..).zip(values.iter_mut().zip(news))
            {
                if !same(old, new) {
                    changed(slot, std::mem::replace(old, new.clone()));
                }
            }
        }
        self.kept = frozen.clone();
    }
}

impl<T: Clone + Default> Frozen<T> {
    pub fn of(mut values: impl ExactSizeIterator<Item = T>) -> Self {
        let chunks = 0..values.len().div_ceil(CHUNK_LEN);
        let mut next = |_| values.next().unwrap_or_default();
        let chunks = chunks.map(|_| (0..CHUNK_LEN).map(&mut next).collect());
        Self(Arc::new(chunks.collect()))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flat_map(|chunk| chunk.iter())
    }

    pub fn len(&self) -> usize {
        self.0.len() * CHUNK_LEN
    }

    pub fn set(&mut self, slot: Slot, value: T) {
        let chunk = &mut Arc::make_mut(&mut self.0)[slot as usize / CHUNK_LEN];
        Arc::make_mut(chunk)[slot as usize % CHUNK_LEN] = value;
    }
}
