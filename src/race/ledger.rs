//! What a room has done that is not yet on disk, and the way back if it never gets there.

use serde::{Deserialize, Serialize};

use super::{Change, SeatId, Sheet, Time};
use crate::protocol::{Refusal, Ticket};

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
    pub unsaved: Unsaved,
    /// While there is one, it is the answer to every change.
    pub failure: Option<Refusal>,
}

impl Ledger {
    pub fn new(saved: Sheet) -> Self {
        Self { saved, unsaved: Unsaved::default(), failure: None }
    }

    pub fn require_store(&self) -> Result<(), Refusal> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn commit(&mut self) {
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
