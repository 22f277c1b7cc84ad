//! Rooms: each is a journal of changes, and the tickets that let people back in.

use std::time::Duration;

use itertools::Itertools;
use jiff::Timestamp;

use super::{Database, Error, Result};
use crate::protocol::{RoomCode, Ticket};
use crate::race::{Dated, Holder, LOBBY_LIFE, Room, SeatId, Stage, Time, Unsaved};

/// A fifth of all room codes, so that a free one is soon found.
const MAX_STORED_ROOMS: u32 = 200_000;
/// How long a race between strangers is kept.
const STRANGERS_LIFE: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Where a room's next changes go.
#[derive(Clone, Copy, Debug)]
pub struct Bookmark {
    room: i64,
    page: i64,
}

pub struct StoredRoom {
    pub bookmark: Bookmark,
    pub opened_at: Timestamp,
    pub last_seen: Time,
    pages: Vec<(String,)>,
}

impl StoredRoom {
    /// In bytes.
    pub fn journal_size(&self) -> usize {
        self.pages.iter().map(|(page,)| page.len()).sum()
    }

    /// This takes as long as the room's life was eventful, so it is not for the store's thread.
    pub fn journal(&self) -> Result<Vec<Dated>> {
        let pages = self.pages.iter().map(|(page,)| serde_json::from_str::<Vec<Dated>>(page));
        Ok(pages.flatten_ok().collect::<serde_json::Result<_>>()?)
    }
}

/// A room in the list of rooms.
pub struct RoomSummary {
    pub code: String,
    pub opened_at: Timestamp,
    pub state: String,
    pub rounds: u32,
    pub players: u32,
}

/// What a room has to save, taken from it so that it can cross to the store's thread.
pub struct RoomUpdate {
    unsaved: Unsaved,
    last_seen: i64,
    /// Counted from the opening. `None` is for ever.
    life: Option<i64>,
    state: &'static str,
    rounds: u32,
    players: u32,
}

impl RoomUpdate {
    pub fn of(room: &Room) -> Self {
        let sheet = room.sheet();
        let life = match sheet.rounds() {
            // The room closes itself first, and tells whoever is in it.
            [] => Some(2 * LOBBY_LIFE),
            _ => (!sheet.is_hosted()).then_some(STRANGERS_LIFE),
        };
        Self {
            unsaved: room.unsaved().clone(),
            last_seen: millis(room.now()),
            life: life.map(millis),
            state: sheet.state().into(),
            rounds: sheet.rounds().len() as u32,
            players: sheet.seats().next_id().0,
        }
    }
}

fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

fn from_millis(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or_default()
}

fn holder_number(holder: Holder) -> i64 {
    match holder {
        Holder::Host => -1,
        Holder::Seat(seat) => seat.0.into(),
    }
}

impl Database {
    /// Stores a new room under a code that is free, and clears out some that have expired.
    pub fn open_room(&self, opening: &[Dated], now: Timestamp) -> Result<RoomCode> {
        let now = now.as_millisecond();
        self.run(
            "DELETE FROM rooms WHERE id IN (SELECT id FROM rooms WHERE expires_at < ? LIMIT 8)",
            [now],
        )?;
        // Counting takes time, so it waits until there have been enough rooms to matter.
        if self.value("SELECT ifnull(max(id), 0) FROM rooms", [])? >= Some(MAX_STORED_ROOMS)
            && self.value("SELECT count(*) FROM rooms", [])? >= Some(MAX_STORED_ROOMS)
        {
            return Err(Error::Full("rooms"));
        }
        loop {
            let code = RoomCode::random(&mut rand::rng());
            let room = self.value(
                "INSERT OR IGNORE INTO rooms (code, opened_at, expires_at) VALUES (?, ?, ?) RETURNING id",
                (code.to_string(), now, now + millis(2 * LOBBY_LIFE)),
            )?;
            if let Some(room) = room {
                return self.add_page(Bookmark { room, page: 0 }, opening).map(|_| code);
            }
        }
    }

    /// Returns the next bookmark, or `None` if the room has been deleted.
    pub fn save_room(&self, at: Bookmark, update: &RoomUpdate) -> Result<Option<Bookmark>> {
        let RoomUpdate { unsaved, last_seen, life, state, rounds, players } = update;
        let found = self.run(
            "UPDATE rooms SET last_seen = ?, state = ?, rounds = ?, players = ? WHERE id = ?",
            (last_seen, state, rounds, players, at.room),
        )?;
        if found == 0 {
            return Ok(None);
        }
        self.run(
            "UPDATE rooms SET expires_at = opened_at + ?1
             WHERE id = ?2 AND expires_at IS NOT opened_at + ?1",
            (life, at.room),
        )?;
        for &(holder, ticket) in &unsaved.tickets {
            self.set_ticket(at, holder, ticket)?;
        }
        self.add_page(at, &unsaved.changes).map(Some)
    }

    fn add_page(&self, at: Bookmark, changes: &[Dated]) -> Result<Bookmark> {
        if changes.is_empty() {
            return Ok(at);
        }
        // A commit that reported failure may yet have reached the disk. Its page is written over.
        let sql = "INSERT OR REPLACE INTO journal (room, page, changes) VALUES (?, ?, ?)";
        self.run(sql, (at.room, at.page, serde_json::to_string(changes)?))?;
        Ok(Bookmark { page: at.page + 1, ..at })
    }

    /// Replaces a holder's ticket.
    pub fn set_ticket(&self, at: Bookmark, holder: Holder, ticket: Option<Ticket>) -> Result<()> {
        let (room, holder) = (at.room, holder_number(holder));
        match ticket {
            Some(Ticket(hash)) => self
                .run("INSERT OR REPLACE INTO room_tickets VALUES (?, ?, ?)", (hash, room, holder)),
            None => {
                self.run("DELETE FROM room_tickets WHERE room = ? AND holder = ?", [room, holder])
            }
        }
        .map(drop)
    }

    pub fn room_ticket(&self, ticket: Ticket) -> Result<Option<(RoomCode, Holder)>> {
        let sql = "SELECT code, holder FROM room_tickets JOIN rooms ON id = room WHERE ticket = ?";
        Ok(self.rows(sql, [ticket.0])?.pop().and_then(|(code, holder): (String, i64)| {
            let holder = holder.try_into().map_or(Holder::Host, |seat| Holder::Seat(SeatId(seat)));
            Some((code.parse().ok()?, holder))
        }))
    }

    pub fn room(&self, code: RoomCode) -> Result<Option<StoredRoom>> {
        let sql = "SELECT id, opened_at, last_seen FROM rooms WHERE code = ?";
        let found: Option<(i64, i64, i64)> = self.rows(sql, [code.to_string()])?.pop();
        let Some((room, opened_at, last_seen)) = found else { return Ok(None) };
        let pages: Vec<(String,)> =
            self.rows("SELECT changes FROM journal WHERE room = ? ORDER BY page", [room])?;
        Ok(Some(StoredRoom {
            bookmark: Bookmark { room, page: pages.len() as i64 },
            opened_at: from_millis(opened_at),
            last_seen: Time::from_millis(last_seen.unsigned_abs()),
            pages,
        }))
    }

    /// Notes in the list what each room will find when it is next loaded: a restart stops its clock.
    pub fn note_restart(&self) -> Result<()> {
        let [running, paused] = [Stage::Running, Stage::Paused].map(<&str>::from);
        self.run("UPDATE rooms SET state = ? WHERE state = ?", [paused, running]).map(drop)
    }

    /// Oldest first.
    pub fn rooms(&self) -> Result<Vec<RoomSummary>> {
        let rows =
            self.rows("SELECT code, opened_at, state, rounds, players FROM rooms ORDER BY id", [])?;
        let summary = |(code, opened_at, state, rounds, players)| RoomSummary {
            code,
            opened_at: from_millis(opened_at),
            state,
            rounds,
            players,
        };
        Ok(rows.into_iter().map(summary).collect())
    }

    pub fn delete_room(&self, at: Bookmark) -> Result<()> {
        self.run("DELETE FROM rooms WHERE id = ?", [at.room]).map(drop)
    }
}
