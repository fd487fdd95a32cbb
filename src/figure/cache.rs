//! Caches that several threads fill.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// These locks guard caches, which a panic elsewhere cannot leave half-changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Looks a value up, or computes it without holding the lock.
pub(crate) fn remembered<K: Hash + Eq, V: Clone>(
    cache: &Mutex<FxHashMap<K, V>>,
    key: K,
    compute: impl FnOnce(&K) -> V,
) -> V {
    let known = locked(cache).get(&key).cloned();
    known.unwrap_or_else(|| {
        let value = compute(&key);
        locked(cache).insert(key, value.clone());
        value
    })
}
