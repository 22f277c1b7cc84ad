//! Fingerprints of the puzzles in running rounds. The server refuses to deal a copy of one, so that
//! a player cannot have the coach solve it in a solo game.
//!
//! The fingerprints are stored because a round is still running while it is paused, and while its
//! room is unloaded.

use bullpen_core::games::Puzzle;
use bullpen_core::room::{Change, Pause, Room};

use super::{Database, Result};

/// The update to a room's rows in `live_puzzles` that its unsaved changes call for.
pub struct LivePuzzles {
    replaces_all: bool,
    fingerprints: Vec<String>,
}

impl LivePuzzles {
    pub fn of(room: &Room) -> Self {
        let changes = || room.unsaved().changes.iter().map(|entry| &entry.change);
        // A round that started under version 3 of the file has no rows. It gets them when a restart
        // pauses it, or when it continues.
        let replaces_all = changes().any(|change| {
            matches!(
                change,
                Change::Started(..)
                    | Change::Ended
                    | Change::Voided(_)
                    | Change::Paused(Pause::Restart)
                    | Change::Continued
            )
        });
        let fingerprints = if replaces_all {
            let all = room.state().running().map(|round| round.generated_puzzles());
            all.iter().flatten().filter_map(Puzzle::fingerprint).collect()
        } else {
            let dealt = |change: &Change| match change {
                Change::Dealt(_, Some(own)) => own.fingerprint(),
                _ => None,
            };
            changes().filter_map(dealt).collect()
        };
        Self { replaces_all, fingerprints }
    }
}

impl Database {
    pub(super) fn save_live_puzzles(&self, room: i64, update: &LivePuzzles) -> Result<()> {
        if update.replaces_all {
            self.run("DELETE FROM live_puzzles WHERE room = ?", [room])?;
        }
        for fingerprint in &update.fingerprints {
            self.run("INSERT OR IGNORE INTO live_puzzles VALUES (?, ?)", (room, fingerprint))?;
        }
        Ok(())
    }

    /// The fingerprints from every room, and from every graded game that is being played.
    pub fn live_puzzles(&self) -> Result<Vec<String>> {
        let sql = "SELECT CAST(fingerprint AS BLOB) FROM live_puzzles UNION ALL
                   SELECT CAST(live_puzzle AS BLOB) FROM students WHERE live_puzzle NOT NULL";
        let rows = self.rows::<(Vec<u8>,)>(sql, [])?;
        Ok(rows.into_iter().filter_map(|(bytes,)| String::from_utf8(bytes).ok()).collect())
    }
}
