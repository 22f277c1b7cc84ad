//! What the store has for a room that lasts the term: its class list, and its abridged journal.

use super::stored_room::{AbridgedPart, JournalCursor, Page};
use super::{Database, Result};

/// A room can show, or take back the rounds of, only this many of its latest matches. Those are
/// always loaded with their games.
const MATCHES_IN_REACH: i64 = 2;

impl Database {
    pub fn save_class_list(&self, at: JournalCursor, pupils: &str) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO class_lists
                   VALUES (?, zeroblob((SELECT page_size FROM pragma_page_size)), ?)";
        self.run(sql, (at.room, pupils)).map(drop)
    }

    pub(super) fn class_list(&self, room: i64) -> Result<Option<String>> {
        self.value("SELECT pupils FROM class_lists WHERE room = ?", [room])
    }

    /// The first page of a room's journal that has not been abridged.
    pub(super) fn first_unabridged(&self, room: i64) -> Result<i64> {
        let sql = "SELECT ifnull(max(next_page), 0) FROM abridged_journal WHERE room = ?";
        Ok(self.value(sql, [room])?.unwrap_or_default())
    }

    /// The abridged parts that a load may use, each with the page that follows it.
    pub(super) fn abridged_parts(&self, room: i64) -> Result<Vec<(Page, i64)>> {
        let sql = "SELECT CAST(changes AS BLOB), next_page FROM abridged_journal
                   WHERE room = ?1 AND last_match + ?2 <=
                       (SELECT max(last_match) FROM abridged_journal WHERE room = ?1)
                   ORDER BY first_page";
        self.rows(sql, [room, MATCHES_IN_REACH])
    }

    /// Does nothing if those pages have been abridged meanwhile, or the room has been deleted.
    pub fn save_abridged(&self, part: &AbridgedPart) -> Result<()> {
        let AbridgedPart { first_page, end, last_match, changes } = part;
        let sql =
            "INSERT OR IGNORE INTO abridged_journal SELECT id, ?, ?, ?, ? FROM rooms WHERE id = ?";
        self.run(sql, (first_page, end.page, last_match, changes, end.room)).map(drop)
    }
}
