//! The task around a room. It loads it, gives it a turn whenever requests are waiting or something
//! falls due, and passes on what it sends.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::Rng;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};

use super::directory::Listing;
use super::link::Request;
use super::{Hub, outbox};
use crate::game::{Puzzle, Recipe};
use crate::protocol::{Message, Refusal, RoomCode};
use crate::race::{Deed, Delivery, GuestId, NotSaved, Presence, Room, Surroundings, Time};
use crate::store::{self, Bookmark, RoomUpdate};

/// The most requests handled before their replies go out.
const BATCH: usize = 1024;
/// A journal of this many bytes takes about a millisecond to replay.
const LARGE_JOURNAL: usize = 64 * 1024;
/// How long a room with a large journal stays in memory once it is empty, so that nobody can keep
/// a worker busy by coming and going.
const LINGER: Duration = Duration::from_secs(60);

type Requests = mpsc::UnboundedReceiver<(GuestId, Request)>;

pub async fn run(listing: Listing, mut requests: Requests) {
    match Task::load(listing.hub.clone(), listing.code).await {
        Ok(task) => task.serve(listing, &mut requests).await,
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
    room: Room,
    outside: Outside,
    lingers: bool,
    outboxes: HashMap<GuestId, outbox::Sender>,
}

/// A room's real clock, dealer and disk.
struct Outside {
    hub: Arc<Hub>,
    bookmark: Bookmark,
    loaded_at: Instant,
    age_when_loaded: Time,
}

impl Task {
    async fn load(hub: Arc<Hub>, code: RoomCode) -> Result<Self, Refusal> {
        let stored = hub.store.read(move |database| database.room(code)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&code.to_string()))?;
        let age = Timestamp::now().duration_since(stored.opened_at).try_into().unwrap_or_default();
        let (age, bookmark) = (stored.last_seen.max(age), stored.bookmark);
        let is_large = stored.journal_size() >= LARGE_JOURNAL;
        let restore = move || {
            let room = Room::restore(code, &stored.journal()?, stored.last_seen, age);
            Ok(room.map_err(store::Error::from)?)
        };
        let room = if is_large { hub.dealers.run(restore).await } else { restore() }?;
        let outside = Outside { hub, bookmark, loaded_at: Instant::now(), age_when_loaded: age };
        Ok(Self { room, outside, lingers: is_large, outboxes: HashMap::new() })
    }

    /// Returns once the room is empty and off the list.
    async fn serve(mut self, mut listing: Listing, requests: &mut Requests) {
        let (mut received, mut deeds) = (Vec::new(), Vec::new());
        loop {
            let next_turn = self.room.next_turn().map(|time| self.outside.instant_of(time));
            tokio::select! {
                biased;
                _ = requests.recv_many(&mut received, BATCH) => {}
                () = sleep_until(next_turn.unwrap_or_else(Instant::now)), if next_turn.is_some() => {}
            }
            deeds.extend(received.drain(..).filter_map(|(guest, it)| self.note(guest, it)));
            self.room.take_turn(&deeds, &mut self.outside).await;
            deeds.clear();
            self.deliver();
            if self.outboxes.is_empty() && self.room.may_sleep() {
                // A guest's first request only attaches them, and needs no turn.
                if self.lingers
                    && let Ok(Some((guest, request))) = timeout(LINGER, requests.recv()).await
                {
                    deeds.extend(self.note(guest, request));
                } else if listing.withdraw_if(|| requests.is_empty()) {
                    return;
                }
            }
        }
    }

    /// Keeps the outboxes up to date, and returns what the room itself should know.
    fn note(&mut self, guest: GuestId, request: Request) -> Option<(GuestId, Deed)> {
        match request {
            Request::Attach(outbox) => {
                self.outboxes.insert(guest, outbox);
                None
            }
            Request::Ask(ask) => Some((guest, Deed::Asked(ask))),
            Request::Detach => {
                self.outboxes.remove(&guest);
                Some((guest, Deed::Dropped))
            }
        }
    }

    fn deliver(&mut self) {
        for (guest, delivery) in self.room.deliveries() {
            if let Some(outbox) = self.outboxes.get(&guest) {
                outbox.send(delivery);
            }
        }
    }
}

impl Outside {
    fn instant_of(&self, time: Time) -> Instant {
        self.loaded_at + time.saturating_sub(self.age_when_loaded)
    }
}

impl Surroundings for Outside {
    fn now(&self) -> Time {
        self.age_when_loaded + self.loaded_at.elapsed()
    }

    fn rng(&mut self) -> impl Rng {
        rand::rng()
    }

    async fn deal(&mut self, recipe: &Recipe) -> Result<Puzzle, Refusal> {
        self.hub.deal(recipe.clone()).await
    }

    async fn save(&mut self, room: &Room) -> Result<(), NotSaved> {
        let (bookmark, update) = (self.bookmark, RoomUpdate::of(room));
        let next = self.hub.store.write(move |it| it.save_room(bookmark, &update)).await;
        self.bookmark =
            next.map_err(|error| NotSaved::Failed(error.into()))?.ok_or(NotSaved::Deleted)?;
        Ok(())
    }
}
