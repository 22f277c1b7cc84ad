//! The puzzles that running rounds were dealt, which nobody may have solved for them elsewhere.
//!
//! They are stored because a round still runs while it is paused, or out of memory after a restart.

use bullpen_core::games::Puzzle;
use bullpen_core::room::{Change, Pause, Room};

use super::{Database, Result};

/// How a room's unsaved changes alter its rows.
pub struct LivePuzzles {
    replaces_all: bool,
    fingerprints: Vec<String>,
}

impl LivePuzzles {
    pub fn of(room: &Room) -> Self {
        let changes = || room.unsaved().changes.iter().map(|entry| &entry.change);
        // A round that version 3 started gets its rows when it is paused or continued.
        let replaces_all = changes().any(|change| {
            matches!(
                change,
                Change::Started(..)
                    | Change::Ended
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

    /// The fingerprints from every room.
    pub fn live_puzzles(&self) -> Result<Vec<String>> {
        let rows =
            self.rows::<(Vec<u8>,)>("SELECT CAST(fingerprint AS BLOB) FROM live_puzzles", [])?;
        Ok(rows.into_iter().filter_map(|(bytes,)| String::from_utf8(bytes).ok()).collect())
    }
}
