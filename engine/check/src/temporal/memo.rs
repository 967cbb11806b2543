use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::hash::Hash;
use tertium_dd::Result;

/// Results that are worked out on first use.
pub struct Memo<K, V>(RefCell<FxHashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Memo<K, V> {
        Memo(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub fn get(&self, key: &K) -> Option<V> {
        self.0.borrow().get(key).cloned()
    }

    pub fn get_or(&self, key: K, compute: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(known) = self.get(&key) {
            return Ok(known);
        }
        let value = compute()?;
        self.0.borrow_mut().insert(key, value.clone());
        Ok(value)
    }

    pub fn forget_if_over(&self, limit: usize) {
        if self.0.borrow().len() > limit {
            self.0.take();
        }
    }
}
