//! Rebuilds a room from its journal. The journal may be large, so it is read a part at a time.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock};

use bullpen_core::protocol::TokenHash;
use bullpen_core::records::read_journal;
use bullpen_core::room::{JournalEntry, Role, RoomState, Round, Saved, Time};
use jiff::Timestamp;

use super::{Error, Result};

pub type Page = Arc<[u8]>;

/// Calls [`journal_pages`](super::Database::journal_pages), either directly or on the store's
/// thread.
pub type ReadPages = Arc<dyn Fn(JournalCursor) -> Result<Vec<Page>> + Send + Sync>;

/// A place in a room's journal.
#[derive(Clone, Copy, Debug)]
pub struct JournalCursor {
    pub(super) room: i64,
    pub(super) page: i64,
}

/// A room's row and the first pages of its journal. Replaying a long journal is slow, so the caller
/// does that, away from the store's thread.
pub struct StoredRoom {
    /// The end of the journal, where the room's next changes go.
    pub cursor: JournalCursor,
    pub opened_at: Timestamp,
    pub last_seen: Time,
    pub(super) tokens: HashMap<Role, TokenHash>,
    pub(super) first_pages: Vec<Page>,
}

/// Holds the error, if any, that cut short the iterator from [`StoredRoom::rounds`].
#[derive(Clone, Default)]
pub struct ReadFailure(Arc<OnceLock<Error>>);

impl ReadFailure {
    pub fn check(&self) -> Result<()> {
        self.0.get().cloned().map_or(Ok(()), Err)
    }
}

impl StoredRoom {
    /// Whether a replay must read more pages, and so takes over a millisecond.
    pub fn is_large(&self) -> bool {
        (self.first_pages.len() as i64) < self.cursor.page
    }

    pub fn replay(&self, read: &ReadPages) -> Result<Saved> {
        let mut state = RoomState::default();
        for entry in read_journal(self.pages(read))? {
            let JournalEntry { at, change } = entry?;
            state.apply(&change, at).or(Err(Error::Damaged("it holds an illegal move".into())))?;
        }
        Ok(Saved { state, tokens: self.tokens.clone(), at: self.last_seen })
    }

    /// Replays the journal, and yields each round with all its games. Call [`replay`](Self::replay)
    /// first, to check that the journal is sound. A read error ends the iterator early, so check
    /// `failure` before relying on the rounds.
    pub fn rounds(
        &self,
        read: &ReadPages,
        failure: &ReadFailure,
    ) -> Result<impl Iterator<Item = Round> + Send + use<>> {
        let (entries, failure) = (read_journal(self.pages(read))?, failure.0.clone());
        Ok(RoomState::each_round(
            entries.map_while(move |it| it.map_err(|error| failure.set(error)).ok()),
        ))
    }

    /// The pages that the journal had when the room was read. Pages never change, so these give a
    /// consistent state even if the room has saved more since.
    fn pages(&self, read: &ReadPages) -> impl Iterator<Item = Result<Page>> + Clone + use<> {
        let (mut ready, read) = (VecDeque::from(self.first_pages.clone()), read.clone());
        let JournalCursor { room, page: count } = self.cursor;
        (0..count).map(move |page| {
            if ready.is_empty() {
                ready = read(JournalCursor { room, page })?.into();
            }
            Ok(ready.pop_front().unwrap_or_default())
        })
    }
}
