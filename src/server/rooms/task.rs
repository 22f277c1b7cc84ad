//! The task that owns a room. It loads the room, runs a turn whenever requests are waiting or a
//! timer is due, and passes the room's messages to the outboxes.
//!
//! A turn is one call of `Room::take_turn`, which answers a batch of requests and saves once.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::games::{GameOptions, Move, Puzzle};
use bullpen_core::message::Message;
use bullpen_core::protocol::{Refusal, RoomCode};
use bullpen_core::room::{
    BotSearch, Delivery, MemberId, Presence, Room, RoomIo, RoomRequest, SaveError, Time,
};
use jiff::Timestamp;
use rand::Rng;
use tokio::runtime::Handle;
use tokio::time::{Instant, sleep_until, timeout};

use super::handle::{MemberRequest, RequestReceiver};
use super::outbox;
use super::registry::Registration;
use super::sent_tables::SentTables;
use crate::server::Services;
use crate::store::{JournalCursor, RoomUpdate};

/// The most requests in one turn. The task also yields after sending this many messages.
const BATCH: usize = 256;
/// How long a room with a large journal stays in memory once it is empty, so that nobody can keep
/// a worker busy by coming and going.
const LINGER: Duration = Duration::from_secs(60);
/// How often a lingering room checks whether the server needs its memory back.
const LINGER_CHECK: Duration = Duration::from_secs(1);
/// If the wall clock gains this much on the monotonic clock between two turns, the machine has been
/// asleep.
const SUSPENSION: Duration = Duration::from_secs(5);

/// Loads a room and serves it until it unloads. `address` is that of the connection that caused the
/// load, and the room's jobs for the workers wait in that address's queue.
pub async fn run(
    services: Arc<Services>,
    address: IpAddr,
    registration: Registration,
    mut requests: RequestReceiver,
) {
    match Task::load(services, address, registration.code).await {
        Ok(task) => task.serve(registration, &mut requests).await,
        Err(refusal) => {
            drop(registration);
            let reply = Delivery::new(Message::from(refusal), Presence::Outside);
            while let Ok(posted) = requests.try_recv() {
                posted.outbox.inspect(|outbox| outbox.send(reply.clone()));
            }
        }
    }
}

struct Task {
    room: Room,
    io: ServerIo,
    lingers: bool,
    outboxes: HashMap<MemberId, outbox::Sender>,
    tables: SentTables,
}

/// A room's real clock, puzzles and disk.
struct ServerIo {
    services: Arc<Services>,
    address: IpAddr,
    cursor: JournalCursor,
    loaded_at: Instant,
    age_when_loaded: Time,
    /// The monotonic clock and the wall clock at the last turn.
    last_turn: (Instant, Timestamp),
}

impl Task {
    async fn load(
        services: Arc<Services>,
        address: IpAddr,
        code: RoomCode,
    ) -> Result<Self, Refusal> {
        let stored = services.store.read(move |database| database.room(code)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&code.to_string()))?;
        let age = Timestamp::now().duration_since(stored.opened_at).try_into().unwrap_or_default();
        let (age, cursor) = (stored.last_seen.max(age), stored.cursor);
        let (is_large, read) = (stored.is_large(), services.store.page_reader());
        let restore = move || {
            let saved = stored.replay(&read).inspect_err(
                |error| tracing::error!(room = %code, %error, "a room cannot be loaded"),
            )?;
            Ok(Room::restore(code, saved, age))
        };
        let room =
            if is_large { services.room_workers.run(address, restore).await } else { restore() }?;
        let io = ServerIo {
            services,
            address,
            cursor,
            loaded_at: Instant::now(),
            age_when_loaded: age,
            last_turn: (Instant::now(), Timestamp::now()),
        };
        Ok(Self {
            room,
            io,
            lingers: is_large,
            outboxes: HashMap::new(),
            tables: SentTables::default(),
        })
    }

    /// Runs turns until the room is empty and has left the registry.
    async fn serve(mut self, mut registration: Registration, queue: &mut RequestReceiver) {
        let (mut received, mut requests) = (Vec::<MemberRequest>::new(), Vec::new());
        loop {
            let next_turn = self.room.next_turn().map(|time| self.io.instant_of(time));
            if received.is_empty() {
                tokio::select! {
                    biased;
                    _ = queue.recv_many(&mut received, BATCH) => {}
                    () = sleep_until(next_turn.unwrap_or_else(Instant::now)), if next_turn.is_some() => {}
                }
            }
            // A request that builds a table of its own is slow, so it ends the turn.
            let end = received
                .iter()
                .position(|it| it.request.builds_table())
                .map_or(received.len(), |at| at + 1);
            requests.extend(received.drain(..end).map(|posted| self.open(posted)));
            // Requests for a shared table go last, so that the table is built once, after every
            // change. A member sends nothing but a disconnection until their last request has its
            // reply, so no member's replies are reordered.
            requests.sort_by_key(|(_, request)| request.shares_table());
            self.io.count_suspension();
            let may_grow = self.count_memory(&mut registration);
            self.room.set_short_of_memory(!may_grow);
            if self.room.may_be_slow(&requests, self.io.now()) {
                let turn = self.take_turn_on_worker(std::mem::take(&mut requests));
                let Ok(task) = Box::pin(turn).await else { return };
                self = task;
            } else {
                self.room.take_turn(&requests, &mut self.io).await;
                requests.clear();
            }
            self.deliver(may_grow).await;
            self.count_memory(&mut registration);
            if !received.is_empty() || !queue.is_empty() {
                tokio::task::yield_now().await;
            } else if self.outboxes.is_empty()
                && (self.room.may_unload() || registration.is_crowded())
            {
                received.extend(self.linger(&registration, queue).await);
                if received.is_empty() && registration.remove_if(|| queue.is_empty()) {
                    return;
                }
            }
        }
    }

    /// Runs a slow turn on a worker, so that it delays no connection. An error means that the turn
    /// panicked, and the caller must end the room's task.
    async fn take_turn_on_worker(
        mut self,
        requests: Vec<(MemberId, RoomRequest)>,
    ) -> Result<Self, Refusal> {
        let (services, address) = (self.io.services.clone(), self.io.address);
        let turn = move || {
            Handle::current().block_on(self.room.take_turn(&requests, &mut self.io));
            Ok(self)
        };
        services.turn_workers.run(address, turn).await
    }

    /// Updates the memory counted for this room, and returns whether the room may grow.
    fn count_memory(&mut self, registration: &mut Registration) -> bool {
        let bytes = self.room.state().memory() + self.tables.memory();
        registration.memory.hold(bytes, self.outboxes.len())
    }

    /// Keeps a large, empty room loaded for up to `LINGER`. Returns the first request that arrives
    /// in that time, if any does.
    async fn linger(
        &self,
        registration: &Registration,
        queue: &mut RequestReceiver,
    ) -> Option<MemberRequest> {
        let start = Instant::now();
        while self.lingers && start.elapsed() < LINGER && !registration.is_crowded() {
            if let Ok(posted) = timeout(LINGER_CHECK, queue.recv()).await {
                return posted;
            }
        }
        None
    }

    /// Unpacks an posted. This adds a new member's outbox, or removes a disconnected member's.
    fn open(
        &mut self,
        MemberRequest { from, request, outbox }: MemberRequest,
    ) -> (MemberId, RoomRequest) {
        self.outboxes.extend(outbox.map(|outbox| (from, outbox)));
        if matches!(request, RoomRequest::Disconnect) {
            self.outboxes.remove(&from);
        }
        (from, request)
    }

    async fn deliver(&mut self, may_grow: bool) {
        for ((member, delivery), count) in self.room.deliveries().zip(1usize..) {
            // Yield now and then, or every connection would wait while thousands of messages are
            // queued.
            if count.is_multiple_of(BATCH) {
                tokio::task::yield_now().await;
            }
            if let Some(outbox) = self.outboxes.get(&member) {
                outbox.send(self.tables.admit(delivery, may_grow));
            }
        }
    }
}

impl ServerIo {
    /// On Linux and macOS the monotonic clock stands still while the machine sleeps. This adds that
    /// time from the wall clock, so that the room sees the gap and pauses its round.
    fn count_suspension(&mut self) {
        let now = (Instant::now(), Timestamp::now());
        let (instant, timestamp) = std::mem::replace(&mut self.last_turn, now);
        let by_wall = Duration::try_from(now.1.duration_since(timestamp)).unwrap_or_default();
        let asleep = by_wall.saturating_sub(now.0 - instant);
        if asleep >= SUSPENSION {
            self.age_when_loaded += asleep;
        }
    }

    fn instant_of(&self, time: Time) -> Instant {
        self.loaded_at + time.saturating_sub(self.age_when_loaded)
    }
}

impl RoomIo for ServerIo {
    fn now(&self) -> Time {
        self.age_when_loaded + self.loaded_at.elapsed()
    }

    fn rng(&mut self) -> impl Rng {
        rand::rng()
    }

    async fn deal(&mut self, options: &GameOptions) -> Result<Puzzle, Refusal> {
        self.services.deal(self.address, options.clone()).await
    }

    async fn choose_move(&mut self, turn: BotSearch) -> Option<Move> {
        self.services.bot_workers.run(self.address, move || Ok(turn.choose())).await.ok()
    }

    async fn save(&mut self, room: &Room) -> Result<(), SaveError> {
        let (cursor, update) = (self.cursor, RoomUpdate::of(room));
        let next = self.services.store.write(move |it| it.save_room(cursor, &update)).await;
        self.cursor =
            next.map_err(|error| SaveError::Failed(error.into()))?.ok_or(SaveError::Deleted)?;
        Ok(())
    }
}
