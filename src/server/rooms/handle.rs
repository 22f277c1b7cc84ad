//! A connection's handle on one room: requests go in, and replies and events come out.

use bullpen_core::message::{Closure, Event, Message};
use bullpen_core::protocol::{Cause, ErrorCode, Refusal, RoomCode};
use bullpen_core::room::{Delivery, MemberId, Presence, RoomRequest};
use tokio::sync::mpsc;

use super::outbox::{self, Overflow};
use crate::server::limits::Lease;
use crate::server::owners::next_holder;

#[derive(Debug)]
pub struct MemberRequest {
    pub from: MemberId,
    pub request: RoomRequest,
    /// Where the room sends this member's messages. It comes with their first request.
    pub outbox: Option<outbox::Sender>,
}

/// A room's queue needs no bound, because a handle waits for one reply before it asks again.
pub type RequestSender = mpsc::UnboundedSender<MemberRequest>;
pub type RequestReceiver = mpsc::UnboundedReceiver<MemberRequest>;

/// A connection's link to one room. Dropping it tells the room that the connection is gone.
#[derive(Debug)]
pub struct RoomHandle {
    code: RoomCode,
    member: MemberId,
    requests: RequestSender,
    outbox: outbox::Receiver,
    awaiting_reply: bool,
}

impl RoomHandle {
    pub fn new(code: RoomCode, requests: RequestSender, first: RoomRequest, memory: Lease) -> Self {
        let member = MemberId(next_holder());
        let (sender, outbox) = outbox::outbox(memory);
        let handle = Self { code, member, requests, outbox, awaiting_reply: true };
        handle.post(first, Some(sender));
        handle
    }

    /// Waits for the reply to the first request. A refusal is returned as the error.
    pub async fn first_reply(&mut self) -> Result<Delivery, Refusal> {
        let too_busy = |Overflow| Cause::Busy.because("The room is too busy just now. Try again.");
        let reply = self.next().await.map_err(too_busy)?;
        reply.message().and_then(Message::as_refusal).map_or(Ok(reply), Err)
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn send(&mut self, request: RoomRequest) {
        self.awaiting_reply = true;
        self.post(request, None);
    }

    pub fn is_awaiting_reply(&self) -> bool {
        self.awaiting_reply
    }

    /// The room's next message. If the room's task has failed, this makes up a refusal for any open
    /// request, and then a `closed` event.
    pub async fn next(&mut self) -> Result<Delivery, Overflow> {
        let delivery = self.outbox.recv().await?.unwrap_or_else(|| {
            let prose = "Something went wrong in the room. Type RESUME and your code.";
            if self.awaiting_reply {
                // The member stays in the room for now, so that the next call gives the `closed`
                // event.
                let refusal = Message::from(ErrorCode::Failed.because(prose));
                return Delivery::new(refusal, Presence::Watching);
            }
            let event = Event::Closed { room: self.code, reason: Closure::Failed };
            Delivery::new(event.with_prose(prose), Presence::Outside)
        });
        if !delivery.is_event() {
            self.awaiting_reply = false;
        }
        Ok(delivery)
    }

    fn post(&self, request: RoomRequest, outbox: Option<outbox::Sender>) {
        // A room that is gone has closed the outbox, which is how `next` finds out.
        let _ = self.requests.send(MemberRequest { from: self.member, request, outbox });
    }
}

impl Drop for RoomHandle {
    fn drop(&mut self) {
        self.post(RoomRequest::Disconnect, None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::limits::Budget;
    use bullpen_core::message::Reply;

    #[tokio::test]
    async fn a_room_that_panics_still_answers_each_request() {
        let (sender, mut requests) = mpsc::unbounded_channel::<MemberRequest>();
        let connect = || {
            RoomHandle::new(
                "KM47PX".parse().unwrap(),
                sender.clone(),
                RoomRequest::Watch,
                Budget::new(0).empty_lease(),
            )
        };
        let (mut idle, mut asking) = (connect(), connect());
        tokio::spawn(async move {
            let outbox = requests.recv().await.unwrap().outbox.unwrap();
            outbox.send(Delivery::new(Message::from(Reply::Pong), Presence::Watching), 1);
            panic!();
        });
        idle.first_reply().await.unwrap();
        let refusal = asking.next().await.unwrap().message().unwrap().as_refusal();
        assert!(refusal.unwrap().is(ErrorCode::Failed));
        for handle in [&mut asking, &mut idle] {
            let delivery = handle.next().await.unwrap();
            assert!(matches!(delivery.event(), Some(Event::Closed { .. })));
            assert_eq!(delivery.presence, Presence::Outside);
        }
    }
}
