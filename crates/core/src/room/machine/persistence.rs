//! A room and the disk: coming back from it, and what happens when it fails.

use rand::Rng;

use super::Room;
use super::watchers::WatchTimer;
use crate::message::Closure;
use crate::protocol::{ErrorCode, Refusal, RoomCode, Token};
use crate::room::members::Members;
use crate::room::pending::PendingWrites;
use crate::room::views::ViewCache;
use crate::room::{Change, JournalEntry, Pause, Role, Saved, Time, Unsaved};

impl Room {
    /// A room from what the disk has. A round that was running comes back paused.
    pub fn restore(code: RoomCode, saved: Saved, now: Time) -> Self {
        let mut room = Self {
            code,
            state: saved.state.clone(),
            now: saved.at,
            pending: PendingWrites::new(saved),
            members: Members::default(),
            views: ViewCache::default(),
            watch_timer: WatchTimer::default(),
            last_save: now,
            loaded_at: now,
            unattended_since: now,
            offer_at: None,
            retry_start_at: Time::ZERO,
            countdown: None,
            wants_countdown: false,
            warned: None,
            has_reported_wait: false,
            deliveries: Vec::new(),
        };
        let change = match room.state.running().map(|round| round.pause()) {
            Some(None | Some(Pause::Store)) => Some(Change::Paused(Pause::Restart)),
            // Its players must have time to come back.
            None if room.state.runs_by_itself() && room.state.pause().is_none() => {
                Some(Change::Paused(Pause::Restart))
            }
            // No opponent will be sent to somebody who was waiting before a restart.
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

    /// Whether the room, once nobody is in it, can be left on disk until somebody asks for it.
    pub fn may_unload(&self) -> bool {
        self.is_halted() || !self.state.is_ticking() && self.waiting_stranger().is_none()
    }

    pub fn set_short_of_memory(&mut self, is_short: bool) {
        self.pending.is_short_of_memory = is_short;
    }

    pub fn unsaved(&self) -> &Unsaved {
        &self.pending.unsaved
    }

    /// Whether changes are being refused until a save succeeds.
    pub(super) fn is_halted(&self) -> bool {
        self.pending.failure.is_some()
    }

    /// Halts the room with its clock stopped. Unless it was halted already, everything since the
    /// last deliveries is undone, and those requests must be handled again.
    pub(super) fn save_failed(&mut self, cause: Refusal) {
        if !self.is_halted() {
            self.state = self.pending.roll_back();
            self.members.roll_back();
            self.deliveries.clear();
            self.countdown = None;
            self.views = ViewCache::default();
            self.invalidate_rows();
            if self.state.is_ticking() {
                // Nothing since the last save has counted, so the time since then does not either.
                let now = std::mem::replace(&mut self.now, self.pending.saved_at());
                let _ = self.stop_clock(Pause::Store);
                self.now = now;
            }
        }
        self.pending.failure = Some(cause);
    }

    /// Shuts the room, whose record somebody has deleted.
    pub(super) fn deleted(&mut self) {
        self.save_failed(RoomCode::missing(&self.code.to_string()));
        self.pending.failure = None;
        self.deliveries.clear();
        let _ = self.close(Closure::Deleted, "This room has been deleted.");
        self.pending.commit(self.now);
    }

    /// The one way to alter the state. Call it before anything else, since it may refuse.
    pub(super) fn record(&mut self, change: Change) -> Result<(), Refusal> {
        self.pending.require_store()?;
        self.pending.require_space(&change)?;
        self.state.apply(&change, self.now)?;
        self.views.note(&change, &self.state);
        self.update_watchers();
        self.pending.unsaved.changes.push(JournalEntry { at: self.now, change });
        Ok(())
    }

    /// Gives a role a new resume code in place of any earlier one. It is random unless `chosen`.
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
