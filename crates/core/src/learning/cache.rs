//! What learners have already computed from a training set.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Result;

/// What a [cached](crate::TrainingSet::cached) value is filed under: any value that can be cloned and
/// compared, or text. Keys of different types never match, so nobody else can read or replace what
/// you file under a private type.
pub trait CacheKey: ToOwned<Owned: Any + Send + Sync + PartialEq> {}

impl<K: ToOwned<Owned: Any + Send + Sync + PartialEq> + ?Sized> CacheKey for K {}

/// A key and its value.
type Entry = (Box<dyn Any + Send + Sync>, Arc<dyn Any + Send + Sync>);

#[derive(Default)]
pub(super) struct Cache(Mutex<Vec<Entry>>);

impl Cache {
    pub(super) fn get_or_compute<T: Any + Send + Sync>(
        &self,
        key: &(impl CacheKey + ?Sized),
        compute: impl FnOnce() -> Result<T>,
    ) -> Result<Arc<T>> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = key.to_owned();
        let find = |cache: &[Entry]| {
            let mut named = cache.iter().filter(|(other, _)| other.downcast_ref() == Some(&key));
            named.find_map(|(_, value)| value.clone().downcast().ok())
        };
        if let Some(value) = find(&lock()) {
            return Ok(value);
        }
        // Two threads may both compute. Waiting instead could deadlock a work-stealing pool.
        let value = Arc::new(compute()?);
        let mut cache = lock();
        Ok(find(&cache).unwrap_or_else(|| {
            cache.push((Box::new(key), value.clone()));
            value
        }))
    }
}
