//! The changes that a room has made but not yet saved, and undoing them if the save fails.

use std::collections::HashMap;

use super::{JournalEntry, Role, RoomState, Round, SeatId, Time};
use crate::protocol::{Refusal, TokenHash};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unsaved {
    pub changes: Vec<JournalEntry>,
    /// Each replaces the hash of a role's resume code. `None` revokes it.
    pub tokens: Vec<(Role, Option<TokenHash>)>,
}

impl Unsaved {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.tokens.is_empty()
    }
}

/// A room as the disk has it.
#[derive(Clone, Debug)]
pub struct Saved {
    pub state: RoomState,
    pub tokens: HashMap<Role, TokenHash>,
    /// When it was last saved.
    pub at: Time,
}

#[derive(Debug)]
pub struct PendingWrites {
    saved: Saved,
    pub unsaved: Unsaved,
    /// Why the last save failed. Until one succeeds, every change is refused with this.
    pub failure: Option<Refusal>,
}

impl PendingWrites {
    pub fn new(saved: Saved) -> Self {
        Self { saved, unsaved: Unsaved::default(), failure: None }
    }

    /// The hash of a role's latest resume code.
    pub fn token(&self, role: Role) -> Option<TokenHash> {
        let newer = self.unsaved.tokens.iter().rfind(|(other, _)| *other == role);
        newer.map_or(self.saved.tokens.get(&role).copied(), |&(_, token)| token)
    }

    /// The seat that has the resume code of this hash.
    pub fn seat_with(&self, token: TokenHash) -> Option<SeatId> {
        let mut roles = self.saved.tokens.keys().chain(self.unsaved.tokens.iter().map(|it| &it.0));
        roles.find_map(|&role| match role {
            Role::Seat(seat) if self.token(role) == Some(token) => Some(seat),
            _ => None,
        })
    }

    pub fn saved_at(&self) -> Time {
        self.saved.at
    }

    pub fn require_store(&self) -> Result<(), Refusal> {
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn forget_old_games(&mut self) {
        self.saved.state.forget_old_games();
    }

    pub fn recall_games(&mut self, replayed: &Round) {
        self.saved.state.recall_games(replayed);
    }

    pub fn commit(&mut self, now: Time) {
        self.saved.at = now;
        for entry in self.unsaved.changes.drain(..) {
            // These changes were already applied to the live state, so they cannot fail.
            let _ = self.saved.state.apply(&entry.change, entry.at);
        }
        for (role, token) in self.unsaved.tokens.drain(..) {
            match token {
                Some(token) => self.saved.tokens.insert(role, token),
                None => self.saved.tokens.remove(&role),
            };
        }
        self.failure = None;
    }

    /// Forgets what is unsaved, and returns the state without it.
    pub fn roll_back(&mut self) -> RoomState {
        self.unsaved = Unsaved::default();
        self.saved.state.clone()
    }
}
