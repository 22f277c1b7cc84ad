//! What a room has done that is not yet on disk, and the way back if it never gets there.

use serde::{Deserialize, Serialize};

use super::round::Pause;
use super::{Change, SeatId, Sheet, Time};
use crate::protocol::{Fault, Refusal, Ticket};

const MAX_CHANGES: usize = 5_000_000;

/// A change, and the millisecond at which it happened. A room's journal is a list of these.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dated(pub u64, pub Change);

impl Dated {
    pub fn time(&self) -> Time {
        Time::from_millis(self.0)
    }
}

/// Whom a resume code lets in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Host,
    Seat(SeatId),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unsaved {
    pub changes: Vec<Dated>,
    /// Each replaces its holder's ticket. `None` leaves them without one.
    pub tickets: Vec<(Holder, Option<Ticket>)>,
}

impl Unsaved {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.tickets.is_empty()
    }
}

#[derive(Debug)]
pub struct Ledger {
    /// The sheet as the disk has it.
    saved: Sheet,
    saved_changes: usize,
    pub unsaved: Unsaved,
    /// While there is one, it is the answer to every change.
    pub failure: Option<Refusal>,
}

impl Ledger {
    pub fn new(saved: Sheet, saved_changes: usize) -> Self {
        Self { saved, saved_changes, unsaved: Unsaved::default(), failure: None }
    }

    pub fn require_store(&self) -> Result<(), Refusal> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn is_full(&self) -> bool {
        self.saved_changes + self.unsaved.changes.len() >= MAX_CHANGES
    }

    /// A full journal still takes what finishes something begun, and what ends a room.
    pub fn require_space(&self, change: &Change) -> Result<(), Refusal> {
        let is_owed = matches!(
            change,
            Change::Left(_)
                | Change::HostLeft
                | Change::Ended
                | Change::Closed
                | Change::Started(_)
                | Change::Dealt(..)
                | Change::Continued
                | Change::Paused(Pause::Restart | Pause::Store)
        );
        if is_owed || !self.is_full() {
            return Ok(());
        }
        Err(Fault::LimitReached
            .because(format!("A room holds {MAX_CHANGES} moves. HOST a new one.")))
    }

    pub fn commit(&mut self) {
        self.saved_changes += self.unsaved.changes.len();
        for dated in self.unsaved.changes.drain(..) {
            // Each was legal on the sheet that this one trails.
            let _ = self.saved.apply(&dated.1, dated.time());
        }
        self.unsaved.tickets.clear();
        self.failure = None;
    }

    /// Forgets what is unsaved, and returns the sheet without it.
    pub fn roll_back(&mut self) -> Sheet {
        self.unsaved = Unsaved::default();
        self.saved.clone()
    }
}
