//! Estimates the memory of a session's games, and stops long games growing while memory is short.

use super::Session;
use crate::games::Game;
use crate::games::classic::Dialogue;
use crate::protocol::{Cause, Refusal};

/// Games shorter than this are never refused a move, even when memory is short.
const LONG_GAME: usize = 500;

/// About how many bytes a game of this many moves takes. The estimate allows for its list's spare
/// capacity, and for the copy that the coach works on.
pub fn memory_of(moves: usize) -> usize {
    24 * moves
}

pub fn short_of_memory() -> Refusal {
    Cause::Memory.because("The server has no memory for a game this long just now. Try again soon.")
}

impl Session {
    pub fn memory(&self) -> usize {
        let in_menus: usize =
            self.dialogue.iter().chain(&self.interrupted).map(Dialogue::move_count).sum();
        memory_of(self.game.as_ref().map_or(0, Game::move_count) + in_menus)
    }

    /// Whether a game must wait before it is played on, copied or listed.
    pub(super) fn is_too_long(&self, moves: impl FnOnce() -> usize) -> bool {
        self.is_short_of_memory && moves() >= LONG_GAME
    }
}
