//! Work shared among threads, each of which spends its time waiting for a child process.

use std::panic::resume_unwind;
use std::sync::Mutex;
use std::thread;

use itertools::Itertools;

/// The results in the order of the items.
pub fn in_parallel<T: Send, R: Send>(
    items: Vec<T>,
    at_once: usize,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let threads = at_once.min(items.len());
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    let worker = || std::iter::from_fn(next).map(|(place, item)| (place, work(item))).collect_vec();
    thread::scope(|scope| {
        let workers = (0..threads).map(|_| scope.spawn(worker)).collect_vec();
        let done = workers
            .into_iter()
            .flat_map(|it| it.join().unwrap_or_else(|panic| resume_unwind(panic)));
        done.sorted_by_key(|it| it.0).map(|it| it.1).collect()
    })
}
