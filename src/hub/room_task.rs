//! The task around a room. It takes the requests that are waiting, has the room answer them, saves
//! what changed in one write, and only then lets the replies go.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use super::directory::Listing;
use super::link::Request;
use super::{Hub, outbox};
use crate::protocol::{Message, Refusal, RoomCode};
use crate::race::{Ask, Delivery, GuestId, Presence, Room, Time};
use crate::store::{self, Bookmark, RoomUpdate};

/// The most requests handled before their replies go out.
const BATCH: usize = 1024;
/// How often a running clock is saved, and a failed store is tried again.
const TICK: Duration = Duration::from_secs(1);

type Requests = mpsc::UnboundedReceiver<(GuestId, Request)>;

pub async fn run(mut listing: Listing, mut requests: Requests) {
    match Task::load(listing.hub.clone(), listing.code).await {
        Ok(mut task) => loop {
            task.turn(&mut requests).await;
            let is_idle = task.outboxes.is_empty() && task.room.may_sleep();
            if is_idle && listing.withdraw_if(|| requests.is_empty()) {
                return;
            }
        },
        Err(refusal) => {
            drop(listing);
            let reply = Delivery::new(Message::from(refusal), Presence::Outside);
            while let Ok((_, request)) = requests.try_recv() {
                if let Request::Attach(outbox) = request {
                    outbox.send(reply.clone());
                }
            }
        }
    }
}

struct Task {
    hub: Arc<Hub>,
    room: Room,
    bookmark: Bookmark,
    /// An instant, and the room's time at that instant.
    loaded: (Instant, Time),
    last_save: Time,
    outboxes: HashMap<GuestId, outbox::Sender>,
    received: Vec<(GuestId, Request)>,
    /// `None` is a guest whose connection has gone.
    batch: Vec<(GuestId, Option<Ask>)>,
}

impl Task {
    async fn load(hub: Arc<Hub>, code: RoomCode) -> Result<Self, Refusal> {
        let stored = hub.store.read(move |database| database.room(code)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&code.to_string()))?;
        let age = Timestamp::now().duration_since(stored.opened_at).try_into().unwrap_or_default();
        let now = stored.last_seen.max(age);
        let bookmark = stored.bookmark;
        let restore = move || {
            Ok(Room::restore(code, &stored.journal()?, stored.last_seen, now)
                .map_err(store::Error::from)?)
        };
        let room = hub.dealers.run(restore).await?;
        Ok(Self {
            hub,
            room,
            bookmark,
            loaded: (Instant::now(), now),
            last_save: now,
            outboxes: HashMap::new(),
            received: Vec::new(),
            batch: Vec::new(),
        })
    }

    fn now(&self) -> Time {
        self.loaded.1 + self.loaded.0.elapsed()
    }

    async fn turn(&mut self, requests: &mut Requests) {
        self.gather(requests).await;
        if self.room.is_halted() {
            self.save().await;
        }
        self.answer().await;
        let is_due = self.next_tick().is_some_and(|tick| tick <= self.room.now());
        if !self.room.is_halted()
            && (is_due || !self.room.unsaved().is_empty())
            && !self.save().await
        {
            self.answer().await;
        }
        for (guest, delivery) in self.room.deliveries() {
            if let Some(outbox) = self.outboxes.get(&guest) {
                outbox.send(delivery);
            }
        }
        self.batch.clear();
    }

    fn next_tick(&self) -> Option<Time> {
        (self.room.is_halted() || self.room.sheet().is_ticking()).then_some(self.last_save + TICK)
    }

    /// Waits for requests, or for something to fall due.
    async fn gather(&mut self, requests: &mut Requests) {
        let deadline = [self.room.next_deadline(), self.next_tick()].into_iter().flatten().min();
        let wake = self.loaded.0 + deadline.unwrap_or_default().saturating_sub(self.loaded.1);
        tokio::select! {
            biased;
            _ = requests.recv_many(&mut self.received, BATCH) => {}
            () = sleep_until(wake), if deadline.is_some() => {}
        }
        for (guest, request) in self.received.drain(..) {
            match request {
                Request::Attach(outbox) => drop(self.outboxes.insert(guest, outbox)),
                Request::Ask(ask) => self.batch.push((guest, Some(ask))),
                Request::Detach => {
                    self.outboxes.remove(&guest);
                    self.batch.push((guest, None));
                }
            }
        }
    }

    async fn answer(&mut self) {
        self.room.advance(self.now());
        for (guest, ask) in &self.batch {
            let Some(ask) = ask else {
                self.room.disconnect(*guest);
                continue;
            };
            let order = self.room.handle(*guest, ask, &mut rand::rng());
            if let Some(order) = order {
                let puzzle = self.hub.deal(order.recipe().clone()).await;
                self.room.advance(self.now());
                self.room.fill(order, puzzle, &mut rand::rng());
            }
        }
        self.room.advance(self.room.now());
    }

    /// Returns whether what the room has done stands.
    async fn save(&mut self) -> bool {
        let (bookmark, update) = (self.bookmark, RoomUpdate::of(&self.room));
        let outcome = self.hub.store.write(move |it| it.save_room(bookmark, &update)).await;
        self.last_save = self.now();
        match outcome {
            Ok(Some(next)) => {
                self.bookmark = next;
                self.room.saved();
                return true;
            }
            Ok(None) => self.room.deleted(),
            Err(error) => self.room.save_failed(error.into()),
        }
        false
    }
}
