//! Stops a session's long games from growing while its owner has no memory for them.

use super::Session;
use crate::games::Game;
use crate::games::classic::Dialogue;
use crate::limits::LIMITS;
use crate::protocol::Refusal;
use crate::room::no_memory;

pub fn short_of_memory() -> Refusal {
    no_memory("a game this long")
}

impl Session {
    /// How many moves its solo game and its classic menus hold.
    pub fn move_count(&self) -> usize {
        let in_menus: usize =
            self.dialogue.iter().chain(&self.interrupted).map(Dialogue::move_count).sum();
        self.game.as_ref().map_or(0, Game::move_count) + in_menus
    }

    /// Whether a game must wait before it is played on, copied or listed.
    pub(super) fn is_too_long(&self, moves: impl FnOnce() -> usize) -> bool {
        self.is_short_of_memory && moves() >= LIMITS.solo_moves
    }
}
