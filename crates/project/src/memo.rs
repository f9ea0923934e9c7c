//! Values that are worked out on first use, from any thread.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{PoisonError, RwLock};

use rustc_hash::FxHashMap;

pub struct Memo<K, V>(RwLock<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> Memo<K, V> {
    /// Two threads may both run `make`; the first result stays.
    pub fn get(&self, key: &K, make: impl FnOnce() -> V) -> V {
        if let Some(known) = self.known(key) {
            return known;
        }
        let made = make();
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        all.entry(key.clone()).or_insert(made).clone()
    }

    pub fn known<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(key).cloned()
    }

    pub fn values_mut(&mut self) -> &mut FxHashMap<K, V> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}
