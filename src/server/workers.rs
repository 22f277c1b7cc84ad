//! A few threads for slow work, so that no connection's lines wait for another's search.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZero;
use std::sync::{Arc, LazyLock, Mutex, Weak};

use bullpen_core::protocol::{ErrorCode, Refusal};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::AbortOnDropHandle;

use super::lock;

/// A pool of threads that addresses share fairly. Each address has its own queue, and only a few
/// jobs from each queue compete for the threads at once, so no address can crowd out the others. A
/// connection or a room has at most one job at a time.
#[derive(Debug)]
pub struct Workers {
    threads: Arc<Semaphore>,
    queues: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
}

impl Default for Workers {
    fn default() -> Self {
        Self { threads: Arc::new(Semaphore::new(Self::size())), queues: Mutex::default() }
    }
}

impl Workers {
    /// The number of threads in a pool: one for each core, less one for the connections.
    pub fn size() -> usize {
        static SIZE: LazyLock<usize> = LazyLock::new(|| {
            (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1)
        });
        *SIZE
    }

    /// How many jobs an address has that are waiting or running.
    pub fn jobs_of(&self, address: IpAddr) -> usize {
        lock(&self.queues).get(&address).map_or(0, Weak::strong_count)
    }

    pub async fn run<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (queue, threads) = (self.queue_of(address), self.threads.clone());
        // A separate task waits for the permits. The caller might be blocked on a write when they
        // arrive, and would then hold up every job behind this one.
        let job = AbortOnDropHandle::new(tokio::spawn(async move {
            let permits = (queue.acquire_owned().await, threads.acquire_owned().await);
            spawn_blocking(move || {
                let _permits = permits;
                work()
            })
            .await
        }));
        let failed = |_| Err(ErrorCode::Failed.because("That met an error. Try again."));
        job.await.flatten().unwrap_or_else(failed)
    }

    fn queue_of(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut queues = lock(&self.queues);
        queues.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| {
            if queues.len() == queues.capacity() {
                queues.retain(|_, queue| queue.strong_count() > 0);
            }
            let queue = Arc::new(Semaphore::new(Self::size()));
            queues.insert(address, Arc::downgrade(&queue));
            queue
        })
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use futures::future::{join, join_all};
    use futures::poll;
    use tokio::time::timeout;

    use super::*;

    fn stopped() -> Workers {
        Workers { threads: Arc::new(Semaphore::new(0)), ..Workers::default() }
    }

    #[tokio::test(start_paused = true)]
    async fn a_caller_who_stalls_in_the_queue_holds_nobody_up() {
        let (workers, address) = (stopped(), [10, 0, 0, 1].into());
        let mut stalled = pin!(workers.run(address, || Ok(1)));
        assert!(poll!(&mut stalled).is_pending());
        workers.threads.add_permits(1);
        let next = timeout(Duration::from_secs(1), workers.run(address, || Ok(2))).await;
        assert_eq!((next.unwrap().unwrap(), stalled.await.unwrap()), (2, 1));
    }

    #[tokio::test]
    async fn one_addresss_many_jobs_do_not_hold_up_anothers() {
        let (workers, done) = (stopped(), Arc::new(AtomicUsize::new(0)));
        let job = |address: u8| {
            let done = done.clone();
            workers
                .run([10, 0, 0, address].into(), move || Ok(done.fetch_add(1, Ordering::Relaxed)))
        };
        let mut jobs = pin!(join(join_all((0..1000).map(|_| job(1))), job(2)));
        assert!(poll!(&mut jobs).is_pending());
        workers.threads.add_permits(1);
        assert!(jobs.await.1.unwrap() <= 2 * Workers::size());
    }
}
