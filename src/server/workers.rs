//! Threads for slow work, so that no connection's lines wait for another's search.

use std::future::pending;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use bullpen_core::protocol::{ErrorCode, Refusal};
use tokio::runtime::{Builder, Handle};
use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio_util::task::AbortOnDropHandle;

use super::limits::Queues;

/// Whom a job is for. An address has a queue for each, so that a class's next puzzle does not wait
/// behind a flood of solo games from the same school.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asker {
    Solo,
    /// A room that the next `RACE` from any address may be waiting for.
    Strangers,
    SmallRoom,
    Class,
}

/// The queue that a job, or a write to the store, waits in.
pub type Origin = (IpAddr, Asker);

/// A pool of threads that addresses share fairly. Only a few jobs from each queue compete for the
/// threads at once, so no queue can crowd out the others. A connection or a room has at most one job
/// at a time.
#[derive(Debug)]
pub struct Workers {
    size: usize,
    threads: Arc<Semaphore>,
    queues: Queues<Origin>,
}

impl Workers {
    pub fn new(size: usize) -> Self {
        Self { size, threads: Arc::new(Semaphore::new(size)), queues: Queues::default() }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        origin: Origin,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (queue, threads) = (self.queues.wait(origin, self.size), self.threads.clone());
        // A separate task waits for the permits. The caller might be blocked on a write when they
        // arrive, and would then hold up every job behind this one.
        let job = AbortOnDropHandle::new(tokio::spawn(async move {
            let permits = (queue.await, threads.acquire_owned().await);
            spawn_blocking(move || {
                let _permits = permits;
                work()
            })
            .await
        }));
        let failed =
            |_| Err(ErrorCode::Failed.because("Something went wrong on the server. Try again."));
        job.await.flatten().unwrap_or_else(failed)
    }
}

/// Starts a thread for tasks that are slow but that also wait. In a pool, they would hold a thread
/// while they waited.
pub fn start_runtime(name: &str) -> io::Result<Handle> {
    let runtime = Builder::new_current_thread().build()?;
    let handle = runtime.handle().clone();
    std::thread::Builder::new()
        .name(name.into())
        .spawn(move || runtime.block_on(pending::<()>()))?;
    Ok(handle)
}

/// On Linux, keeps the calling thread off the first of the server's cores. However many workers are
/// busy, that core is then free for the thread that serves the connections.
pub fn leave_one_core() {
    #[cfg(target_os = "linux")]
    {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        if let Ok(mut cores) = sched_getaffinity(Some(rustix::process::getpid()))
            && let Some(first) = (0..CpuSet::MAX_CPU).find(|&core| cores.is_set(core))
        {
            cores.unset(first);
            // This fails if there is only one core, which must then be shared.
            let _ = sched_setaffinity(None, &cores);
        }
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
        Workers { threads: Arc::new(Semaphore::new(0)), ..Workers::new(1) }
    }

    #[tokio::test(start_paused = true)]
    async fn a_caller_who_stalls_in_the_queue_holds_nobody_up() {
        let (workers, origin) = (stopped(), ([10, 0, 0, 1].into(), Asker::Solo));
        let mut stalled = pin!(workers.run(origin, || Ok(1)));
        assert!(poll!(&mut stalled).is_pending());
        workers.threads.add_permits(1);
        let next = timeout(Duration::from_secs(1), workers.run(origin, || Ok(2))).await;
        assert_eq!((next.unwrap().unwrap(), stalled.await.unwrap()), (2, 1));
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_of_jobs_holds_up_neither_another_address_nor_a_class_at_its_own() {
        for other in [(2, Asker::Solo), (1, Asker::Class)] {
            let (workers, done) = (stopped(), Arc::new(AtomicUsize::new(0)));
            let job = |(address, asker): (u8, Asker)| {
                let (origin, done) = (([10, 0, 0, address].into(), asker), done.clone());
                workers.run(origin, move || Ok(done.fetch_add(1, Ordering::Relaxed)))
            };
            let flood = join_all((0..1000).map(|_| job((1, Asker::Solo))));
            let mut jobs = pin!(join(flood, job(other)));
            // The paused clock moves only once every job is waiting in its queue.
            assert!(timeout(Duration::from_secs(1), &mut jobs).await.is_err());
            workers.threads.add_permits(1);
            assert!(jobs.await.1.unwrap() <= 2);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_worker_has_one_core_fewer_than_the_server() {
        let cores = || rustix::thread::sched_getaffinity(None).unwrap().count();
        let worker = std::thread::spawn(move || {
            leave_one_core();
            cores()
        });
        assert_eq!(worker.join().unwrap(), (cores() - 1).max(1));
    }
}
