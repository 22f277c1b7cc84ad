//! Lets connections that have much to do go on a few at a time, so that a short reply waits for
//! those few and not for thousands.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

#[derive(Clone, Debug)]
pub struct Turns<const AT_ONCE: usize = 8>(Arc<Semaphore>);

impl<const AT_ONCE: usize> Default for Turns<AT_ONCE> {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }
}

impl<const AT_ONCE: usize> Turns<AT_ONCE> {
    /// Turns come in the order of asking. Never hold one while waiting for a socket.
    pub fn take(&self) -> impl Future<Output = Option<OwnedSemaphorePermit>> + use<AT_ONCE> {
        let turns = self.0.clone();
        async { turns.acquire_owned().await.ok() }
    }
}
