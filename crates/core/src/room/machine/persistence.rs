//! How a room is restored from disk, records its changes, and recovers from a failed save.

use rand::Rng;

use super::Room;
use super::watchers::WatchTimer;
use crate::message::Closure;
use crate::protocol::{ErrorCode, Refusal, RoomCode, Token};
use crate::room::members::Members;
use crate::room::pending::PendingWrites;
use crate::room::views::ViewCache;
use crate::room::{Allowance, Change, JournalEntry, Pause, Role, Round, Saved, Time, Unsaved};

impl Room {
    /// Builds a room from its saved state. A round that was running comes back paused.
    pub fn restore(code: RoomCode, saved: Saved, now: Time) -> Self {
        let mut room = Self {
            code,
            state: saved.state.clone(),
            now: saved.at,
            occupied_at: saved.at,
            used_at: Time::ZERO,
            pending: PendingWrites::new(saved),
            allowance: Allowance::default(),
            members: Members::default(),
            host_code: None,
            views: ViewCache::default(),
            watch_timer: WatchTimer::default(),
            slides: None,
            is_held_by_wall: false,
            last_save: now,
            unattended_since: now,
            offer_at: None,
            retry_start_at: Time::ZERO,
            countdown: None,
            wants_countdown: false,
            warned: None,
            has_reported_wait: false,
            reported_settled: None,
            deliveries: Vec::new(),
        };
        room.members.note_restart(now);
        room.expect_pupils(now);
        let change = match room.state.running().map(|round| round.pause()) {
            Some(None | Some(Pause::Store)) => Some(Change::Paused(Pause::Restart)),
            // Pause `auto=` too, so that the players have time to reconnect.
            None if room.state.runs_by_itself() && room.state.pause().is_none() => {
                Some(Change::Paused(Pause::Restart))
            }
            // Matchmaking forgets its rooms at a restart, so no opponent would ever arrive.
            None if room.waiting_stranger().is_some() => Some(Change::Closed),
            _ => None,
        };
        if change.is_some_and(|change| room.record(change).is_ok()) {
            // Refuse requests until that change is saved, or a failed save would undo it.
            room.pending.failure =
                Some(ErrorCode::StoreFailed.because("The room is loading. Try again."));
        }
        room.now = room.now.max(now);
        room
    }

    /// Whether the room may be dropped from memory once nobody is connected to it.
    pub fn may_unload(&self) -> bool {
        self.is_halted()
            || !self.state.is_ticking()
                && self.waiting_stranger().is_none()
                && self.slides.is_none()
    }

    /// Whether anybody is connected to the room.
    pub fn is_occupied(&self) -> bool {
        !self.members.is_empty()
    }

    /// Sets how far the room may grow in its next turn.
    pub fn set_allowance(&mut self, allowance: Allowance) {
        self.allowance = allowance;
    }

    /// Drops the games of earlier rounds, which a seat's allowance has no memory for. Exports replay
    /// the journal, so they lose nothing.
    pub fn forget_old_games(&mut self) {
        self.state.forget_old_games();
        self.pending.forget_old_games();
    }

    /// Takes back the games of the round that [`RoomState::round_to_recall`] named.
    ///
    /// [`RoomState::round_to_recall`]: crate::room::RoomState::round_to_recall
    pub fn recall_games(&mut self, replayed: &Round) {
        self.state.recall_games(replayed);
        self.pending.recall_games(replayed);
    }

    pub fn unsaved(&self) -> &Unsaved {
        &self.pending.unsaved
    }

    /// Whether changes are being refused until a save succeeds.
    pub(super) fn is_halted(&self) -> bool {
        self.pending.failure.is_some()
    }

    /// Halts the room and stops its clock. If the room was not already halted, this also undoes the
    /// current turn, and the caller must answer that turn's requests again.
    pub(super) fn save_failed(&mut self, cause: Refusal) {
        if !self.is_halted() {
            self.state = self.pending.roll_back();
            self.members.roll_back();
            self.deliveries.clear();
            self.countdown = None;
            self.views = ViewCache::default();
            self.invalidate_rows();
            if self.state.is_ticking() {
                // Stop the clock as of the last save. The moves since then are undone, so the
                // players get that time back.
                let now = std::mem::replace(&mut self.now, self.pending.saved_at());
                let _ = self.stop_clock(Pause::Store);
                self.now = now;
            }
        }
        self.pending.failure = Some(cause);
    }

    /// Closes the room, because its record has been deleted from the store.
    pub(super) fn deleted(&mut self) {
        self.save_failed(RoomCode::missing(&self.code.to_string()));
        self.pending.failure = None;
        self.deliveries.clear();
        let _ = self.close(Closure::Deleted, "This room has been deleted.");
        self.pending.commit(self.now);
    }

    /// Applies a change and queues it to be saved. This is the only way to alter the state. It may
    /// refuse, so call it before sending any message about the change.
    pub(super) fn record(&mut self, change: Change) -> Result<(), Refusal> {
        self.pending.require_store()?;
        self.allowance.check(&self.state, &change)?;
        self.state.apply(&change, self.now)?;
        self.views.note(&change, &self.state);
        self.note_for_wall(&change);
        self.update_watchers();
        self.pending.unsaved.changes.push(JournalEntry { at: self.now, change });
        Ok(())
    }

    /// Gives a role a new resume code, which replaces any earlier one. The code is `chosen` if that
    /// is given, and otherwise random.
    pub(super) fn issue(
        &mut self,
        role: Role,
        chosen: Option<Token>,
        rng: &mut dyn Rng,
    ) -> Result<Token, Refusal> {
        self.pending.require_store()?;
        let token = chosen.unwrap_or_else(|| Token::random(rng));
        self.pending.unsaved.tokens.push((role, Some(token.hash())));
        Ok(token)
    }

    pub(super) fn revoke(&mut self, role: Role) {
        self.pending.unsaved.tokens.push((role, None));
    }
}
