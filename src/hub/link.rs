//! A connection's line to one room.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::mpsc;

use super::outbox::{self, Overflow};
use crate::protocol::{Fault, Message, RoomCode};
use crate::race::{Ask, Delivery, GuestId, Presence};

#[derive(Debug)]
pub enum Request {
    Attach(outbox::Sender),
    Ask(Ask),
    Detach,
}

/// A room's queue. It needs no bound, because a link waits for one reply before it asks again.
pub type Mailbox = mpsc::UnboundedSender<(GuestId, Request)>;

#[derive(Debug)]
pub struct Link {
    code: RoomCode,
    guest: GuestId,
    mailbox: Mailbox,
    outbox: outbox::Receiver,
    awaiting_reply: bool,
}

impl Link {
    pub fn new(code: RoomCode, mailbox: Mailbox) -> Self {
        static NEXT_GUEST: AtomicU64 = AtomicU64::new(0);
        let guest = GuestId(NEXT_GUEST.fetch_add(1, Ordering::Relaxed));
        let (sender, outbox) = outbox::outbox();
        let link = Self { code, guest, mailbox, outbox, awaiting_reply: false };
        link.post(Request::Attach(sender));
        link
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn ask(&mut self, ask: Ask) {
        self.awaiting_reply = true;
        self.post(Request::Ask(ask));
    }

    pub fn is_awaiting_reply(&self) -> bool {
        self.awaiting_reply
    }

    /// The room's next message. If the room has failed, this is an answer in its place.
    pub async fn next(&mut self) -> Result<Delivery, Overflow> {
        let delivery = self.outbox.recv().await?.unwrap_or_else(|| {
            let prose = "The room met an error. Type RESUME and your code.";
            if self.awaiting_reply {
                // They are still attending, so that they hear the event too.
                let refusal = Message::from(Fault::Failed.because(prose));
                return Delivery::new(refusal, Presence::Attending);
            }
            let event = Message::event("closed").with("room", self.code).with("reason", "failed");
            Delivery::new(event.saying(prose), Presence::Outside)
        });
        self.awaiting_reply &= delivery.is_event();
        Ok(delivery)
    }

    fn post(&self, request: Request) {
        // A room that is gone has closed the outbox, which is how `next` finds out.
        let _ = self.mailbox.send((self.guest, request));
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.post(Request::Detach);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_room_that_panics_still_owes_nobody_a_reply() {
        let (mailbox, mut requests) = mpsc::unbounded_channel();
        let code = "KM47PX".parse().unwrap();
        let (mut asking, mut idle) = (Link::new(code, mailbox.clone()), Link::new(code, mailbox));
        asking.ask(Ask::Watch);
        tokio::spawn(async move {
            let _taken = requests.recv().await;
            panic!();
        });
        assert_eq!(asking.next().await.unwrap().message().unwrap().word(), "failed");
        for link in [&mut asking, &mut idle] {
            let delivery = link.next().await.unwrap();
            assert_eq!(
                (delivery.message().unwrap().word(), delivery.presence),
                ("closed", Presence::Outside)
            );
        }
    }
}
