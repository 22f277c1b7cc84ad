//! The task around a room, which gives it a clock and one order of events.

use std::collections::HashMap;

use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::directory::Listing;
use super::link::Request;
use crate::race::{GuestId, Room};

/// The most requests handled before their replies go out.
const BATCH: usize = 512;

pub async fn run(
    mut room: Room,
    mut requests: mpsc::UnboundedReceiver<(GuestId, Request)>,
    mut listing: Listing,
) {
    let opened = Instant::now();
    let mut outboxes = HashMap::new();
    let mut batch = Vec::new();
    loop {
        let deadline = room.next_deadline();
        tokio::select! {
            _ = requests.recv_many(&mut batch, BATCH) => {}
            () = sleep_until(opened + deadline.unwrap_or_default()), if deadline.is_some() => {}
        }
        let now = opened.elapsed();
        room.advance(now);
        for (guest, request) in batch.drain(..) {
            match request {
                Request::Attach(outbox) => drop(outboxes.insert(guest, outbox)),
                Request::Ask(ask) => {
                    let order = room.handle(guest, &ask, &mut rand::rng());
                    if let Some(order) = order {
                        let puzzle = listing.hub.deal(order.recipe().clone()).await;
                        room.advance(opened.elapsed());
                        room.fill(order, puzzle);
                    }
                }
                Request::Detach => {
                    outboxes.remove(&guest);
                    room.disconnect(guest);
                }
            }
        }
        room.advance(now);
        for (guest, delivery) in room.deliveries() {
            if let Some(outbox) = outboxes.get(&guest) {
                outbox.send(delivery);
            }
        }
        let is_deserted = outboxes.is_empty() && room.sheet().running().is_none();
        if is_deserted && listing.withdraw_if(|| requests.is_empty()) {
            return;
        }
    }
}
