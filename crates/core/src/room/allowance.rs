//! How far a room may grow. Only growth is ever refused: a new seat, a new round, or one more move
//! in a game that is already long. A round that has begun can therefore always be paused, played
//! at its usual length, and ended.

use super::{Change, RoomState};
use crate::games::Game;
use crate::limits::LIMITS;
use crate::protocol::{Cause, Refusal};

/// What a room's owner has found memory for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// How many seats the room may hold at once.
    pub seats: usize,
    /// How many rounds it may have in all.
    pub rounds: usize,
    /// Whether a game may go on past `LIMITS.seat_moves`.
    pub has_long_games: bool,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { seats: usize::MAX, rounds: usize::MAX, has_long_games: true }
    }
}

impl Allowance {
    /// Refuses to let the room have this many seats.
    pub(super) fn check_seats(self, state: &RoomState, seats: usize) -> Result<(), Refusal> {
        // With `late=play`, a round also holds the games of players who came and left.
        let games = state.running().map_or(0, |round| round.entrants().len());
        require_journal_space(state)?;
        match seats <= self.seats && games <= self.seats {
            true => Ok(()),
            false => Err(no_memory("another seat in this room")),
        }
    }

    pub(super) fn check_round(self, state: &RoomState) -> Result<(), Refusal> {
        require_journal_space(state)?;
        match state.rounds().len() < self.rounds {
            true => Ok(()),
            false => Err(no_memory("another round in this room")),
        }
    }

    /// Refuses one more move in a game.
    pub(super) fn check_move(self, state: &RoomState, game: &Game) -> Result<(), Refusal> {
        if game.move_count() < LIMITS.seat_moves {
            Ok(())
        } else if state.size() >= LIMITS.journal_for_long_games {
            Err(Cause::RoomSize
                .because("This room has no space for more moves in a game this long. Type GIVEUP."))
        } else if self.has_long_games {
            Ok(())
        } else {
            Err(no_memory("a game this long"))
        }
    }

    /// Refuses a change that makes the room grow past this allowance. Rounds and moves have their
    /// own checks, because each is several changes that must be made together.
    pub(super) fn check(self, state: &RoomState, change: &Change) -> Result<(), Refusal> {
        match change {
            Change::Seated { .. } | Change::BotSeated(..) | Change::Restored(_) => {
                self.check_seats(state, state.seats().count() + 1)
            }
            Change::Configured(_) | Change::Renamed(..) | Change::Titled(_) => {
                require_journal_space(state)
            }
            _ => Ok(()),
        }
    }
}

fn require_journal_space(state: &RoomState) -> Result<(), Refusal> {
    match state.size() < LIMITS.journal {
        true => Ok(()),
        false => {
            Err(Cause::RoomSize
                .because("This room cannot store any more. Open a new room with HOST."))
        }
    }
}

pub fn no_memory(what: &str) -> Refusal {
    Cause::Memory.because(format!("The server has no memory for {what} just now. Try again soon."))
}
