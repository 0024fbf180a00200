//! Data that belongs to an OpenCL object, and not to one Rust value for it.
//!
//! A query can make a second value for the same object from nothing but its address. So the values
//! own the data together, and a table finds it by that address for as long as one of them lives.

use bindery_runtime::lock;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, Mutex, Weak};

pub(crate) struct Registry<T: 'static>(Mutex<BTreeMap<usize, Weak<Entry<T>>>>);

/// One object's data, which it derefs to. Dropping it takes it out of the table.
pub(crate) struct Entry<T: 'static> {
    registry: &'static Registry<T>,
    address: usize,
    data: T,
}

impl<T> Registry<T> {
    pub(crate) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub(crate) fn insert<R>(&'static self, object: *mut R, data: T) -> Arc<Entry<T>> {
        let entry = Arc::new(Entry {
            registry: self,
            address: object.addr(),
            data,
        });
        lock(&self.0).insert(entry.address, Arc::downgrade(&entry));
        entry
    }

    pub(crate) fn get<R>(&self, object: *mut R) -> Option<Arc<Entry<T>>> {
        lock(&self.0).get(&object.addr())?.upgrade()
    }
}

impl<T> Deref for Entry<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.data
    }
}

impl<T> Drop for Entry<T> {
    fn drop(&mut self) {
        let mut entries = lock(&self.registry.0);
        // A newer entry may have taken the address.
        let present = entries.get(&self.address);
        if present.is_some_and(|entry| entry.strong_count() == 0) {
            entries.remove(&self.address);
        }
    }
}
