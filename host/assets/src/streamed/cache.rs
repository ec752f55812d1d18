//! Keeps what was generated lately, within a fixed amount of memory.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

/// Two generations: when the young one is full, the old one is dropped. What is used moves to the
/// young one, so only what has been idle for a whole generation is lost.
#[derive(Debug)]
pub(super) struct Cache<K, V> {
    most_bytes: usize,
    generations: Mutex<Generations<K, V>>,
}

#[derive(Debug)]
struct Generations<K, V> {
    young: BTreeMap<K, (V, usize)>,
    young_bytes: usize,
    old: BTreeMap<K, (V, usize)>,
}

impl<K: Ord, V: Clone> Cache<K, V> {
    pub fn new(most_bytes: usize) -> Self {
        let generations = Mutex::new(Generations {
            young: BTreeMap::new(),
            young_bytes: 0,
            old: BTreeMap::new(),
        });
        Self {
            most_bytes,
            generations,
        }
    }

    pub fn get(&self, key: K) -> Option<V> {
        let mut all = (self.generations.lock()).unwrap_or_else(PoisonError::into_inner);
        if let Some((value, _)) = all.young.get(&key) {
            return Some(value.clone());
        }
        let (value, bytes) = all.old.remove(&key)?;
        drop(all);
        self.insert(key, value.clone(), bytes);
        Some(value)
    }

    pub fn insert(&self, key: K, value: V, bytes: usize) {
        if bytes > self.most_bytes / 2 {
            return;
        }
        let mut all = (self.generations.lock()).unwrap_or_else(PoisonError::into_inner);
        all.young_bytes += bytes;
        if all.young_bytes > self.most_bytes / 2 {
            all.old = std::mem::take(&mut all.young);
            all.young_bytes = bytes;
        }
        all.young.insert(key, (value, bytes));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_keeps_what_is_in_use_and_stays_within_its_memory() {
        let cache = super::Cache::new(100);
        for key in 0..1000 {
            cache.insert(key, key, 10);
            assert_eq!(cache.get(0), Some(0));
            let all = cache.generations.lock().unwrap();
            assert!(all.young.len() + all.old.len() <= 10);
        }
    }
}
