//! Rebuilds a room from its journal. The journal may be large, so it is read a part at a time.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, OnceLock};

use bullpen_core::protocol::TokenHash;
use bullpen_core::records::{apply_class_list, encode_page, read_entries, read_journal};
use bullpen_core::room::{JournalEntry, Role, RoomState, Round, Saved, Time};
use itertools::Itertools;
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
    /// These stand in for the pages before `after_abridged`.
    pub(super) abridged: Vec<Page>,
    pub(super) after_abridged: i64,
    /// This is later than `after_abridged`, because a replay does not use the latest abridged parts.
    pub(super) first_unabridged: i64,
    pub(super) class_list: Option<String>,
}

/// Some pages of a journal, with results in place of their games.
pub struct AbridgedPart {
    pub(super) first_page: i64,
    pub(super) end: JournalCursor,
    pub(super) last_match: u32,
    pub(super) changes: String,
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

    /// The room's state, which may lack the games of all but its last two matches.
    pub fn replay(&self, read: &ReadPages) -> Result<Saved> {
        let (mut state, abridged) = (RoomState::default(), self.abridged.iter().cloned().map(Ok));
        for entry in read_journal(abridged.chain(self.pages(self.after_abridged, read)))? {
            let JournalEntry { at, change } = entry?;
            state.apply(&change, at).or(Err(Error::Damaged("it holds an illegal move".into())))?;
        }
        self.class_list.iter().try_for_each(|list| apply_class_list(list, &mut state))?;
        Ok(Saved { state, tokens: self.tokens.clone(), at: self.last_seen })
    }

    /// Abridges the pages that have not been abridged yet. Returns `None` if they end no match.
    pub fn abridge(&self, read: &ReadPages) -> Result<Option<AbridgedPart>> {
        let first_page = self.first_unabridged;
        let entries = read_entries(self.pages(first_page, read));
        let mut kept: Vec<_> = entries.filter_ok(|it| !it.change.is_in_game()).try_collect()?;
        let state = self.replay(read)?.state;
        let Some((last_match, closing)) = state.finished_match().zip(state.abridgement(&kept))
        else {
            return Ok(None);
        };
        kept.push(closing);
        Ok(Some(AbridgedPart {
            first_page,
            end: self.cursor,
            last_match,
            changes: encode_page(&kept)?,
        }))
    }

    /// Replays the journal, and yields each round with all its games. Call [`replay`](Self::replay)
    /// first, to check that the journal is sound. A read error ends the iterator early, so check
    /// `failure` before relying on the rounds.
    pub fn rounds(
        &self,
        read: &ReadPages,
        failure: &ReadFailure,
    ) -> Result<impl Iterator<Item = Round> + Send + use<>> {
        let (entries, failure) = (read_journal(self.pages(0, read))?, failure.0.clone());
        Ok(RoomState::each_round(
            entries.map_while(move |it| it.map_err(|error| failure.set(error)).ok()),
        ))
    }

    /// The pages that the journal had when the room was read. Pages never change, so these give a
    /// consistent state even if the room has saved more since.
    fn pages(
        &self,
        first: i64,
        read: &ReadPages,
    ) -> impl Iterator<Item = Result<Page>> + Clone + use<> {
        let mut ready: VecDeque<_> =
            self.first_pages.iter().skip(first as usize).cloned().collect();
        let read = read.clone();
        let JournalCursor { room, page: count } = self.cursor;
        (first..count).map(move |page| {
            if ready.is_empty() {
                ready = read(JournalCursor { room, page })?.into();
            }
            Ok(ready.pop_front().unwrap_or_default())
        })
    }
}
