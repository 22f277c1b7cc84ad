//! The task that owns a room. It loads the room, runs a turn whenever requests are waiting or a
//! timer is due, and passes the room's messages to the outboxes.
//!
//! A turn is one call of `Room::take_turn`, which answers a batch of requests and saves once.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use bullpen_core::games::{GameOptions, Move, Puzzle};
use bullpen_core::message::Message;
use bullpen_core::protocol::{Refusal, RoomCode};
use bullpen_core::room::{
    BotSearch, Change, Delivery, MemberId, Presence, Room, RoomIo, RoomKind, RoomRequest,
    SaveError, Time,
};
use jiff::Timestamp;
use rand::Rng;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep_until, timeout};

use super::abridging::Abridging;
use super::handle::{MemberRequest, RequestReceiver};
use super::memory::RoomMemory;
use super::outbox;
use super::registry::Registration;
use super::sent_tables::SentTables;
use crate::server::Services;
use crate::server::limits::Address;
use crate::server::past_games::replay_round;
use crate::server::workers::{Asker, Origin};
use crate::store::{Database, JournalCursor, RoomUpdate};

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
/// load. The room uses that address's budgets and queues.
pub async fn run(
    services: Arc<Services>,
    address: Arc<Address>,
    registration: Registration,
    mut requests: RequestReceiver,
) {
    // The task and its larger futures are boxed, or every idle room would have space for several.
    match Box::pin(Task::load(services, address, registration.code)).await {
        Ok(task) => task.serve(registration, &mut requests).await,
        Err(refusal) => {
            drop(registration);
            let reply = Delivery::new(Message::from(refusal), Presence::Outside);
            while let Ok(posted) = requests.try_recv() {
                posted.outbox.inspect(|outbox| outbox.send(reply.clone(), 0));
            }
        }
    }
}

struct Task {
    room: Room,
    io: ServerIo,
    lingers: bool,
    outboxes: HashMap<MemberId, outbox::Sender>,
    memory: RoomMemory,
    tables: SentTables,
    abridging: Abridging,
}

/// A room's real clock, puzzles and disk.
struct ServerIo {
    services: Arc<Services>,
    origin: Origin,
    cursor: JournalCursor,
    /// Whether the store was last told that somebody is connected to the room.
    is_stored_as_occupied: bool,
    loaded_at: Instant,
    age_when_loaded: Time,
    /// The monotonic clock and the wall clock at the last turn.
    last_turn: (Instant, Timestamp),
}

impl Task {
    async fn load(
        services: Arc<Services>,
        address: Arc<Address>,
        code: RoomCode,
    ) -> Result<Box<Self>, Refusal> {
        let stored = services.store.read(move |database| database.room(code)).await?;
        let stored = stored.ok_or_else(|| RoomCode::missing(&code.to_string()))?;
        let age = Timestamp::now().duration_since(stored.opened_at).try_into().unwrap_or_default();
        let (age, cursor) = (stored.last_seen.max(age), stored.cursor);
        let (is_large, read) = (stored.is_large(), services.store.page_reader());
        let restore = move || {
            let saved = stored.replay(&read).inspect_err(
                |error| tracing::error!(room = %code, %error, "a room cannot be loaded"),
            )?;
            let mut room = Room::restore(code, saved, age);
            room.forget_old_games();
            Ok(room)
        };
        let origin = (address.ip, Asker::SmallRoom);
        let room =
            if is_large { services.journal_worker.run(origin, restore).await } else { restore() }?;
        let io = ServerIo {
            services,
            origin,
            cursor,
            is_stored_as_occupied: false,
            loaded_at: Instant::now(),
            age_when_loaded: age,
            last_turn: (Instant::now(), Timestamp::now()),
        };
        Ok(Box::new(Self {
            tables: SentTables::new(address.budgets.class.empty_lease()),
            memory: RoomMemory::reserve(address, room.state())?,
            room,
            io,
            lingers: is_large,
            outboxes: HashMap::new(),
            abridging: Abridging::default(),
        }))
    }

    /// Runs turns until the room is empty and has left the registry.
    async fn serve(
        mut self: Box<Self>,
        mut registration: Registration,
        queue: &mut RequestReceiver,
    ) {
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
            if let Some(round) = self.room.state().round_to_recall() {
                Box::pin(self.recall_games(registration.code, round)).await;
            }
            self.io.count_suspension();
            let (state, members) = (self.room.state(), self.outboxes.len());
            let rounds = state.rounds().len();
            let allowance = self.memory.renew(state, members, &requests);
            self.room.set_allowance(allowance);
            self.io.origin.1 = self.asker();
            if self.room.may_be_slow(&requests, self.io.now()) {
                let turn = self.take_slow_turn(std::mem::take(&mut requests));
                let Ok(task) = turn.await else { return };
                self = task;
            } else {
                Box::pin(self.room.take_turn(&requests, &mut self.io)).await;
                requests.clear();
            }
            self.deliver().await;
            if self.room.state().rounds().len() != rounds || self.room.state().voided().is_some() {
                self.room.forget_old_games();
            }
            self.memory.renew(self.room.state(), members, &[]);
            self.tables.pay();
            self.store_occupancy().await;
            self.abridging.follow(&self.room, self.io.cursor, &self.io.services, self.io.origin);
            if !received.is_empty() || !queue.is_empty() {
                tokio::task::yield_now().await;
            } else if self.outboxes.is_empty()
                && (self.room.may_unload() || self.is_crowded(&registration))
            {
                received.extend(self.linger(&registration, queue).await);
                if received.is_empty() && registration.remove_if(|| queue.is_empty()) {
                    return;
                }
            }
        }
    }

    /// Runs a turn on another thread, so that it delays no connection. An error means that the turn
    /// panicked, and the caller must end the room's task.
    fn take_slow_turn(
        mut self: Box<Self>,
        requests: Vec<(MemberId, RoomRequest)>,
    ) -> JoinHandle<Box<Self>> {
        self.io.services.slow_turns.clone().spawn(async move {
            self.room.take_turn(&requests, &mut self.io).await;
            self
        })
    }

    /// Reads a round's games from the journal again, after the rounds that followed were taken back.
    async fn recall_games(&mut self, room: RoomCode, number: u32) {
        match replay_round(&self.io.services, self.io.origin, room, number).await {
            Ok(round) => self.room.recall_games(&round),
            Err(error) => tracing::error!(%room, ?error, "a round's games cannot be read"),
        }
    }

    fn asker(&self) -> Asker {
        match self.room.state() {
            it if it.kind() == RoomKind::Strangers && it.rounds().len() <= 1 => Asker::Strangers,
            _ if self.memory.is_class() => Asker::Class,
            _ => Asker::SmallRoom,
        }
    }

    /// Saves the room when its first connection comes or its last one goes, even if nothing else
    /// has changed. The store then knows which rooms are in use, and when each last was.
    async fn store_occupancy(&mut self) {
        let is_occupied = self.room.is_occupied();
        if self.io.is_stored_as_occupied != is_occupied && self.room.unsaved().is_empty() {
            // A failure loses no move, and the room's next save makes up for it.
            let _ = Box::pin(self.io.save(&self.room)).await;
            self.io.is_stored_as_occupied = is_occupied;
        }
    }

    /// Whether an empty room should be unloaded at once, even in the middle of a round.
    fn is_crowded(&self, registration: &Registration) -> bool {
        registration.is_crowded() || self.memory.is_in_demand()
    }

    /// Keeps a large, empty room loaded for up to `LINGER`. Returns the first request that arrives
    /// in that time, if any does.
    async fn linger(
        &self,
        registration: &Registration,
        queue: &mut RequestReceiver,
    ) -> Option<MemberRequest> {
        let start = Instant::now();
        while self.lingers && start.elapsed() < LINGER && !self.is_crowded(registration) {
            if let Ok(posted) = timeout(LINGER_CHECK, queue.recv()).await {
                return posted;
            }
        }
        None
    }

    /// Unpacks a request. This adds a new member's outbox, or removes a disconnected member's.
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

    async fn deliver(&mut self) {
        for ((member, delivery), count) in self.room.deliveries().zip(1usize..) {
            // Yield now and then, or every connection would wait while thousands of messages are
            // queued.
            if count.is_multiple_of(BATCH) {
                tokio::task::yield_now().await;
            }
            if let Some(outbox) = self.outboxes.get(&member) {
                outbox.send(self.tables.admit(delivery), self.outboxes.len());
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
        self.services.deal(self.origin, options.clone()).await
    }

    async fn choose_move(&mut self, search: BotSearch) -> Option<Move> {
        self.services.quick_workers.run(self.origin, move || Ok(search.choose())).await.ok()
    }

    async fn save(&mut self, room: &Room) -> Result<(), SaveError> {
        let (cursor, update) = (self.cursor, RoomUpdate::of(room));
        let next = self.services.write(self.origin, move |it| it.save_room(cursor, &update)).await;
        self.cursor =
            next.map_err(|error| SaveError::Failed(error.into()))?.ok_or(SaveError::Deleted)?;
        self.is_stored_as_occupied = room.is_occupied();
        let has_erased = room
            .unsaved()
            .changes
            .iter()
            .any(|it| matches!(it.change, Change::Identified(_, None)));
        if has_erased && !self.services.store.read(Database::empty_log).await.unwrap_or(false) {
            tracing::warn!("an erased name may stay in the data file's log until the server stops");
        }
        Ok(())
    }
}
