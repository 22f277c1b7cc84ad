//! A queue of permits that lets busy connections run a few at a time. A short reply then waits
//! behind those few connections, and not behind thousands.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

#[derive(Clone, Debug)]
pub struct Permits<const AT_ONCE: usize = 8>(Arc<Semaphore>);

impl<const AT_ONCE: usize> Default for Permits<AT_ONCE> {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }
}

impl<const AT_ONCE: usize> Permits<AT_ONCE> {
    /// Waits for a permit. Permits are given in the order of asking. Never hold one while waiting
    /// for a socket, or a slow client would block the queue.
    pub fn take(&self) -> impl Future<Output = Option<OwnedSemaphorePermit>> + use<AT_ONCE> {
        let permits = self.0.clone();
        async { permits.acquire_owned().await.ok() }
    }
}
