//! Stored rooms. Each is a journal of changes, and the hashes of its resume codes.
//!
//! The journal is stored in pages. A page is a row that holds the changes of one save.

use std::time::Duration;

use bullpen_core::protocol::{RoomCode, TokenHash};
use bullpen_core::records::{encode_class_list, encode_page};
use bullpen_core::room::{
    Change, JournalEntry, LOBBY_LIFE, Role, Room, SeatId, Stage, Time, Unsaved,
};
use jiff::Timestamp;

use super::live_puzzles::LivePuzzles;
use super::stored_room::{JournalCursor, Page, StoredRoom};
use super::{Database, Error, Result};

/// The `holder` in `room_tickets` that means the host.
const HOST: i64 = -1;
/// The `holder` of the first seat if it has been removed. Later removed seats count down from this.
const REMOVED: i64 = -2;
/// How many bytes of a journal are read at a time. This many take about a millisecond to replay.
const PART: usize = 64 * 1024;
/// The condition that a room is in use: somebody is connected to it, or it was in the middle of a
/// round within the last four hours. Its players may then only have lost their network.
const IN_USE: &str = "(occupied OR state IN ('running', 'paused')
                       AND abs((opened_at + last_seen) / 1000 - unixepoch()) < 4 * 3600)";

/// A room in the list of rooms.
pub struct RoomSummary {
    pub code: String,
    pub opened_at: Option<Timestamp>,
    pub state: String,
    pub rounds: i64,
    pub players: i64,
    /// It is empty if the room has none.
    pub title: String,
}

/// A copy of what a room has to save, which can be sent to the store's thread.
pub struct RoomUpdate {
    unsaved: Unsaved,
    /// The title of a room that is kept, which may be empty.
    title: Option<String>,
    /// The class list, if it has changed.
    class_list: Option<Result<String>>,
    live_puzzles: LivePuzzles,
    last_seen: i64,
    /// How many milliseconds after its opening the room expires. `None` means never.
    life: Option<i64>,
    state: &'static str,
    rounds: u32,
    players: u32,
    is_occupied: bool,
}

impl RoomUpdate {
    pub fn of(room: &Room) -> Self {
        let state = room.state();
        // Longer than the lobby's life, so that the room closes before its row is deleted. Whole hours
        // keep most saves from changing it.
        let unused = Duration::from_secs(room.now().as_secs() / 3600 * 3600)
            + room.lobby_life()
            + LOBBY_LIFE;
        let life = match state.rounds().is_empty() || !state.seats().has_had_people() {
            _ if state.is_kept() => None,
            true => Some(unused),
            false => state.rules().stored_for(),
        };
        let mut unsaved = room.unsaved().clone();
        let edits = unsaved
            .changes
            .extract_if(.., |it| matches!(it.change, Change::Identified(..)))
            .count();
        Self {
            unsaved,
            title: state
                .is_kept()
                .then(|| state.title().map(ToString::to_string).unwrap_or_default()),
            class_list: (edits > 0).then(|| Ok(encode_class_list(state)?)),
            live_puzzles: LivePuzzles::of(room),
            last_seen: millis(room.now()),
            life: life.map(millis),
            state: stage_word(state.stage()),
            rounds: state.rounds().len() as u32,
            players: state.seats().next_id().0,
            is_occupied: room.is_occupied(),
        }
    }
}

fn missing_page() -> Error {
    Error::Damaged("a page of it is missing".into())
}

fn millis(time: Duration) -> i64 {
    time.as_millis() as i64
}

fn role_of(holder: i64) -> Option<Role> {
    match holder {
        HOST => Some(Role::Host),
        ..=REMOVED => (REMOVED - holder).try_into().ok().map(|seat| Role::Removed(SeatId(seat))),
        seat => seat.try_into().ok().map(|seat| Role::Seat(SeatId(seat))),
    }
}

/// The word for a stage in the list of rooms.
fn stage_word(stage: Stage) -> &'static str {
    match stage {
        Stage::Lobby => "lobby",
        Stage::Running => "running",
        Stage::Paused => "paused",
        Stage::Between => "between",
        Stage::Over => "over",
        Stage::Closed => "closed",
    }
}

impl Database {
    /// Stores a new room under an unused code, and deletes a few rooms that have expired.
    pub fn open_room(&self, opening: &[JournalEntry], now: Timestamp) -> Result<RoomCode> {
        let now = now.as_millisecond();
        self.run(
            "DELETE FROM rooms WHERE id IN
             (SELECT id FROM rooms WHERE expires_at < ? AND NOT occupied LIMIT 8)",
            [now],
        )?;
        self.require_space("rooms")?;
        loop {
            let code = RoomCode::random(&mut rand::rng());
            let room = self.value(
                "INSERT OR IGNORE INTO rooms (code, opened_at, expires_at) VALUES (?, ?, ?) RETURNING id",
                (code.to_string(), now, now + millis(2 * LOBBY_LIFE)),
            )?;
            if let Some(room) = room {
                return self.add_page(JournalCursor { room, page: 0 }, opening).map(|_| code);
            }
        }
    }

    /// Saves an update at the end of a room's journal. Returns the new end, or `None` if the room
    /// has been deleted.
    pub fn save_room(
        &self,
        at: JournalCursor,
        update: &RoomUpdate,
    ) -> Result<Option<JournalCursor>> {
        let RoomUpdate {
            unsaved,
            title,
            class_list,
            live_puzzles,
            last_seen,
            life,
            state,
            rounds,
            players,
            is_occupied,
        } = update;
        let pages = at.page + i64::from(!unsaved.changes.is_empty());
        let found = self.run(
            "UPDATE rooms SET last_seen = ?, state = ?, rounds = ?, players = ?, pages = ?, occupied = ?
             WHERE id = ?",
            (last_seen, state, rounds, players, pages, is_occupied, at.room),
        )?;
        if found == 0 {
            return Ok(None);
        }
        self.run(
            "UPDATE rooms SET expires_at = opened_at + ?1
             WHERE id = ?2 AND expires_at IS NOT opened_at + ?1",
            (life, at.room),
        )?;
        if let Some(title) = title {
            self.run(
                "UPDATE rooms SET title = ?1 WHERE id = ?2 AND title IS NOT ?1",
                (title, at.room),
            )?;
        }
        if let Some(pupils) = class_list {
            self.save_class_list(at, &pupils.clone()?)?;
        }
        for &(role, token) in &unsaved.tokens {
            self.set_room_token(at, role, token)?;
        }
        self.save_live_puzzles(at.room, live_puzzles)?;
        self.add_page(at, &unsaved.changes).map(Some)
    }

    fn add_page(&self, at: JournalCursor, changes: &[JournalEntry]) -> Result<JournalCursor> {
        if changes.is_empty() {
            return Ok(at);
        }
        // A commit that reported failure may still have reached the disk, so replace any such page.
        let sql = "INSERT OR REPLACE INTO journal (room, page, changes) VALUES (?, ?, ?)";
        self.run(sql, (at.room, at.page, encode_page(changes)?))?;
        Ok(JournalCursor { page: at.page + 1, ..at })
    }

    /// Replaces the hash of a role's resume code. `None` revokes it.
    pub fn set_room_token(
        &self,
        at: JournalCursor,
        role: Role,
        token: Option<TokenHash>,
    ) -> Result<()> {
        let holder = match role {
            Role::Host => HOST,
            Role::Seat(seat) => seat.0.into(),
            Role::Removed(seat) => REMOVED - i64::from(seat.0),
        };
        match token {
            Some(TokenHash(hash)) => self.run(
                "INSERT OR REPLACE INTO room_tickets VALUES (?, ?, ?)",
                (hash, at.room, holder),
            ),
            None => self
                .run("DELETE FROM room_tickets WHERE room = ? AND holder = ?", [at.room, holder]),
        }
        .map(drop)
    }

    /// The room and the role that a resume code is for.
    pub fn find_room_token(&self, token: TokenHash) -> Result<Option<(RoomCode, Role)>> {
        let sql = "SELECT code, holder FROM room_tickets JOIN rooms ON id = room WHERE ticket = ?";
        let Some((code, holder)) = self.rows::<(String, i64)>(sql, [token.0])?.pop() else {
            return Ok(None);
        };
        let found = code.parse().ok().zip(role_of(holder));
        let found = found.ok_or_else(|| Error::Damaged("it names no room or no seat".into()))?;
        Ok(Some(found).filter(|(_, role)| !matches!(role, Role::Removed(_))))
    }

    pub fn room(&self, code: RoomCode) -> Result<Option<StoredRoom>> {
        let sql = "SELECT id, opened_at, last_seen, pages FROM rooms WHERE code = ?";
        let found: Option<(i64, i64, i64, i64)> = self.rows(sql, [code.to_string()])?.pop();
        let Some((room, opened_at, last_seen, written)) = found else { return Ok(None) };
        let times = Timestamp::from_millisecond(opened_at).ok().zip(last_seen.try_into().ok());
        let (opened_at, last_seen) =
            times.ok_or_else(|| Error::Damaged("it holds a bad time".into()))?;
        let sql = "SELECT page + 1 FROM journal WHERE room = ? ORDER BY page DESC LIMIT 1";
        let count = self.value(sql, [room])?.unwrap_or(0);
        if count < written {
            return Err(missing_page());
        }
        let (abridged, ends): (Vec<_>, Vec<_>) = self.abridged_parts(room)?.into_iter().unzip();
        let tokens = self.rows("SELECT holder, ticket FROM room_tickets WHERE room = ?", [room])?;
        Ok(Some(StoredRoom {
            cursor: JournalCursor { room, page: count },
            opened_at,
            last_seen: Time::from_millis(last_seen),
            tokens: tokens
                .into_iter()
                .filter_map(|(holder, hash)| Some((role_of(holder)?, TokenHash(hash))))
                .collect(),
            abridged,
            after_abridged: ends.last().copied().unwrap_or(0),
            first_unabridged: self.first_unabridged(room)?,
            class_list: self.class_list(room)?,
            first_pages: self.journal_pages(JournalCursor { room, page: 0 })?,
        }))
    }

    /// Reads pages, starting at `from`, until they add up to `PART` bytes or the journal ends. It
    /// is an error if the first is missing. A later one that is missing ends the list.
    pub fn journal_pages(&self, from: JournalCursor) -> Result<Vec<Page>> {
        let sql = "SELECT CAST(changes AS BLOB), page FROM journal WHERE room = ? AND page >= ? ORDER BY page";
        let mut query = self.0.prepare_cached(sql)?;
        let (mut rows, mut pages, mut size) = (query.query([from.room, from.page])?, Vec::new(), 0);
        while size < PART
            && let Some(row) = rows.next()?
            && row.get::<_, i64>(1)? == from.page + pages.len() as i64
        {
            size += pages.push_mut(row.get::<_, Page>(0)?).len();
        }
        if pages.is_empty() { Err(missing_page()) } else { Ok(pages) }
    }

    /// Marks every room as empty, and every running one as paused. A restart pauses each round, but
    /// the room itself records that only when it is next loaded.
    pub fn note_restart(&self) -> Result<()> {
        self.run("UPDATE rooms SET occupied = 0 WHERE occupied", [])?;
        let [running, paused] = [Stage::Running, Stage::Paused].map(stage_word);
        self.run("UPDATE rooms SET state = ? WHERE state = ?", [paused, running]).map(drop)
    }

    /// Lists the rooms, oldest first. This reads no journal and tolerates bad values, so that a
    /// damaged room is listed too.
    pub fn rooms(&self) -> Result<Vec<RoomSummary>> {
        let sql = "SELECT CAST(code AS BLOB), opened_at, CAST(state AS BLOB), rounds, players,
                   CAST(ifnull(title, '') AS BLOB) FROM rooms ORDER BY id";
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let summary = |(code, opened_at, state, rounds, players, title)| RoomSummary {
            title: text(title),
            code: text(code),
            opened_at: Timestamp::from_millisecond(opened_at).ok(),
            state: text(state),
            rounds,
            players,
        };
        Ok(self.rows(sql, [])?.into_iter().map(summary).collect())
    }

    /// Deletes the rooms that were last used at least this long ago, unless they are in use. Returns
    /// how many it deleted, and how many it spared.
    pub fn delete_old_rooms(&self, days: u32) -> Result<(usize, usize)> {
        let is_old = "(opened_at + last_seen) / 1000 <= unixepoch() - ? * 86400";
        let deleted =
            self.run(&format!("DELETE FROM rooms WHERE {is_old} AND NOT {IN_USE}"), [days])?;
        let spared = self.value::<u32>(
            &format!("SELECT count(*) FROM rooms WHERE {is_old} AND {IN_USE}"),
            [days],
        )?;
        Ok((deleted, spared.unwrap_or_default() as usize))
    }

    pub fn is_room_in_use(&self, code: &str) -> Result<bool> {
        let sql = format!("SELECT id FROM rooms WHERE code IN (?1, upper(?1)) AND {IN_USE}");
        Ok(self.value::<i64>(&sql, [code])?.is_some())
    }

    pub fn has_room(&self, code: &str) -> Result<bool> {
        Ok(self
            .value::<i64>("SELECT id FROM rooms WHERE code IN (?1, upper(?1))", [code])?
            .is_some())
    }

    /// Deletes a room without reading it, so that a damaged room can be deleted too.
    pub fn delete_room(&self, code: &str) -> Result<()> {
        self.run("DELETE FROM rooms WHERE code IN (?1, upper(?1))", [code]).map(drop)
    }
}
