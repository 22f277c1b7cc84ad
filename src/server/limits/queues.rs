//! A separate queue for each key, such as an address or a room.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::server::lock;

/// Lets the next in its queue go ahead when it is dropped.
#[must_use]
pub struct Permit {
    _permit: Option<OwnedSemaphorePermit>,
}

/// A key's queue exists only while somebody is in it.
#[derive(Debug)]
pub struct Queues<K>(Mutex<HashMap<K, Weak<Semaphore>>>);

impl<K> Default for Queues<K> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq> Queues<K> {
    /// Waits for one of a key's `permits`, which are given in the order of asking.
    pub fn wait(&self, key: K, permits: usize) -> impl Future<Output = Permit> + use<K> {
        let mut queues = lock(&self.0);
        let queue = queues.get(&key).and_then(Weak::upgrade).unwrap_or_else(|| {
            if queues.len() == queues.capacity() {
                queues.retain(|_, queue| queue.strong_count() > 0);
            }
            let queue = Arc::new(Semaphore::new(permits));
            queues.insert(key, Arc::downgrade(&queue));
            queue
        });
        async { Permit { _permit: queue.acquire_owned().await.ok() } }
    }
}
