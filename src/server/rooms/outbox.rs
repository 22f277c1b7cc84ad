//! The one ordered, bounded queue from a room to a connection. A room never waits on it.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use bullpen_core::limits::LIMITS;
use bullpen_core::room::{Content, Delivery};

use crate::server::limits::Lease;
use crate::server::lock;

/// About how many bytes an event takes.
const MESSAGE_SIZE: usize = 500;

/// The connection fell so far behind that its messages were thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overflow;

#[derive(Debug)]
struct Shared {
    queue: VecDeque<Delivery>,
    memory: Lease,
    waker: Option<Waker>,
    overflowed: bool,
    sender_gone: bool,
}

#[derive(Debug)]
pub struct Sender(Arc<Mutex<Shared>>);

#[derive(Debug)]
pub struct Receiver(Arc<Mutex<Shared>>);

pub fn outbox(memory: Lease) -> (Sender, Receiver) {
    let queue = VecDeque::new();
    let shared = Shared { queue, memory, waker: None, overflowed: false, sender_gone: false };
    let shared = Arc::new(Mutex::new(shared));
    (Sender(shared.clone()), Receiver(shared))
}

impl Sender {
    /// Queues a message. `members` is how many connections the room has.
    pub fn send(&self, delivery: Delivery, members: usize) {
        self.update(|shared| {
            // A reader that is behind needs only the latest standings.
            if is_standings(&delivery) {
                shared.queue.retain(|queued| !is_standings(queued));
            }
            // The host may be told about every player in one turn.
            let allowance = LIMITS.few_unread_messages + if delivery.is_host { members } else { 0 };
            let (waiting, memory) = (shared.queue.len(), &mut shared.memory);
            shared.overflowed |= waiting >= LIMITS.unread_messages
                || !memory.resize(waiting.saturating_sub(allowance) * MESSAGE_SIZE);
            if shared.overflowed {
                shared.queue = VecDeque::new();
                shared.memory.resize(0);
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
            if next.is_none() {
                shared.queue.shrink_to(LIMITS.few_unread_messages);
                shared.memory.resize(0);
            }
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
    use crate::server::limits::Budget;
    use bullpen_core::message::Event;
    use bullpen_core::room::Presence;

    fn event(prose: &'static str) -> Delivery {
        Delivery::new(Event::Notice.with_prose(prose), Presence::Playing)
    }

    #[tokio::test]
    async fn what_was_sent_arrives_in_order_before_the_end() {
        let (sender, receiver) = outbox(Budget::new(1 << 20).empty_lease());
        sender.send(event("one"), 1);
        sender.send(event("two"), 1);
        drop(sender);
        for prose in ["one", "two"] {
            assert_eq!(receiver.recv().await.unwrap().unwrap().message().unwrap().prose(), prose);
        }
        assert!(receiver.recv().await.unwrap().is_none());
    }

    #[tokio::test]
    async fn a_stalled_watcher_is_sent_only_the_latest_standings() {
        let (sender, receiver) = outbox(Budget::new(1 << 20).empty_lease());
        for prose in ["old"; 2 * LIMITS.unread_messages].into_iter().chain(["new"]) {
            sender.send(
                Delivery::new(
                    Content::Standings(Event::Notice.with_prose(prose).into()),
                    Presence::Watching,
                ),
                1,
            );
        }
        assert_eq!(receiver.recv().await.unwrap().unwrap().message().unwrap().prose(), "new");
    }

    #[tokio::test]
    async fn a_reader_that_falls_behind_is_cut_off_and_not_sent_a_gap() {
        let (sender, receiver) = outbox(Budget::new(1 << 20).empty_lease());
        (0..LIMITS.unread_messages + 2).for_each(|_| sender.send(event("x"), 1));
        assert_eq!(receiver.recv().await.unwrap_err(), Overflow);
    }

    #[tokio::test]
    async fn while_memory_is_short_a_reader_may_fall_only_a_little_behind() {
        for (count, is_host, is_kept) in [(32, false, true), (64, false, false), (64, true, true)] {
            let (sender, receiver) = outbox(Budget::new(0).empty_lease());
            (0..count).for_each(|_| sender.send(Delivery { is_host, ..event("x") }, 40));
            assert_eq!(receiver.recv().await.is_ok(), is_kept);
        }
    }
}
