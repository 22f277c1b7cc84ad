//! A few threads for slow work, so that no connection's lines wait for another's search.

use std::num::NonZero;
use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::AbortOnDropHandle;

use crate::protocol::{ErrorCode, Refusal};

/// A connection has one job at most, and jobs start in turn, so none can crowd the others out.
#[derive(Debug)]
pub struct Workers(Arc<Semaphore>);

impl Default for Workers {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(Self::size())))
    }
}

impl Workers {
    /// One core is left for the connections.
    pub fn size() -> usize {
        (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permits = self.0.clone();
        // A task of its own waits for the permit. If the caller did, it might be blocked on a write
        // when the permit came, and hold up every job behind it.
        let job = AbortOnDropHandle::new(tokio::spawn(async move {
            let permit = permits.acquire_owned().await;
            spawn_blocking(move || {
                let _permit = permit;
                work()
            })
            .await
        }));
        let failed = |_| Err(ErrorCode::Failed.because("That met an error. Try again."));
        job.await.flatten().unwrap_or_else(failed)
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::time::Duration;

    use futures::poll;
    use tokio::time::timeout;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_caller_who_stalls_in_the_queue_holds_nobody_up() {
        let workers = Workers(Arc::new(Semaphore::new(0)));
        let mut stalled = pin!(workers.run(|| Ok(1)));
        assert!(poll!(&mut stalled).is_pending());
        workers.0.add_permits(1);
        let next = timeout(Duration::from_secs(1), workers.run(|| Ok(2))).await;
        assert_eq!((next.unwrap().unwrap(), stalled.await.unwrap()), (2, 1));
    }
}
