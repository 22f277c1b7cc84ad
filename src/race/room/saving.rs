//! A room and the disk: coming back from it, and what happens when it fails.

use rand::Rng;

use super::Room;
use super::watching::Gallery;
use crate::game::Illegal;
use crate::protocol::{Fault, Pass, Refusal, RoomCode};
use crate::race::guests::Guests;
use crate::race::ledger::Ledger;
use crate::race::round::Pause;
use crate::race::standings::Leaderboard;
use crate::race::{Change, Dated, Holder, Sheet, Time, Unsaved};

impl Room {
    /// The room that a journal describes. It was last alive at `last_seen`.
    pub fn restore(
        code: RoomCode,
        journal: &[Dated],
        last_seen: Time,
        now: Time,
    ) -> Result<Self, Illegal> {
        let sheet = Sheet::replay(journal)?;
        let mut room = Self {
            code,
            ledger: Ledger::new(sheet.clone(), journal.len()),
            sheet,
            guests: Guests::default(),
            gallery: Gallery::default(),
            now: last_seen,
            last_save: now,
            unattended_since: now,
            offer_at: None,
            deliveries: Vec::new(),
        };
        let change = match room.sheet.running().map(|round| round.pause()) {
            Some(None | Some(Pause::Store)) => Some(Change::Paused(Pause::Restart)),
            // No opponent will be sent to somebody who was waiting before a restart.
            None if room.waiting_stranger().is_some() => Some(Change::Closed),
            _ => None,
        };
        if change.is_some_and(|change| room.record(change).is_ok()) {
            // Nothing may build on that change, or roll it back, before it is saved.
            room.ledger.failure =
                Some(Fault::StoreFailed.because("The room is loading. Try again."));
        }
        room.now = room.now.max(now);
        Ok(room)
    }

    /// Whether the room, once nobody is in it, can be left on disk until somebody asks for it.
    pub fn may_sleep(&self) -> bool {
        self.is_halted() || !self.sheet.is_ticking() && self.waiting_stranger().is_none()
    }

    pub fn unsaved(&self) -> &Unsaved {
        &self.ledger.unsaved
    }

    /// Whether changes are being refused until a save succeeds.
    pub(super) fn is_halted(&self) -> bool {
        self.ledger.failure.is_some()
    }

    /// Halts the room with its clock stopped. Unless it was halted already, everything since the
    /// last deliveries is undone, and those requests must be handled again.
    pub(super) fn save_failed(&mut self, cause: Refusal) {
        if !self.is_halted() {
            self.sheet = self.ledger.roll_back();
            self.guests.roll_back();
            self.deliveries.clear();
            self.note_reordering();
            if self.sheet.is_ticking() {
                let _ = self.stop_clock(Pause::Store);
            }
        }
        self.ledger.failure = Some(cause);
    }

    /// Shuts the room, whose record somebody has deleted.
    pub(super) fn deleted(&mut self) {
        self.save_failed(RoomCode::missing(&self.code.to_string()));
        self.ledger.failure = None;
        self.deliveries.clear();
        let _ = self.close("deleted", "This room has been deleted.");
        self.ledger.commit();
    }

    /// The one way to alter the sheet. Whatever calls it does so before any other effect.
    pub(super) fn record(&mut self, change: Change) -> Result<(), Refusal> {
        self.ledger.require_store()?;
        self.ledger.require_space(&change)?;
        self.sheet.apply(&change, self.now)?;
        match Leaderboard::outlasts(&change, &self.sheet) {
            true => self.note_change(),
            false => self.note_reordering(),
        }
        self.ledger.unsaved.changes.push(Dated(self.now.as_millis() as u64, change));
        Ok(())
    }

    /// Gives a holder a new resume code in place of any that they had.
    pub(super) fn issue(&mut self, holder: Holder, rng: &mut dyn Rng) -> Result<Pass, Refusal> {
        self.ledger.require_store()?;
        let pass = Pass::random(rng);
        self.ledger.unsaved.tickets.push((holder, Some(pass.ticket())));
        Ok(pass)
    }

    pub(super) fn revoke(&mut self, holder: Holder) {
        self.ledger.unsaved.tickets.push((holder, None));
    }
}
