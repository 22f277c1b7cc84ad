//! The one ordered, bounded queue from a room to a connection. A room never waits on it.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use bullpen_core::room::{Content, Delivery};

use crate::server::lock;
use crate::server::memory::Share;

/// The most messages that may wait for one connection.
const CAPACITY: usize = 1024;
/// This many messages may always wait, even when memory is short.
const FEW: usize = 32;
/// About how many bytes an event takes.
const MESSAGE_SIZE: usize = 768;

/// The connection fell so far behind that its messages were thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

#[derive(Debug)]
struct Shared {
    queue: VecDeque<Delivery>,
    memory: Share,
    waker: Option<Waker>,
    overflowed: bool,
    sender_gone: bool,
}

#[derive(Debug)]
pub struct Sender(Arc<Mutex<Shared>>);

#[derive(Debug)]
pub struct Receiver(Arc<Mutex<Shared>>);

pub fn outbox(memory: Share) -> (Sender, Receiver) {
    let queue = VecDeque::new();
    let shared = Shared { queue, memory, waker: None, overflowed: false, sender_gone: false };
    let shared = Arc::new(Mutex::new(shared));
    (Sender(shared.clone()), Receiver(shared))
}

impl Shared {
    /// Updates the memory counted for this queue, and returns whether the queue may grow.
    fn count_memory(&mut self) -> bool {
        if self.queue.is_empty() {
            self.queue.shrink_to(FEW);
        }
        let excess = self.queue.len().saturating_sub(FEW);
        self.memory.hold(excess * MESSAGE_SIZE, 1) && self.queue.len() < CAPACITY
    }
}

impl Sender {
    pub fn send(&self, delivery: Delivery) {
        self.update(|shared| {
            // A reader that is behind needs only the latest standings.
            if is_standings(&delivery) {
                shared.queue.retain(|queued| !is_standings(queued));
            }
            if shared.overflowed || !shared.count_memory() {
                (shared.queue, shared.overflowed) = (VecDeque::new(), true);
                shared.count_memory();
            } else {
                shared.queue.push_back(delivery);
            }
        });
    }

    fn update(&self, change: impl FnOnce(&mut Shared)) {
        let mut shared = lock(&self.0);
        change(&mut shared);
        let waker = shared.waker.take();
        drop(shared);
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

fn is_standings(delivery: &Delivery) -> bool {
    matches!(delivery.content, Content::Standings(_))
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.update(|shared| shared.sender_gone = true);
    }
}

impl Receiver {
    /// The next message, or `None` once the room is gone.
    pub async fn recv(&self) -> Result<Option<Delivery>, Overflow> {
        poll_fn(|context| {
            let mut shared = lock(&self.0);
            let next = shared.queue.pop_front();
            shared.count_memory();
            match next {
                None if shared.overflowed => Poll::Ready(Err(Overflow)),
                None if !shared.sender_gone => {
                    shared.waker = Some(context.waker().clone());
                    Poll::Pending
                }
                next => Poll::Ready(Ok(next)),
            }
        })
        .await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::memory::Budget;
    use bullpen_core::message::Event;
    use bullpen_core::room::Presence;

    fn event(prose: &'static str) -> Delivery {
        Delivery::new(Event::Notice.with_prose(prose), Presence::Playing)
    }

    #[tokio::test]
    async fn what_was_sent_arrives_in_order_before_the_end() {
        let (sender, receiver) = outbox(Budget::default().share());
        sender.send(event("one"));
        sender.send(event("two"));
        drop(sender);
        for prose in ["one", "two"] {
            assert_eq!(receiver.recv().await.unwrap().unwrap().message().unwrap().prose(), prose);
        }
        assert!(receiver.recv().await.unwrap().is_none());
    }

    #[tokio::test]
    async fn a_stalled_watcher_is_sent_only_the_latest_standings() {
        let (sender, receiver) = outbox(Budget::default().share());
        for prose in ["old"; 2 * CAPACITY].into_iter().chain(["new"]) {
            sender.send(Delivery::new(
                Content::Standings(Event::Notice.with_prose(prose).into()),
                Presence::Watching,
            ));
        }
        assert_eq!(receiver.recv().await.unwrap().unwrap().message().unwrap().prose(), "new");
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_cut_off_and_not_sent_a_gap() {
        let (sender, receiver) = outbox(Budget::default().share());
        (0..CAPACITY + 2).for_each(|_| sender.send(event("x")));
        assert_eq!(receiver.recv().await.unwrap_err(), Overflow);
    }

    #[tokio::test]
    async fn while_memory_is_short_a_reader_may_fall_only_a_little_behind() {
        let budget = Budget::default();
        let mut flood = budget.share();
        flood.hold(200 << 20, 10_000);
        for (count, is_kept) in [(FEW, true), (2 * FEW, false)] {
            let (sender, receiver) = outbox(budget.share());
            (0..count).for_each(|_| sender.send(event("x")));
            assert_eq!(receiver.recv().await.is_ok(), is_kept);
        }
    }
}
